/* A stage's constant buffers and samplers, against what its shader reads. */
#include "layer/api/generated/constant_sets.h"
#include "layer/rules/draw/parts.h"
#include "layer/rules/state/state.h"

enum {
    VECTOR_BYTES = 16
};

/* How many vectors of the buffer the shader can see. */
static uint32_t visible_vectors(const struct dc_resource_record *buffer, struct dc_constant_range range)
{
    const uint32_t size = buffer->facts.width / VECTOR_BYTES;
    const uint32_t rest = size > range.first ? size - range.first : 0;
    return rest < range.count ? rest : range.count;
}

static NEVER_INLINE void report_short_constants(struct dc_draw_check *check, enum dc_stage stage,
                                                unsigned slot, uint32_t vectors)
{
    const struct dc_shader_summary *shader = dc_bound_summary(check->pipeline, stage);
    const bool is_certain = vectors < shader->unconditional_constant_vectors[slot];
    void *buffer = dc_bound_object(check->pipeline, dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage), slot);
    dc_draw_finding(check, is_certain ? DC_RULE_DRAW_CONSTANT_BUFFER_SIZE : DC_RULE_DRAW_CONSTANT_ARRAY_SIZE,
                    DC_SLOT(DC_STAGE_PARAMETER(stage, "ConstantBuffers[]"), slot, buffer,
                            dc_shader_object(check->pipeline, stage)),
                    "the %s shader %s %llu bytes of b%u, and the bound buffer gives it %u",
                    dc_stage_name(stage), is_certain ? "reads" : "can read",
                    (unsigned long long)shader->constant_vectors[slot] * VECTOR_BYTES, slot,
                    vectors * VECTOR_BYTES);
}

/* One finding serves all the slots that are read only under a branch, since shaders can have many. */
static NEVER_INLINE void report_missing_constants(struct dc_draw_check *check, enum dc_stage stage,
                                                  uint32_t slots)
{
    const uint32_t unconditional =
        dc_bound_summary(check->pipeline, stage)->unconditional_constant_buffer_mask;
    void *shader = dc_shader_object(check->pipeline, stage);
    const char *parameter = DC_STAGE_PARAMETER(stage, "ConstantBuffers[]");
    for (uint32_t rest = slots & unconditional; rest; rest &= rest - 1)
        dc_draw_finding(check, DC_RULE_DRAW_NO_CONSTANT_BUFFER,
                        DC_SLOT(parameter, dc_lowest_bit(rest), shader),
                        "the %s shader reads b%u, and no buffer is bound there", dc_stage_name(stage),
                        dc_lowest_bit(rest));
    if (!(slots & ~unconditional))
        return;
    const unsigned slot = dc_lowest_bit(slots & ~unconditional);
    dc_draw_finding(check, DC_RULE_DRAW_EMPTY_SLOT, DC_SLOT(parameter, slot, shader),
                    "the %s shader may read b%u, and no buffer is bound there", dc_stage_name(stage), slot);
}

void dc_check_constant_buffers(struct dc_draw_check *check, enum dc_stage stage)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    const struct dc_shader_summary *shader = dc_running_shader(pipeline, stage);
    const enum dc_group group = dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage);
    uint32_t empty = 0;
    for (uint32_t slots = shader ? shader->constant_buffer_mask : 0; slots; slots &= slots - 1) {
        const unsigned slot = dc_lowest_bit(slots);
        const struct dc_resource_record *buffer = dc_bound_buffer(pipeline, group, slot);
        if (!buffer) {
            empty |= 1U << slot;
            continue;
        }
        const uint32_t vectors = visible_vectors(buffer, pipeline->constant_ranges[stage][slot]);
        if (vectors < shader->constant_vectors[slot])
            report_short_constants(check, stage, slot, vectors);
    }
    if (empty)
        report_missing_constants(check, stage, empty);
}

static NEVER_INLINE void report_missing_samplers(struct dc_draw_check *check, enum dc_stage stage,
                                                 uint32_t slots)
{
    const uint32_t unconditional = dc_bound_summary(check->pipeline, stage)->unconditional_sampler_mask;
    void *shader = dc_shader_object(check->pipeline, stage);
    const char *parameter = DC_STAGE_PARAMETER(stage, "Samplers[]");
    for (uint32_t rest = slots & unconditional; rest; rest &= rest - 1)
        dc_draw_finding(check, DC_RULE_DRAW_NO_SAMPLER, DC_SLOT(parameter, dc_lowest_bit(rest), shader),
                        "the %s shader samples with s%u, and no sampler is bound there", dc_stage_name(stage),
                        dc_lowest_bit(rest));
    if (!(slots & ~unconditional))
        return;
    const unsigned slot = dc_lowest_bit(slots & ~unconditional);
    dc_draw_finding(check, DC_RULE_DRAW_EMPTY_SLOT, DC_SLOT(parameter, slot, shader),
                    "the %s shader may sample with s%u, and no sampler is bound there", dc_stage_name(stage),
                    slot);
}

static NEVER_INLINE void report_sampler_mode(struct dc_draw_check *check, enum dc_stage stage, unsigned slot,
                                             const struct dc_sampler_record *sampler)
{
    const struct dc_shader_summary *shader = dc_bound_summary(check->pipeline, stage);
    const bool compares = shader->comparison_sampler_mask >> slot & 1;
    const char *filter = dc_constant_name(&dc_d3d11_filter_constants, sampler->desc.Filter);
    dc_draw_finding(check,
                    shader->unconditional_sampler_mask >> slot & 1 ? DC_RULE_DRAW_SAMPLER_MODE
                                                                   : DC_RULE_DRAW_CONDITIONAL_MISMATCH,
                    DC_SLOT(DC_STAGE_PARAMETER(stage, "Samplers[]"), slot, sampler->base.object,
                            dc_shader_object(check->pipeline, stage)),
                    "the %s shader declares s%u as a %s, and the bound sampler has Filter %s; it must %s a "
                    "COMPARISON filter",
                    dc_stage_name(stage), slot, compares ? "SamplerComparisonState" : "SamplerState",
                    filter ? filter : "of an unknown value", compares ? "be" : "not be");
}

void dc_check_samplers(struct dc_draw_check *check, enum dc_stage stage)
{
    const struct dc_shader_summary *shader = dc_running_shader(check->pipeline, stage);
    const enum dc_group group = dc_stage_group(DC_GROUP_SAMPLERS, stage);
    uint32_t empty = 0;
    for (uint32_t slots = shader ? shader->sampler_mask : 0; slots; slots &= slots - 1) {
        const unsigned slot = dc_lowest_bit(slots);
        const struct dc_sampler_record *sampler =
            (const struct dc_sampler_record *)dc_bound(check->pipeline, group, slot);
        if (!sampler)
            empty |= 1U << slot;
        else if (dc_is_comparison_filter(sampler->desc.Filter) !=
                 (shader->comparison_sampler_mask >> slot & 1))
            report_sampler_mode(check, stage, slot, sampler);
    }
    if (empty)
        report_missing_samplers(check, stage, empty);
}
