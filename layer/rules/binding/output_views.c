#include "layer/rules/binding/output_views.h"

#include "layer/rules/multisample.h"

enum {
    MAX_TARGETS_AT_9_3 = 4
};

static bool is_depth(const struct dc_output_view *view)
{
    return view->facts->kind == D3D11_BIND_DEPTH_STENCIL;
}

static bool is_buffer(const struct dc_output_view *view)
{
    return view->resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
}

static struct dc_location location_of(const struct dc_output_view *view)
{
    const char *parameter = is_depth(view)                                  ? "pDepthStencilView"
                            : view->facts->kind == D3D11_BIND_RENDER_TARGET ? "ppRenderTargetViews[]"
                                                                            : "ppUnorderedAccessViews[]";
    return (struct dc_location){.parameter = parameter, .index = view->index};
}

/* The later view is at fault, and the finding names both. */
static struct dc_location pair_location(const struct dc_output_view *earlier,
                                        const struct dc_output_view *later)
{
    struct dc_location location = location_of(later);
    location.objects[0] = earlier->view;
    location.objects[1] = later->view;
    return location;
}

static UINT width_of(const struct dc_output_view *view)
{
    return is_buffer(view) ? view->facts->element_count
                           : dc_mip_size(view->resource->width, view->facts->range.first_mip);
}

static UINT height_of(const struct dc_output_view *view)
{
    return dc_mip_size(view->resource->height, view->facts->range.first_mip);
}

static UINT slice_count_of(const struct dc_output_view *view)
{
    return is_buffer(view) ? 1 : view->facts->range.element_count;
}

static void check_shape(const struct dc_output_view *first, const struct dc_output_view *other,
                        const struct dc_location *location, struct dc_findings *findings)
{
    const UINT width = width_of(first), height = height_of(first);
    const UINT other_width = width_of(other), other_height = height_of(other);
    if (!is_depth(other) && first->resource->dimension != other->resource->dimension) {
        dc_findings_add_at(
            findings, DC_RULE_BINDING_TARGET_SHAPE, location,
            "This is a view of a %s, and render target %u is one of a %s; the types must be equal",
            dc_resource_noun(other->resource), first->index, dc_resource_noun(first->resource));
    } else if (slice_count_of(first) != slice_count_of(other)) {
        dc_findings_add_at(findings, DC_RULE_BINDING_TARGET_SHAPE, location,
                           "This view has %u slices, and render target %u has %u; they must be equal",
                           slice_count_of(other), first->index, slice_count_of(first));
    } else if (width != other_width || height != other_height) {
        const bool is_larger_depth = is_depth(other) && other_width >= width && other_height >= height;
        dc_findings_add_at(findings,
                           is_larger_depth ? DC_RULE_BINDING_LARGER_DEPTH : DC_RULE_BINDING_TARGET_SHAPE,
                           location, "This view is %ux%u, and render target %u is %ux%u; they must be equal",
                           other_width, other_height, first->index, width, height);
    }
}

static unsigned texel_bytes(const struct dc_output_view *view)
{
    const struct dc_format *format = dc_format(view->facts->format);
    return format ? format->block.bytes : 0;
}

void dc_check_target_pair(const struct dc_device_facts *device, const struct dc_output_view *first,
                          const struct dc_output_view *other, struct dc_findings *findings)
{
    struct dc_location location = pair_location(first, other);
    if (memcmp(&first->resource->samples, &other->resource->samples, sizeof(DXGI_SAMPLE_DESC)) != 0) {
        const struct dc_target_facts pair[] = {{false, first->index, first->resource->samples},
                                               {is_depth(other), other->index, other->resource->samples}};
        const struct dc_location *outer = findings->location;
        findings->location = &location;
        dc_check_bound_targets(pair, COUNT_OF(pair), findings);
        findings->location = outer;
    }
    check_shape(first, other, &location, findings);
    if (dc_lowest_feature_level(device) < D3D_FEATURE_LEVEL_10_0 && !is_depth(other) &&
        texel_bytes(first) != texel_bytes(other)) {
        location.parameter = "ppRenderTargetViews[]#bit-depth";
        dc_report_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_BINDING_FEATURE_LEVEL, &location,
                                "Binding render targets with different bit depths", findings);
    }
}

/* Bytes of a buffer, or slices of a texture. */
struct span {
    uint64_t start, end;
};

static struct span span_of(const struct dc_output_view *view)
{
    const struct dc_view_facts *facts = view->facts;
    if (!is_buffer(view))
        return (struct span){facts->range.first_slice,
                             (uint64_t)facts->range.first_slice + slice_count_of(view)};
    const uint64_t size =
        view->resource->structure_stride ? view->resource->structure_stride : texel_bytes(view);
    return (struct span){facts->first_element * size,
                         ((uint64_t)facts->first_element + facts->element_count) * size};
}

bool dc_are_different_planes(const struct dc_output_view *a, const struct dc_output_view *b)
{
    const struct dc_format *format = dc_format(a->resource->format);
    return format && format->luma_bytes && texel_bytes(a) != texel_bytes(b);
}

bool dc_output_views_overlap(const struct dc_output_view *first, const struct dc_output_view *second)
{
    const struct span a = span_of(first), b = span_of(second);
    return first->facts->range.first_mip == second->facts->range.first_mip && a.end > b.start &&
           b.end > a.start && !dc_are_different_planes(first, second);
}

void dc_check_output_overlap(const struct dc_output_view *earlier, const struct dc_output_view *later,
                             enum dc_rule_id rule, struct dc_findings *findings)
{
    if (!dc_output_views_overlap(earlier, later))
        return;
    const struct span a = span_of(earlier), b = span_of(later);
    const struct dc_location location = pair_location(earlier, later), other = location_of(earlier);
    const unsigned long long shared = a.start > b.start ? a.start : b.start;
    if (is_buffer(later))
        dc_findings_add_at(findings, rule, &location, "This view and %s both include byte %llu of one buffer",
                           dc_parameter_text(&other).text, shared);
    else
        dc_findings_add_at(findings, rule, &location,
                           "This view and %s both include mip %u, slice %llu of one texture",
                           dc_parameter_text(&other).text, later->facts->range.first_mip, shared);
}

void dc_check_target_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                           struct dc_findings *findings)
{
    dc_check_new_slots(device, range, MAX_TARGETS_AT_9_3, D3D_FEATURE_LEVEL_10_0,
                       "A render target in slot 4 or above", findings);
    dc_check_new_slots(device, range, 1, D3D_FEATURE_LEVEL_9_3, "A render target in slot 1 or above",
                       findings);
}

/* Windows drops such a call even if the views are NULL. */
static void check_uav_count(const struct dc_device_facts *device, const struct dc_slot_range *range,
                            struct dc_findings *findings)
{
    const UINT end = range->first + range->count;
    if (end <= D3D11_PS_CS_UAV_REGISTER_COUNT)
        return;
    if (device->feature_level < D3D_FEATURE_LEVEL_11_1)
        dc_findings_add_at(
            findings, DC_RULE_BINDING_UAV_SLOT_COUNT, DC_PARAMETER("NumUAVs"),
            "NumUAVs is %u from slot %u; below feature level 11_1, the range must end by slot %d",
            range->count, range->first, D3D11_PS_CS_UAV_REGISTER_COUNT - 1);
    else
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_11_1, DC_RULE_BINDING_UAV_SLOT_COUNT,
                              DC_PARAMETER("NumUAVs"), "A range of UAVs that goes past slot 7", findings);
}

void dc_check_compute_uav_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                                struct dc_findings *findings)
{
    check_uav_count(device, range, findings);
    dc_check_new_slots(device, range, 1, D3D_FEATURE_LEVEL_11_0, "A UAV in slot 1 or above", findings);
}

void dc_check_graphics_uav_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                                 UINT target_count, struct dc_findings *findings)
{
    check_uav_count(device, range, findings);
    dc_check_new_slots(device, range, 0, D3D_FEATURE_LEVEL_11_0, "A UAV for the pixel shader", findings);
    for (UINT i = 0; i < range->count && range->first + i < target_count; i++)
        if (range->objects[i])
            dc_findings_add_at(
                findings, DC_RULE_BINDING_UAV_START_SLOT,
                &(const struct dc_location){"ppUnorderedAccessViews[]", i, {range->objects[i]}},
                "This view goes to slot %u, which a render target has; UAVStartSlot is %u, and "
                "must be at least NumRTVs, which is %u",
                range->first + i, range->first, target_count);
}

/* A view with COUNTER is left alone, because a shader may give its counter any meaning. */
void dc_check_initial_count(void *view, UINT index, const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc, UINT count,
                            struct dc_findings *findings)
{
    if (desc->ViewDimension == D3D11_UAV_DIMENSION_BUFFER &&
        (desc->Buffer.Flags & D3D11_BUFFER_UAV_FLAG_APPEND) && count > desc->Buffer.NumElements)
        dc_findings_add_at(findings, DC_RULE_BINDING_INITIAL_COUNT,
                           &(const struct dc_location){"pUAVInitialCounts[]", index, {view}},
                           "The count is %u, but the view has only %u elements", count,
                           desc->Buffer.NumElements);
}
