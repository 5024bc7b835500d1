/* The creation of state objects. */
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/state/state.h"

static bool has_desc(struct dc_call *call, const void *desc, const char *parameter)
{
    if (!desc)
        dc_findings_add_at(&call->findings, DC_RULE_STATE_NULL_DESC, DC_PARAMETER(parameter),
                           "%s is NULL; it must point to a description", parameter);
    return desc != NULL;
}

void dc_check_CreateSamplerState(struct dc_call *call, const D3D11_SAMPLER_DESC *pSamplerDesc)
{
    if (has_desc(call, pSamplerDesc, "pSamplerDesc"))
        dc_check_sampler(call->d3d11->facts, pSamplerDesc, &call->findings);
}

void dc_check_CreateBlendState(struct dc_call *call, const D3D11_BLEND_DESC *pBlendStateDesc)
{
    if (!has_desc(call, pBlendStateDesc, "pBlendStateDesc"))
        return;
    const D3D11_BLEND_DESC1 latest = dc_latest_blend_desc(pBlendStateDesc);
    dc_check_blend(call->d3d11->facts, &latest, &call->findings);
}

void dc_check_CreateBlendState1(struct dc_call *call, const D3D11_BLEND_DESC1 *pBlendStateDesc)
{
    if (has_desc(call, pBlendStateDesc, "pBlendStateDesc"))
        dc_check_blend(call->d3d11->facts, pBlendStateDesc, &call->findings);
}

void dc_check_CreateDepthStencilState(struct dc_call *call, const D3D11_DEPTH_STENCIL_DESC *pDepthStencilDesc)
{
    if (has_desc(call, pDepthStencilDesc, "pDepthStencilDesc"))
        dc_check_depth_stencil(call->d3d11->facts, pDepthStencilDesc, &call->findings);
}

/* Each revision of the description only adds members, for which 0 changes nothing. */
static void check_rasterizer(struct dc_call *call, const void *desc, size_t size)
{
    if (!has_desc(call, desc, "pRasterizerDesc"))
        return;
    D3D11_RASTERIZER_DESC2 latest = {0};
    memcpy(&latest, desc, size);
    dc_check_rasterizer(call->d3d11->facts, &latest, &call->findings);
}

void dc_check_CreateRasterizerState(struct dc_call *call, const D3D11_RASTERIZER_DESC *pRasterizerDesc)
{
    check_rasterizer(call, pRasterizerDesc, sizeof(*pRasterizerDesc));
}

void dc_check_CreateRasterizerState1(struct dc_call *call, const D3D11_RASTERIZER_DESC1 *pRasterizerDesc)
{
    check_rasterizer(call, pRasterizerDesc, sizeof(*pRasterizerDesc));
}

void dc_check_CreateRasterizerState2(struct dc_call *call, const D3D11_RASTERIZER_DESC2 *pRasterizerDesc)
{
    check_rasterizer(call, pRasterizerDesc, sizeof(*pRasterizerDesc));
}
