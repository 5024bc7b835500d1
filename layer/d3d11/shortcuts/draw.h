/* The shortcuts for draws that have nothing to report. */
#ifndef LAYER_D3D11_SHORTCUTS_DRAW_H
#define LAYER_D3D11_SHORTCUTS_DRAW_H

#include "layer/d3d11/bound_uses.h"
#include "layer/d3d11/draws.h"

static ALWAYS_INLINE bool dc_draw_is_valid(struct dc_context *context, struct dc_draw_arguments draw,
                                           const void *caller)
{
    const uint32_t parts = dc_parts_of_draw(&draw);
    dc_update_draw_cache(context, parts);
    return dc_draw_is_in_range(&context->draw_cache, &draw) && dc_bound_uses_are_plain(context) &&
           (!(context->draw_cache.noted_parts & parts) ||
            dc_count_repeats(&context->draw_repeats, context, dc_draw_key(context, parts), caller));
}

static ALWAYS_INLINE bool dc_shortcut_Draw(struct dc_context *context, const void *caller, UINT VertexCount,
                                           UINT StartVertexLocation)
{
    return dc_draw_is_valid(context, dc_plain_draw(VertexCount, StartVertexLocation), caller);
}

static ALWAYS_INLINE bool dc_shortcut_DrawIndexed(struct dc_context *context, const void *caller,
                                                  UINT IndexCount, UINT StartIndexLocation,
                                                  INT BaseVertexLocation)
{
    return dc_draw_is_valid(
        context, dc_indexed_draw(dc_plain_draw(IndexCount, StartIndexLocation), BaseVertexLocation), caller);
}

static ALWAYS_INLINE bool dc_shortcut_DrawInstanced(struct dc_context *context, const void *caller,
                                                    UINT VertexCountPerInstance, UINT InstanceCount,
                                                    UINT StartVertexLocation, UINT StartInstanceLocation)
{
    return dc_draw_is_valid(
        context,
        dc_instanced_draw(VertexCountPerInstance, StartVertexLocation, InstanceCount, StartInstanceLocation),
        caller);
}

static ALWAYS_INLINE bool dc_shortcut_DrawIndexedInstanced(struct dc_context *context, const void *caller,
                                                           UINT IndexCountPerInstance, UINT InstanceCount,
                                                           UINT StartIndexLocation, INT BaseVertexLocation,
                                                           UINT StartInstanceLocation)
{
    return dc_draw_is_valid(context,
                            dc_indexed_draw(dc_instanced_draw(IndexCountPerInstance, StartIndexLocation,
                                                              InstanceCount, StartInstanceLocation),
                                            BaseVertexLocation),
                            caller);
}

#endif
