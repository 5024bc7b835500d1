/*
 * Hazards. They are reported before the driver sees the call, while its getters can still confirm the earlier
 * binding. The binding that loses is dropped afterwards, once pipeline.c has stored the new ones.
 */
#include "layer/rules/binding/hazards.h"
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/hazard_repeats.h"
#include "layer/d3d11/track.h"
#include "layer/d3d11/unbind.h"

#define TARGET_GROUPS (DC_GROUP_BIT(DC_GROUP_RENDER_TARGETS) | DC_GROUP_BIT(DC_GROUP_DEPTH_STENCIL_VIEW))

/* Slots that a call fills. */
struct range {
    enum dc_group group;
    UINT first, count;
    uint64_t replaced_groups; /* The call replaces all of these, so nothing in them can conflict. */
};

static bool is_in_range(const struct range *range, const struct dc_binding *binding)
{
    return binding->group == range->group && binding->slot - range->first < range->count;
}

/* Programs more often name a texture than its views, so the finding shows all three. */
static void name_objects(struct dc_location *location, const struct dc_binding *added,
                         const struct dc_binding *bound)
{
    const struct dc_record *resource = &dc_resource_of(added->record)->base;
    location->objects[0] = resource->object;
    location->objects[1] = added->record != resource ? added->record->object : NULL;
    location->objects[2] =
        bound->record != resource && bound->record != added->record ? bound->record->object : NULL;
}

static void offer_repeat(const struct dc_call *call, const struct dc_binding *added,
                         const struct dc_location *location)
{
    struct dc_repeats *repeats = dc_hazard_repeats(call->context, added->slot);
    if (dc_begin_repeats(repeats, call,
                         dc_hazard_key(call->context, added->group, added->slot, added->record)) &&
        dc_add_repeat(repeats, call, DC_RULE_HAZARD_INPUT, location))
        dc_end_repeats(repeats, call);
}

/* Reports the first slot of `groups` that conflicts, and counts the others. */
static void check_groups(struct dc_call *call, const struct range *range, const struct dc_binding *added,
                         const char *parameter, uint64_t groups)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    struct dc_location location = {.parameter = parameter, .index = added->slot - range->first};
    struct dc_binding bound = {0}, first = {0};
    unsigned count = 0;
    while (dc_next_conflict(pipeline, added, groups, &bound)) {
        if (is_in_range(range, &bound))
            continue;
        /* The pipeline drops a binding even for a hazard that is not reported, so that one is confirmed too.
         */
        pipeline->has_hazard = true;
        dc_confirm_slot(call->context, bound.group, bound.slot);
        bound.record = dc_bound(pipeline, bound.group, bound.slot);
        if (dc_bindings_conflict(added, &bound) && count++ == 0)
            first = bound;
    }
    if (count == 0)
        return;
    name_objects(&location, added, &first);
    if (!dc_findings_settle(&call->findings, dc_hazard_rule(added, &first), &location))
        dc_report_hazard(added, &first, count - 1, &location, &call->findings);
    else if (dc_is_shader_resource_group(added->group) && range->count == 1 && !call->device->enforces)
        offer_repeat(call, added, &location);
}

static void check_range(struct dc_call *call, struct range range, const char *parameter, const void *objects)
{
    if (call->findings.blocks_call || !objects)
        return;
    const bool is_output = dc_is_output_group(range.group);
    const uint64_t suspects = is_output ? UINT64_MAX : call->context->pipeline.output_bits;
    void *const *array = objects;
    for (UINT i = 0; suspects && i < range.count; i++) {
        const struct dc_record *record = dc_track(call->d3d11, dc_layout_of(range.group).kind, array[i]);
        if (!record || !(record->hazard_bit & suspects))
            continue;
        const struct dc_binding added = {range.group, range.first + i, record};
        const uint64_t groups = dc_conflicting_groups(&added) & ~range.replaced_groups;
        if (groups & DC_OUTPUT_GROUPS)
            check_groups(call, &range, &added, parameter, groups & DC_OUTPUT_GROUPS);
        if (groups & ~DC_OUTPUT_GROUPS)
            check_groups(call, &range, &added, parameter, groups & ~DC_OUTPUT_GROUPS);
    }
}

/* An output wins over an input, and over an earlier output. */
static void drop_losers(struct dc_call *call, struct range range)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    for (UINT slot = range.first; slot < range.first + range.count; slot++) {
        const struct dc_binding added = {range.group, slot, dc_bound(pipeline, range.group, slot)};
        const uint64_t groups = added.record ? dc_conflicting_groups(&added) : 0;
        struct dc_binding bound = {0};
        while (dc_next_conflict(pipeline, &added, groups, &bound)) {
            if (!dc_is_output_group(range.group)) {
                dc_unbind(call->context, added.group, added.slot, NULL);
                break;
            }
            if (!is_in_range(&range, &bound))
                dc_unbind(call->context, bound.group, bound.slot, &added);
        }
    }
}

/* Whether the check found a hazard in a call that Windows accepts. It answers once. */
static bool takes_hazard(struct dc_call *call)
{
    const bool has_hazard = call->context->pipeline.has_hazard;
    call->context->pipeline.has_hazard = false;
    return has_hazard && !call->findings.blocks_call;
}

static void record_range(struct dc_call *call, enum dc_group group, UINT first, UINT count)
{
    if (takes_hazard(call))
        drop_losers(call, (struct range){group, first, count, 0});
}

void dc_check_SetShaderResources_hazards(struct dc_call *call, enum dc_stage stage, UINT StartSlot,
                                         UINT NumViews,
                                         ID3D11ShaderResourceView *const *ppShaderResourceViews)
{
    check_range(call,
                (struct range){dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), StartSlot, NumViews, 0},
                "ppShaderResourceViews[]", ppShaderResourceViews);
}

void dc_record_SetShaderResources_hazards(struct dc_call *call, enum dc_stage stage, UINT StartSlot,
                                          UINT NumViews)
{
    record_range(call, dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), StartSlot, NumViews);
}

void dc_check_SetConstantBuffers_hazards(struct dc_call *call, enum dc_stage stage, UINT StartSlot,
                                         UINT NumBuffers, ID3D11Buffer *const *ppConstantBuffers)
{
    check_range(call,
                (struct range){dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage), StartSlot, NumBuffers, 0},
                "ppConstantBuffers[]", ppConstantBuffers);
}

void dc_record_SetConstantBuffers_hazards(struct dc_call *call, enum dc_stage stage, UINT StartSlot,
                                          UINT NumBuffers)
{
    record_range(call, dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage), StartSlot, NumBuffers);
}

void dc_check_IASetVertexBuffers_hazards(struct dc_call *call, UINT StartSlot, UINT NumBuffers,
                                         ID3D11Buffer *const *ppVertexBuffers)
{
    check_range(call, (struct range){DC_GROUP_VERTEX_BUFFERS, StartSlot, NumBuffers, 0}, "ppVertexBuffers[]",
                ppVertexBuffers);
}

void dc_record_IASetVertexBuffers_hazards(struct dc_call *call, UINT StartSlot, UINT NumBuffers)
{
    record_range(call, DC_GROUP_VERTEX_BUFFERS, StartSlot, NumBuffers);
}

void dc_check_IASetIndexBuffer_hazards(struct dc_call *call, ID3D11Buffer *pIndexBuffer)
{
    check_range(call, (struct range){DC_GROUP_INDEX_BUFFER, 0, 1, 0}, "pIndexBuffer",
                &(void *){pIndexBuffer});
}

void dc_record_IASetIndexBuffer_hazards(struct dc_call *call)
{
    record_range(call, DC_GROUP_INDEX_BUFFER, 0, 1);
}

void dc_check_CSSetUnorderedAccessViews_hazards(struct dc_call *call, UINT StartSlot, UINT NumUAVs,
                                                ID3D11UnorderedAccessView *const *ppUnorderedAccessViews)
{
    check_range(call, (struct range){DC_GROUP_COMPUTE_UAVS, StartSlot, NumUAVs, 0},
                "ppUnorderedAccessViews[]", ppUnorderedAccessViews);
}

void dc_record_CSSetUnorderedAccessViews_hazards(struct dc_call *call, UINT StartSlot, UINT NumUAVs)
{
    record_range(call, DC_GROUP_COMPUTE_UAVS, StartSlot, NumUAVs);
}

void dc_check_SOSetTargets_hazards(struct dc_call *call, UINT NumBuffers, ID3D11Buffer *const *ppSOTargets)
{
    check_range(call,
                (struct range){DC_GROUP_STREAM_TARGETS, 0, NumBuffers, DC_GROUP_BIT(DC_GROUP_STREAM_TARGETS)},
                "ppSOTargets[]", ppSOTargets);
}

void dc_record_SOSetTargets_hazards(struct dc_call *call, UINT NumBuffers)
{
    record_range(call, DC_GROUP_STREAM_TARGETS, 0, NumBuffers);
}

/* The slots of the views that a call keeps, but that it gives to the other kind of view. */
static struct range shared_slots(UINT target_count, UINT first_uav, UINT uav_count)
{
    const bool keeps_targets = target_count == D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL;
    const bool keeps_uavs = uav_count == D3D11_KEEP_UNORDERED_ACCESS_VIEWS;
    if (keeps_uavs && !keeps_targets)
        return (struct range){DC_GROUP_GRAPHICS_UAVS, 0, target_count, 0};
    /* No source says that UAVStartSlot counts when there are no UAVs. */
    const bool reaches_targets =
        keeps_targets && !keeps_uavs && uav_count > 0 && first_uav < DC_RENDER_TARGET_SLOTS;
    return (struct range){DC_GROUP_RENDER_TARGETS, first_uav,
                          reaches_targets ? DC_RENDER_TARGET_SLOTS - first_uav : 0, 0};
}

static void check_shared_slots(struct dc_call *call, struct range range)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    for (UINT i = 0; !call->findings.blocks_call && i < range.count; i++) {
        const UINT slot = range.first + i;
        if (dc_bound(pipeline, range.group, slot))
            dc_confirm_slot(call->context, range.group, slot);
        const struct dc_binding kept = {range.group, slot, dc_bound(pipeline, range.group, slot)};
        if (!kept.record)
            continue;
        pipeline->has_hazard = true;
        dc_report_shared_slot(&kept, range.group == DC_GROUP_RENDER_TARGETS ? range.first : range.count,
                              &call->findings);
    }
}

void dc_check_OMSetRenderTargetsAndUnorderedAccessViews_hazards(
    struct dc_call *call, UINT NumRTVs, ID3D11RenderTargetView *const *ppRenderTargetViews,
    ID3D11DepthStencilView *pDepthStencilView, UINT UAVStartSlot, UINT NumUAVs,
    ID3D11UnorderedAccessView *const *ppUnorderedAccessViews)
{
    const bool sets_targets = NumRTVs != D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL;
    const bool sets_uavs = NumUAVs != D3D11_KEEP_UNORDERED_ACCESS_VIEWS;
    const uint64_t replaced =
        (sets_targets ? TARGET_GROUPS : 0) | (sets_uavs ? DC_GROUP_BIT(DC_GROUP_GRAPHICS_UAVS) : 0);
    if (sets_targets) {
        check_range(call, (struct range){DC_GROUP_RENDER_TARGETS, 0, NumRTVs, replaced},
                    "ppRenderTargetViews[]", ppRenderTargetViews);
        check_range(call, (struct range){DC_GROUP_DEPTH_STENCIL_VIEW, 0, 1, replaced}, "pDepthStencilView",
                    &(void *){pDepthStencilView});
    }
    if (sets_uavs)
        check_range(call, (struct range){DC_GROUP_GRAPHICS_UAVS, UAVStartSlot, NumUAVs, replaced},
                    "ppUnorderedAccessViews[]", ppUnorderedAccessViews);
    check_shared_slots(call, shared_slots(NumRTVs, UAVStartSlot, NumUAVs));
}

void dc_record_OMSetRenderTargetsAndUnorderedAccessViews_hazards(struct dc_call *call, UINT NumRTVs,
                                                                 UINT UAVStartSlot, UINT NumUAVs)
{
    if (!takes_hazard(call))
        return;
    const struct range shared = shared_slots(NumRTVs, UAVStartSlot, NumUAVs);
    for (UINT i = 0; i < shared.count; i++)
        if (dc_bound(&call->context->pipeline, shared.group, shared.first + i))
            dc_unbind(call->context, shared.group, shared.first + i, NULL);
    if (NumRTVs != D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL) {
        drop_losers(call, (struct range){DC_GROUP_RENDER_TARGETS, 0, NumRTVs, 0});
        drop_losers(call, (struct range){DC_GROUP_DEPTH_STENCIL_VIEW, 0, 1, 0});
    }
    if (NumUAVs != D3D11_KEEP_UNORDERED_ACCESS_VIEWS && NumUAVs > 0)
        drop_losers(call, (struct range){DC_GROUP_GRAPHICS_UAVS, UAVStartSlot, NumUAVs, 0});
}

void dc_check_OMSetRenderTargets_hazards(struct dc_call *call, UINT NumViews,
                                         ID3D11RenderTargetView *const *ppRenderTargetViews,
                                         ID3D11DepthStencilView *pDepthStencilView)
{
    dc_check_OMSetRenderTargetsAndUnorderedAccessViews_hazards(call, NumViews, ppRenderTargetViews,
                                                               pDepthStencilView, 0, 0, NULL);
}

void dc_record_OMSetRenderTargets_hazards(struct dc_call *call, UINT NumViews)
{
    dc_record_OMSetRenderTargetsAndUnorderedAccessViews_hazards(call, NumViews, 0, 0);
}
