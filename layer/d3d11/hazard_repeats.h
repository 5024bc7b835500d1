/* The repeats of hazard.input for one shader resource view. layer/d3d11/repeats.h explains them. */
#ifndef LAYER_D3D11_HAZARD_REPEATS_H
#define LAYER_D3D11_HAZARD_REPEATS_H

#include "layer/d3d11/device.h"

static inline struct dc_repeats *dc_hazard_repeats(struct dc_context *context, UINT slot)
{
    return &context->hazard_repeats[slot % COUNT_OF(context->hazard_repeats)];
}

static inline struct dc_repeat_key dc_hazard_key(const struct dc_context *context, enum dc_group group,
                                                 UINT slot, const struct dc_record *view)
{
    return (struct dc_repeat_key){context->pipeline.outputs_version,
                                  view->serial * DC_SLOT_COUNT + dc_layout_of(group).first + slot};
}

/* For a shortcut. True if it has counted the hazard, and has emptied the slot as Windows does. */
static inline bool dc_count_repeated_hazard(struct dc_context *context, enum dc_group group, UINT slot,
                                            const struct dc_record *view, const void *caller)
{
    if (!dc_count_repeats(dc_hazard_repeats(context, slot), context,
                          dc_hazard_key(context, group, slot, view), caller))
        return false;
    struct dc_pipeline *pipeline = &context->pipeline;
    const struct dc_lost_binding *lost = dc_lost(pipeline, group, slot);
    if (dc_bound(pipeline, group, slot) || lost->serial != view->serial || lost->output_group)
        dc_lose_binding(pipeline, group, slot, dc_loss_of(view));
    return true;
}

#endif
