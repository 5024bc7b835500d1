/* The targets of stream output. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/binding/slots.h"

static const struct dc_slots stream_slots =
    DC_SLOTS(D3D11_SO_BUFFER_SLOT_COUNT, "stream output", "NumBuffers", "ppSOTargets", true);

void dc_check_SOSetTargets(struct dc_call *call, UINT NumBuffers, ID3D11Buffer *const *ppSOTargets,
                           const UINT *pOffsets)
{
    if (!dc_check_set_range(&stream_slots, 0, NumBuffers, ppSOTargets, &call->findings))
        return;
    struct dc_bound_buffer bound;
    for (UINT i = 0; i < NumBuffers; i++)
        if (dc_describe_bound_buffer(call->d3d11, ppSOTargets[i], i, &bound))
            dc_check_stream_target(&bound, (void *const *)ppSOTargets, pOffsets ? pOffsets[i] : 0,
                                   &call->findings);
}

void dc_check_SOGetTargets(struct dc_call *call, UINT NumBuffers)
{
    dc_check_get_range(&stream_slots, 0, NumBuffers, &call->findings);
}
