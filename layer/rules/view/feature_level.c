/* The views that feature levels below 11_0 lack. */
#include "layer/rules/names.h"
#include "layer/rules/view/parts.h"

enum {
    DOWNLEVEL_RAW_ALIGNMENT = 256 / sizeof(UINT) /* In elements. */
};

static void check_shader_view(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                              const struct dc_view_facts *view, enum dc_rule_id rule,
                              struct dc_findings *findings)
{
    const struct dc_view_range range = view->range;
    if (feature_level >= D3D_FEATURE_LEVEL_10_1)
        return;
    if (view->shape == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is TEXTURECUBEARRAY, which feature level %s lacks; it needs 10_1",
                           dc_feature_level_name(feature_level));
    if (dc_is_cube(texture) && range.slices_per_element != DC_CUBE_FACES)
        dc_findings_add_at(
            findings, rule,
            DC_PARAMETER(range.first_slice ? "pDesc->ViewDimension#first-slice"
                                           : "pDesc->ViewDimension#cube"),
            "ViewDimension is %s; at feature level %s a cube texture has only TEXTURECUBE views",
            dc_value_name(&dc_d3d11_srv_dimension_constants, view->dimension).text,
            dc_feature_level_name(feature_level));
    if (feature_level >= D3D_FEATURE_LEVEL_10_0)
        return;

    const UINT slices = range.element_count == DC_THE_REST ? texture->array_size - range.first_slice
                                                           : range.element_count * range.slices_per_element;
    if (range.mip_count != DC_THE_REST && range.first_mip + range.mip_count < texture->mip_levels)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc#mips"),
                           "the view ends at mip %u; at feature level %s it must reach the last, %u",
                           range.first_mip + range.mip_count - 1, dc_feature_level_name(feature_level),
                           texture->mip_levels - 1);
    if (slices < texture->array_size && !dc_is_cube(texture))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc"),
                           "the view has %u of %u slices; at feature level %s it must have all", slices,
                           texture->array_size, dc_feature_level_name(feature_level));
}

static void check_unordered_view(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *resource,
                                 const struct dc_view_facts *view, enum dc_rule_id rule,
                                 struct dc_findings *findings)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pResource"),
                           "feature level %s has no unordered access views",
                           dc_feature_level_name(feature_level));
    else if (!resource->structure_stride && !dc_is_raw_view(view))
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pDesc"),
            "the view is a typed one of a %s, which needs feature level 11_0; %s has only raw and "
            "structured unordered access views",
            dc_resource_noun(resource), dc_feature_level_name(feature_level));
    else if (dc_is_raw_view(view) && view->first_element % DOWNLEVEL_RAW_ALIGNMENT)
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pDesc"),
            "FirstElement is %u; at feature level %s it must be a multiple of %d in a raw view",
            view->first_element, dc_feature_level_name(feature_level), DOWNLEVEL_RAW_ALIGNMENT);
}

void dc_check_view_feature_level(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *resource,
                                 const struct dc_view_facts *view, enum dc_rule_id rule,
                                 struct dc_findings *findings)
{
    if (feature_level >= D3D_FEATURE_LEVEL_11_0)
        return;
    if (view->kind == D3D11_BIND_UNORDERED_ACCESS)
        check_unordered_view(feature_level, resource, view, rule, findings);
    else if (view->kind == D3D11_BIND_SHADER_RESOURCE && view->shape > D3D11_SRV_DIMENSION_BUFFER)
        check_shader_view(feature_level, resource, view, rule, findings);
    else if (view->kind == D3D11_BIND_RENDER_TARGET && feature_level < D3D_FEATURE_LEVEL_10_0 &&
             resource->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pResource"),
            "the resource is a %s; at feature level %s only a 2D texture has render target views",
            dc_resource_noun(resource), dc_feature_level_name(feature_level));
}
