/* The rules for creating and resizing a swap chain. */
#include "layer/rules/swap_chain.h"
#include "layer/tests/rules/fixtures.h"

#define EFFECT(name) .SwapEffect = DXGI_SWAP_EFFECT_##name
#define FLAG(name) DXGI_SWAP_CHAIN_FLAG_##name
#define FLIP EFFECT(FLIP_DISCARD)

/* A member that is left at 0 gets a valid value. */
static const struct creation {
    const char *rules;
    const char *parameter; /* Of the first finding. */
    DXGI_SWAP_CHAIN_DESC1 desc;
    enum dc_swap_chain_target target;
    D3D_FEATURE_LEVEL feature_level, portability_level;
    bool is_invalid_argument; /* The refusal is E_INVALIDARG, and not DXGI's own. */
} creations[] = {
    {"", .desc = {.BufferCount = 1}},
    {"", .desc = {EFFECT(SEQUENTIAL), .BufferCount = 16}},
    {"", .desc = {EFFECT(FLIP_SEQUENTIAL), .BufferCount = 16}},
    {"swap-chain.swap-effect", "d.SwapEffect", .desc = {.SwapEffect = (DXGI_SWAP_EFFECT)2}},
    {"swap-chain.swap-effect", "d.SwapEffect", .desc = {.SwapEffect = (DXGI_SWAP_EFFECT)5}},
    {"swap-chain.buffer-count", "d.BufferCount", .desc = {.BufferCount = ZERO}},
    {"swap-chain.buffer-count", "d.BufferCount", .desc = {.BufferCount = 17}},
    {"swap-chain.buffer-count", "d.BufferCount", .desc = {FLIP, .BufferCount = 1}},

    {"", .desc = {.Format = FORMAT(B8G8R8A8_UNORM_SRGB)}, AT(9_1)},
    {"", .desc = {FLIP, .Format = FORMAT(R10G10B10A2_UNORM)}, AT(10_0)},
    {"", .desc = {FLIP, .Format = FORMAT(NV12)}, .target = DC_TARGET_SURFACE_HANDLE},
    {"swap-chain.format", "m.Format", .desc = {.Format = FORMAT(R16G16B16A16_FLOAT)}, AT(9_3),
     .is_invalid_argument = true},
    {"swap-chain.format", "m.Format", .desc = {.Format = FORMAT(R8G8B8A8_TYPELESS), .SampleDesc = {2, 0}},
     .is_invalid_argument = true},
    {"swap-chain.format", "m.Format", .desc = {.Format = FORMAT(R32_FLOAT)}, .is_invalid_argument = true},
    {"swap-chain.format", "m.Format", .desc = {FLIP, .Format = (DXGI_FORMAT)ZERO},
     .is_invalid_argument = true},
    {"swap-chain.flip-format", "m.Format", .desc = {FLIP, .Format = FORMAT(R8G8B8A8_UNORM_SRGB)}},

    {"", .desc = {.SampleDesc = {4, 0}}},
    {"msaa.flip-model", "d.SampleDesc.Count", .desc = {FLIP, .SampleDesc = {4, 0}}},
    {"msaa.flip-model msaa.count-unsupported", "d.SampleDesc.Count",
     .desc = {EFFECT(FLIP_SEQUENTIAL), .SampleDesc = {2, 0}}},
    {"msaa.count-unsupported", "d.SampleDesc.Count", .desc = {.SampleDesc = {ZERO, 0}}},
    {"msaa.quality-range", "d.SampleDesc.Quality", .desc = {.SampleDesc = {4, 1}}},
    {"portability.sample-count", "d.SampleDesc.Count", .desc = {.SampleDesc = {8, 0}}, FOR(10_1)},

    {"", .desc = {FLIP, .Stereo = TRUE, .Scaling = DXGI_SCALING_NONE, .Flags = FLAG(ALLOW_TEARING)}},
    {"swap-chain.needs-flip-model", "pDesc->Stereo", .desc = {.Stereo = TRUE}},
    {"swap-chain.needs-flip-model", "pDesc->Scaling", .desc = {.Scaling = DXGI_SCALING_NONE}},
    {"swap-chain.needs-flip-model", "d.Flags", .desc = {.Flags = FLAG(ALLOW_TEARING)}},
    {"swap-chain.needs-flip-model", "d.SwapEffect", .target = DC_TARGET_COMPOSITION},

    {"", .desc = {FLIP, .AlphaMode = DXGI_ALPHA_MODE_PREMULTIPLIED}, .target = DC_TARGET_COMPOSITION},
    {"", .desc = {FLIP, .Scaling = DXGI_SCALING_NONE}, .target = DC_TARGET_SURFACE_HANDLE},
    {"", .desc = {FLIP, .Flags = FLAG(FOREGROUND_LAYER)}, .target = DC_TARGET_CORE_WINDOW},
    {"swap-chain.scaling", "pDesc->Scaling", .desc = {.Scaling = (DXGI_SCALING)3}},
    {"swap-chain.scaling", "pDesc->Scaling", .desc = {FLIP, .Scaling = DXGI_SCALING_NONE},
     .target = DC_TARGET_COMPOSITION},
    {"swap-chain.alpha-mode", "pDesc->AlphaMode", .desc = {FLIP, .AlphaMode = DXGI_ALPHA_MODE_PREMULTIPLIED}},
    {"swap-chain.foreground-layer", "d.Flags", .desc = {FLIP, .Flags = FLAG(FOREGROUND_LAYER)}},

    {"", .desc = {.Width = ZERO, .Height = 16384}},
    {"", .desc = {.Width = 8192}, AT(10_1)},
    {"swap-chain.zero-size", "m.Height", .desc = {FLIP, .Height = ZERO}, .target = DC_TARGET_COMPOSITION},
    {"swap-chain.size-limit", "m.Height", .desc = {.Height = 16385}, .is_invalid_argument = true},
    {"swap-chain.size-limit", "m.Width", .desc = {.Width = 8193}, AT(10_1), .is_invalid_argument = true},

    {"", .desc = {.BufferUsage =
                      DXGI_USAGE_DISCARD_ON_PRESENT | DXGI_USAGE_BACK_BUFFER | DXGI_USAGE_UNORDERED_ACCESS}},
    {"swap-chain.usage", "d.BufferUsage", .desc = {.BufferUsage = DXGI_USAGE_SHARED}},
    {"swap-chain.unordered-access", "d.BufferUsage", .desc = {.BufferUsage = DXGI_USAGE_UNORDERED_ACCESS},
     AT(10_1)},
    {"swap-chain.unordered-access", "d.BufferUsage",
     .desc = {.BufferUsage = DXGI_USAGE_UNORDERED_ACCESS, .Format = FORMAT(R8G8B8A8_UNORM_SRGB)}},
};

START_TEST(a_creation_raises_exactly_its_rules)
{
    static const struct dc_swap_chain_parameters parameters = DC_SWAP_CHAIN_PARAMETERS("d.", "m.");
    const struct creation *row = &creations[_i];
    const struct dc_device_facts device = plain_device(row->feature_level, row->portability_level);
    struct dc_swap_chain_facts facts = {row->target, row->desc};
    facts.desc.Width = or_else(row->desc.Width, 64);
    facts.desc.Height = or_else(row->desc.Height, 64);
    facts.desc.Format = (DXGI_FORMAT)or_else(row->desc.Format, FORMAT(R8G8B8A8_UNORM));
    facts.desc.SampleDesc.Count = or_else(row->desc.SampleDesc.Count, 1);
    facts.desc.BufferCount = or_else(row->desc.BufferCount, 2);

    struct dc_findings findings;
    dc_findings_init(&findings);
    const UINT quality_levels = facts.desc.SampleDesc.Count == 2 ? 0 : 1;
    dc_check_swap_chain(&device, &facts, quality_levels, &parameters, &findings);
    assert_findings(&findings, row->rules, NULL);
    if (row->parameter)
        ck_assert_str_eq(dc_parameter_text(&findings.items[0].location).text, row->parameter);
    if (findings.blocks_call) {
        ck_assert_int_eq(findings.effect,
                         row->is_invalid_argument ? DC_EFFECT_REFUSED : DC_EFFECT_REFUSED_BY_DXGI);
        for (unsigned i = 0; i < findings.count; i++)
            ck_assert_int_eq(findings.items[i].effect, findings.effect);
    }
}
END_TEST

static const struct dc_swap_chain_facts bitblt = {DC_TARGET_HWND, {EFFECT(DISCARD)}};
static const struct dc_swap_chain_facts tearing = {DC_TARGET_HWND, {FLIP, .Flags = FLAG(ALLOW_TEARING)}};
static const struct dc_swap_chain_facts composed = {DC_TARGET_COMPOSITION, {FLIP}};

static const struct {
    const char *rules;
    const struct dc_swap_chain_facts *created;
    struct dc_resize_facts resize;
} resizes[] = {
    {"", &bitblt, {0}},
    {"", &bitblt, {1, 8, 8, FORMAT(R8G8B8A8_UNORM_SRGB), FLAG(ALLOW_MODE_SWITCH)}},
    {"", &tearing, {16, .flags = FLAG(ALLOW_TEARING)}},
    {"", NULL, {1, .format = FORMAT(R8G8B8A8_UNORM_SRGB), .flags = FLAG(ALLOW_TEARING)}},
    {"swap-chain.buffer-count", NULL, {.buffer_count = 17}},
    {"swap-chain.buffer-count", &composed, {1, .width = 8, .height = 8}},
    {"swap-chain.flip-format", &composed, {0, 8, 8, .format = FORMAT(B8G8R8A8_UNORM_SRGB)}},
    {"swap-chain.format", &bitblt, {.format = FORMAT(D32_FLOAT)}},
    {"swap-chain.zero-size", &composed, {.width = 8}},
    {"swap-chain.size-limit", &bitblt, {.height = (UINT)-8}},
    {"swap-chain.resize-flags", &tearing, {0}},
    {"swap-chain.resize-flags", &bitblt, {.flags = FLAG(ALLOW_TEARING)}},
};

START_TEST(a_resize_raises_exactly_its_rules)
{
    const struct dc_device_facts device = plain_device(0, 0);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_resize(&device, resizes[_i].created, &resizes[_i].resize, &findings);
    assert_findings(&findings, resizes[_i].rules, NULL);
}
END_TEST

static const struct present {
    const char *rules;
    const struct dc_swap_chain_facts *created;
    UINT sync_interval, flags;
} presents[] = {
    {"", &bitblt, 4, 0},
    {"", &bitblt, 60, DXGI_PRESENT_TEST},
    {"", &tearing, 0, DXGI_PRESENT_ALLOW_TEARING},
    {"", NULL, 0, DXGI_PRESENT_ALLOW_TEARING},
    {"swap-chain.sync-interval", &bitblt, 5, 0},
    {"swap-chain.tearing", &tearing, 1, DXGI_PRESENT_ALLOW_TEARING},
    {"swap-chain.tearing", &bitblt, 0, DXGI_PRESENT_ALLOW_TEARING},
};

START_TEST(a_present_raises_exactly_its_rules)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_present(presents[_i].created, presents[_i].sync_interval, presents[_i].flags, &findings);
    assert_findings(&findings, presents[_i].rules, NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_present_raises_exactly_its_rules, 0, COUNT_OF(presents));
    tcase_add_loop_test(tests, a_creation_raises_exactly_its_rules, 0, COUNT_OF(creations));
    tcase_add_loop_test(tests, a_resize_raises_exactly_its_rules, 0, COUNT_OF(resizes));
}
