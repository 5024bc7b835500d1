/* The parts of the checks of draws, and what they share. Only this folder uses it. */
#ifndef LAYER_RULES_DRAW_PARTS_H
#define LAYER_RULES_DRAW_PARTS_H

#include "layer/rules/draw/bound.h"
#include "layer/rules/draw/draw.h"

struct dc_draw_check {
    const struct dc_device_facts *device;
    const struct dc_pipeline *pipeline;
    struct dc_draw_cache *cache;
    const struct dc_draw_arguments *arguments;
    uint32_t part_bit;
    struct dc_findings *findings; /* NULL while findings are only noted. */
    struct dc_resource_text (*describe_lost)(const struct dc_lost_binding *lost);
};

/* The arguments are evaluated even for a note, so they must be cheap: no name may be formatted for them. */
PRINTF_LIKE(4)
void dc_draw_finding(struct dc_draw_check *check, enum dc_rule_id rule, const struct dc_location *location,
                     const char *format, ...);

struct dc_cause_text {
    char text[DC_MESSAGE_SIZE];
};

/* The end of a message about an empty slot: how Windows emptied it. "" if the program did, and for a note. */
struct dc_cause_text dc_cause_of_empty_slot(const struct dc_draw_check *check, enum dc_group group,
                                            UINT slot);

/* For an output that a shader writes to, and that dc_was_presented() is true of. */
void dc_report_presented_slot(struct dc_draw_check *check, const struct dc_location *location);

/* A place in the pipeline, and up to three objects: DC_SLOT("IA.VertexBuffers[]", slot, buffer). */
#define DC_SLOT(name, slot, ...)                                                                             \
    (&(const struct dc_location){.parameter = (name), .index = (slot), .objects = {__VA_ARGS__}})

/* The literal `name` with a stage's prefix, as in "PS.Samplers[]". */
/* clang-format off */
#define DC_STAGE_PARAMETERS(name) {"VS." name, "HS." name, "DS." name, "GS." name, "PS." name, "CS." name}
/* clang-format on */
#define DC_STAGE_PARAMETER(stage, name) ((const char *const[])DC_STAGE_PARAMETERS(name)[stage])

/* NULL for an empty slot. */
static inline void *dc_bound_object(const struct dc_pipeline *pipeline, enum dc_group group, UINT slot)
{
    const struct dc_record *record = dc_bound(pipeline, group, slot);
    return record ? record->object : NULL;
}

static inline void *dc_shader_object(const struct dc_pipeline *pipeline, enum dc_stage stage)
{
    return dc_bound_object(pipeline, dc_stage_group(DC_GROUP_SHADER, stage), 0);
}

/* The last stage with code before the rasterizer. */
enum dc_stage dc_last_vertex_stage(const struct dc_pipeline *pipeline);

/* What reaches the rasterizer, as an enum dc_input_primitive. 0 if it is not known. */
unsigned dc_rasterized_primitive(const struct dc_pipeline *pipeline);

void dc_check_constant_buffers(struct dc_draw_check *check, enum dc_stage stage);
void dc_check_samplers(struct dc_draw_check *check, enum dc_stage stage);
void dc_check_shader_resources(struct dc_draw_check *check, enum dc_stage stage);
void dc_check_stage_uavs(struct dc_draw_check *check, enum dc_stage stage);
void dc_check_stages(struct dc_draw_check *check);
void dc_check_linkage(struct dc_draw_check *check);
void dc_check_bound_layout(struct dc_draw_check *check);
void dc_check_bound_vertex_buffers(struct dc_draw_check *check);
void dc_check_bound_index_buffer(struct dc_draw_check *check);
void dc_check_bound_stream_targets(struct dc_draw_check *check);
void dc_check_rasterization(struct dc_draw_check *check);
void dc_check_output_merger(struct dc_draw_check *check);
void dc_check_draw_ranges(struct dc_draw_check *check);
void dc_check_draw_below_10(struct dc_draw_check *check);

/* Whether the device, or the feature level chosen for portability, is below 10_0. */
static inline bool dc_has_level_9_limits(const struct dc_device_facts *device)
{
    return device->feature_level < D3D_FEATURE_LEVEL_10_0 ||
           (device->portability_level && device->portability_level < D3D_FEATURE_LEVEL_10_0);
}

#endif
