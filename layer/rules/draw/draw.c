/* Decides which parts of the checks a draw must run, and keeps their notes. */
#include "layer/rules/binding/hazards.h"
#include "layer/rules/draw/parts.h"

#include <stdarg.h>
#include <stdio.h>

#define PART(name) DC_PART_BIT(DC_PART_##name)
#define STAGE_PART(name, stage) DC_PART_BIT(DC_PART_##name + DC_STAGE_##stage)
#define BINDINGS_OF(stage)                                                                                   \
    (STAGE_PART(CONSTANT_BUFFERS, stage) | STAGE_PART(SHADER_RESOURCES, stage) | STAGE_PART(SAMPLERS, stage))
#define READERS_OF_ANY_GRAPHICS_SHADER (PART(GRAPHICS_UAVS) | PART(LINKAGE) | PART(RASTERIZER))

/* Whether a format can be sampled can depend on the sampler's filter, so the views read the samplers too. */
#define READERS_OF_BINDINGS(stage)                                                                           \
    [DC_GROUP_CONSTANT_BUFFERS + DC_STAGE_##stage] = STAGE_PART(CONSTANT_BUFFERS, stage),                    \
                                 [DC_GROUP_SHADER_RESOURCES + DC_STAGE_##stage] =                            \
                                     STAGE_PART(SHADER_RESOURCES, stage),                                    \
                                 [DC_GROUP_SAMPLERS + DC_STAGE_##stage] =                                    \
                                     STAGE_PART(SAMPLERS, stage) | STAGE_PART(SHADER_RESOURCES, stage)

/* The parts that read each group, directly or through another part's results. */
/* clang-format off */
static const uint32_t readers[DC_GROUP_COUNT] = {
    [DC_GROUP_SHADER + DC_STAGE_VERTEX] = BINDINGS_OF(VERTEX) | READERS_OF_ANY_GRAPHICS_SHADER | PART(STAGES) |
                                          PART(INPUT_LAYOUT) | PART(VERTEX_BUFFERS) | PART(ARGUMENTS) | PART(TARGETS),
    [DC_GROUP_SHADER + DC_STAGE_HULL] = BINDINGS_OF(HULL) | READERS_OF_ANY_GRAPHICS_SHADER | PART(STAGES),
    [DC_GROUP_SHADER + DC_STAGE_DOMAIN] = BINDINGS_OF(DOMAIN) | READERS_OF_ANY_GRAPHICS_SHADER | PART(STAGES),
    [DC_GROUP_SHADER + DC_STAGE_GEOMETRY] = BINDINGS_OF(GEOMETRY) | READERS_OF_ANY_GRAPHICS_SHADER | PART(STAGES) |
                                            PART(STREAM_OUTPUT) | BINDINGS_OF(PIXEL) | PART(TARGETS),
    [DC_GROUP_SHADER + DC_STAGE_PIXEL] = BINDINGS_OF(PIXEL) | READERS_OF_ANY_GRAPHICS_SHADER | PART(TARGETS),
    [DC_GROUP_SHADER + DC_STAGE_COMPUTE] = BINDINGS_OF(COMPUTE) | PART(COMPUTE),
    READERS_OF_BINDINGS(VERTEX),
    READERS_OF_BINDINGS(HULL),
    READERS_OF_BINDINGS(DOMAIN),
    READERS_OF_BINDINGS(GEOMETRY),
    READERS_OF_BINDINGS(PIXEL),
    READERS_OF_BINDINGS(COMPUTE),
    [DC_GROUP_VERTEX_BUFFERS] = PART(VERTEX_BUFFERS) | PART(ARGUMENTS),
    [DC_GROUP_INDEX_BUFFER] = PART(INDEX_BUFFER) | PART(ARGUMENTS),
    [DC_GROUP_INPUT_LAYOUT] = PART(LINKAGE) | PART(INPUT_LAYOUT) | PART(VERTEX_BUFFERS) | PART(ARGUMENTS),
    [DC_GROUP_BLEND_STATE] = PART(TARGETS),
    [DC_GROUP_DEPTH_STENCIL_STATE] = PART(RASTERIZER),
    [DC_GROUP_RASTERIZER_STATE] = PART(RASTERIZER),
    [DC_GROUP_RENDER_TARGETS] = PART(RASTERIZER) | PART(TARGETS),
    [DC_GROUP_DEPTH_STENCIL_VIEW] = PART(RASTERIZER) | PART(TARGETS),
    [DC_GROUP_GRAPHICS_UAVS] = PART(GRAPHICS_UAVS) | PART(TARGETS),
    [DC_GROUP_COMPUTE_UAVS] = PART(COMPUTE),
    [DC_GROUP_STREAM_TARGETS] = PART(STREAM_OUTPUT),
    [DC_GROUP_TOPOLOGY] = PART(STAGES) | PART(RASTERIZER) | PART(ARGUMENTS),
    [DC_GROUP_VIEWPORTS] = PART(RASTERIZER),
    [DC_GROUP_SCISSORS] = PART(RASTERIZER),
};
/* clang-format on */

uint64_t dc_groups_of_draw_parts(uint32_t parts)
{
    uint64_t groups = 0;
    for (int group = 0; group < DC_GROUP_COUNT; group++)
        if (readers[group] & parts)
            groups |= DC_GROUP_BIT(group);
    return groups;
}

void dc_draw_finding(struct dc_draw_check *check, enum dc_rule_id rule, const struct dc_location *location,
                     const char *format, ...)
{
    struct dc_draw_cache *cache = check->cache;
    if (!check->findings) {
        cache->notes_version++;
        cache->noted_parts |= check->part_bit;
        if (cache->note_count < DC_MAX_DRAW_NOTES)
            cache->notes[cache->note_count++] = (struct dc_draw_note){rule, check->part_bit, *location};
        else
            cache->overflowed_parts |= check->part_bit;
        return;
    }
    if (dc_findings_settle(check->findings, rule, location))
        return;
    char message[DC_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    dc_findings_add_at(check->findings, rule, location, "%s", message);
}

struct dc_cause_text dc_cause_of_empty_slot(const struct dc_draw_check *check, enum dc_group group, UINT slot)
{
    struct dc_cause_text cause = {""};
    const struct dc_lost_binding *lost = dc_lost(check->pipeline, group, slot);
    if (!check->findings || !lost->serial)
        return cause;
    const struct dc_resource_text resource = check->describe_lost(lost);
    const char *name = resource.text[0] ? resource.text : "its resource";
    const struct dc_binding output = {(enum dc_group)lost->output_group, lost->output_slot, NULL};
    if (output.group)
        snprintf(cause.text, sizeof(cause.text), ": Windows set the slot to NULL when %s became %s", name,
                 dc_slot_name(&output).text);
    else
        snprintf(cause.text, sizeof(cause.text), ": Windows set the slot to NULL because %s was an output",
                 name);
    return cause;
}

void dc_report_presented_slot(struct dc_draw_check *check, const struct dc_location *location)
{
    dc_draw_finding(check, DC_RULE_SWAP_CHAIN_UNBOUND_BY_PRESENT, location,
                    "the shader writes to this slot, but Present took the flip-model back buffer out of it, "
                    "and nothing has been bound there since");
}

static void check_compute(struct dc_draw_check *check)
{
    if (!dc_bound_shader(check->pipeline, DC_STAGE_COMPUTE))
        dc_draw_finding(check, DC_RULE_DISPATCH_NO_SHADER, DC_PARAMETER("CS.Shader"),
                        "no compute shader is bound");
    dc_check_stage_uavs(check, DC_STAGE_COMPUTE);
}

static void check_graphics_uavs(struct dc_draw_check *check)
{
    for (int stage = DC_STAGE_VERTEX; stage <= DC_STAGE_PIXEL; stage++) {
        const struct dc_shader_summary *shader = dc_bound_summary(check->pipeline, (enum dc_stage)stage);
        if (shader && shader->uav_count)
            dc_check_stage_uavs(check, (enum dc_stage)stage);
    }
}

static void check_arguments(struct dc_draw_check *check)
{
    dc_check_draw_ranges(check);
    if (dc_has_level_9_limits(check->device))
        dc_check_draw_below_10(check);
}

static ALWAYS_INLINE void run_parts(struct dc_draw_check *check, uint32_t parts)
{
    static void (*const checks[DC_PART_COUNT])(struct dc_draw_check *) = {
        [DC_PART_COMPUTE] = check_compute,
        [DC_PART_GRAPHICS_UAVS] = check_graphics_uavs,
        [DC_PART_STAGES] = dc_check_stages,
        [DC_PART_LINKAGE] = dc_check_linkage,
        [DC_PART_INPUT_LAYOUT] = dc_check_bound_layout,
        [DC_PART_VERTEX_BUFFERS] = dc_check_bound_vertex_buffers,
        [DC_PART_INDEX_BUFFER] = dc_check_bound_index_buffer,
        [DC_PART_STREAM_OUTPUT] = dc_check_bound_stream_targets,
        [DC_PART_RASTERIZER] = dc_check_rasterization,
        [DC_PART_TARGETS] = dc_check_output_merger,
        [DC_PART_ARGUMENTS] = check_arguments,
    };
    for (; parts; parts &= parts - 1) {
        const unsigned part = dc_lowest_bit(parts);
        check->part_bit = DC_PART_BIT(part);
        if (part < DC_PART_SHADER_RESOURCES)
            dc_check_constant_buffers(check, (enum dc_stage)(part - DC_PART_CONSTANT_BUFFERS));
        else if (part < DC_PART_SAMPLERS)
            dc_check_shader_resources(check, (enum dc_stage)(part - DC_PART_SHADER_RESOURCES));
        else if (part < DC_PART_COMPUTE)
            dc_check_samplers(check, (enum dc_stage)(part - DC_PART_SAMPLERS));
        else
            checks[part](check);
    }
}

static NEVER_INLINE void forget_notes(struct dc_draw_cache *cache, uint32_t parts)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < cache->note_count; i++)
        if (!(cache->notes[i].part_bit & parts))
            cache->notes[kept++] = cache->notes[i];
    cache->notes_version += cache->note_count - kept;
    cache->note_count = kept;
    cache->noted_parts &= ~parts;
    cache->overflowed_parts &= ~parts;
}

void dc_update_draw_notes(const struct dc_device_facts *device, const struct dc_pipeline *pipeline,
                          struct dc_draw_cache *cache, uint64_t changed_groups, uint32_t parts)
{
    uint32_t stale = cache->stale_parts;
    for (; changed_groups; changed_groups &= changed_groups - 1)
        stale |= readers[dc_lowest_bit(changed_groups)];
    cache->stale_parts = stale & ~parts;
    if (cache->noted_parts & stale & parts)
        forget_notes(cache, stale & parts);
    run_parts(&(struct dc_draw_check){device, pipeline, .cache = cache}, stale & parts);
}

void dc_note_draw_arguments(const struct dc_draw_facts *facts)
{
    forget_notes(facts->cache, PART(ARGUMENTS));
    check_arguments(&(struct dc_draw_check){facts->device, facts->pipeline, facts->cache, facts->arguments,
                                            .part_bit = PART(ARGUMENTS)});
}

uint32_t dc_settle_draw_notes(const struct dc_draw_cache *cache, uint32_t parts, struct dc_findings *findings)
{
    uint32_t unsettled = cache->overflowed_parts & parts;
    for (const struct dc_draw_note *note = cache->notes; note < cache->notes + cache->note_count; note++)
        if ((note->part_bit & parts & ~unsettled) &&
            !dc_findings_settle(findings, note->rule, &note->location))
            unsettled |= note->part_bit;
    return unsettled;
}

void dc_report_draw_parts(const struct dc_draw_facts *facts, uint32_t parts, struct dc_findings *findings)
{
    struct dc_draw_check check = {facts->device, facts->pipeline,     facts->cache, facts->arguments, 0,
                                  findings,      facts->describe_lost};
    run_parts(&check, parts);
}
