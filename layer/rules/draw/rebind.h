/*
 * Most changes between two draws put one texture or mesh in the place of another. These functions bind as
 * dc_bind does, but leave the group clean where the next draw can have no new finding. A note names its
 * objects, so a part that has one always runs again. Each `record` may be NULL.
 */
#ifndef LAYER_RULES_DRAW_REBIND_H
#define LAYER_RULES_DRAW_REBIND_H

#include "layer/rules/draw/draw.h"
#include "layer/rules/draw/limits.h"

static ALWAYS_INLINE bool dc_has_notes(const struct dc_draw_cache *cache, unsigned part)
{
    return cache->noted_parts & DC_PART_BIT(part);
}

static ALWAYS_INLINE void dc_bind_view(struct dc_pipeline *pipeline, const struct dc_draw_cache *cache,
                                       enum dc_stage stage, UINT slot, struct dc_record *record)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage);
    const struct dc_view_record *old = dc_bound_view(pipeline, group, slot);
    const struct dc_view_record *view = (const struct dc_view_record *)record;
    if (old && view && dc_views_are_alike(&old->summary, &view->summary) &&
        !dc_has_notes(cache, DC_PART_SHADER_RESOURCES + stage))
        dc_bind_alike(pipeline, group, slot, record);
    else
        dc_bind(pipeline, group, slot, record);
}

static ALWAYS_INLINE void dc_bind_constant_buffer(struct dc_pipeline *pipeline,
                                                  const struct dc_draw_cache *cache, enum dc_stage stage,
                                                  UINT slot, struct dc_record *record,
                                                  struct dc_constant_range range)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage);
    const struct dc_resource_record *old = dc_bound_buffer(pipeline, group, slot);
    const struct dc_resource_record *buffer = (const struct dc_resource_record *)record;
    if (old && buffer && buffer->facts.width >= old->facts.width &&
        !dc_has_notes(cache, DC_PART_CONSTANT_BUFFERS + stage))
        dc_bind_alike(pipeline, group, slot, record);
    else
        dc_bind(pipeline, group, slot, record);
    dc_set_constant_range(pipeline, stage, slot, range);
}

/* If the vertex shader reads only this slot, and the stride stays, only the number of vertices is new. */
static ALWAYS_INLINE void dc_bind_vertex_buffer(struct dc_pipeline *pipeline, struct dc_draw_cache *cache,
                                                UINT slot, struct dc_record *record,
                                                struct dc_vertex_binding binding)
{
    const struct dc_fetch *fetch = &cache->fetches[slot];
    if (record && dc_bound(pipeline, DC_GROUP_VERTEX_BUFFERS, slot) &&
        (cache->sole_vertex_slot_mask >> slot & 1) &&
        binding.stride == pipeline->vertex_bindings[slot].stride &&
        dc_is_aligned_for(fetch, binding.offset) && !dc_has_notes(cache, DC_PART_VERTEX_BUFFERS)) {
        dc_bind_alike(pipeline, DC_GROUP_VERTEX_BUFFERS, slot, record);
        pipeline->vertex_bindings[slot].offset = binding.offset;
        cache->vertex_limit = dc_element_count((const struct dc_resource_record *)record, binding, fetch);
        return;
    }
    dc_bind(pipeline, DC_GROUP_VERTEX_BUFFERS, slot, record);
    dc_set_vertex_binding(pipeline, slot, binding.stride, binding.offset);
}

/* `format` is R16_UINT or R32_UINT and `offset` is a multiple of its size, so only the number of indices is
 * new. */
static ALWAYS_INLINE void dc_bind_index_buffer(struct dc_pipeline *pipeline, struct dc_draw_cache *cache,
                                               struct dc_record *record, DXGI_FORMAT format, UINT offset)
{
    if (record && dc_bound(pipeline, DC_GROUP_INDEX_BUFFER, 0) &&
        !dc_has_notes(cache, DC_PART_INDEX_BUFFER)) {
        dc_bind_alike(pipeline, DC_GROUP_INDEX_BUFFER, 0, record);
        pipeline->index_format = format;
        pipeline->index_offset = offset;
        cache->index_limit = dc_index_count((const struct dc_resource_record *)record, format, offset);
        return;
    }
    dc_bind(pipeline, DC_GROUP_INDEX_BUFFER, 0, record);
    dc_set_index_binding(pipeline, format, offset);
}

#endif
