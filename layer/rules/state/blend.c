#include "layer/rules/arguments.h"
#include "layer/rules/feature_level.h"
#include "layer/rules/state/state.h"

#define MEMBER(name, index) DC_ELEMENT("pBlendStateDesc->RenderTarget[]." name, index)

enum {
    MAX_TARGETS_AT_9_X = 4
};

D3D11_BLEND_DESC1 dc_latest_blend_desc(const D3D11_BLEND_DESC *desc)
{
    D3D11_BLEND_DESC1 latest = {.AlphaToCoverageEnable = desc->AlphaToCoverageEnable,
                                .IndependentBlendEnable = desc->IndependentBlendEnable};
    for (size_t i = 0; i < COUNT_OF(latest.RenderTarget); i++) {
        const D3D11_RENDER_TARGET_BLEND_DESC *target = &desc->RenderTarget[i];
        latest.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC1){
            .BlendEnable = target->BlendEnable,
            .SrcBlend = target->SrcBlend,
            .DestBlend = target->DestBlend,
            .BlendOp = target->BlendOp,
            .SrcBlendAlpha = target->SrcBlendAlpha,
            .DestBlendAlpha = target->DestBlendAlpha,
            .BlendOpAlpha = target->BlendOpAlpha,
            .RenderTargetWriteMask = target->RenderTargetWriteMask,
        };
    }
    return latest;
}

/* What a factor does to the alpha channel. */
static D3D11_BLEND alpha_factor(D3D11_BLEND factor)
{
    switch (factor) {
    case D3D11_BLEND_SRC_COLOR:
        return D3D11_BLEND_SRC_ALPHA;
    case D3D11_BLEND_INV_SRC_COLOR:
        return D3D11_BLEND_INV_SRC_ALPHA;
    case D3D11_BLEND_DEST_COLOR:
        return D3D11_BLEND_DEST_ALPHA;
    case D3D11_BLEND_INV_DEST_COLOR:
        return D3D11_BLEND_INV_DEST_ALPHA;
    case D3D11_BLEND_SRC1_COLOR:
        return D3D11_BLEND_SRC1_ALPHA;
    case D3D11_BLEND_INV_SRC1_COLOR:
        return D3D11_BLEND_INV_SRC1_ALPHA;
    default:
        return factor;
    }
}

static void check_factor(const struct dc_device_facts *device, D3D11_BLEND factor,
                         const struct dc_location *location, struct dc_findings *findings)
{
    if (!dc_check_enum(&dc_d3d11_blend_constants, factor, DC_RULE_STATE_UNKNOWN_VALUE, location, findings))
        return;
    if (factor == D3D11_BLEND_SRC_ALPHA_SAT || factor >= D3D11_BLEND_SRC1_COLOR)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL, location,
                              dc_constant_name(&dc_d3d11_blend_constants, factor), findings);
}

static void check_alpha_factor(const struct dc_device_facts *device, D3D11_BLEND factor,
                               const struct dc_location *location, struct dc_findings *findings)
{
    if (alpha_factor(factor) != factor)
        dc_findings_add_at(findings, DC_RULE_STATE_ALPHA_FACTOR, location, "%s is %s; for alpha, use %s",
                           dc_parameter_text(location).text,
                           dc_constant_name(&dc_d3d11_blend_constants, factor),
                           dc_constant_name(&dc_d3d11_blend_constants, alpha_factor(factor)));
    else
        check_factor(device, factor, location, findings);
}

static void check_blending(const struct dc_device_facts *device,
                           const D3D11_RENDER_TARGET_BLEND_DESC1 *target, unsigned index,
                           struct dc_findings *findings)
{
    check_factor(device, target->SrcBlend, MEMBER("SrcBlend", index), findings);
    check_factor(device, target->DestBlend, MEMBER("DestBlend", index), findings);
    dc_check_enum(&dc_d3d11_blend_op_constants, target->BlendOp, DC_RULE_STATE_UNKNOWN_VALUE,
                  MEMBER("BlendOp", index), findings);
    check_alpha_factor(device, target->SrcBlendAlpha, MEMBER("SrcBlendAlpha", index), findings);
    check_alpha_factor(device, target->DestBlendAlpha, MEMBER("DestBlendAlpha", index), findings);
    dc_check_enum(&dc_d3d11_blend_op_constants, target->BlendOpAlpha, DC_RULE_STATE_UNKNOWN_VALUE,
                  MEMBER("BlendOpAlpha", index), findings);

    if (alpha_factor(target->SrcBlend) != alpha_factor(target->SrcBlendAlpha) ||
        alpha_factor(target->DestBlend) != alpha_factor(target->DestBlendAlpha) ||
        target->BlendOp != target->BlendOpAlpha)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_9_2, DC_RULE_STATE_FEATURE_LEVEL,
                              DC_ELEMENT("pBlendStateDesc->RenderTarget[]#separate-alpha", index),
                              "Blending alpha differently from colour", findings);
}

static void check_logic_op(const struct dc_device_facts *device, const D3D11_BLEND_DESC1 *desc,
                           unsigned index, struct dc_findings *findings)
{
    const D3D11_RENDER_TARGET_BLEND_DESC1 *target = &desc->RenderTarget[index];
    const struct dc_location *location = MEMBER("LogicOpEnable", index);
    dc_check_enum(&dc_d3d11_logic_op_constants, target->LogicOp, DC_RULE_STATE_UNKNOWN_VALUE,
                  MEMBER("LogicOp", index), findings);
    if (target->BlendEnable || desc->IndependentBlendEnable)
        dc_findings_add_at(findings, DC_RULE_STATE_LOGIC_OP, location,
                           "LogicOpEnable is TRUE, so %s must be FALSE",
                           target->BlendEnable ? "BlendEnable" : "IndependentBlendEnable");
    if (!device->options.OutputMergerLogicOp)
        dc_findings_add_at(findings, DC_RULE_STATE_OPTION, location,
                           "LogicOpEnable is TRUE, but the device does not report OutputMergerLogicOp");
}

static bool blend_alike(const D3D11_RENDER_TARGET_BLEND_DESC1 *a, const D3D11_RENDER_TARGET_BLEND_DESC1 *b)
{
    return a->SrcBlend == b->SrcBlend && a->DestBlend == b->DestBlend && a->BlendOp == b->BlendOp &&
           a->SrcBlendAlpha == b->SrcBlendAlpha && a->DestBlendAlpha == b->DestBlendAlpha &&
           a->BlendOpAlpha == b->BlendOpAlpha;
}

/* What may differ between the targets of an independent blend state. */
static void check_independence(const struct dc_device_facts *device, const D3D11_BLEND_DESC1 *desc,
                               struct dc_findings *findings)
{
    const D3D11_RENDER_TARGET_BLEND_DESC1 *targets = desc->RenderTarget;
    for (unsigned i = 1; i < MAX_TARGETS_AT_9_X; i++) {
        if (!targets[i].BlendEnable != !targets[0].BlendEnable)
            dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL,
                                  MEMBER("BlendEnable", i),
                                  "A BlendEnable that differs from the first target's", findings);
        if (targets[i].RenderTargetWriteMask != targets[0].RenderTargetWriteMask)
            dc_need_feature_level(device, D3D_FEATURE_LEVEL_9_3, DC_RULE_STATE_FEATURE_LEVEL,
                                  MEMBER("RenderTargetWriteMask", i),
                                  "A write mask that differs from the first target's", findings);
    }

    const D3D11_RENDER_TARGET_BLEND_DESC1 *first_blended = NULL;
    for (unsigned i = 0; i < COUNT_OF(desc->RenderTarget); i++) {
        if (!targets[i].BlendEnable)
            continue;
        if (!first_blended)
            first_blended = &targets[i];
        else if (!blend_alike(first_blended, &targets[i]))
            dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_1, DC_RULE_STATE_FEATURE_LEVEL,
                                  DC_ELEMENT("pBlendStateDesc->RenderTarget[]#independent", i),
                                  "Blending two targets with different factors or operations", findings);
    }
}

void dc_check_blend(const struct dc_device_facts *device, const D3D11_BLEND_DESC1 *desc,
                    struct dc_findings *findings)
{
    if (desc->AlphaToCoverageEnable)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL,
                              DC_PARAMETER("pBlendStateDesc->AlphaToCoverageEnable"), "Alpha to coverage",
                              findings);

    /* Members that have no effect are not checked, and programs leave them zero. */
    const unsigned count = desc->IndependentBlendEnable ? COUNT_OF(desc->RenderTarget) : 1;
    for (unsigned i = 0; i < count; i++) {
        const D3D11_RENDER_TARGET_BLEND_DESC1 *target = &desc->RenderTarget[i];
        if (target->BlendEnable)
            check_blending(device, target, i, findings);
        if (target->LogicOpEnable)
            check_logic_op(device, desc, i, findings);
        dc_check_flags(&dc_d3d11_color_write_enable_constants, target->RenderTargetWriteMask,
                       DC_RULE_STATE_UNKNOWN_VALUE, MEMBER("RenderTargetWriteMask", i), findings);
    }
    if (desc->IndependentBlendEnable)
        check_independence(device, desc, findings);
}
