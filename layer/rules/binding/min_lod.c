#include "layer/rules/binding/min_lod.h"

#include "layer/api/generated/constant_sets.h"

bool dc_check_clamped_resource(const struct dc_resource_facts *resource, struct dc_findings *findings)
{
    if (resource && (resource->misc_flags & D3D11_RESOURCE_MISC_RESOURCE_CLAMP))
        return true;
    if (resource)
        dc_findings_add_at(findings, DC_RULE_BINDING_MIN_LOD_RESOURCE, DC_PARAMETER("pResource"),
                           "The resource's MiscFlags are %s; they must include RESOURCE_CLAMP",
                           dc_flag_names(&dc_d3d11_resource_misc_flag_constants, resource->misc_flags).text);
    else
        dc_findings_add_at(findings, DC_RULE_BINDING_MIN_LOD_RESOURCE, DC_PARAMETER("pResource"),
                           "pResource is NULL; it must be a resource with RESOURCE_CLAMP");
    return false;
}

void dc_check_min_lod(const struct dc_resource_facts *resource, float min_lod, struct dc_findings *findings)
{
    if (dc_check_clamped_resource(resource, findings) &&
        !(min_lod >= 0 && min_lod <= (float)resource->mip_levels))
        dc_findings_add_at(findings, DC_RULE_BINDING_MIN_LOD_RANGE, DC_PARAMETER("MinLOD"),
                           "MinLOD is %g; it must be from 0 to the resource's MipLevels, which is %u",
                           min_lod, resource->mip_levels);
}
