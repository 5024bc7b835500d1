/*
 * Most changes between two draws put one texture or mesh in the place of another. These functions bind as
 * dc_bind does, but leave the group clean where the next draw can have no new finding. A note names its
 * objects, so a part that has one always runs again.
 */
#ifndef LAYER_RULES_DRAW_REBIND_H
#define LAYER_RULES_DRAW_REBIND_H

#include "layer/rules/draw/draw.h"
#include "layer/rules/draw/limits.h"

static ALWAYS_INLINE bool dc_has_notes(const struct dc_draw_cache *cache, unsigned part)
{
    return cache->noted_parts & DC_PART_BIT(part);
}

/* A shader can use two views equally well if they have the same abilities and size. */
static ALWAYS_INLINE void dc_bind_view(struct dc_pipeline *pipeline, const struct dc_draw_cache *cache,
                                       enum dc_stage stage, UINT slot, const struct dc_bindable *view)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage);
    const struct dc_bound_view_summary *old = &pipeline->view_summaries[stage][slot];
    if (view->record && dc_bound(pipeline, group, slot) && view->abilities == old->abilities &&
        view->size == old->size && !dc_has_notes(cache, DC_PART_SHADER_RESOURCES + stage))
        dc_bind_alike(pipeline, group, slot, view->record);
    else
        dc_bind(pipeline, group, slot, view->record);
}

static ALWAYS_INLINE void dc_bind_constant_buffer(struct dc_pipeline *pipeline,
                                                  const struct dc_draw_cache *cache, enum dc_stage stage,
                                                  UINT slot, const struct dc_bindable *buffer,
                                                  struct dc_constant_range range)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage);
    UINT *size = &pipeline->constant_buffer_sizes[stage][slot];
    if (buffer->record && dc_bound(pipeline, group, slot) && buffer->size >= *size &&
        !dc_has_notes(cache, DC_PART_CONSTANT_BUFFERS + stage)) {
        dc_bind_alike(pipeline, group, slot, buffer->record);
        *size = buffer->size;
    } else {
        dc_bind(pipeline, group, slot, buffer->record);
    }
    dc_set_constant_range(pipeline, stage, slot, range);
}

/* If the vertex shader reads only this slot, and the stride stays, only the number of vertices is new. */
static ALWAYS_INLINE void dc_bind_vertex_buffer(struct dc_pipeline *pipeline, struct dc_draw_cache *cache,
                                                UINT slot, const struct dc_bindable *buffer,
                                                struct dc_vertex_binding binding)
{
    const struct dc_fetch *fetch = &cache->fetches[slot];
    if (buffer->record && dc_bound(pipeline, DC_GROUP_VERTEX_BUFFERS, slot) &&
        (cache->sole_vertex_slot_mask >> slot & 1) &&
        binding.stride == pipeline->vertex_bindings[slot].stride &&
        dc_is_aligned_for(fetch, binding.offset) && !dc_has_notes(cache, DC_PART_VERTEX_BUFFERS)) {
        dc_bind_alike(pipeline, DC_GROUP_VERTEX_BUFFERS, slot, buffer->record);
        pipeline->vertex_bindings[slot].offset = binding.offset;
        cache->vertex_limit = dc_element_count(buffer->size, binding, fetch);
        return;
    }
    dc_bind(pipeline, DC_GROUP_VERTEX_BUFFERS, slot, buffer->record);
    dc_set_vertex_binding(pipeline, slot, binding.stride, binding.offset);
}

/* `format` is R16_UINT or R32_UINT and `offset` is a multiple of its size, so only the number of indices is
 * new. */
static ALWAYS_INLINE void dc_bind_index_buffer(struct dc_pipeline *pipeline, struct dc_draw_cache *cache,
                                               const struct dc_bindable *buffer, DXGI_FORMAT format,
                                               UINT offset)
{
    if (buffer->record && dc_bound(pipeline, DC_GROUP_INDEX_BUFFER, 0) &&
        !dc_has_notes(cache, DC_PART_INDEX_BUFFER)) {
        dc_bind_alike(pipeline, DC_GROUP_INDEX_BUFFER, 0, buffer->record);
        pipeline->index_format = format;
        pipeline->index_offset = offset;
        cache->index_limit = dc_index_count(buffer->size, format, offset);
        return;
    }
    dc_bind(pipeline, DC_GROUP_INDEX_BUFFER, 0, buffer->record);
    dc_set_index_binding(pipeline, format, offset);
}

#endif
