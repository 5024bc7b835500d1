#include "layer/rules/d3d12_view.h"

#include <limits.h>

static const struct view_dimension {
    const char *name;
    D3D12_RESOURCE_DIMENSION resource;
    bool has_samples;
} view_dimensions[] = {
    [D3D12_SRV_DIMENSION_UNKNOWN] = {"UNKNOWN", D3D12_RESOURCE_DIMENSION_UNKNOWN, false},
    [D3D12_SRV_DIMENSION_BUFFER] = {"BUFFER", D3D12_RESOURCE_DIMENSION_BUFFER, false},
    [D3D12_SRV_DIMENSION_TEXTURE1D] = {"TEXTURE1D", D3D12_RESOURCE_DIMENSION_TEXTURE1D, false},
    [D3D12_SRV_DIMENSION_TEXTURE1DARRAY] = {"TEXTURE1DARRAY", D3D12_RESOURCE_DIMENSION_TEXTURE1D, false},
    [D3D12_SRV_DIMENSION_TEXTURE2D] = {"TEXTURE2D", D3D12_RESOURCE_DIMENSION_TEXTURE2D, false},
    [D3D12_SRV_DIMENSION_TEXTURE2DARRAY] = {"TEXTURE2DARRAY", D3D12_RESOURCE_DIMENSION_TEXTURE2D, false},
    [D3D12_SRV_DIMENSION_TEXTURE2DMS] = {"TEXTURE2DMS", D3D12_RESOURCE_DIMENSION_TEXTURE2D, true},
    [D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY] = {"TEXTURE2DMSARRAY", D3D12_RESOURCE_DIMENSION_TEXTURE2D, true},
    [D3D12_SRV_DIMENSION_TEXTURE3D] = {"TEXTURE3D", D3D12_RESOURCE_DIMENSION_TEXTURE3D, false},
    [D3D12_SRV_DIMENSION_TEXTURECUBE] = {"TEXTURECUBE", D3D12_RESOURCE_DIMENSION_TEXTURE2D, false},
    [D3D12_SRV_DIMENSION_TEXTURECUBEARRAY] = {"TEXTURECUBEARRAY", D3D12_RESOURCE_DIMENSION_TEXTURE2D, false},
};

static void check_null_view(const D3D12_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings)
{
    if (!view)
        dc_findings_add_at(findings, DC_RULE_D3D12_NULL_VIEW, DC_PARAMETER("pDesc"),
                           "pResource and pDesc are both NULL; one is needed");
    else if (view->ViewDimension == D3D12_SRV_DIMENSION_UNKNOWN)
        dc_findings_add_at(findings, DC_RULE_D3D12_NULL_VIEW, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is UNKNOWN; a null descriptor needs a buffer or texture dimension");
}

static void check_default_view(const D3D12_RESOURCE_DESC *resource, struct dc_findings *findings)
{
    if (resource->Dimension == D3D12_RESOURCE_DIMENSION_BUFFER)
        dc_findings_add_at(findings, DC_RULE_D3D12_DEFAULT_VIEW, DC_PARAMETER("pDesc"),
                           "pDesc is NULL, but a buffer has no format for a default view to take");
    else if (dc_d3d12_is_typeless(resource->Format))
        dc_findings_add_at(findings, DC_RULE_D3D12_DEFAULT_VIEW, DC_PARAMETER("pDesc"),
                           "pDesc is NULL, but the format is %s; a default view needs a typed one",
                           dc_format_name(resource->Format));
}

static void check_span(const char *noun, struct dc_d3d12_span span, UINT total, struct dc_findings *findings)
{
    if (span.first >= total)
        dc_findings_add_at(findings, DC_RULE_D3D12_VIEW_RANGE, DC_PARAMETER("pDesc"),
                           "the view starts at %s %u, but the texture has only %u", noun, span.first, total);
    else if (span.count == 0 || (span.count != UINT_MAX && span.count > total - span.first))
        dc_findings_add_at(
            findings, DC_RULE_D3D12_VIEW_RANGE, DC_PARAMETER("pDesc"),
            "the view covers %llu %ss from %s %u; the texture allows 1 to %u, or -1 for the rest",
            (unsigned long long)span.count, noun, noun, span.first, total - span.first);
}

static void check_explicit_view(const D3D12_RESOURCE_DESC *resource,
                                const D3D12_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings)
{
    /* Newer runtimes add dimensions, which are not ours to judge. */
    if ((size_t)view->ViewDimension >= COUNT_OF(view_dimensions))
        return;

    const struct view_dimension *dimension = &view_dimensions[view->ViewDimension];
    if (dimension->resource != resource->Dimension) {
        dc_findings_add_at(findings, DC_RULE_D3D12_VIEW_DIMENSION, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is %s, but the resource is a %s, whose default view is %s",
                           dimension->name, dc_d3d12_dimension_name(resource->Dimension),
                           view_dimensions[dc_d3d12_default_dimension(resource)].name);
    } else if (dc_d3d12_is_texture(resource)) {
        if (resource->SampleDesc.Count > 1 && !dimension->has_samples)
            dc_findings_add_at(findings, DC_RULE_D3D12_VIEW_SAMPLES, DC_PARAMETER("pDesc->ViewDimension"),
                               "ViewDimension is %s, but %u samples need TEXTURE2DMS or TEXTURE2DMSARRAY",
                               dimension->name, resource->SampleDesc.Count);
        const struct dc_d3d12_view_range range = dc_d3d12_view_range(view);
        check_span("mip", range.mips, dc_d3d12_mip_levels(resource), findings);
        check_span("slice", range.slices, dc_d3d12_slices(resource), findings);
    }
}

void dc_check_d3d12_view(const D3D12_RESOURCE_DESC *resource, const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                         struct dc_findings *findings)
{
    if (!resource)
        check_null_view(view, findings);
    else if (!view)
        check_default_view(resource, findings);
    else
        check_explicit_view(resource, view, findings);
}

static void check_format(DXGI_FORMAT texture_format, DXGI_FORMAT view_format, bool may_cast,
                         struct dc_findings *findings)
{
    const struct dc_format *texture = dc_format(texture_format);
    const struct dc_format *view = view_format == DXGI_FORMAT_UNKNOWN ? texture : dc_format(view_format);
    /* A video format is viewed a plane at a time, in formats of other families. */
    if (!texture || !view || texture->kind == DC_KIND_VIDEO)
        return;

    if (dc_d3d12_is_typeless(view->id) || (view_format != DXGI_FORMAT_UNKNOWN && view->kind == DC_KIND_DEPTH))
        dc_findings_add_at(findings, DC_RULE_D3D12_VIEW_FORMAT, DC_PARAMETER("pDesc->Format"),
                           "the view's format is %s; shaders cannot read a typeless or depth format",
                           view->name);
    else if (view->family != texture->family && !may_cast)
        dc_findings_add_at(findings, DC_RULE_D3D12_VIEW_FORMAT, DC_PARAMETER("pDesc->Format"),
                           "the view's format is %s, but a %s texture allows only the family of %s",
                           view->name, texture->name, dc_format_name(texture->family));
}

void dc_check_d3d12_view_on_pc(const D3D12_RESOURCE_DESC *resource,
                               const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                               D3D12_CPU_DESCRIPTOR_HANDLE destination, bool may_cast,
                               struct dc_findings *findings)
{
    if (!destination.ptr)
        dc_findings_add_at(findings, DC_RULE_D3D12_DESCRIPTOR_HANDLE, DC_PARAMETER("DestDescriptor"),
                           "DestDescriptor is 0; it must be in a descriptor heap");
    if (!resource || !dc_d3d12_is_texture(resource))
        return;

    if (resource->Flags & D3D12_RESOURCE_FLAG_DENY_SHADER_RESOURCE)
        dc_findings_add_at(findings, DC_RULE_D3D12_VIEW_DENIED, DC_PARAMETER("pResource"),
                           "the texture was created with DENY_SHADER_RESOURCE, which allows no such view");
    if (view)
        check_format(resource->Format, view->Format, may_cast, findings);
}
