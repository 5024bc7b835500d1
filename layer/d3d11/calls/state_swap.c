/*
 * SwapDeviceContextState. The libraries that swap states are those that bypass the wrapper, so the new state
 * is read from the driver. Only what the getters cannot tell is remembered from its last use.
 */
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/track.h"
#include "layer/platform/last_error.h"
#include "layer/state/unbound_slots.h"

static struct dc_context_state_record *track_state(struct dc_call *call, ID3DDeviceContextState *state)
{
    return (struct dc_context_state_record *)dc_track(call->d3d11, DC_RECORD_CONTEXT_STATE, state);
}

void dc_record_SwapDeviceContextState(struct dc_call *call, ID3DDeviceContextState *pState,
                                      ID3DDeviceContextState **ppPreviousState)
{
    if (!pState || dc_context_is_deferred(call->context))
        return;
    const struct dc_last_error saved = dc_save_last_error();
    struct dc_d3d11_device *device = call->d3d11;
    struct dc_pipeline *pipeline = &call->context->pipeline;
    struct dc_context_state_record *previous =
        ppPreviousState ? track_state(call, *ppPreviousState) : device->context_state;
    if (previous)
        dc_save_unbound_slots(pipeline, previous);
    if (device->context_state)
        dc_drop_record(&device->context_state->base);

    /* Each state has a feature level, which becomes the device's. */
    dc_d3d11_read_feature_level(device);
    dc_clear_pipeline(pipeline);
    dc_confirm_groups(call->context, DC_ALL_GROUPS);
    device->context_state = track_state(call, pState);
    if (device->context_state) {
        dc_hold_record(&device->context_state->base);
        dc_restore_unbound_slots(pipeline, device->context_state);
    }
    dc_restore_last_error(saved);
}
