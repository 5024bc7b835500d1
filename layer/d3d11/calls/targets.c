/* The bindings of the output merger, and the compute shader's unordered access views. */
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/track.h"
#include "layer/rules/binding/fixed_function.h"
#include "layer/rules/binding/output_views.h"

#define KEEP_COUNTER UINT32_MAX

enum {
    MAX_TARGETS = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT
};

static const struct dc_slots target_slots =
    DC_SLOTS(MAX_TARGETS, "render target", "NumViews", "ppRenderTargetViews", true);
static const struct dc_slots target_slots_with_uavs =
    DC_SLOTS(MAX_TARGETS, "render target", "NumRTVs", "ppRenderTargetViews", true);
static const struct dc_slots graphics_uav_slots =
    DC_SLOTS(D3D11_1_UAV_SLOT_COUNT, "UAV", "NumUAVs", "ppUnorderedAccessViews", true);
static const struct dc_slots compute_uav_slots =
    DC_SLOTS(D3D11_1_UAV_SLOT_COUNT, "UAV", "NumUAVs", "ppUnorderedAccessViews", false);

/* The views of one call that are not NULL: render targets, then the depth-stencil view, then UAVs. */
struct view_list {
    unsigned count;
    unsigned target_count; /* With the depth-stencil view. */
    struct dc_output_view items[MAX_TARGETS + 1 + D3D11_1_UAV_SLOT_COUNT];
};

static void list_views(struct dc_call *call, struct view_list *list, enum dc_record_kind kind, UINT count,
                       void *const *views)
{
    for (UINT i = 0; i < count; i++) {
        const struct dc_view_record *view = dc_track_view(call->d3d11, kind, views[i]);
        if (view)
            list->items[list->count++] =
                (struct dc_output_view){i, views[i], &view->facts, &view->resource->facts};
    }
}

static void compare_views(struct dc_call *call, const struct view_list *list, enum dc_rule_id overlap_rule)
{
    const struct dc_output_view *items = list->items;
    for (unsigned i = 1; i < list->target_count; i++)
        dc_check_target_pair(call->d3d11->facts, &items[0], &items[i], &call->findings);
    for (unsigned i = 1; i < list->count; i++)
        for (unsigned k = 0; k < i; k++)
            if (items[k].resource == items[i].resource)
                dc_check_output_overlap(&items[k], &items[i], overlap_rule, &call->findings);
}

static void list_targets(struct dc_call *call, struct view_list *list, const struct dc_slot_range *range,
                         void *depth_view)
{
    /* Programs pass a count with a NULL array for a depth-only pass, and no source says that this fails. */
    const bool has_no_targets = !range->objects && range->count <= MAX_TARGETS;
    if (!has_no_targets &&
        dc_check_set_range(range->slots, 0, range->count, range->objects, &call->findings)) {
        if (range->count > 1)
            dc_check_target_slots(call->d3d11->facts, range, &call->findings);
        list_views(call, list, DC_RECORD_RENDER_TARGET_VIEW, range->count, range->objects);
    }
    list_views(call, list, DC_RECORD_DEPTH_STENCIL_VIEW, 1, &depth_view);
    list->target_count = list->count;
}

static void check_initial_counts(struct dc_call *call, const struct dc_slot_range *range, const UINT *counts)
{
    for (UINT i = 0; counts && i < range->count; i++) {
        ID3D11UnorderedAccessView *view = range->objects[i];
        if (!view || counts[i] == 0 || counts[i] == KEEP_COUNTER)
            continue;
        D3D11_UNORDERED_ACCESS_VIEW_DESC desc;
        ID3D11UnorderedAccessView_GetDesc(view, &desc);
        dc_check_initial_count(view, i, &desc, counts[i], &call->findings);
    }
}

void dc_check_OMSetRenderTargets(struct dc_call *call, UINT NumViews,
                                 ID3D11RenderTargetView *const *ppRenderTargetViews,
                                 ID3D11DepthStencilView *pDepthStencilView)
{
    struct view_list list;
    list.count = 0;
    const struct dc_slot_range targets = {&target_slots, 0, NumViews, (void *const *)ppRenderTargetViews};
    list_targets(call, &list, &targets, pDepthStencilView);
    compare_views(call, &list, DC_RULE_BINDING_OVERLAP);
}

void dc_check_OMSetRenderTargetsAndUnorderedAccessViews(
    struct dc_call *call, UINT NumRTVs, ID3D11RenderTargetView *const *ppRenderTargetViews,
    ID3D11DepthStencilView *pDepthStencilView, UINT UAVStartSlot, UINT NumUAVs,
    ID3D11UnorderedAccessView *const *ppUnorderedAccessViews, const UINT *pUAVInitialCounts)
{
    /* With either KEEP value, the pointers that go with it mean nothing. */
    const bool keeps_targets = NumRTVs == D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL;
    const bool keeps_uavs = NumUAVs == D3D11_KEEP_UNORDERED_ACCESS_VIEWS;
    if (keeps_targets && keeps_uavs)
        dc_findings_add_at(&call->findings, DC_RULE_BINDING_EMPTY, DC_PARAMETER("NumUAVs"),
                           "The call keeps both the render targets and the UAVs, so it does nothing");

    struct view_list list;
    list.count = list.target_count = 0;
    const struct dc_slot_range targets = {&target_slots_with_uavs, 0, NumRTVs,
                                          (void *const *)ppRenderTargetViews};
    if (!keeps_targets)
        list_targets(call, &list, &targets, pDepthStencilView);

    const struct dc_slot_range uavs = {&graphics_uav_slots, UAVStartSlot, NumUAVs,
                                       (void *const *)ppUnorderedAccessViews};
    if (!keeps_uavs && dc_check_set_range(uavs.slots, UAVStartSlot, NumUAVs, uavs.objects, &call->findings)) {
        dc_check_graphics_uav_slots(call->d3d11->facts, &uavs, keeps_targets ? 0 : NumRTVs, &call->findings);
        check_initial_counts(call, &uavs, pUAVInitialCounts);
        list_views(call, &list, DC_RECORD_UNORDERED_ACCESS_VIEW, NumUAVs, uavs.objects);
    }
    compare_views(call, &list, DC_RULE_BINDING_OVERLAP);
}

void dc_check_CSSetUnorderedAccessViews(struct dc_call *call, UINT StartSlot, UINT NumUAVs,
                                        ID3D11UnorderedAccessView *const *ppUnorderedAccessViews,
                                        const UINT *pUAVInitialCounts)
{
    const struct dc_slot_range uavs = {&compute_uav_slots, StartSlot, NumUAVs,
                                       (void *const *)ppUnorderedAccessViews};
    if (!dc_check_set_range(uavs.slots, StartSlot, NumUAVs, uavs.objects, &call->findings))
        return;
    dc_check_compute_uav_slots(call->d3d11->facts, &uavs, &call->findings);
    check_initial_counts(call, &uavs, pUAVInitialCounts);
    struct view_list list;
    list.count = list.target_count = 0;
    list_views(call, &list, DC_RECORD_UNORDERED_ACCESS_VIEW, NumUAVs, uavs.objects);
    compare_views(call, &list, DC_RULE_BINDING_WRITTEN_TWICE);
}

void dc_check_CSGetUnorderedAccessViews(struct dc_call *call, UINT StartSlot, UINT NumUAVs)
{
    dc_check_get_range(&compute_uav_slots, StartSlot, NumUAVs, &call->findings);
}

void dc_check_OMSetBlendState(struct dc_call *call, UINT SampleMask)
{
    dc_check_sample_mask(call->d3d11->facts, SampleMask, &call->findings);
}
