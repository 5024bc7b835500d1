/* The mips and slices of a view of a texture. */
#include "layer/rules/view/parts.h"

static bool check_mips(const struct dc_resource_facts *texture, const struct dc_view_facts *view,
                       struct dc_findings *findings)
{
    const struct dc_view_range *range = &view->range;
    const UINT left = texture->mip_levels - range->first_mip;
    if (range->first_mip >= texture->mip_levels)
        dc_findings_add_at(findings, DC_RULE_VIEW_MIP_RANGE, DC_PARAMETER("pDesc"),
                           "%s is %u; the texture's last mip is %u",
                           view->kind == D3D11_BIND_SHADER_RESOURCE ? "MostDetailedMip" : "MipSlice",
                           range->first_mip, texture->mip_levels - 1);
    else if (range->mip_count != DC_THE_REST && (!range->mip_count || range->mip_count > left))
        dc_findings_add_at(findings, DC_RULE_VIEW_MIP_RANGE, DC_PARAMETER("pDesc"),
                           "MipLevels is %u; from MostDetailedMip %u it must be 1 to %u, or -1 for all%s",
                           range->mip_count, range->first_mip, left,
                           range->mip_count ? "" : ". Only in a texture's description does 0 mean all");
    else
        return true;
    return false;
}

static bool check_slices(const struct dc_resource_facts *texture, const struct dc_view_range *range,
                         struct dc_findings *findings)
{
    const bool of_cubes = range->slices_per_element == DC_CUBE_FACES;
    const UINT slices_left =
        range->first_slice < texture->array_size ? texture->array_size - range->first_slice : 0;
    const UINT left = of_cubes ? slices_left / DC_CUBE_FACES : slices_left;
    if (!left)
        dc_findings_add_at(findings, DC_RULE_VIEW_ARRAY_RANGE, DC_PARAMETER("pDesc"),
                           "the view needs %s from slice %u; the texture's last slice is %u",
                           of_cubes ? "six faces" : "a slice", range->first_slice, texture->array_size - 1);
    else if (range->element_count != DC_THE_REST && (!range->element_count || range->element_count > left))
        dc_findings_add_at(findings, DC_RULE_VIEW_ARRAY_RANGE, DC_PARAMETER("pDesc"),
                           "%s is %u; from %s %u it must be 1 to %u, or -1 for all",
                           of_cubes ? "NumCubes" : "ArraySize", range->element_count,
                           of_cubes ? "First2DArrayFace" : "FirstArraySlice", range->first_slice, left);
    else
        return true;
    return false;
}

static bool check_depth_slices(const struct dc_resource_facts *texture, const struct dc_view_range *range,
                               struct dc_findings *findings)
{
    const UINT depth = dc_mip_size(texture->depth, range->first_mip);
    const UINT left = depth - range->first_slice;
    if (range->first_slice >= depth)
        dc_findings_add_at(findings, DC_RULE_VIEW_DEPTH_RANGE, DC_PARAMETER("pDesc->Texture3D.FirstWSlice"),
                           "FirstWSlice is %u; the last depth slice of mip %u is %u", range->first_slice,
                           range->first_mip, depth - 1);
    else if (range->element_count != DC_THE_REST && (!range->element_count || range->element_count > left))
        dc_findings_add_at(findings, DC_RULE_VIEW_DEPTH_RANGE, DC_PARAMETER("pDesc->Texture3D.WSize"),
                           "WSize is %u; from FirstWSlice %u of mip %u it must be 1 to %u, or -1 for all",
                           range->element_count, range->first_slice, range->first_mip, left);
    else
        return true;
    return false;
}

KEPT_TOGETHER bool dc_check_view_range(const struct dc_resource_facts *texture,
                                       const struct dc_view_facts *view, struct dc_findings *findings)
{
    const bool mips_fit = check_mips(texture, view, findings);
    if (view->shape == D3D11_SRV_DIMENSION_TEXTURE3D)
        return mips_fit && check_depth_slices(texture, &view->range, findings);
    return check_slices(texture, &view->range, findings) && mips_fit;
}
