/* The layout, the vertex and index buffers, and whether a draw stays within them. */
#include "layer/rules/draw/limits.h"
#include "layer/rules/draw/parts.h"

static void add_fetch(struct dc_draw_cache *cache, struct dc_fetch fetch)
{
    struct dc_fetch *slot = &cache->fetches[fetch.slot];
    if (!(cache->fetched_slot_mask >> fetch.slot & 1)) {
        cache->fetched_slot_mask |= 1U << fetch.slot;
        *slot = fetch;
        return;
    }
    slot->begin = fetch.begin < slot->begin ? fetch.begin : slot->begin;
    slot->end = fetch.end > slot->end ? fetch.end : slot->end;
    slot->alignment = fetch.alignment > slot->alignment ? fetch.alignment : slot->alignment;
}

/* Only the elements that the shader reads count, since one layout often serves several shaders. */
void dc_check_bound_layout(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    const struct dc_shader_summary *shader = dc_bound_summary(pipeline, DC_STAGE_VERTEX);
    check->cache->fetched_slot_mask = 0;
    if (!shader || !shader->fetched_register_mask)
        return;
    if (!dc_bound(pipeline, DC_GROUP_INPUT_LAYOUT, 0))
        dc_draw_finding(check, DC_RULE_DRAW_NO_LAYOUT,
                        DC_SLOT("IA.InputLayout", 0, dc_shader_object(pipeline, DC_STAGE_VERTEX)),
                        "the vertex shader reads vertex data, and no input layout is bound");
    const struct dc_layout_summary *layout = dc_bound_layout(pipeline);
    for (uint32_t rest = layout ? layout->register_mask & shader->fetched_register_mask : 0; rest;
         rest &= rest - 1)
        add_fetch(check->cache, layout->fetches[dc_lowest_bit(rest)]);
}

static NEVER_INLINE void report_vertex_binding(struct dc_draw_check *check, unsigned slot, void *buffer)
{
    const struct dc_vertex_binding binding = check->pipeline->vertex_bindings[slot];
    const struct dc_fetch *fetch = &check->cache->fetches[slot];
    void *layout = dc_bound_object(check->pipeline, DC_GROUP_INPUT_LAYOUT, 0);
    if (binding.offset % fetch->alignment)
        dc_draw_finding(check, DC_RULE_DRAW_ALIGNMENT,
                        DC_SLOT("IA.VertexBuffers[].Offset", slot, buffer, layout),
                        "vertex buffer %u has offset %u; its elements need a multiple of %u", slot,
                        binding.offset, fetch->alignment);
    if (binding.stride % fetch->alignment)
        dc_draw_finding(check, DC_RULE_DRAW_ALIGNMENT,
                        DC_SLOT("IA.VertexBuffers[].Stride", slot, buffer, layout),
                        "vertex buffer %u has stride %u; its elements need a multiple of %u", slot,
                        binding.stride, fetch->alignment);
    if (binding.stride && binding.stride < fetch->end - fetch->begin)
        dc_draw_finding(
            check, DC_RULE_DRAW_VERTEX_STRIDE, DC_SLOT("IA.VertexBuffers[].Stride", slot, buffer, layout),
            "vertex buffer %u has stride %u, and the elements that are read from it span %u bytes", slot,
            binding.stride, fetch->end - fetch->begin);
}

/* An empty slot beside full ones is a common way to give a mesh's missing attributes zeros. */
static NEVER_INLINE void report_empty_slots(struct dc_draw_check *check, uint32_t empty)
{
    const unsigned slot = dc_lowest_bit(empty);
    dc_draw_finding(
        check,
        empty == check->cache->fetched_slot_mask ? DC_RULE_DRAW_NO_VERTEX_BUFFER : DC_RULE_DRAW_EMPTY_SLOT,
        DC_SLOT("IA.VertexBuffers[]", slot, dc_bound_object(check->pipeline, DC_GROUP_INPUT_LAYOUT, 0)),
        "the vertex shader reads from input slot %u, and no buffer is bound there%s", slot,
        dc_cause_of_empty_slot(check, DC_GROUP_VERTEX_BUFFERS, slot).text);
}

void dc_check_bound_vertex_buffers(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    struct dc_draw_cache *cache = check->cache;
    const struct dc_layout_summary *layout = dc_bound_layout(pipeline);
    uint64_t limits[2] = {DC_NO_LIMIT, DC_NO_LIMIT}; /* Of vertices, and of instances. */
    uint32_t empty = 0;
    for (uint32_t slots = cache->fetched_slot_mask; slots; slots &= slots - 1) {
        const unsigned slot = dc_lowest_bit(slots);
        const struct dc_resource_record *buffer = dc_bound_buffer(pipeline, DC_GROUP_VERTEX_BUFFERS, slot);
        if (!buffer) {
            empty |= 1U << slot;
            continue;
        }
        const struct dc_vertex_binding binding = pipeline->vertex_bindings[slot];
        const struct dc_fetch *fetch = &cache->fetches[slot];
        if (!dc_is_aligned_for(fetch, binding.offset | binding.stride) ||
            (binding.stride && binding.stride < fetch->end - fetch->begin))
            report_vertex_binding(check, slot, buffer->base.object);
        const uint64_t count = dc_element_count(buffer->facts.width, binding, fetch);
        uint64_t *limit = &limits[layout->instance_slot_mask >> slot & 1];
        *limit = count < *limit ? count : *limit;
    }
    cache->vertex_limit = limits[0];
    const uint32_t fetched = cache->fetched_slot_mask;
    cache->sole_vertex_slot_mask =
        fetched && !(fetched & (fetched - 1)) ? fetched & ~layout->instance_slot_mask : 0;
    /* No draw has zero instances, so that limit sends them all to dc_check_draw_below_10(). */
    cache->instance_limit = dc_has_level_9_limits(check->device) ? 0 : limits[1];

    if (empty)
        report_empty_slots(check, empty);
}

void dc_check_bound_index_buffer(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    const struct dc_resource_record *buffer = dc_bound_buffer(pipeline, DC_GROUP_INDEX_BUFFER, 0);
    const DXGI_FORMAT format = pipeline->index_format;
    check->cache->index_limit = DC_NO_LIMIT;
    if (!buffer) {
        dc_draw_finding(check, DC_RULE_DRAW_NO_INDEX_BUFFER, DC_PARAMETER("IA.IndexBuffer"),
                        "no index buffer is bound%s",
                        dc_cause_of_empty_slot(check, DC_GROUP_INDEX_BUFFER, 0).text);
        return;
    }
    if (format != DXGI_FORMAT_R16_UINT && format != DXGI_FORMAT_R32_UINT) {
        dc_draw_finding(check, DC_RULE_DRAW_INDEX_FORMAT,
                        DC_SLOT("IA.IndexBuffer.Format", 0, buffer->base.object),
                        "the index buffer is bound with Format %s; it must be R16_UINT or R32_UINT",
                        dc_format_name(format));
        return;
    }
    const unsigned shift = dc_index_shift(format);
    const UINT offset = pipeline->index_offset;
    check->cache->index_limit = dc_index_count(buffer->facts.width, format, offset);
    if (offset % (1U << shift))
        dc_draw_finding(check, DC_RULE_DRAW_ALIGNMENT,
                        DC_SLOT("IA.IndexBuffer.Offset", 0, buffer->base.object),
                        "the index buffer has offset %u; for %s it must be a multiple of %u", offset,
                        dc_format_name(format), 1U << shift);
}

/* Returns false if they do. */
static bool check_overflow(struct dc_draw_check *check, const char *parameter, UINT start, UINT count)
{
    if ((uint64_t)start + count <= DC_NO_LIMIT)
        return true;
    dc_draw_finding(check, DC_RULE_DRAW_OVERFLOW, DC_PARAMETER(parameter),
                    "%s is %u; with a count of %u, it passes the end of 32 bits", parameter, start, count);
    return false;
}

/* How many elements a slot must have. */
static uint64_t needed_elements(const struct dc_draw_arguments *draw, const struct dc_layout_summary *layout,
                                unsigned slot)
{
    if (!(layout->instance_slot_mask >> slot & 1))
        return dc_needed_vertices(draw);
    const UINT rate = layout->step_rates[slot];
    return (uint64_t)draw->start_instance + 1 + (rate ? (draw->instance_count - 1) / rate : 0);
}

static void check_vertex_ranges(struct dc_draw_check *check)
{
    const struct dc_layout_summary *layout = dc_bound_layout(check->pipeline);
    for (uint32_t slots = layout ? check->cache->fetched_slot_mask : 0; slots; slots &= slots - 1) {
        const unsigned slot = dc_lowest_bit(slots);
        const struct dc_resource_record *buffer =
            dc_bound_buffer(check->pipeline, DC_GROUP_VERTEX_BUFFERS, slot);
        if (!buffer)
            continue;
        const struct dc_vertex_binding binding = check->pipeline->vertex_bindings[slot];
        const uint64_t needed = needed_elements(check->arguments, layout, slot);
        const uint64_t count = dc_element_count(buffer->facts.width, binding, &check->cache->fetches[slot]);
        if (needed <= count)
            continue;
        const bool has_instances = layout->instance_slot_mask >> slot & 1;
        dc_draw_finding(check, DC_RULE_DRAW_VERTEX_BUFFER_SIZE,
                        DC_SLOT("IA.VertexBuffers[]", slot, buffer->base.object),
                        "the draw needs %s%llu %s in vertex buffer %u, whose %u bytes hold %llu at stride %u "
                        "from offset %u",
                        check->arguments->is_indexed && !has_instances ? "at least " : "",
                        (unsigned long long)needed, has_instances ? "instances" : "vertices", slot,
                        buffer->facts.width, (unsigned long long)count, binding.stride, binding.offset);
    }
}

static void check_auto_buffer(struct dc_draw_check *check)
{
    const struct dc_resource_record *buffer = dc_bound_buffer(check->pipeline, DC_GROUP_VERTEX_BUFFERS, 0);
    if (!buffer || !(buffer->facts.bind_flags & D3D11_BIND_STREAM_OUTPUT))
        dc_draw_finding(check, DC_RULE_DRAW_AUTO_BUFFER,
                        DC_SLOT("IA.VertexBuffers[]", 0, buffer ? buffer->base.object : NULL),
                        "input slot 0 %s; it must have the buffer that stream output filled",
                        buffer ? "has a buffer without BIND_STREAM_OUTPUT" : "is empty");
}

void dc_check_draw_ranges(struct dc_draw_check *check)
{
    const struct dc_draw_arguments *draw = check->arguments;
    if (draw->is_auto) {
        check_auto_buffer(check);
        return;
    }
    if (!check_overflow(check, draw->is_indexed ? "StartIndexLocation" : "StartVertexLocation", draw->start,
                        draw->count) ||
        !check_overflow(check, "StartInstanceLocation", draw->start_instance, draw->instance_count))
        return;
    check_vertex_ranges(check);
    const uint64_t end = (uint64_t)draw->start + draw->count;
    if (draw->is_indexed && end > check->cache->index_limit)
        dc_draw_finding(
            check, DC_RULE_DRAW_INDEX_BUFFER_SIZE,
            DC_SLOT("IA.IndexBuffer", 0, dc_bound_object(check->pipeline, DC_GROUP_INDEX_BUFFER, 0)),
            "the draw needs %llu indices, and the index buffer holds %llu of %s from offset %u",
            (unsigned long long)end, (unsigned long long)check->cache->index_limit,
            dc_format_name(check->pipeline->index_format), check->pipeline->index_offset);
}
