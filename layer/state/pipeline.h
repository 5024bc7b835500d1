/*
 * What is bound to one context, as Windows would have it. Only the thread that is using the context changes
 * it.
 *
 * A record in a slot can always be read, but it can be stale, because some routes bypass the wrapper. Confirm
 * an accusation with layer/d3d11/confirm.h before reporting it or naming its objects.
 */
#ifndef LAYER_STATE_PIPELINE_H
#define LAYER_STATE_PIPELINE_H

#include "layer/api/stage.h"
#include "layer/dxbc/program.h"
#include "layer/platform/language.h"
#include "layer/state/record_cache.h"

/* The slots that one Set method fills. Each stage has its own of the first four: see dc_stage_group. */
enum dc_group {
    DC_GROUP_SHADER = 0,
    DC_GROUP_SHADER_RESOURCES = DC_GROUP_SHADER + DC_STAGE_COUNT,
    DC_GROUP_SAMPLERS = DC_GROUP_SHADER_RESOURCES + DC_STAGE_COUNT,
    DC_GROUP_CONSTANT_BUFFERS = DC_GROUP_SAMPLERS + DC_STAGE_COUNT,
    DC_GROUP_VERTEX_BUFFERS = DC_GROUP_CONSTANT_BUFFERS + DC_STAGE_COUNT,
    DC_GROUP_INDEX_BUFFER,
    DC_GROUP_INPUT_LAYOUT,
    DC_GROUP_BLEND_STATE,
    DC_GROUP_DEPTH_STENCIL_STATE,
    DC_GROUP_RASTERIZER_STATE,
    DC_GROUP_PREDICATE,
    /* The outputs. */
    DC_GROUP_RENDER_TARGETS,
    DC_GROUP_DEPTH_STENCIL_VIEW,
    DC_GROUP_GRAPHICS_UAVS,
    DC_GROUP_COMPUTE_UAVS,
    DC_GROUP_STREAM_TARGETS,
    /* These have values but no objects. */
    DC_GROUP_TOPOLOGY,
    DC_GROUP_VIEWPORTS,
    DC_GROUP_SCISSORS,
    DC_GROUP_COUNT
};

#define DC_GROUP_BIT(group) (UINT64_C(1) << (group))
#define DC_OUTPUT_GROUPS (DC_GROUP_BIT(DC_GROUP_TOPOLOGY) - DC_GROUP_BIT(DC_GROUP_RENDER_TARGETS))
#define DC_ALL_GROUPS (DC_GROUP_BIT(DC_GROUP_COUNT) - 1)

/* The numbers of the slots that shaders declare are in layer/dxbc/program.h. */
enum {
    DC_VERTEX_BUFFER_SLOTS = D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT,
    DC_RENDER_TARGET_SLOTS = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT,
    DC_STREAM_TARGET_SLOTS = D3D11_SO_BUFFER_SLOT_COUNT,

    DC_OUTPUT_BIND_FLAGS = D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_UNORDERED_ACCESS |
                           D3D11_BIND_STREAM_OUTPUT,
};

/* Where each group begins in the one array of slots. */
enum {
    DC_FIRST_SHADER_RESOURCE = DC_STAGE_COUNT,
    DC_FIRST_SAMPLER = DC_FIRST_SHADER_RESOURCE + DC_STAGE_COUNT * DC_RESOURCE_SLOTS,
    DC_FIRST_CONSTANT_BUFFER = DC_FIRST_SAMPLER + DC_STAGE_COUNT * DC_SAMPLER_SLOTS,
    DC_FIRST_VERTEX_BUFFER = DC_FIRST_CONSTANT_BUFFER + DC_STAGE_COUNT * DC_CONSTANT_BUFFER_SLOTS,
    DC_FIRST_SINGLE = DC_FIRST_VERTEX_BUFFER + DC_VERTEX_BUFFER_SLOTS,
    DC_FIRST_RENDER_TARGET = DC_FIRST_SINGLE + DC_GROUP_RENDER_TARGETS - DC_GROUP_INDEX_BUFFER,
    DC_FIRST_GRAPHICS_UAV = DC_FIRST_RENDER_TARGET + DC_RENDER_TARGET_SLOTS + 1,
    DC_FIRST_STREAM_TARGET = DC_FIRST_GRAPHICS_UAV + 2 * DC_UAV_SLOTS,
    DC_SLOT_COUNT = DC_FIRST_STREAM_TARGET + DC_STREAM_TARGET_SLOTS
};

struct dc_group_layout {
    uint16_t first;
    uint8_t count;
    uint8_t kind; /* An enum dc_record_kind. */
};

/* clang-format off */
#define DC_STAGE_LAYOUTS(first, count, kind)                                                                 \
    {(first), count, kind}, {(first) + (count), count, kind}, {(first) + 2 * (count), count, kind},          \
    {(first) + 3 * (count), count, kind}, {(first) + 4 * (count), count, kind}, {(first) + 5 * (count), count, kind}

/* In the order of enum dc_group. It is in the header so that a constant group costs nothing to look up. */
static ALWAYS_INLINE struct dc_group_layout dc_layout_of(enum dc_group group)
{
    static const struct dc_group_layout layouts[DC_GROUP_COUNT] = {
        DC_STAGE_LAYOUTS(0, 1, DC_RECORD_SHADER),
        DC_STAGE_LAYOUTS(DC_FIRST_SHADER_RESOURCE, DC_RESOURCE_SLOTS, DC_RECORD_SHADER_RESOURCE_VIEW),
        DC_STAGE_LAYOUTS(DC_FIRST_SAMPLER, DC_SAMPLER_SLOTS, DC_RECORD_SAMPLER),
        DC_STAGE_LAYOUTS(DC_FIRST_CONSTANT_BUFFER, DC_CONSTANT_BUFFER_SLOTS, DC_RECORD_RESOURCE),
        {DC_FIRST_VERTEX_BUFFER, DC_VERTEX_BUFFER_SLOTS, DC_RECORD_RESOURCE},
        {DC_FIRST_SINGLE, 1, DC_RECORD_RESOURCE},
        {DC_FIRST_SINGLE + 1, 1, DC_RECORD_INPUT_LAYOUT},
        {DC_FIRST_SINGLE + 2, 1, DC_RECORD_BLEND_STATE},
        {DC_FIRST_SINGLE + 3, 1, DC_RECORD_DEPTH_STENCIL_STATE},
        {DC_FIRST_SINGLE + 4, 1, DC_RECORD_RASTERIZER_STATE},
        {DC_FIRST_SINGLE + 5, 1, DC_RECORD_QUERY},
        {DC_FIRST_RENDER_TARGET, DC_RENDER_TARGET_SLOTS, DC_RECORD_RENDER_TARGET_VIEW},
        {DC_FIRST_RENDER_TARGET + DC_RENDER_TARGET_SLOTS, 1, DC_RECORD_DEPTH_STENCIL_VIEW},
        {DC_FIRST_GRAPHICS_UAV, DC_UAV_SLOTS, DC_RECORD_UNORDERED_ACCESS_VIEW},
        {DC_FIRST_GRAPHICS_UAV + DC_UAV_SLOTS, DC_UAV_SLOTS, DC_RECORD_UNORDERED_ACCESS_VIEW},
        {DC_FIRST_STREAM_TARGET, DC_STREAM_TARGET_SLOTS, DC_RECORD_RESOURCE},
    };
    return layouts[group];
}
/* clang-format on */

/* In constants of 16 bytes. A buffer that was bound without a range has DC_WHOLE_CONSTANT_RANGE. */
struct dc_constant_range {
    UINT first, count;
};

#define DC_WHOLE_CONSTANT_RANGE ((struct dc_constant_range){0, D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT})
#define DC_APPEND_OFFSET UINT32_MAX

struct dc_vertex_binding {
    UINT stride, offset;
};

/* The view or buffer that Windows took out of a slot unasked. Other drivers may still have it there. */
struct dc_lost_binding {
    uint64_t serial;    /* 0 if the program itself emptied the slot. */
    const void *object; /* It may be gone. */
    /* The later output that took its resource. The group is 0 if there was another cause. */
    uint8_t output_group, output_slot;
    bool was_presented;      /* It was a view of the back buffer, and a flip-model Present took it. */
    bool is_empty_in_driver; /* After such a Present. Whatever the driver has there later was set again. */
};

/* The members of the same names in a view's summary. */
struct dc_bound_view_summary {
    uint64_t abilities;
    uint32_t size;
};

static inline struct dc_lost_binding dc_loss_of(const struct dc_record *record)
{
    return (struct dc_lost_binding){.serial = record->serial, .object = record->object};
}

/* Whether `told`, which the driver has in the slot, may be there only because it does not do as Windows does.
 */
static inline bool dc_is_kept_by_driver(const struct dc_lost_binding *lost, const struct dc_record *told)
{
    return told->serial == lost->serial && !lost->is_empty_in_driver;
}

/* A value that goes with a slot means nothing while the slot is empty. */
struct dc_pipeline {
    uint64_t dirty; /* A DC_GROUP_BIT for each group that has changed. The check of draws clears them. */
    uint64_t output_bits; /* The hazard bits of all outputs. An input that has none of them has no hazard. */
    uint64_t outputs_version;     /* It changes whenever the outputs do. */
    bool has_hazard;              /* From the check of a call to its record. */
    bool may_be_measured;         /* A query that counts a draw's work was begun after the last clear. */
    uint8_t ends[DC_GROUP_COUNT]; /* The slots of a group from this one on are empty. */

    D3D11_PRIMITIVE_TOPOLOGY topology;
    DXGI_FORMAT index_format;
    UINT index_offset;
    UINT sample_mask;
    UINT viewport_count, scissor_count;
    struct dc_vertex_binding vertex_bindings[DC_VERTEX_BUFFER_SLOTS];
    struct dc_constant_range constant_ranges[DC_STAGE_COUNT][DC_CONSTANT_BUFFER_SLOTS];
    UINT stream_offsets[DC_STREAM_TARGET_SLOTS]; /* DC_APPEND_OFFSET if it is not known. */

    struct dc_lost_binding lost[DC_SLOT_COUNT]; /* Each means something only while its slot is empty. */

    /* Copied from the records, so that a shortcut need not read the record that it replaces. */
    UINT constant_buffer_sizes[DC_STAGE_COUNT][DC_CONSTANT_BUFFER_SLOTS];
    struct dc_bound_view_summary view_summaries[DC_STAGE_COUNT][DC_RESOURCE_SLOTS];

    /* Atomic because the thread that frees records looks for them here. */
    _Atomic(struct dc_record *) slots[DC_SLOT_COUNT];
    struct dc_record_cache recent;
    struct dc_pipeline *next; /* Belongs to record_table.c. */
};

/* For example, dc_stage_group(DC_GROUP_SAMPLERS, DC_STAGE_PIXEL). */
static inline enum dc_group dc_stage_group(enum dc_group first, enum dc_stage stage)
{
    return (enum dc_group)((int)first + (int)stage);
}

/* For a group that belongs to a stage. */
static inline enum dc_stage dc_stage_of(enum dc_group group)
{
    return (enum dc_stage)(group % DC_STAGE_COUNT);
}

/* `groups` has at least one DC_GROUP_BIT. */
static inline enum dc_group dc_first_group(uint64_t groups)
{
    return (enum dc_group)dc_lowest_bit(groups);
}

static inline bool dc_is_shader_resource_group(enum dc_group group)
{
    return group >= DC_GROUP_SHADER_RESOURCES && group < DC_GROUP_SAMPLERS;
}

static inline bool dc_is_output_group(enum dc_group group)
{
    return group >= DC_GROUP_RENDER_TARGETS && group <= DC_GROUP_STREAM_TARGETS;
}

/* NULL for an empty slot. The record is of the group's kind. */
static inline struct dc_record *dc_bound(const struct dc_pipeline *pipeline, enum dc_group group, UINT slot)
{
    return atomic_load_explicit(&pipeline->slots[dc_layout_of(group).first + slot], memory_order_relaxed);
}

static inline const struct dc_resource_record *dc_bound_buffer(const struct dc_pipeline *pipeline,
                                                               enum dc_group group, UINT slot)
{
    return (const struct dc_resource_record *)dc_bound(pipeline, group, slot);
}

static inline const struct dc_view_record *dc_bound_view(const struct dc_pipeline *pipeline,
                                                         enum dc_group group, UINT slot)
{
    return (const struct dc_view_record *)dc_bound(pipeline, group, slot);
}

static inline const struct dc_shader_record *dc_bound_shader(const struct dc_pipeline *pipeline,
                                                             enum dc_stage stage)
{
    return (const struct dc_shader_record *)dc_bound(pipeline, dc_stage_group(DC_GROUP_SHADER, stage), 0);
}

static inline const struct dc_lost_binding *dc_lost(const struct dc_pipeline *pipeline, enum dc_group group,
                                                    UINT slot)
{
    return &pipeline->lost[dc_layout_of(group).first + slot];
}

static ALWAYS_INLINE void dc_forget_loss(struct dc_pipeline *pipeline, enum dc_group group, UINT slot)
{
    if (!dc_is_resource_or_view(dc_layout_of(group).kind) || !dc_lost(pipeline, group, slot)->serial)
        return;
    pipeline->lost[dc_layout_of(group).first + slot].serial = 0;
    pipeline->dirty |= DC_GROUP_BIT(group);
}

/* For an empty slot. */
static inline bool dc_was_presented(const struct dc_pipeline *pipeline, enum dc_group group, UINT slot)
{
    const struct dc_lost_binding *lost = dc_lost(pipeline, group, slot);
    return lost->serial && lost->was_presented;
}

static ALWAYS_INLINE void dc_copy_from_record(struct dc_pipeline *pipeline, enum dc_group group, UINT slot,
                                              const struct dc_record *record)
{
    if (dc_is_shader_resource_group(group)) {
        const struct dc_view_summary *summary = &((const struct dc_view_record *)record)->summary;
        pipeline->view_summaries[dc_stage_of(group)][slot] =
            (struct dc_bound_view_summary){summary->abilities, summary->size};
    } else if (group >= DC_GROUP_CONSTANT_BUFFERS && group < DC_GROUP_VERTEX_BUFFERS) {
        pipeline->constant_buffer_sizes[dc_stage_of(group)][slot] =
            ((const struct dc_resource_record *)record)->facts.width;
    }
}

/* `record` is NULL or that of a live object. After changing outputs, call dc_update_output_bits. */
static ALWAYS_INLINE void dc_bind(struct dc_pipeline *pipeline, enum dc_group group, UINT slot,
                                  struct dc_record *record)
{
    if (!record)
        dc_forget_loss(pipeline, group, slot);
    if (dc_bound(pipeline, group, slot) == record)
        return;
    atomic_store_explicit(&pipeline->slots[dc_layout_of(group).first + slot], record, memory_order_release);
    pipeline->dirty |= DC_GROUP_BIT(group);
    if (record)
        dc_copy_from_record(pipeline, group, slot, record);
    if (slot >= pipeline->ends[group])
        pipeline->ends[group] = (uint8_t)(slot + 1);
}

/* Replaces the object of a full slot with one that needs no new check. The group stays clean. */
static ALWAYS_INLINE void dc_bind_alike(struct dc_pipeline *pipeline, enum dc_group group, UINT slot,
                                        struct dc_record *record)
{
    atomic_store_explicit(&pipeline->slots[dc_layout_of(group).first + slot], record, memory_order_release);
}

/* For a member of `pipeline` that belongs to `group`. */
static inline void dc_set_value(struct dc_pipeline *pipeline, enum dc_group group, UINT *member, UINT value)
{
    if (*member == value)
        return;
    *member = value;
    pipeline->dirty |= DC_GROUP_BIT(group);
}

static inline void dc_set_constant_range(struct dc_pipeline *pipeline, enum dc_stage stage, UINT slot,
                                         struct dc_constant_range range)
{
    struct dc_constant_range *stored = &pipeline->constant_ranges[stage][slot];
    if (memcmp(stored, &range, sizeof(range)) == 0)
        return;
    *stored = range;
    pipeline->dirty |= DC_GROUP_BIT(dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage));
}

static inline void dc_set_vertex_binding(struct dc_pipeline *pipeline, UINT slot, UINT stride, UINT offset)
{
    dc_set_value(pipeline, DC_GROUP_VERTEX_BUFFERS, &pipeline->vertex_bindings[slot].stride, stride);
    dc_set_value(pipeline, DC_GROUP_VERTEX_BUFFERS, &pipeline->vertex_bindings[slot].offset, offset);
}

static inline void dc_set_index_binding(struct dc_pipeline *pipeline, DXGI_FORMAT format, UINT offset)
{
    if (pipeline->index_format != format)
        pipeline->dirty |= DC_GROUP_BIT(DC_GROUP_INDEX_BUFFER);
    pipeline->index_format = format;
    dc_set_value(pipeline, DC_GROUP_INDEX_BUFFER, &pipeline->index_offset, offset);
}

static inline void dc_set_topology(struct dc_pipeline *pipeline, D3D11_PRIMITIVE_TOPOLOGY topology)
{
    if (pipeline->topology != topology)
        pipeline->dirty |= DC_GROUP_BIT(DC_GROUP_TOPOLOGY);
    pipeline->topology = topology;
}

/* How many slots of a group the device has. */
UINT dc_slot_count(const struct dc_device_facts *device, enum dc_group group);

/* Empties the slots of a group from `first` on. */
void dc_unbind_from(struct dc_pipeline *pipeline, enum dc_group group, UINT first);

/* Empties a slot as Windows does unasked. After changing outputs, call dc_update_output_bits. */
void dc_lose_binding(struct dc_pipeline *pipeline, enum dc_group group, UINT slot,
                     struct dc_lost_binding lost);

void dc_update_output_bits(struct dc_pipeline *pipeline);

/* Empties the outputs that have a view of the resource whose record has `serial`. Returns their groups' bits.
 */
uint64_t dc_unbind_presented(struct dc_pipeline *pipeline, uint64_t serial);

/* Gives the state that follows ClearState, with every group dirty. A new pipeline must start as zeros. */
void dc_clear_pipeline(struct dc_pipeline *pipeline);

#endif
