/*
 * The rules of draws and dispatches, which judge what is bound to a context.
 *
 * The rules are grouped into parts, and each part reads a few groups of the pipeline. A part runs only after
 * one of those has changed. It then formats nothing, and only leaves a note of each finding in the context's
 * cache. The caller settles the notes, confirms the pipeline if any are left, and has those parts report.
 */
#ifndef LAYER_RULES_DRAW_DRAW_H
#define LAYER_RULES_DRAW_DRAW_H

#include "layer/rules/draw/cache.h"
#include "layer/state/pipeline.h"

/* Each DC_PART_ is a bit number. The first three have one for each stage. */
enum dc_draw_part {
    DC_PART_CONSTANT_BUFFERS = 0,
    DC_PART_SHADER_RESOURCES = DC_PART_CONSTANT_BUFFERS + DC_STAGE_COUNT,
    DC_PART_SAMPLERS = DC_PART_SHADER_RESOURCES + DC_STAGE_COUNT,
    DC_PART_COMPUTE = DC_PART_SAMPLERS + DC_STAGE_COUNT, /* The shader and its UAVs. */
    DC_PART_GRAPHICS_UAVS,
    DC_PART_STAGES,
    DC_PART_LINKAGE,
    DC_PART_INPUT_LAYOUT,
    DC_PART_VERTEX_BUFFERS, /* After the layout, whose results it uses. */
    DC_PART_INDEX_BUFFER,
    DC_PART_STREAM_OUTPUT,
    DC_PART_RASTERIZER,
    DC_PART_TARGETS,
    DC_PART_ARGUMENTS, /* The last, since it uses the others' results. It can differ from call to call. */
    DC_PART_COUNT
};

#define DC_PART_BIT(part) (UINT32_C(1) << (part))

/* The parts that apply to each kind of call, apart from DC_PART_ARGUMENTS. */
#define DC_DISPATCH_PARTS                                                                                    \
    (DC_PART_BIT(DC_PART_CONSTANT_BUFFERS + DC_STAGE_COMPUTE) |                                              \
     DC_PART_BIT(DC_PART_SHADER_RESOURCES + DC_STAGE_COMPUTE) |                                              \
     DC_PART_BIT(DC_PART_SAMPLERS + DC_STAGE_COMPUTE) | DC_PART_BIT(DC_PART_COMPUTE))
#define DC_INDEXED_DRAW_PARTS ((DC_PART_BIT(DC_PART_ARGUMENTS) - 1) & ~DC_DISPATCH_PARTS)
#define DC_DRAW_PARTS (DC_INDEXED_DRAW_PARTS & ~DC_PART_BIT(DC_PART_INDEX_BUFFER))

/* The arguments of a draw that is not indirect. */
struct dc_draw_arguments {
    UINT count, start; /* Of vertices, or of indices. */
    UINT instance_count, start_instance;
    INT base_vertex;
    bool is_indexed, is_instanced;
    bool is_auto; /* DrawAuto, whose other members are 0. */
};

static inline struct dc_draw_arguments dc_plain_draw(UINT count, UINT start)
{
    return (struct dc_draw_arguments){count, start, .instance_count = 1};
}

static inline struct dc_draw_arguments dc_instanced_draw(UINT count, UINT start, UINT instance_count,
                                                         UINT start_instance)
{
    return (struct dc_draw_arguments){count, start, instance_count, start_instance, .is_instanced = true};
}

/* The same draw, whose count and start are of indices. */
static inline struct dc_draw_arguments dc_indexed_draw(struct dc_draw_arguments draw, INT base_vertex)
{
    draw.is_indexed = true;
    draw.base_vertex = base_vertex;
    return draw;
}

/* An indexed draw needs at least this many, whatever its indices are. */
static inline uint64_t dc_needed_vertices(const struct dc_draw_arguments *draw)
{
    return draw->is_indexed ? (uint64_t)(draw->base_vertex > 0 ? draw->base_vertex : 0) + 1
                            : (uint64_t)draw->start + draw->count;
}

static inline uint32_t dc_parts_of_draw(const struct dc_draw_arguments *draw)
{
    return draw->is_indexed ? DC_INDEXED_DRAW_PARTS : DC_DRAW_PARTS;
}

/* The debug name of a lost binding's resource, or else its size and format. */
struct dc_resource_text {
    char text[128];
};

/* One context, at one call. */
struct dc_draw_facts {
    const struct dc_device_facts *device;
    const struct dc_pipeline *pipeline;
    struct dc_draw_cache *cache;
    const struct dc_draw_arguments *arguments; /* Read only by DC_PART_ARGUMENTS. */
    /* Only dc_report_draw_parts calls it. The text is empty if the object is gone. */
    struct dc_resource_text (*describe_lost)(const struct dc_lost_binding *lost);
};

/* If so, DC_PART_ARGUMENTS has nothing to find. The other parts must be up to date. */
static inline bool dc_draw_is_in_range(const struct dc_draw_cache *cache,
                                       const struct dc_draw_arguments *draw)
{
    return dc_needed_vertices(draw) <= cache->vertex_limit &&
           (!draw->is_indexed || (uint64_t)draw->start + draw->count <= cache->index_limit) &&
           (uint64_t)draw->start_instance + draw->instance_count <= cache->instance_limit;
}

/* Runs those of `parts` that are out of date. `changed_groups` are the dirty bits since the last time. */
void dc_update_draw_notes(const struct dc_device_facts *device, const struct dc_pipeline *pipeline,
                          struct dc_draw_cache *cache, uint64_t changed_groups, uint32_t parts);

/* Runs DC_PART_ARGUMENTS. The other parts must be up to date. */
void dc_note_draw_arguments(const struct dc_draw_facts *facts);

/* Settles the notes of `parts`, and returns the parts that have one which must be reported. */
uint32_t dc_settle_draw_notes(const struct dc_draw_cache *cache, uint32_t parts,
                              struct dc_findings *findings);

/* The DC_GROUP_BITs of all that `parts` read. */
uint64_t dc_groups_of_draw_parts(uint32_t parts);

/* Adds the findings of `parts`, whose notes are up to date. */
void dc_report_draw_parts(const struct dc_draw_facts *facts, uint32_t parts, struct dc_findings *findings);

/* The methods that a feature level lacks. This needs no state. */
void dc_check_draw_method(const struct dc_device_facts *device, const struct dc_draw_arguments *draw,
                          struct dc_findings *findings);

#endif
