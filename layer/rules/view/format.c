/* Whether a view's format suits its resource and its kind. */
#include "layer/rules/resource.h"
#include "layer/rules/support.h"
#include "layer/rules/view/parts.h"

/* Returns false if the view has a number that is no format at all. */
static bool check_is_format(DXGI_FORMAT format, struct dc_findings *findings)
{
    if (dc_may_be_format(format))
        return true;
    dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_SUPPORT, DC_PARAMETER("pDesc->Format#unrecognized"),
                       "Format is 0x%x, which is not a DXGI_FORMAT", (UINT)format);
    return false;
}

/* What is required counts as present, since a driver's omission is not the application's mistake. */
static bool is_usable(const struct dc_device_facts *device, const struct dc_format *format,
                      D3D11_BIND_FLAG kind)
{
    switch (kind) {
    case D3D11_BIND_RENDER_TARGET:
        return (device->format_support[format->id] & D3D11_FORMAT_SUPPORT_RENDER_TARGET) ||
               (dc_feature_level_support(device->feature_level, format).required &
                D3D11_FORMAT_SUPPORT_RENDER_TARGET);
    case D3D11_BIND_DEPTH_STENCIL:
        return format->kind == DC_KIND_DEPTH;
    case D3D11_BIND_UNORDERED_ACCESS:
        return dc_is_unordered_format(device, format);
    default:
        return true;
    }
}

static bool check_support(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                          const struct dc_format *format, D3D11_BIND_FLAG kind, struct dc_findings *findings)
{
    /* A resource without the bind flag seldom has such a format, and the missing flag is reported already. */
    if (is_usable(device, format, kind) || !(resource->bind_flags & kind))
        return true;
    dc_findings_add_at(
        findings, DC_RULE_VIEW_FORMAT_SUPPORT, DC_PARAMETER("pDesc->Format"),
        "the view's format is %s; it must be %s", format->name,
        kind == D3D11_BIND_DEPTH_STENCIL ? "a depth format, whose name starts with D"
        : kind == D3D11_BIND_RENDER_TARGET
            ? "one with D3D11_FORMAT_SUPPORT_RENDER_TARGET"
            : "one with D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW, which no sRGB format has");
    return false;
}

static bool is_in_place_cast(const struct dc_format *stored, const struct dc_format *seen,
                             D3D11_BIND_FLAG kind)
{
    return kind == D3D11_BIND_UNORDERED_ACCESS && seen->family == DXGI_FORMAT_R32_TYPELESS &&
           dc_casts_to_r32(stored);
}

static bool can_be_cast(const struct dc_resource_facts *texture, const struct dc_format *stored,
                        D3D11_BIND_FLAG kind)
{
    /* Windows creates depth targets in the formats that read depth, so those must have some view. */
    return dc_format_is_typeless(stored) || texture->is_back_buffer ||
           (kind == D3D11_BIND_DEPTH_STENCIL && stored->kind == DC_KIND_DEPTH_VIEW);
}

KEPT_TOGETHER FLATTENED void dc_check_texture_view_format(const struct dc_device_facts *device,
                                                          const struct dc_resource_facts *texture,
                                                          const struct dc_view_facts *view,
                                                          struct dc_findings *findings)
{
    const DXGI_FORMAT asked = view->format;
    const struct dc_format *stored = dc_format(texture->format);
    const struct dc_format *seen =
        asked == DXGI_FORMAT_UNKNOWN || asked == texture->format ? stored : dc_format(asked);
    /* Each plane of a video format has view formats of its own. */
    if (!check_is_format(asked, findings) || !stored || stored->kind == DC_KIND_VIDEO)
        return;

    if (seen && dc_format_is_typeless(seen))
        dc_findings_add_at(findings, DC_RULE_VIEW_TYPELESS,
                           DC_PARAMETER(view->is_default ? "pDesc" : "pDesc->Format"),
                           "the view's format is %s%s; it must be a typed one", seen->name,
                           asked == DXGI_FORMAT_UNKNOWN ? ", taken from the texture" : "");
    else if (seen != stored && !can_be_cast(texture, stored, view->kind))
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_CAST, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; it must be the texture's own, %s, which is not typeless",
                           dc_format_name(asked), stored->name);
    else if (!seen || (seen->family != stored->family && !is_in_place_cast(stored, seen, view->kind)))
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_FAMILY, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; it must be in the family of %s", dc_format_name(asked),
                           stored->name);
    else if (seen->kind == DC_KIND_DEPTH && seen != stored && view->kind != D3D11_BIND_DEPTH_STENCIL)
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_FAMILY, DC_PARAMETER("pDesc->Format"),
                           "Format is %s, which is only for depth views; it must be the family's format that "
                           "starts with R or X",
                           seen->name);
    else
        check_support(device, texture, seen, view->kind, findings);
}

static bool is_buffer_format(const struct dc_device_facts *device, const struct dc_format *format)
{
    return format->kind == DC_KIND_COLOR &&
           ((device->format_support[format->id] & D3D11_FORMAT_SUPPORT_BUFFER) ||
            dc_is_required_buffer_format(format));
}

KEPT_TOGETHER const struct dc_format *dc_check_buffer_view_format(const struct dc_device_facts *device,
                                                                  const struct dc_resource_facts *buffer,
                                                                  const struct dc_view_facts *view,
                                                                  struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(view->format);
    if (!check_is_format(view->format, findings) || !format) /* It may be newer than the table. */
        return NULL;
    if (view->format == DXGI_FORMAT_UNKNOWN || dc_format_is_typeless(format))
        dc_findings_add_at(
            findings, DC_RULE_VIEW_TYPELESS, DC_PARAMETER("pDesc->Format"),
            "Format is %s; it must be a typed one, as the buffer is not structured and the view is not raw",
            format->name);
    else if (!is_buffer_format(device, format))
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_SUPPORT, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; it must be one with D3D11_FORMAT_SUPPORT_BUFFER", format->name);
    else if (check_support(device, buffer, format, view->kind, findings))
        return format;
    return NULL;
}
