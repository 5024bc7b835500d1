/* The stream output targets, against the geometry shader's declaration. */
#include "layer/rules/draw/parts.h"

static void check_target(struct dc_draw_check *check, const struct dc_shader_summary *shader, unsigned slot)
{
    const struct dc_resource_record *buffer = dc_bound_buffer(check->pipeline, DC_GROUP_STREAM_TARGETS, slot);
    void *shader_object = dc_shader_object(check->pipeline, DC_STAGE_GEOMETRY);
    if (!buffer) {
        dc_draw_finding(check, DC_RULE_DRAW_NO_STREAM_TARGET, DC_SLOT("SO.Targets[]", slot, shader_object),
                        "the geometry shader streams out to slot %u, and no buffer is bound there", slot);
        return;
    }
    if (shader->stream_strides[slot] > buffer->facts.width)
        dc_draw_finding(check, DC_RULE_DRAW_STREAM_TARGET_SIZE,
                        DC_SLOT("SO.Targets[]", slot, buffer->base.object, shader_object),
                        "a vertex takes %u bytes in stream output slot %u, and the bound buffer has %u",
                        shader->stream_strides[slot], slot, buffer->facts.width);
    const UINT offset = check->pipeline->stream_offsets[slot];
    if (offset != DC_APPEND_OFFSET && offset % sizeof(float))
        dc_draw_finding(check, DC_RULE_DRAW_ALIGNMENT,
                        DC_SLOT("SO.Targets[].Offset", slot, buffer->base.object),
                        "stream output slot %u has offset %u; it must be a multiple of 4", slot, offset);
}

void dc_check_bound_stream_targets(struct dc_draw_check *check)
{
    const struct dc_shader_record *geometry = dc_bound_shader(check->pipeline, DC_STAGE_GEOMETRY);
    if (geometry && !geometry->summary)
        return;
    const uint32_t written = geometry ? geometry->summary->stream_target_mask : 0;
    for (uint32_t slots = written; slots; slots &= slots - 1)
        check_target(check, geometry->summary, dc_lowest_bit(slots));
    for (unsigned slot = 0; !written && slot < D3D11_SO_BUFFER_SLOT_COUNT; slot++) {
        void *buffer = dc_bound_object(check->pipeline, DC_GROUP_STREAM_TARGETS, slot);
        if (buffer)
            dc_draw_finding(check, DC_RULE_DRAW_UNUSED_STREAM_TARGET, DC_SLOT("SO.Targets[]", slot, buffer),
                            "stream output slot %u has a buffer, and no geometry shader with stream output "
                            "is bound",
                            slot);
    }
}
