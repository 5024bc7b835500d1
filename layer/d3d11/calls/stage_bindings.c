/* The views, samplers and constant buffers of the six shader stages. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/binding/slots.h"

static const struct dc_slots resource_slots =
    DC_SLOTS(D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT, "shader resource", "NumViews",
             "ppShaderResourceViews", false);
static const struct dc_slots sampler_slots =
    DC_SLOTS(D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT, "sampler", "NumSamplers", "ppSamplers", false);
static const struct dc_slots constant_slots =
    DC_SLOTS(D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT, "constant buffer", "NumBuffers",
             "ppConstantBuffers", false);

/* True if `objects` has items that can be read. From feature level 11_0, every stage exists. */
static inline bool check_range(struct dc_call *call, enum dc_stage stage, const struct dc_slots *slots,
                               UINT first, UINT count, const void *objects)
{
    if (!dc_check_set_range(slots, first, count, objects, &call->findings))
        return false;
    const struct dc_device_facts *device = call->d3d11->facts;
    if (device->feature_level < D3D_FEATURE_LEVEL_11_0)
        dc_check_stage(device, stage, slots != &constant_slots,
                       &(const struct dc_slot_range){slots, first, count, objects}, &call->findings);
    return true;
}

void dc_check_SetShaderResources(struct dc_call *call, enum dc_stage stage, UINT StartSlot, UINT NumViews,
                                 ID3D11ShaderResourceView *const *ppShaderResourceViews)
{
    check_range(call, stage, &resource_slots, StartSlot, NumViews, ppShaderResourceViews);
}

void dc_check_SetSamplers(struct dc_call *call, enum dc_stage stage, UINT StartSlot, UINT NumSamplers,
                          ID3D11SamplerState *const *ppSamplers)
{
    check_range(call, stage, &sampler_slots, StartSlot, NumSamplers, ppSamplers);
}

void dc_check_SetConstantBuffers(struct dc_call *call, enum dc_stage stage, UINT StartSlot, UINT NumBuffers,
                                 ID3D11Buffer *const *ppConstantBuffers, const UINT *pFirstConstant,
                                 const UINT *pNumConstants)
{
    if (!check_range(call, stage, &constant_slots, StartSlot, NumBuffers, ppConstantBuffers))
        return;
    if (pFirstConstant || pNumConstants)
        dc_check_constant_ranges(call->d3d11->facts, NumBuffers, (void *const *)ppConstantBuffers,
                                 pFirstConstant, pNumConstants, &call->findings);
    struct dc_bound_buffer bound;
    for (UINT i = 0; i < NumBuffers; i++)
        if (dc_describe_bound_buffer(call->d3d11, ppConstantBuffers[i], i, &bound))
            dc_check_constant_buffer(&bound, &call->findings);
}

void dc_check_GetShaderResources(struct dc_call *call, UINT StartSlot, UINT NumViews)
{
    dc_check_get_range(&resource_slots, StartSlot, NumViews, &call->findings);
}

void dc_check_GetSamplers(struct dc_call *call, UINT StartSlot, UINT NumSamplers)
{
    dc_check_get_range(&sampler_slots, StartSlot, NumSamplers, &call->findings);
}

void dc_check_GetConstantBuffers(struct dc_call *call, UINT StartSlot, UINT NumBuffers)
{
    dc_check_get_range(&constant_slots, StartSlot, NumBuffers, &call->findings);
}
