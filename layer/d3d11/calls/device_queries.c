/* The device's methods for features, counters and exceptions. */
#include "layer/rules/device_queries.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_CheckFeatureSupport(struct dc_call *call, D3D11_FEATURE Feature,
                                  const void *pFeatureSupportData, UINT FeatureSupportDataSize)
{
    dc_check_feature_query(Feature, pFeatureSupportData != NULL, FeatureSupportDataSize, &call->findings);
}

/* Wine's CheckCounterInfo writes nothing. */
static D3D11_COUNTER last_counter(const struct dc_call *call)
{
    D3D11_COUNTER_INFO info = {0};
    ID3D11Device_CheckCounterInfo(call->d3d11->driver, &info);
    return info.LastDeviceDependentCounter;
}

void dc_check_CreateCounter(struct dc_call *call, const D3D11_COUNTER_DESC *pCounterDesc)
{
    dc_check_counter(pCounterDesc, last_counter(call), true, &call->findings);
}

void dc_check_CheckCounter(struct dc_call *call, const D3D11_COUNTER_DESC *pDesc)
{
    dc_check_counter(pDesc, last_counter(call), false, &call->findings);
}

void dc_check_SetExceptionMode(struct dc_call *call, UINT RaiseFlags)
{
    dc_check_exception_mode(RaiseFlags, &call->findings);
}
