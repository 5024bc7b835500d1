/* The creation of deferred contexts and context states. */
#include "layer/rules/context_creation.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_CreateDeferredContext(struct dc_call *call, UINT ContextFlags)
{
    dc_check_deferred_context(call->d3d11->creation_flags, ContextFlags, &call->findings);
}

void dc_check_CreateDeviceContextState(struct dc_call *call, UINT Flags,
                                       const D3D_FEATURE_LEVEL *pFeatureLevels, UINT FeatureLevels,
                                       REFIID EmulatedInterface)
{
    dc_check_context_state(call->d3d11->creation_flags, Flags, pFeatureLevels, FeatureLevels,
                           EmulatedInterface, &call->findings);
}

void dc_refuse_CreateDeviceContextState(D3D_FEATURE_LEVEL *pChosenFeatureLevel)
{
    if (pChosenFeatureLevel)
        *pChosenFeatureLevel = 0;
}
