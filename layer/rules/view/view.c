/* What every view needs of its resource, and the order of the other checks. */
#include "layer/rules/multisample.h"
#include "layer/rules/names.h"
#include "layer/rules/view/parts.h"

static const D3D11_RESOURCE_DIMENSION viewed_resources[] = {
    [D3D11_SRV_DIMENSION_UNKNOWN] = D3D11_RESOURCE_DIMENSION_UNKNOWN,
    [D3D11_SRV_DIMENSION_BUFFER] = D3D11_RESOURCE_DIMENSION_BUFFER,
    [D3D11_SRV_DIMENSION_TEXTURE1D] = D3D11_RESOURCE_DIMENSION_TEXTURE1D,
    [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = D3D11_RESOURCE_DIMENSION_TEXTURE1D,
    [D3D11_SRV_DIMENSION_TEXTURE2D] = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
    [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
    [D3D11_SRV_DIMENSION_TEXTURE2DMS] = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
    [D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY] = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
    [D3D11_SRV_DIMENSION_TEXTURE3D] = D3D11_RESOURCE_DIMENSION_TEXTURE3D,
    [D3D11_SRV_DIMENSION_TEXTURECUBE] = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
    [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
};

static struct dc_value_name dimension_name(const struct dc_view_facts *view)
{
    switch (view->kind) {
    case D3D11_BIND_RENDER_TARGET:
        return dc_value_name(&dc_d3d11_rtv_dimension_constants, view->dimension);
    case D3D11_BIND_DEPTH_STENCIL:
        return dc_value_name(&dc_d3d11_dsv_dimension_constants, view->dimension);
    case D3D11_BIND_UNORDERED_ACCESS:
        return dc_value_name(&dc_d3d11_uav_dimension_constants, view->dimension);
    default:
        return dc_value_name(&dc_d3d11_srv_dimension_constants, view->dimension);
    }
}

/* NULL if the resource can have no view of this kind. */
static const char *allowed_dimensions(D3D11_RESOURCE_DIMENSION resource, D3D11_BIND_FLAG kind)
{
    if (resource == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        return "TEXTURE1D or TEXTURE1DARRAY";
    if (resource == D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        return kind == D3D11_BIND_SHADER_RESOURCE ? "one of the TEXTURE2D or TEXTURECUBE kinds"
                                                  : "one of the TEXTURE2D kinds";
    if (kind == D3D11_BIND_DEPTH_STENCIL)
        return NULL;
    if (resource == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        return "TEXTURE3D";
    return kind == D3D11_BIND_SHADER_RESOURCE ? "BUFFER or BUFFEREX" : "BUFFER";
}

static bool check_dimension(const struct dc_resource_facts *resource, const struct dc_view_facts *view,
                            struct dc_findings *findings)
{
    if (viewed_resources[view->shape] == resource->dimension)
        return true;
    const char *allowed = allowed_dimensions(resource->dimension, view->kind);
    if (allowed)
        dc_findings_add_at(findings, DC_RULE_VIEW_DIMENSION, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is %s; for a %s it must be %s", dimension_name(view).text,
                           dc_resource_noun(resource), allowed);
    else
        dc_findings_add_at(findings, DC_RULE_VIEW_DIMENSION, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is %s, but the resource is a %s, which has no depth-stencil views",
                           dimension_name(view).text, dc_resource_noun(resource));
    return false;
}

static void check_depth_stencil_flags(D3D_FEATURE_LEVEL feature_level,
                                      const struct dc_resource_facts *texture, UINT flags,
                                      struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (flags & ~(UINT)(D3D11_DSV_READ_ONLY_DEPTH | D3D11_DSV_READ_ONLY_STENCIL))
        dc_findings_add_at(findings, DC_RULE_VIEW_FLAGS, DC_PARAMETER("pDesc->Flags"),
                           "Flags is %s; it may have only READ_ONLY_DEPTH and READ_ONLY_STENCIL",
                           dc_flag_names(&dc_d3d11_dsv_flag_constants, flags).text);
    else if (feature_level < D3D_FEATURE_LEVEL_11_0)
        dc_findings_add_at(findings, DC_RULE_VIEW_READ_ONLY, DC_PARAMETER("pDesc->Flags"),
                           "Flags is %s at feature level %s; read-only views need 11_0",
                           dc_flag_names(&dc_d3d11_dsv_flag_constants, flags).text,
                           dc_feature_level_name(feature_level));
    else if ((flags & D3D11_DSV_READ_ONLY_STENCIL) && format && !dc_format_has_stencil(format))
        dc_findings_add_at(findings, DC_RULE_VIEW_READ_ONLY, DC_PARAMETER("pDesc->Flags"),
                           "Flags has READ_ONLY_STENCIL, but the texture's format, %s, has no stencil",
                           format->name);
}

/* Returns false if the view names mips or slices that the texture lacks. */
static bool check_texture_view(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                               const struct dc_view_facts *view, struct dc_findings *findings)
{
    if (view->range.slices_per_element == DC_CUBE_FACES && !dc_is_cube(texture))
        dc_findings_add_at(findings, DC_RULE_VIEW_CUBE_FLAG, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is %s, but the texture's MiscFlags lacks TEXTURECUBE",
                           dimension_name(view).text);
    if (view->flags) /* Of the views of textures, only a depth-stencil view has any. */
        check_depth_stencil_flags(device->feature_level, texture, view->flags, findings);
    return dc_check_view_range(texture, view, findings);
}

KEPT_TOGETHER FLATTENED void dc_check_view(const struct dc_device_facts *device,
                                           const struct dc_resource_facts *resource,
                                           const struct dc_view_facts *view, struct dc_findings *findings)
{
    if (!resource) {
        dc_findings_add_at(findings, DC_RULE_VIEW_NULL_RESOURCE, DC_PARAMETER("pResource"),
                           "pResource is NULL; it must be a %stexture",
                           view->kind == D3D11_BIND_DEPTH_STENCIL ? "" : "buffer or a ");
        return;
    }
    if (!(resource->bind_flags & view->kind))
        dc_findings_add_at(findings, DC_RULE_VIEW_BIND_FLAG, DC_PARAMETER("pResource"),
                           "the %s's BindFlags is %s; it must have %s", dc_resource_noun(resource),
                           dc_bind_flag_names(resource->bind_flags).text,
                           dc_bind_flag_names(view->kind).text);

    bool fits = view->is_default || check_dimension(resource, view, findings);
    if (resource->dimension != D3D11_RESOURCE_DIMENSION_BUFFER) {
        dc_check_texture_view_format(device, resource, view, findings);
        if (fits && !view->is_default)
            fits = check_texture_view(device, resource, view, findings);
    } else if (fits && view->kind != D3D11_BIND_DEPTH_STENCIL) {
        dc_check_buffer_view(device, resource, view, findings);
    }
    if (resource->samples.Count > 1 && !view->is_default && view->kind != D3D11_BIND_UNORDERED_ACCESS)
        dc_check_view_samples(resource,
                              view->shape == D3D11_SRV_DIMENSION_TEXTURE2DMS ||
                                  view->shape == D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY,
                              findings);
    if (!fits)
        return;
    if (device->feature_level < D3D_FEATURE_LEVEL_11_0)
        dc_check_view_feature_level(device->feature_level, resource, view, DC_RULE_VIEW_FEATURE_LEVEL,
                                    findings);
    if (device->portability_level && !findings->blocks_call)
        dc_check_view_feature_level(device->portability_level, resource, view, DC_RULE_PORTABILITY_VIEW,
                                    findings);
}

void dc_check_view_plane(const struct dc_resource_facts *texture, UINT plane, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (!format || texture->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        return;
    /* Direct3D 12 counts stencil as a second plane, and no source says that Direct3D 11 does not. */
    const UINT last_plane = format->luma_bytes || dc_format_has_stencil(format) ? 1 : 0;
    if (plane > last_plane)
        dc_findings_add_at(findings, DC_RULE_VIEW_PLANE, DC_PARAMETER("pDesc1"),
                           "PlaneSlice is %u; the last plane of %s is %u", plane, format->name, last_plane);
}
