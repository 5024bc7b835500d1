/* Questions about what the device supports. */
#include "layer/d3d12/device.h"
#include "layer/d3d12/generated/calls.h"

void dc_check_d3d12_CheckFeatureSupport(struct dc_call *call, D3D12_FEATURE Feature,
                                        void *pFeatureSupportData, UINT FeatureSupportDataSize)
{
    if (Feature == D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS)
        dc_check_d3d12_quality_query(pFeatureSupportData, FeatureSupportDataSize, &call->findings);
}

/* Enforce mode takes out of the answer what the documents forbid. */
HRESULT dc_record_d3d12_CheckFeatureSupport(struct dc_call *call, D3D12_FEATURE Feature,
                                            void *pFeatureSupportData, HRESULT result)
{
    if (Feature != D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS || !call->device->enforces)
        return result;
    return dc_permitted_d3d12_quality_levels(pFeatureSupportData, result);
}
