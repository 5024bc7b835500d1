/* Runs the rules of draws and dispatches on what is bound to a context. */
#ifndef LAYER_D3D11_DRAWS_H
#define LAYER_D3D11_DRAWS_H

#include "layer/d3d11/device.h"
#include "layer/hook/call.h"
#include "layer/rules/draw/draw.h"

/* Runs those of `parts` whose state has changed. */
static ALWAYS_INLINE void dc_update_draw_cache(struct dc_context *context, uint32_t parts)
{
    const uint64_t changed_groups = context->pipeline.dirty;
    if (!(changed_groups | (context->draw_cache.stale_parts & parts)))
        return;
    context->pipeline.dirty = 0;
    dc_update_draw_notes(context->device->facts, &context->pipeline, &context->draw_cache, changed_groups,
                         parts);
}

static inline struct dc_repeat_key dc_draw_key(const struct dc_context *context, uint32_t parts)
{
    return (struct dc_repeat_key){context->draw_cache.notes_version, parts};
}

/*
 * `parts` is DC_DRAW_PARTS, DC_INDEXED_DRAW_PARTS or DC_DISPATCH_PARTS. `arguments` is NULL unless the call
 * is a draw whose counts are known. A finding is confirmed with the driver's getters before it is added.
 */
void dc_check_pipeline(struct dc_call *call, uint32_t parts, const struct dc_draw_arguments *arguments);

#endif
