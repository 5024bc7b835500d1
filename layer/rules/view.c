#include "layer/rules/view.h"

#include "layer/rules/names.h"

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
    [D3D11_SRV_DIMENSION_BUFFEREX] = D3D11_RESOURCE_DIMENSION_BUFFER,
};

static const char *const allowed_dimensions[] = {
    [D3D11_RESOURCE_DIMENSION_UNKNOWN] = "none",
    [D3D11_RESOURCE_DIMENSION_BUFFER] = "BUFFER or BUFFEREX",
    [D3D11_RESOURCE_DIMENSION_TEXTURE1D] = "TEXTURE1D or TEXTURE1DARRAY",
    [D3D11_RESOURCE_DIMENSION_TEXTURE2D] = "one of the TEXTURE2D or TEXTURECUBE kinds",
    [D3D11_RESOURCE_DIMENSION_TEXTURE3D] = "TEXTURE3D",
};

static struct dc_enum_name dimension_name(UINT dimension)
{
    return dc_enum_name(&dc_d3d11_srv_dimension_constants, dimension);
}

static bool check_dimension(const struct dc_resource_facts *resource, UINT dimension,
                            struct dc_findings *findings)
{
    if (dimension < COUNT_OF(viewed_resources) && viewed_resources[dimension] == resource->dimension)
        return true;
    dc_findings_add_at(findings, DC_RULE_VIEW_DIMENSION, DC_PARAMETER("pDesc->ViewDimension"),
                       "ViewDimension is %s; for a %s it must be %s", dimension_name(dimension).text,
                       dc_resource_noun(resource), allowed_dimensions[resource->dimension]);
    return false;
}

/* `asked` is the view's Format, or UNKNOWN if pDesc is NULL. */
static void check_format(const struct dc_resource_facts *texture, DXGI_FORMAT asked,
                         struct dc_findings *findings)
{
    const struct dc_format *stored = dc_format(texture->format);
    const struct dc_format *seen = asked == DXGI_FORMAT_UNKNOWN ? stored : dc_format(asked);
    if (!stored ||
        stored->kind == DC_KIND_VIDEO) /* Each plane of a video format has view formats of its own. */
        return;

    if (seen && dc_format_is_typeless(seen))
        dc_findings_add_at(findings, DC_RULE_VIEW_TYPELESS,
                           DC_PARAMETER(asked == DXGI_FORMAT_UNKNOWN ? "pDesc" : "pDesc->Format"),
                           "the view's format is %s%s; it must be a typed one", seen->name,
                           asked == DXGI_FORMAT_UNKNOWN ? ", taken from the texture" : "");
    else if (seen != stored && !dc_format_is_typeless(stored) && !texture->is_back_buffer)
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_CAST, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; it must be the texture's own, %s, which is not typeless",
                           dc_format_name(asked), stored->name);
    else if (!seen || seen->family != stored->family)
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_FAMILY, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; it must be in the family of %s", dc_format_name(asked),
                           stored->name);
    else if (seen->kind == DC_KIND_DEPTH && seen != stored)
        dc_findings_add_at(findings, DC_RULE_VIEW_FORMAT_FAMILY, DC_PARAMETER("pDesc->Format"),
                           "Format is %s, which is only for depth views; it must be the family's format that "
                           "starts with R or X",
                           seen->name);
}

static bool check_mips(const struct dc_resource_facts *texture, struct dc_view_range range,
                       struct dc_findings *findings)
{
    const UINT left = texture->mip_levels - range.first_mip;
    if (range.first_mip >= texture->mip_levels)
        dc_findings_add_at(findings, DC_RULE_VIEW_MIP_RANGE, DC_PARAMETER("pDesc"),
                           "MostDetailedMip is %u; the texture's last mip is %u", range.first_mip,
                           texture->mip_levels - 1);
    else if (range.mip_count != DC_THE_REST && (!range.mip_count || range.mip_count > left))
        dc_findings_add_at(findings, DC_RULE_VIEW_MIP_RANGE, DC_PARAMETER("pDesc"),
                           "MipLevels is %u; from MostDetailedMip %u it must be 1 to %u, or -1 for all%s",
                           range.mip_count, range.first_mip, left,
                           range.mip_count ? "" : ". Only in a texture's description does 0 mean all");
    else
        return true;
    return false;
}

static bool check_slices(const struct dc_resource_facts *texture, struct dc_view_range range,
                         struct dc_findings *findings)
{
    const bool of_cubes = range.slices_per_element == DC_CUBE_FACES;
    const char *first_name = of_cubes ? "First2DArrayFace" : "FirstArraySlice";
    const UINT slices_left =
        range.first_slice < texture->array_size ? texture->array_size - range.first_slice : 0;
    const UINT left = of_cubes ? slices_left / DC_CUBE_FACES : slices_left;
    if (!left)
        dc_findings_add_at(findings, DC_RULE_VIEW_ARRAY_RANGE, DC_PARAMETER("pDesc"),
                           "the view needs %s from slice %u; the texture's last slice is %u",
                           of_cubes ? "six faces" : "a slice", range.first_slice, texture->array_size - 1);
    else if (range.element_count != DC_THE_REST && (!range.element_count || range.element_count > left))
        dc_findings_add_at(findings, DC_RULE_VIEW_ARRAY_RANGE, DC_PARAMETER("pDesc"),
                           "%s is %u; from %s %u it must be 1 to %u, or -1 for all",
                           of_cubes ? "NumCubes" : "ArraySize", range.element_count, first_name,
                           range.first_slice, left);
    else
        return true;
    return false;
}

/* Call it only for a view whose mips and slices are in the texture. */
static void check_feature_level(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                                const D3D11_SHADER_RESOURCE_VIEW_DESC *view, enum dc_rule_id rule,
                                struct dc_findings *findings)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_1 && view->ViewDimension == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is TEXTURECUBEARRAY, which feature level %s lacks; it needs 10_1",
                           dc_feature_level_name(feature_level));
    const struct dc_view_range range = dc_view_range(view);
    if (feature_level < D3D_FEATURE_LEVEL_10_1 && dc_is_cube(texture) &&
        range.slices_per_element != DC_CUBE_FACES)
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pDesc->ViewDimension"),
            "ViewDimension is %s; at feature level %s a cube texture has only TEXTURECUBE views",
            dimension_name(view->ViewDimension).text, dc_feature_level_name(feature_level));
    if (feature_level >= D3D_FEATURE_LEVEL_10_0)
        return;

    const UINT slices = range.element_count == DC_THE_REST ? texture->array_size - range.first_slice
                                                           : range.element_count * range.slices_per_element;
    if (range.mip_count != DC_THE_REST && range.first_mip + range.mip_count < texture->mip_levels)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc"),
                           "the view ends at mip %u; at feature level %s it must reach the last, %u",
                           range.first_mip + range.mip_count - 1, dc_feature_level_name(feature_level),
                           texture->mip_levels - 1);
    if (slices < texture->array_size && !dc_is_cube(texture))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc"),
                           "the view has %u of %u slices; at feature level %s it must have all", slices,
                           texture->array_size, dc_feature_level_name(feature_level));
}

static void check_ranges(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                         const D3D11_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings)
{
    const struct dc_view_range range = dc_view_range(view);
    if (range.slices_per_element == DC_CUBE_FACES && !dc_is_cube(texture))
        dc_findings_add_at(findings, DC_RULE_VIEW_CUBE_FLAG, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is %s, but the texture's MiscFlags lacks TEXTURECUBE",
                           dimension_name(view->ViewDimension).text);
    const bool mips_fit = check_mips(texture, range, findings);
    if (!check_slices(texture, range, findings) || !mips_fit)
        return;
    check_feature_level(device->feature_level, texture, view, DC_RULE_VIEW_FEATURE_LEVEL, findings);
    if (device->portability_level && !findings->blocks_call)
        check_feature_level(device->portability_level, texture, view, DC_RULE_PORTABILITY_VIEW, findings);
}

void dc_check_shader_resource_view(const struct dc_device_facts *device,
                                   const struct dc_resource_facts *resource,
                                   const D3D11_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings)
{
    if (!resource) {
        dc_findings_add_at(findings, DC_RULE_VIEW_NULL_RESOURCE, DC_PARAMETER("pResource"),
                           "pResource is NULL; it must be a buffer or a texture");
        return;
    }
    if (!(resource->bind_flags & D3D11_BIND_SHADER_RESOURCE))
        dc_findings_add_at(findings, DC_RULE_VIEW_BIND_FLAG, DC_PARAMETER("pResource"),
                           "the %s's BindFlags is %s; it must have SHADER_RESOURCE",
                           dc_resource_noun(resource), dc_bind_flag_names(resource->bind_flags).text);

    const bool dimension_fits = view && check_dimension(resource, view->ViewDimension, findings);
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        if (!view && !(resource->misc_flags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED))
            dc_findings_add_at(
                findings, DC_RULE_VIEW_TYPELESS, DC_PARAMETER("pDesc"),
                "pDesc is NULL, but a buffer that is not structured has no format; the view must give one");
        if (dimension_fits && !view->Buffer.NumElements) /* BufferEx has it in the same place. */
            dc_findings_add_at(findings, DC_RULE_VIEW_NO_ELEMENTS, DC_PARAMETER("pDesc"),
                               "NumElements is 0; it must be at least 1");
        return;
    }
    check_format(resource, view ? view->Format : DXGI_FORMAT_UNKNOWN, findings);
    if (dimension_fits)
        check_ranges(device, resource, view, findings);
}
