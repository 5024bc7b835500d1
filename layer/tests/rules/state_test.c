/* The rules for the descriptions of sampler, blend, depth-stencil and rasterizer states. */
#include "layer/rules/state/state.h"
#include "layer/tests/rules/fixtures.h"

#include <math.h>

#define FILTER(name) .Filter = D3D11_FILTER_##name
#define ADDRESS(name) D3D11_TEXTURE_ADDRESS_##name
#define BLEND(name) D3D11_BLEND_##name

/* In each table, a member that is left at 0 gets a valid value if 0 is not one. */
static const struct sampler {
    const char *rules;
    D3D11_SAMPLER_DESC desc;
    D3D_FEATURE_LEVEL feature_level, portability_level;
    bool has_options;
} samplers[] = {
    {"", AT(9_1)},
    {"",
     .desc = {FILTER(ANISOTROPIC), .MaxAnisotropy = 16, .MipLODBias = -16, .MinLOD = 1.5F, .MaxLOD = 1.5F}},
    {"", .desc = {.ComparisonFunc = (D3D11_COMPARISON_FUNC)9}},
    {"state.unknown-value", .desc = {.Filter = (D3D11_FILTER)2}},
    {"state.unknown-value", .desc = {.AddressW = (D3D11_TEXTURE_ADDRESS_MODE)6}},
    {"state.unknown-value", .desc = {FILTER(COMPARISON_ANISOTROPIC)}},
    {"state.option", .desc = {FILTER(MINIMUM_ANISOTROPIC)}},
    {"", .desc = {FILTER(MINIMUM_ANISOTROPIC)}, .has_options = true},
    {"state.range", .desc = {.MaxAnisotropy = 17}},
    {"state.range", .desc = {.MipLODBias = 16}},
    {"state.range", .desc = {.MipLODBias = NAN}},
    {"state.nan state.nan", .desc = {.MinLOD = NAN, .MaxLOD = NAN}},
    {"state.lod-order", .desc = {.MinLOD = 2, .MaxLOD = 1}},

    {"", .desc = {FILTER(ANISOTROPIC), .MaxAnisotropy = 2}, AT(9_1)},
    {"", .desc = {.MaxAnisotropy = 16, .BorderColor = {2}}, AT(9_1)},
    {"state.feature-level", .desc = {FILTER(ANISOTROPIC), .MaxAnisotropy = 3}, AT(9_1)},
    {"state.feature-level", .desc = {.AddressV = ADDRESS(MIRROR_ONCE)}, AT(9_1)},
    {"state.feature-level", .desc = {.AddressU = ADDRESS(BORDER), .BorderColor = {0, 2}}, AT(9_3)},
    {"state.feature-level state.feature-level", .desc = {.MinLOD = 0.5F, .MaxLOD = 8}, AT(9_3)},
    {"state.feature-level",
     .desc = {FILTER(COMPARISON_ANISOTROPIC), .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL}, AT(9_3)},
    {"", .desc = {FILTER(COMPARISON_ANISOTROPIC), .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL}, AT(9_3),
     .has_options = true},
    {"state.portability", .desc = {.MaxLOD = 8}, FOR(9_3)},
};

START_TEST(a_sampler_raises_exactly_its_rules)
{
    const struct sampler *row = &samplers[_i];
    struct dc_device_facts device = plain_device(row->feature_level, row->portability_level);
    device.has_min_max_filters = device.has_shadow_sampling = row->has_options;
    D3D11_SAMPLER_DESC desc = row->desc;
    desc.AddressU = (D3D11_TEXTURE_ADDRESS_MODE)or_else(desc.AddressU, ADDRESS(WRAP));
    desc.AddressV = (D3D11_TEXTURE_ADDRESS_MODE)or_else(desc.AddressV, ADDRESS(WRAP));
    desc.AddressW = (D3D11_TEXTURE_ADDRESS_MODE)or_else(desc.AddressW, ADDRESS(WRAP));
    if (desc.MaxLOD == 0)
        desc.MaxLOD = D3D11_FLOAT32_MAX;
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_sampler(&device, &desc, &findings);
    assert_findings(&findings, row->rules, NULL);
}
END_TEST

#define BLENDS .BlendEnable = TRUE
#define INDEPENDENT .IndependentBlendEnable = TRUE

static const struct blend {
    const char *rules;
    D3D11_BLEND_DESC1 desc;
    D3D_FEATURE_LEVEL feature_level;
    bool has_options;
} blends[] = {
    {"", .desc.RenderTarget = {{BLENDS}}, AT(9_1)},
    {"", .desc.RenderTarget = {{.SrcBlend = (D3D11_BLEND)99}, {BLENDS, .SrcBlend = (D3D11_BLEND)99}}},
    {"state.unknown-value", .desc = {INDEPENDENT, .RenderTarget[7] = {BLENDS, .SrcBlend = (D3D11_BLEND)99}}},
    {"state.unknown-value", .desc.RenderTarget = {{BLENDS, .BlendOpAlpha = (D3D11_BLEND_OP)6}}},
    {"state.unknown-value", .desc.RenderTarget = {{.RenderTargetWriteMask = 0x1f}}},
    {"state.alpha-factor", .desc.RenderTarget = {{BLENDS, .DestBlendAlpha = BLEND(INV_SRC1_COLOR)}}},
    {"state.option", .desc.RenderTarget = {{.LogicOpEnable = TRUE}}},
    {"", .desc.RenderTarget = {{.LogicOpEnable = TRUE}}, .has_options = true},
    {"state.logic-op", .desc.RenderTarget = {{BLENDS, .LogicOpEnable = TRUE}}, .has_options = true},
    {"state.logic-op", .desc = {INDEPENDENT, .RenderTarget = {{.LogicOpEnable = TRUE}}}, .has_options = true},

    {"", .desc.RenderTarget = {{BLENDS, .SrcBlend = BLEND(DEST_COLOR), .SrcBlendAlpha = BLEND(DEST_ALPHA)}},
     AT(9_1)},
    {"state.feature-level", .desc.RenderTarget = {{BLENDS, .SrcBlend = BLEND(SRC_ALPHA)}}, AT(9_1)},
    {"state.feature-level", .desc.RenderTarget = {{BLENDS, .SrcBlend = BLEND(SRC1_COLOR)}}, AT(9_3)},
    {"state.feature-level", .desc = {.AlphaToCoverageEnable = TRUE}, AT(9_3)},
    {"state.feature-level", .desc = {INDEPENDENT, .RenderTarget[3] = {BLENDS}}, AT(9_3)},
    {"state.feature-level", .desc = {INDEPENDENT, .RenderTarget[1] = {.RenderTargetWriteMask = 1}}, AT(9_2)},
    {"state.feature-level",
     .desc = {INDEPENDENT, .RenderTarget = {{BLENDS}, {BLENDS, .SrcBlend = BLEND(ZERO)}}}, AT(10_0)},
    {"", .desc = {INDEPENDENT, .RenderTarget = {{BLENDS}, {BLENDS, .SrcBlend = BLEND(ZERO)}}}, AT(10_1)},
};

START_TEST(a_blend_state_raises_exactly_its_rules)
{
    struct dc_device_facts device = plain_device(blends[_i].feature_level, 0);
    device.options.OutputMergerLogicOp = blends[_i].has_options;
    D3D11_BLEND_DESC1 desc = blends[_i].desc;
    for (size_t i = 0; i < COUNT_OF(desc.RenderTarget); i++) {
        D3D11_RENDER_TARGET_BLEND_DESC1 *target = &desc.RenderTarget[i];
        target->SrcBlend = (D3D11_BLEND)or_else(target->SrcBlend, BLEND(ONE));
        target->DestBlend = (D3D11_BLEND)or_else(target->DestBlend, BLEND(ONE));
        target->BlendOp = (D3D11_BLEND_OP)or_else(target->BlendOp, BLEND(OP_ADD));
        target->SrcBlendAlpha = (D3D11_BLEND)or_else(target->SrcBlendAlpha, BLEND(ONE));
        target->DestBlendAlpha = (D3D11_BLEND)or_else(target->DestBlendAlpha, BLEND(ONE));
        target->BlendOpAlpha = (D3D11_BLEND_OP)or_else(target->BlendOpAlpha, BLEND(OP_ADD));
    }
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_blend(&device, &desc, &findings);
    assert_findings(&findings, blends[_i].rules, NULL);
}
END_TEST

#define KEEP D3D11_STENCIL_OP_KEEP
#define ALWAYS D3D11_COMPARISON_ALWAYS
/* clang-format off */
#define FACE(pass, function) {KEEP, KEEP, (D3D11_STENCIL_OP)(pass), (D3D11_COMPARISON_FUNC)(function)}
/* clang-format on */
#define STENCIL(pass, function)                                                                              \
    .StencilEnable = TRUE, .FrontFace = FACE(KEEP, ALWAYS), .BackFace = FACE(pass, function)

static const struct depth_stencil {
    const char *rules;
    D3D11_DEPTH_STENCIL_DESC desc;
    D3D_FEATURE_LEVEL feature_level;
} depth_stencils[] = {
    {"", .desc = {0}},
    {"", .desc = {.DepthEnable = TRUE, .DepthFunc = ALWAYS, STENCIL(KEEP, ALWAYS)}, AT(9_1)},
    {"state.unknown-value", .desc = {.DepthEnable = TRUE}},
    {"state.unknown-value",
     .desc = {.DepthEnable = TRUE, .DepthWriteMask = (D3D11_DEPTH_WRITE_MASK)2, .DepthFunc = ALWAYS}},
    {"state.unknown-value state.unknown-value", .desc = {STENCIL(9, 0)}},
    {"state.two-sided-stencil", .desc = {STENCIL(D3D11_STENCIL_OP_INCR, ALWAYS)}, AT(9_3)},
    {"", .desc = {STENCIL(D3D11_STENCIL_OP_INCR, ALWAYS)}, AT(10_0)},
};

START_TEST(a_depth_stencil_state_raises_exactly_its_rules)
{
    const struct dc_device_facts device = plain_device(depth_stencils[_i].feature_level, 0);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_depth_stencil(&device, &depth_stencils[_i].desc, &findings);
    assert_findings(&findings, depth_stencils[_i].rules, NULL);
}
END_TEST

#define CONSERVATIVE .ConservativeRaster = D3D11_CONSERVATIVE_RASTERIZATION_MODE_ON

static const struct rasterizer {
    const char *rules;
    D3D11_RASTERIZER_DESC2 desc;
    D3D_FEATURE_LEVEL feature_level;
    bool has_options;
} rasterizers[] = {
    {"", .desc = {.DepthClipEnable = TRUE}, AT(9_1)},
    {"", .desc = {.DepthBiasClamp = -1}, AT(10_0)},
    {"state.feature-level state.feature-level", .desc = {.DepthBiasClamp = 1}, AT(9_3)},
    {"state.unknown-value", .desc = {.FillMode = (D3D11_FILL_MODE)1}},
    {"state.unknown-value", .desc = {.CullMode = (D3D11_CULL_MODE)ZERO}},
    {"state.nan state.nan", .desc = {.DepthBiasClamp = NAN, .SlopeScaledDepthBias = NAN}},
    {"", .desc = {.ForcedSampleCount = 16}, AT(11_1)},
    {"", .desc = {.ForcedSampleCount = 4}, .has_options = true},
    {"state.option", .desc = {.ForcedSampleCount = 4}},
    {"state.range", .desc = {.ForcedSampleCount = 3}, AT(11_1)},
    {"state.range", .desc = {.ForcedSampleCount = 32}, AT(11_1)},
    {"state.option", .desc = {CONSERVATIVE}},
    {"", .desc = {CONSERVATIVE}, .has_options = true},
    {"state.conservative-fill", .desc = {CONSERVATIVE, .FillMode = D3D11_FILL_WIREFRAME},
     .has_options = true},
};

START_TEST(a_rasterizer_state_raises_exactly_its_rules)
{
    const struct rasterizer *row = &rasterizers[_i];
    struct dc_device_facts device = plain_device(row->feature_level, 0);
    device.has_conservative_rasterization = row->has_options;
    device.options.UAVOnlyRenderingForcedSampleCount = row->has_options;
    D3D11_RASTERIZER_DESC2 desc = row->desc;
    desc.FillMode = (D3D11_FILL_MODE)or_else(desc.FillMode, D3D11_FILL_SOLID);
    desc.CullMode = (D3D11_CULL_MODE)or_else(desc.CullMode, D3D11_CULL_BACK);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_rasterizer(&device, &desc, &findings);
    assert_findings(&findings, row->rules, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sampler_raises_exactly_its_rules, 0, COUNT_OF(samplers));
    tcase_add_loop_test(tests, a_blend_state_raises_exactly_its_rules, 0, COUNT_OF(blends));
    tcase_add_loop_test(tests, a_depth_stencil_state_raises_exactly_its_rules, 0, COUNT_OF(depth_stencils));
    tcase_add_loop_test(tests, a_rasterizer_state_raises_exactly_its_rules, 0, COUNT_OF(rasterizers));
}
