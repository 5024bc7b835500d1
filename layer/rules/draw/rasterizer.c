/* What the rasterizer needs: a position, a viewport, and sample patterns that suit the state. */
#include "layer/rules/draw/parts.h"

/* Without a pixel shader, primitives are rasterized only for a depth or stencil test. */
static bool is_rasterizing(const struct dc_pipeline *pipeline)
{
    if (!dc_feeds_rasterizer(pipeline))
        return false;
    if (dc_bound_shader(pipeline, DC_STAGE_PIXEL))
        return true;
    const struct dc_depth_stencil_record *state =
        (const struct dc_depth_stencil_record *)dc_bound(pipeline, DC_GROUP_DEPTH_STENCIL_STATE, 0);
    return dc_bound(pipeline, DC_GROUP_DEPTH_STENCIL_VIEW, 0) &&
           (!state || state->desc.DepthEnable || state->desc.StencilEnable);
}

/* All targets have the same samples, so any one stands for them. NULL if there is none. */
static const struct dc_view_record *any_target(const struct dc_pipeline *pipeline)
{
    for (UINT slot = 0; slot < pipeline->ends[DC_GROUP_RENDER_TARGETS]; slot++) {
        const struct dc_view_record *target = dc_bound_view(pipeline, DC_GROUP_RENDER_TARGETS, slot);
        if (target)
            return target;
    }
    return dc_bound_view(pipeline, DC_GROUP_DEPTH_STENCIL_VIEW, 0);
}

static void check_forced_sample_count(struct dc_draw_check *check, const struct dc_rasterizer_record *state)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    const struct dc_shader_summary *shader = dc_bound_summary(pipeline, DC_STAGE_PIXEL);
    const struct dc_view_record *target = any_target(pipeline);
    const UINT count = state->desc.ForcedSampleCount;
    const char *conflict = NULL;
    if (dc_bound(pipeline, DC_GROUP_DEPTH_STENCIL_VIEW, 0))
        conflict = "a depth-stencil view is bound";
    else if (count > 1 && target && target->summary.size > 1)
        conflict = "the render target is multisampled";
    else if (shader && shader->writes_depth)
        conflict = "the pixel shader writes depth";
    else if (shader && shader->runs_per_sample)
        conflict = "the pixel shader runs for each sample";
    if (conflict)
        dc_draw_finding(check, DC_RULE_DRAW_FORCED_SAMPLE_COUNT, DC_SLOT("RS.State", 0, state->base.object),
                        "the rasterizer state has ForcedSampleCount %u, and %s", count, conflict);
}

static void check_center_pattern(struct dc_draw_check *check, const struct dc_view_record *target,
                                 const struct dc_rasterizer_record *state, unsigned primitive)
{
    const struct dc_shader_summary *shader = dc_bound_summary(check->pipeline, DC_STAGE_PIXEL);
    const bool is_line = primitive == DC_PRIMITIVE_LINE || primitive == DC_PRIMITIVE_LINE_ADJACENCY;
    const bool runs_per_sample = shader && shader->runs_per_sample;
    if (runs_per_sample || (is_line && state && state->desc.MultisampleEnable))
        dc_draw_finding(check, DC_RULE_DRAW_CENTER_PATTERN,
                        DC_SLOT("OM.RenderTargets", 0, target->base.object, target->resource->base.object),
                        "the target has %u samples in the center pattern, and %s", target->summary.size,
                        runs_per_sample ? "the pixel shader runs for each sample"
                                        : "lines are drawn with MultisampleEnable");
}

void dc_check_rasterization(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    if (!is_rasterizing(pipeline))
        return;
    const enum dc_stage last_stage = dc_last_vertex_stage(pipeline);
    const struct dc_shader_summary *last = dc_bound_summary(pipeline, last_stage);
    const unsigned primitive = dc_rasterized_primitive(pipeline);
    if (primitive >= DC_PRIMITIVE_PATCH_1)
        dc_draw_finding(check, DC_RULE_DRAW_TOPOLOGY, DC_PARAMETER("IA.Topology#patches"),
                        "the topology has patches of %u control points, and no hull or geometry shader turns "
                        "them into primitives for the rasterizer",
                        primitive - DC_PRIMITIVE_PATCH_1 + 1);
    else if (primitive && last && !last->has_position)
        dc_draw_finding(
            check, DC_RULE_DRAW_NO_POSITION,
            DC_SLOT(DC_STAGE_PARAMETER(last_stage, "Shader"), 0, dc_shader_object(pipeline, last_stage)),
            "the %s shader feeds the rasterizer, and has no SV_Position output", dc_stage_name(last_stage));

    if (!pipeline->viewport_count)
        dc_draw_finding(check, DC_RULE_DRAW_NO_VIEWPORT, DC_PARAMETER("RS.Viewports"), "no viewport is set");
    const struct dc_rasterizer_record *state =
        (const struct dc_rasterizer_record *)dc_bound(pipeline, DC_GROUP_RASTERIZER_STATE, 0);
    if (state && state->desc.ScissorEnable && !pipeline->scissor_count)
        dc_draw_finding(check, DC_RULE_DRAW_NO_SCISSOR, DC_SLOT("RS.ScissorRects", 0, state->base.object),
                        "the rasterizer state has ScissorEnable, and no scissor rectangle is set");

    const struct dc_view_record *target = any_target(pipeline);
    if (state && state->desc.ForcedSampleCount)
        check_forced_sample_count(check, state);
    else if (target && target->summary.has_center_pattern)
        check_center_pattern(check, target, state, primitive);
}
