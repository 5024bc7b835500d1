#include "layer/rules/minmip.h"

#include "layer/rules/d3d12_view.h"

#include <limits.h>

/* A texel of the map usually covers at least 2^2 texels of the target on each axis, the smallest region of
 * sampler feedback. */
enum {
    MIN_USUAL_SHIFT = 2
};

/* The target resource's description if there is one, or else pTargetedResourceDesc, which may be NULL. */
static const D3D12_RESOURCE_DESC *target_of(const struct d3dconform_minmip_call *call)
{
    return call->target_resource ? call->target_resource : call->target_desc;
}

static const struct dc_location map_parameter = {.parameter = "pMinMipResource"};

static const struct dc_location *target_parameter(const struct d3dconform_minmip_call *call)
{
    static const struct dc_location resource = {.parameter = "pTargetedResource"};
    static const struct dc_location desc = {.parameter = "pTargetedResourceDesc"};
    return call->target_resource ? &resource : &desc;
}

static void check_kind(const char *role, const struct dc_location *location,
                       const D3D12_RESOURCE_DESC *resource, struct dc_findings *findings)
{
    const char *dimension = dc_d3d12_dimension_name(resource->Dimension);
    if (!dc_d3d12_is_texture(resource))
        dc_findings_add_at(findings, DC_RULE_MINMIP_TEXTURE, location,
                           "the %s's Dimension is %s; it must be a texture", role, dimension);
    else if (resource->Dimension != D3D12_RESOURCE_DIMENSION_TEXTURE2D)
        dc_findings_add_at(findings, DC_RULE_MINMIP_DIMENSION, location,
                           "the %s is a %s; only TEXTURE2D is described", role, dimension);
    else if (resource->SampleDesc.Count > 1)
        dc_findings_add_at(findings, DC_RULE_MINMIP_DIMENSION, location,
                           "the %s has %u samples; only 1 is described", role, resource->SampleDesc.Count);
}

static void check_agreement(const D3D12_RESOURCE_DESC *resource, const D3D12_RESOURCE_DESC *desc,
                            struct dc_findings *findings)
{
    const UINT resource_mips = dc_d3d12_mip_levels(resource);
    const UINT desc_mips = dc_d3d12_mip_levels(desc);
    if (resource->Width != desc->Width || resource->Height != desc->Height || resource_mips != desc_mips)
        dc_findings_add_at(
            findings, DC_RULE_MINMIP_TARGET_MISMATCH, DC_PARAMETER("pTargetedResourceDesc"),
            "pTargetedResource is %llux%u with %u mips, but pTargetedResourceDesc is %llux%u with %u",
            (unsigned long long)resource->Width, resource->Height, resource_mips,
            (unsigned long long)desc->Width, desc->Height, desc_mips);
}

static void check_reserved(const D3D12_RESOURCE_DESC *target, enum d3dconform_reserved reserved,
                           const struct dc_location *location, struct dc_findings *findings)
{
    /* Any higher value may be a console's own layout, even 4, which is D3D12_TEXTURE_LAYOUT_GUID on a PC. */
    const bool layout_is_untiled = (UINT)target->Layout <= D3D12_TEXTURE_LAYOUT_64KB_STANDARD_SWIZZLE &&
                                   !dc_d3d12_is_tiled_layout(target->Layout);
    if (reserved == D3DCONFORM_RESERVED_NO)
        dc_findings_add_at(findings, DC_RULE_MINMIP_TARGET_RESERVED, location,
                           "the target is committed or placed; it is expected to be reserved");
    else if (reserved == D3DCONFORM_RESERVED_UNKNOWN && layout_is_untiled)
        dc_findings_add_at(findings, DC_RULE_MINMIP_TARGET_RESERVED, location,
                           "the target's Layout is %u; a reserved texture would have 64KB_UNDEFINED_SWIZZLE",
                           (UINT)target->Layout);
}

static void check_target(const struct d3dconform_minmip_call *call, struct dc_findings *findings)
{
    const D3D12_RESOURCE_DESC *target = target_of(call);
    if (!target) {
        dc_findings_add_at(findings, DC_RULE_MINMIP_TARGET_MISSING, DC_PARAMETER("pTargetedResource"),
                           "pTargetedResource and pTargetedResourceDesc are both NULL; one is needed");
        return;
    }
    check_kind("target", target_parameter(call), target, findings);
    if (call->target_resource && call->target_desc)
        check_agreement(call->target_resource, call->target_desc, findings);
    if (dc_d3d12_is_texture(target))
        check_reserved(target, call->target_is_reserved, target_parameter(call), findings);
}

static void check_map(const D3D12_RESOURCE_DESC *map, const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                      struct dc_findings *findings)
{
    check_kind("map", &map_parameter, map, findings);
    if (!dc_d3d12_is_texture(map))
        return;

    if (map->Format != DXGI_FORMAT_R8_UINT)
        dc_findings_add_at(findings, DC_RULE_MINMIP_FORMAT, &map_parameter,
                           "the map's format is %s (%u); it must be R8_UINT", dc_format_name(map->Format),
                           (UINT)map->Format);
    else if (view && view->Format != DXGI_FORMAT_UNKNOWN && view->Format != map->Format)
        dc_findings_add_at(findings, DC_RULE_MINMIP_VIEW_FORMAT, DC_PARAMETER("pDesc->Format"),
                           "pDesc->Format is %s, but the map's is R8_UINT", dc_format_name(view->Format));
    if (dc_d3d12_mip_levels(map) != 1)
        dc_findings_add_at(findings, DC_RULE_MINMIP_MIP_LEVELS, &map_parameter,
                           "the map has %u mips%s; it must have 1", dc_d3d12_mip_levels(map),
                           map->MipLevels ? "" : " (MipLevels 0 is a full chain)");
}

/* size / 2^shift, rounded up. */
static unsigned long long rounded_up(unsigned long long size, unsigned shift)
{
    /* The shift can be 64, which C allows only in two steps. */
    return ((size - 1) >> shift / 2 >> (shift - shift / 2)) + 1;
}

static void check_fraction(const char *axis, unsigned long long target, unsigned long long map,
                           struct dc_findings *findings)
{
    if (map == 0 || map > target) {
        dc_findings_add_at(findings, DC_RULE_MINMIP_FRACTION, &map_parameter,
                           "the map's %s is %llu; it must be from 1 to the target's, %llu", axis, map,
                           target);
        return;
    }

    /* Halve until the target fits the map. Only this ratio and the one before it can have given the map. */
    unsigned shift = 0;
    while (rounded_up(target, shift) > map)
        shift++;
    if (rounded_up(target, shift) == map) {
        if (shift == 64 || target >> shift != map)
            dc_findings_add_at(findings, DC_RULE_MINMIP_ROUNDED_UP, &map_parameter,
                               "the map's %s, %llu, is the target's %llu / 2^%u rounded up", axis, map,
                               target, shift);
    } else if (target >> (shift - 1) == map) {
        shift--;
        dc_findings_add_at(
            findings, DC_RULE_MINMIP_ROUNDED_DOWN, &map_parameter,
            "the map's %s, %llu, is the target's %llu / 2^%u rounded down; %llu would cover it", axis, map,
            target, shift, map + 1);
    } else {
        dc_findings_add_at(
            findings, DC_RULE_MINMIP_FRACTION, &map_parameter,
            "the map's %s, %llu, is no power-of-two fraction of the target's %llu; the nearest are "
            "%llu and %llu",
            axis, map, target, rounded_up(target, shift), rounded_up(target, shift - 1));
        return;
    }

    if (shift < MIN_USUAL_SHIFT && map > 1)
        dc_findings_add_at(findings, DC_RULE_MINMIP_LARGE_MAP, &map_parameter,
                           "the map's %s, %llu, is 1/%u of the target's; 1/4 or less is usual", axis, map,
                           1U << shift);
}

static void check_pair(const D3D12_RESOURCE_DESC *target, const D3D12_RESOURCE_DESC *map,
                       struct dc_findings *findings)
{
    check_fraction("width", target->Width, map->Width, findings);
    check_fraction("height", target->Height, map->Height, findings);
    if (dc_d3d12_slices(map) != dc_d3d12_slices(target))
        dc_findings_add_at(findings, DC_RULE_MINMIP_SLICES, &map_parameter,
                           "the map's array size is %u, but the target's is %u", dc_d3d12_slices(map),
                           dc_d3d12_slices(target));
}

void dc_check_minmip(const struct d3dconform_minmip_call *call, struct dc_findings *findings)
{
    const D3D12_RESOURCE_DESC *target = target_of(call);
    check_target(call, findings);
    if (call->map)
        check_map(call->map, call->view, findings);
    if (target && call->map && dc_d3d12_is_texture(target) && dc_d3d12_is_texture(call->map))
        check_pair(target, call->map, findings);

    if (call->map || call->view)
        dc_check_d3d12_view(call->map, call->view, findings);
    else
        dc_findings_add_at(findings, DC_RULE_MINMIP_NULL_MAP, &map_parameter,
                           "pMinMipResource and pDesc are both NULL; one is needed");
}

void dc_check_minmip_layout(const struct d3dconform_minmip_call *call, struct dc_findings *findings)
{
    if (!call->map || !dc_d3d12_is_texture(call->map))
        return;
    if (!call->layout_256b_s)
        dc_findings_add(findings, DC_RULE_MINMIP_LAYOUT_NOT_CHECKED,
                        "layout_256b_s is 0, so the map's layout was not checked");
    else if ((UINT)call->map->Layout != call->layout_256b_s)
        dc_findings_add_at(findings, DC_RULE_MINMIP_LAYOUT, &map_parameter,
                           "the map's Layout is %#x; 256B_S (%#x) is recommended", (UINT)call->map->Layout,
                           call->layout_256b_s);
}

struct d3dconform_minmip_descriptor dc_minmip_descriptor(const struct d3dconform_minmip_call *call)
{
    const D3D12_RESOURCE_DESC *map = call->map;
    if (!map)
        return (struct d3dconform_minmip_descriptor){.is_null = true};

    struct d3dconform_minmip_descriptor descriptor = {
        .map_width = map->Width,
        .map_height = map->Height,
        .map_format = map->Format,
        .view_dimension = call->view ? call->view->ViewDimension : dc_d3d12_default_dimension(map),
        .slice_count = dc_d3d12_slices(map),
    };
    if (call->view) {
        const struct dc_d3d12_span slices = dc_d3d12_view_range(call->view).slices;
        descriptor.first_slice = slices.first;
        descriptor.slice_count =
            slices.count == UINT_MAX ? descriptor.slice_count - slices.first : (UINT)slices.count;
    }
    const D3D12_RESOURCE_DESC *target = target_of(call);
    if (target) {
        descriptor.target_width = target->Width;
        descriptor.target_height = target->Height;
        descriptor.target_mip_levels = dc_d3d12_mip_levels(target);
    }
    return descriptor;
}
