#include "layer/state/pipeline.h"

#include "layer/rules/binding/buffers.h"

UINT dc_slot_count(const struct dc_device_facts *device, enum dc_group group)
{
    if ((group == DC_GROUP_GRAPHICS_UAVS || group == DC_GROUP_COMPUTE_UAVS) &&
        device->feature_level < D3D_FEATURE_LEVEL_11_1)
        return D3D11_PS_CS_UAV_REGISTER_COUNT;
    if (group == DC_GROUP_VERTEX_BUFFERS && device->feature_level < D3D_FEATURE_LEVEL_10_1)
        return DC_VERTEX_SLOTS_AT_10_0;
    return dc_layout_of(group).count;
}

void dc_unbind_from(struct dc_pipeline *pipeline, enum dc_group group, UINT first)
{
    for (; pipeline->ends[group] > first; pipeline->ends[group]--)
        dc_bind(pipeline, group, pipeline->ends[group] - 1U, NULL);
}

void dc_lose_binding(struct dc_pipeline *pipeline, enum dc_group group, UINT slot,
                     struct dc_lost_binding lost)
{
    dc_bind(pipeline, group, slot, NULL);
    pipeline->lost[dc_layout_of(group).first + slot] = lost;
    pipeline->dirty |= DC_GROUP_BIT(group);
    /* So that dc_unbind_from reaches the slot. */
    if (slot >= pipeline->ends[group])
        pipeline->ends[group] = (uint8_t)(slot + 1);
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
    pipeline->outputs_version++;
}

uint64_t dc_unbind_presented(struct dc_pipeline *pipeline, uint64_t serial)
{
    uint64_t groups = 0;
    for (enum dc_group group = DC_GROUP_RENDER_TARGETS; dc_is_output_group(group); group++) {
        for (UINT slot = 0; slot < pipeline->ends[group]; slot++) {
            const struct dc_record *record = dc_bound(pipeline, group, slot);
            if (!record || dc_resource_of(record)->base.serial != serial)
                continue;
            struct dc_lost_binding lost = dc_loss_of(record);
            lost.was_presented = true;
            dc_lose_binding(pipeline, group, slot, lost);
            groups |= DC_GROUP_BIT(group);
        }
    }
    if (groups)
        dc_update_output_bits(pipeline);
    return groups;
}

void dc_clear_pipeline(struct dc_pipeline *pipeline)
{
    for (enum dc_group group = 0; group < DC_GROUP_COUNT; group++)
        dc_unbind_from(pipeline, group, 0);
    pipeline->topology = D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED;
    pipeline->may_be_measured = false;
    pipeline->sample_mask = D3D11_DEFAULT_SAMPLE_MASK;
    pipeline->viewport_count = pipeline->scissor_count = 0;
    dc_update_output_bits(pipeline);
    pipeline->dirty = DC_ALL_GROUPS;
}
