#include "layer/state/pipeline.h"

void dc_unbind_from(struct dc_pipeline *pipeline, enum dc_group group, UINT first)
{
    for (; pipeline->ends[group] > first; pipeline->ends[group]--)
        dc_bind(pipeline, group, pipeline->ends[group] - 1U, NULL);
}

void dc_update_output_bits(struct dc_pipeline *pipeline)
{
    uint64_t bits = 0;
    for (enum dc_group group = DC_GROUP_RENDER_TARGETS; dc_is_output_group(group); group++) {
        for (UINT slot = 0; slot < pipeline->ends[group]; slot++) {
            const struct dc_record *record = dc_bound(pipeline, group, slot);
            bits |= record ? record->hazard_bit : 0;
        }
    }
    pipeline->output_bits = bits;
}

void dc_clear_pipeline(struct dc_pipeline *pipeline)
{
    for (enum dc_group group = 0; group < DC_GROUP_COUNT; group++)
        dc_unbind_from(pipeline, group, 0);
    pipeline->topology = D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED;
    pipeline->sample_mask = D3D11_DEFAULT_SAMPLE_MASK;
    pipeline->viewport_count = pipeline->scissor_count = 0;
    pipeline->output_bits = 0;
    pipeline->dirty = DC_ALL_GROUPS;
}
