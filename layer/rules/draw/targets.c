/* The render targets, against the pixel shader's outputs and the blend state. */
#include "layer/rules/draw/parts.h"

static const D3D11_RENDER_TARGET_BLEND_DESC1 *blend_of(const struct dc_blend_record *state, unsigned slot)
{
    static const D3D11_RENDER_TARGET_BLEND_DESC1 default_blend = {.RenderTargetWriteMask =
                                                                      D3D11_COLOR_WRITE_ENABLE_ALL};
    return state ? &state->desc.RenderTarget[state->desc.IndependentBlendEnable ? slot : 0] : &default_blend;
}

static bool is_second_source(D3D11_BLEND factor)
{
    return factor >= D3D11_BLEND_SRC1_COLOR && factor <= D3D11_BLEND_INV_SRC1_ALPHA;
}

static bool has_dual_sources(const D3D11_RENDER_TARGET_BLEND_DESC1 *blend)
{
    return blend->BlendEnable &&
           (is_second_source(blend->SrcBlend) || is_second_source(blend->DestBlend) ||
            is_second_source(blend->SrcBlendAlpha) || is_second_source(blend->DestBlendAlpha));
}

static const struct dc_blend_record *bound_blend_state(const struct dc_pipeline *pipeline)
{
    return (const struct dc_blend_record *)dc_bound(pipeline, DC_GROUP_BLEND_STATE, 0);
}

uint32_t dc_written_targets(const struct dc_pipeline *pipeline)
{
    const struct dc_shader_summary *shader = dc_running_shader(pipeline, DC_STAGE_PIXEL);
    const struct dc_blend_record *state = bound_blend_state(pipeline);
    uint32_t written = shader ? shader->target_mask : 0;
    if (has_dual_sources(blend_of(state, 0)))
        written &= 1;
    for (uint32_t rest = written; rest; rest &= rest - 1)
        if (!blend_of(state, dc_lowest_bit(rest))->RenderTargetWriteMask)
            written &= ~(1U << dc_lowest_bit(rest));
    return written;
}

static uint32_t bound_target_mask(const struct dc_pipeline *pipeline)
{
    uint32_t mask = 0;
    for (UINT slot = 0; slot < pipeline->ends[DC_GROUP_RENDER_TARGETS]; slot++)
        mask |= dc_bound(pipeline, DC_GROUP_RENDER_TARGETS, slot) ? 1U << slot : 0;
    return mask;
}

static void check_dual_sources(struct dc_draw_check *check, const struct dc_shader_summary *shader,
                               const struct dc_blend_record *state, uint32_t bound)
{
    if (bound > 1) {
        const unsigned slot = dc_lowest_bit(bound & ~1U);
        dc_draw_finding(
            check, DC_RULE_DRAW_DUAL_SOURCE, DC_SLOT("OM.RenderTargets[]", slot, state->base.object),
            "the blend state has a SRC1 factor, and render target %u is bound; only 0 may be", slot);
    }
    if ((bound & shader->target_mask & 1) && !(shader->target_mask & 2) &&
        blend_of(state, 0)->RenderTargetWriteMask)
        dc_draw_finding(
            check, DC_RULE_DRAW_DUAL_SOURCE,
            DC_SLOT("PS.Shader", 0, state->base.object, dc_shader_object(check->pipeline, DC_STAGE_PIXEL)),
            "the blend state has a SRC1 factor, and the pixel shader does not write SV_Target1");
}

static void check_target(struct dc_draw_check *check, const struct dc_shader_summary *shader,
                         const struct dc_blend_record *state, unsigned slot)
{
    const struct dc_view_record *target = dc_bound_view(check->pipeline, DC_GROUP_RENDER_TARGETS, slot);
    const struct dc_view_summary *view = &target->summary;
    const D3D11_RENDER_TARGET_BLEND_DESC1 *blend = blend_of(state, slot);
    const bool is_logic_op = blend->LogicOpEnable;
    if (state && (is_logic_op || blend->BlendEnable) &&
        !(view->abilities & (is_logic_op ? DC_TARGET_LOGIC_OP : DC_TARGET_BLEND)))
        dc_draw_finding(check, DC_RULE_DRAW_BLEND_FORMAT,
                        DC_SLOT(is_logic_op ? "OM.RenderTargets[]#logic-op" : "OM.RenderTargets[]", slot,
                                target->base.object, target->resource->base.object, state->base.object),
                        "the blend state has %s for render target %u, whose Format %s lacks %s support",
                        is_logic_op ? "LogicOpEnable" : "BlendEnable", slot, dc_format_name(view->format),
                        is_logic_op ? "OUTPUT_MERGER_LOGIC_OP" : "BLENDABLE");
    /* Signed and unsigned integers keep their bits in each other's place. */
    const bool writes_integers = shader->integer_target_mask >> slot & 1;
    if (writes_integers != view->is_integer && !is_logic_op)
        dc_draw_finding(check, DC_RULE_DRAW_TARGET_TYPE,
                        DC_SLOT("OM.RenderTargets[]", slot, target->base.object,
                                target->resource->base.object,
                                dc_shader_object(check->pipeline, DC_STAGE_PIXEL)),
                        "the pixel shader writes %s to SV_Target%u, and that render target has Format %s",
                        writes_integers ? "integers" : "floats", slot, dc_format_name(view->format));
}

/* Whether the draw can leave a result anywhere but in a render target. `shader` may be NULL. */
static bool has_other_results(const struct dc_pipeline *pipeline, const struct dc_shader_summary *shader)
{
    const struct dc_shader_summary *geometry = dc_bound_summary(pipeline, DC_STAGE_GEOMETRY);
    bool has_uavs = false;
    for (UINT slot = 0; slot < pipeline->ends[DC_GROUP_GRAPHICS_UAVS] && !has_uavs; slot++)
        has_uavs = dc_bound(pipeline, DC_GROUP_GRAPHICS_UAVS, slot) != NULL;
    return dc_bound(pipeline, DC_GROUP_DEPTH_STENCIL_VIEW, 0) || (shader && shader->uav_count) || has_uavs ||
           (geometry && geometry->stream_target_mask);
}

static void report_missing_target(struct dc_draw_check *check, const struct dc_shader_summary *shader,
                                  unsigned slot, uint32_t bound)
{
    void *shader_object = dc_shader_object(check->pipeline, DC_STAGE_PIXEL);
    void *uav = dc_bound_object(check->pipeline, DC_GROUP_GRAPHICS_UAVS, slot);
    if (uav)
        dc_draw_finding(
            check, DC_RULE_DRAW_TARGET_IS_UAV, DC_SLOT("OM.RenderTargets[]", slot, uav, shader_object),
            "the pixel shader writes SV_Target%u, and that slot has an unordered access view", slot);
    else if (bound || has_other_results(check->pipeline, shader))
        dc_draw_finding(check, DC_RULE_DRAW_DISCARDED_OUTPUT,
                        DC_SLOT("OM.RenderTargets[]", slot, shader_object),
                        "the pixel shader writes SV_Target%u, and no render target is bound there", slot);
    else
        dc_draw_finding(check, DC_RULE_DRAW_NO_TARGET, DC_SLOT("OM.RenderTargets[]", slot, shader_object),
                        "the pixel shader writes SV_Target%u, and no render target or depth-stencil view is "
                        "bound at all",
                        slot);
}

static NEVER_INLINE void report_missing_targets(struct dc_draw_check *check,
                                                const struct dc_shader_summary *shader, uint32_t empty,
                                                uint32_t bound)
{
    uint32_t presented = 0;
    for (uint32_t rest = empty; rest; rest &= rest - 1) {
        const unsigned slot = dc_lowest_bit(rest);
        if (dc_was_presented(check->pipeline, DC_GROUP_RENDER_TARGETS, slot) &&
            !dc_bound(check->pipeline, DC_GROUP_GRAPHICS_UAVS, slot)) {
            dc_report_presented_slot(check, DC_SLOT("OM.RenderTargets[]", slot, NULL));
            presented |= 1U << slot;
        }
    }
    if (empty & ~presented)
        report_missing_target(check, shader, dc_lowest_bit(empty & ~presented), bound | presented);
}

static void check_sample_mask(struct dc_draw_check *check)
{
    const struct dc_view_record *target = dc_bound_view(check->pipeline, DC_GROUP_RENDER_TARGETS, 0);
    if (target && target->summary.size == 1 && !(check->pipeline->sample_mask & 1))
        dc_draw_finding(check, DC_RULE_DRAW_SAMPLE_MASK, DC_SLOT("OM.SampleMask", 0, target->base.object),
                        "SampleMask is 0x%x, which leaves out the target's only sample; feature level %s may "
                        "ignore the mask",
                        check->pipeline->sample_mask, dc_feature_level_name(check->device->feature_level));
}

static void check_absent_shader(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    if (pipeline->may_be_measured)
        return;
    const uint32_t bound = bound_target_mask(pipeline);
    /* A draw without a vertex shader has its finding already. */
    if (bound && dc_bound_shader(pipeline, DC_STAGE_VERTEX) && dc_feeds_rasterizer(pipeline) &&
        !has_other_results(pipeline, NULL))
        dc_draw_finding(
            check, DC_RULE_DRAW_NO_PIXEL_SHADER,
            DC_SLOT("PS.Shader", 0, dc_bound_object(pipeline, DC_GROUP_RENDER_TARGETS, dc_lowest_bit(bound))),
            "a render target is bound, but no pixel shader or depth-stencil view is");
}

void dc_check_output_merger(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    if (check->device->feature_level < D3D_FEATURE_LEVEL_10_0)
        check_sample_mask(check);
    if (!dc_bound_shader(pipeline, DC_STAGE_PIXEL))
        check_absent_shader(check);
    const struct dc_shader_summary *shader = dc_running_shader(pipeline, DC_STAGE_PIXEL);
    if (!shader)
        return;
    const struct dc_blend_record *state = bound_blend_state(pipeline);
    const uint32_t bound = bound_target_mask(pipeline), written = dc_written_targets(pipeline);
    if (state && has_dual_sources(blend_of(state, 0)))
        check_dual_sources(check, shader, state, bound);
    for (uint32_t rest = written & bound; rest; rest &= rest - 1)
        check_target(check, shader, state, dc_lowest_bit(rest));
    if (written & ~bound)
        report_missing_targets(check, shader, written & ~bound, bound);

    if (shader->writes_depth && !dc_bound(pipeline, DC_GROUP_DEPTH_STENCIL_VIEW, 0))
        dc_draw_finding(check, DC_RULE_DRAW_DISCARDED_OUTPUT,
                        DC_SLOT("OM.DepthStencilView", 0, dc_shader_object(pipeline, DC_STAGE_PIXEL)),
                        "the pixel shader writes depth, and no depth-stencil view is bound");
    else if (!bound && !shader->target_mask && !has_other_results(pipeline, shader))
        dc_draw_finding(check, DC_RULE_DRAW_DISCARDED_OUTPUT,
                        DC_SLOT("PS.Shader", 0, dc_shader_object(pipeline, DC_STAGE_PIXEL)),
                        "a pixel shader is bound without a render target, a depth-stencil view or a UAV");
}
