#include "layer/rules/arguments.h"
#include "layer/rules/state/state.h"

struct face_members {
    struct dc_location fail, depth_fail, pass, function;
};

/* clang-format off */
#define FACE_MEMBERS(face) { \
    {.parameter = "pDepthStencilDesc->" face ".StencilFailOp"}, \
    {.parameter = "pDepthStencilDesc->" face ".StencilDepthFailOp"}, \
    {.parameter = "pDepthStencilDesc->" face ".StencilPassOp"}, \
    {.parameter = "pDepthStencilDesc->" face ".StencilFunc"}}
/* clang-format on */

static void check_face(const D3D11_DEPTH_STENCILOP_DESC *face, const struct face_members *members,
                       struct dc_findings *findings)
{
    const struct dc_constants *operations = &dc_d3d11_stencil_op_constants;
    const enum dc_rule_id rule = DC_RULE_STATE_UNKNOWN_VALUE;
    dc_check_enum(operations, face->StencilFailOp, rule, &members->fail, findings);
    dc_check_enum(operations, face->StencilDepthFailOp, rule, &members->depth_fail, findings);
    dc_check_enum(operations, face->StencilPassOp, rule, &members->pass, findings);
    dc_check_enum(&dc_d3d11_comparison_func_constants, face->StencilFunc, rule, &members->function, findings);
}

/* The members of a test that is disabled are not checked, and programs leave them zero. */
void dc_check_depth_stencil(const struct dc_device_facts *device, const D3D11_DEPTH_STENCIL_DESC *desc,
                            struct dc_findings *findings)
{
    if (desc->DepthEnable) {
        dc_check_enum(&dc_d3d11_depth_write_mask_constants, desc->DepthWriteMask, DC_RULE_STATE_UNKNOWN_VALUE,
                      DC_PARAMETER("pDepthStencilDesc->DepthWriteMask"), findings);
        dc_check_enum(&dc_d3d11_comparison_func_constants, desc->DepthFunc, DC_RULE_STATE_UNKNOWN_VALUE,
                      DC_PARAMETER("pDepthStencilDesc->DepthFunc"), findings);
    }
    if (!desc->StencilEnable)
        return;
    static const struct face_members front = FACE_MEMBERS("FrontFace"), back = FACE_MEMBERS("BackFace");
    check_face(&desc->FrontFace, &front, findings);
    check_face(&desc->BackFace, &back, findings);
    if (device->feature_level < D3D_FEATURE_LEVEL_10_0 &&
        memcmp(&desc->FrontFace, &desc->BackFace, sizeof(desc->FrontFace)) != 0)
        dc_findings_add_at(findings, DC_RULE_STATE_TWO_SIDED_STENCIL,
                           DC_PARAMETER("pDepthStencilDesc->BackFace"),
                           "BackFace differs from FrontFace, and feature level %s need not support that",
                           dc_feature_level_name(device->feature_level));
}
