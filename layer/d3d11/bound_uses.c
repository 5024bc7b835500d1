#include "layer/d3d11/bound_uses.h"

#include "layer/d3d11/confirm.h"
#include "layer/d3d11/mapping.h"
#include "layer/rules/draw/draw.h"

/* clang-format off */
#define STAGES(name) "VS." name, "HS." name, "DS." name, "GS." name, "PS." name, "CS." name
/* clang-format on */

static const char *const parameters[DC_GROUP_COUNT] = {
    [DC_GROUP_SHADER_RESOURCES] = STAGES("ShaderResources[]"),
    [DC_GROUP_CONSTANT_BUFFERS] = STAGES("ConstantBuffers[]"),
    [DC_GROUP_VERTEX_BUFFERS] = "IA.VertexBuffers[]",
    [DC_GROUP_INDEX_BUFFER] = "IA.IndexBuffer",
    [DC_GROUP_RENDER_TARGETS] = "OM.RenderTargets[]",
    [DC_GROUP_GRAPHICS_UAVS] = "OM.UnorderedAccessViews[]",
    [DC_GROUP_COMPUTE_UAVS] = "CS.UnorderedAccessViews[]",
};

static void check_slot(struct dc_call *call, enum dc_group group, UINT slot)
{
    struct dc_context *context = call->context;
    const struct dc_record *bound = dc_bound(&context->pipeline, group, slot);
    if (!bound)
        return;
    /* Wine and DXVK leave the view bound, so no getter can confirm this. */
    if (dc_was_presented(&context->pipeline, group, slot)) {
        dc_findings_add_at(
            &call->findings, DC_RULE_SWAP_CHAIN_UNBOUND_BY_PRESENT, DC_ELEMENT(parameters[group], slot),
            "The shader writes to this slot, but Present took the flip-model back buffer out of it, "
            "and nothing has been bound there since");
        return;
    }
    const struct dc_map_history history = dc_map_history_of_binding(context, bound);
    const struct dc_location location = {parameters[group], slot, {bound->object}};
    if (history.is_mapped &&
        !dc_findings_settle(&call->findings, DC_RULE_MAP_BOUND_WHILE_MAPPED, &location) &&
        dc_confirm_slot(context, group, slot))
        dc_check_bound_while_mapped(&history, &location, &call->findings);
}

static void check_slots(struct dc_call *call, enum dc_group group, uint32_t mask)
{
    for (UINT slot = 0; mask; slot++, mask >>= 1)
        if (mask & 1)
            check_slot(call, group, slot);
}

static const struct dc_shader_summary *summary_of(const struct dc_call *call, enum dc_stage stage)
{
    const struct dc_shader_record *shader = dc_bound_shader(&call->context->pipeline, stage);
    return shader ? shader->summary : NULL;
}

static void check_stage(struct dc_call *call, enum dc_stage stage)
{
    const struct dc_shader_summary *shader = summary_of(call, stage);
    if (!shader)
        return;
    check_slots(call, dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage), shader->constant_buffer_mask);
    for (UINT i = 0; i < shader->resource_count; i++)
        check_slot(call, dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), shader->resources[i].slot);
    for (UINT i = 0; i < shader->uav_count; i++)
        check_slot(call, stage == DC_STAGE_COMPUTE ? DC_GROUP_COMPUTE_UAVS : DC_GROUP_GRAPHICS_UAVS,
                   shader->uavs[i].slot);
    if (stage == DC_STAGE_PIXEL)
        check_slots(call, DC_GROUP_RENDER_TARGETS, shader->target_mask);
}

static uint32_t fetched_slots(const struct dc_call *call)
{
    const struct dc_shader_summary *shader = summary_of(call, DC_STAGE_VERTEX);
    const struct dc_record *record = dc_bound(&call->context->pipeline, DC_GROUP_INPUT_LAYOUT, 0);
    const struct dc_layout_summary *layout =
        record ? ((const struct dc_layout_record *)record)->summary : NULL;
    uint32_t slots = 0,
             registers = shader && layout ? shader->fetched_register_mask & layout->register_mask : 0;
    for (UINT i = 0; registers; i++, registers >>= 1)
        if (registers & 1)
            slots |= UINT32_C(1) << layout->fetches[i].slot;
    return slots;
}

/* Programs leave stale bindings in other slots, so only those that the shaders use are looked at. */
void dc_check_bound_uses(struct dc_call *call, uint32_t parts)
{
    if (dc_bound_uses_are_plain(call->context, parts == DC_DISPATCH_PARTS))
        return;
    if (parts == DC_DISPATCH_PARTS) {
        check_stage(call, DC_STAGE_COMPUTE);
        return;
    }
    check_slots(call, DC_GROUP_VERTEX_BUFFERS, fetched_slots(call));
    if (parts == DC_INDEXED_DRAW_PARTS)
        check_slot(call, DC_GROUP_INDEX_BUFFER, 0);
    for (enum dc_stage stage = DC_STAGE_VERTEX; stage <= DC_STAGE_PIXEL; stage++)
        check_stage(call, stage);
}
