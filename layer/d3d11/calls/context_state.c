/* The swapping of a context's whole state. */
#include "layer/d3d11/generated/calls.h"

/* Each state has a feature level, which becomes the device's. */
void dc_record_SwapDeviceContextState(struct dc_call *call)
{
    if (call->context == &call->d3d11->immediate)
        dc_d3d11_read_feature_level(call->d3d11);
}
