/* Checks that what a draw or a dispatch uses is not mapped. */
#ifndef LAYER_D3D11_BOUND_USES_H
#define LAYER_D3D11_BOUND_USES_H

#include "layer/d3d11/device.h"
#include "layer/hook/call.h"

/* If so, dc_check_bound_uses has nothing to find. */
static inline bool dc_bound_uses_are_plain(const struct dc_context *context)
{
    return !context->uses.bindable_maps;
}

/* `parts` is as for dc_check_pipeline. */
void dc_check_bound_uses(struct dc_call *call, uint32_t parts);

#endif
