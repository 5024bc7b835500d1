#include "layer/d3d11/bound_uses.h"

#include "layer/d3d11/confirm.h"
#include "layer/d3d11/mapping.h"
#include "layer/rules/draw/bound.h"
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

/* Confirms what decides which slots are used. */
static bool confirm_users(struct dc_context *context)
{
    const uint64_t shaders = (DC_GROUP_BIT(DC_STAGE_COUNT) - 1) << DC_GROUP_SHADER;
    return dc_confirm_groups(context, shaders | DC_GROUP_BIT(DC_GROUP_INPUT_LAYOUT) |
                                          DC_GROUP_BIT(DC_GROUP_BLEND_STATE));
}

/* The functions that check slots return false once a shader has proved stale, since its summary may be freed.
 */
static bool check_slot(struct dc_call *call, enum dc_group group, UINT slot)
{
    struct dc_context *context = call->context;
    const struct dc_record *bound = dc_bound(&context->pipeline, group, slot);
    if (!bound)
        return true;
    const struct dc_map_history history = dc_map_history_of_binding(context, bound);
    const struct dc_location location = {parameters[group], slot, {bound->object}};
    if (!history.is_mapped || dc_findings_settle(&call->findings, DC_RULE_MAP_BOUND_WHILE_MAPPED, &location))
        return true;
    if (!confirm_users(context))
        return false;
    if (dc_confirm_slot(context, group, slot))
        dc_check_bound_while_mapped(&history, &location, &call->findings);
    return true;
}

static bool check_slots(struct dc_call *call, enum dc_group group, uint32_t mask)
{
    for (; mask; mask &= mask - 1)
        if (!check_slot(call, group, dc_lowest_bit(mask)))
            return false;
    return true;
}

static bool check_views(struct dc_call *call, enum dc_group group, const struct dc_view_need *needs,
                        unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (!check_slot(call, group, needs[i].slot))
            return false;
    return true;
}

static bool check_stage(struct dc_call *call, enum dc_stage stage)
{
    const struct dc_shader_summary *shader = dc_running_shader(&call->context->pipeline, stage);
    return !shader ||
           (check_slots(call, dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage),
                        shader->constant_buffer_mask) &&
            check_views(call, dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), shader->resources,
                        shader->resource_count) &&
            check_views(call, stage == DC_STAGE_COMPUTE ? DC_GROUP_COMPUTE_UAVS : DC_GROUP_GRAPHICS_UAVS,
                        shader->uavs, shader->uav_count));
}

static uint32_t fetched_slots(const struct dc_pipeline *pipeline)
{
    const struct dc_shader_summary *shader = dc_bound_summary(pipeline, DC_STAGE_VERTEX);
    const struct dc_layout_summary *layout = dc_bound_layout(pipeline);
    uint32_t slots = 0;
    for (uint32_t rest = shader && layout ? shader->fetched_register_mask & layout->register_mask : 0; rest;
         rest &= rest - 1)
        slots |= UINT32_C(1) << layout->fetches[dc_lowest_bit(rest)].slot;
    return slots;
}

/* Programs leave stale bindings in other slots, so only those that the shaders use are looked at. */
void dc_check_bound_uses(struct dc_call *call, uint32_t parts)
{
    const struct dc_pipeline *pipeline = &call->context->pipeline;
    if (dc_bound_uses_are_plain(call->context))
        return;
    if (parts == DC_DISPATCH_PARTS) {
        check_stage(call, DC_STAGE_COMPUTE);
        return;
    }
    check_slots(call, DC_GROUP_VERTEX_BUFFERS, fetched_slots(pipeline));
    if (parts == DC_INDEXED_DRAW_PARTS)
        check_slot(call, DC_GROUP_INDEX_BUFFER, 0);
    for (enum dc_stage stage = DC_STAGE_VERTEX; stage <= DC_STAGE_PIXEL; stage++)
        check_stage(call, stage);
    check_slots(call, DC_GROUP_RENDER_TARGETS, dc_written_targets(pipeline));
}
