#include "layer/rules/mips.h"

#include "layer/rules/names.h"
#include "layer/rules/support.h"

static void check_flags(const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    /* GenerateMips also needs BIND_SHADER_RESOURCE, but without that the view could not have been created. */
    const bool generates = texture->misc_flags & D3D11_RESOURCE_MISC_GENERATE_MIPS;
    const bool can_draw = texture->bind_flags & D3D11_BIND_RENDER_TARGET;
    if (generates && can_draw)
        return;
    const char *lacking = "D3D11_RESOURCE_MISC_GENERATE_MIPS and D3D11_BIND_RENDER_TARGET";
    if (generates)
        lacking = "D3D11_BIND_RENDER_TARGET";
    else if (can_draw)
        lacking = "D3D11_RESOURCE_MISC_GENERATE_MIPS";
    dc_findings_add_at(findings, DC_RULE_MIPS_RESOURCE_FLAGS, DC_PARAMETER("pShaderResourceView"),
                       "the %s was created with BindFlags %s and MiscFlags %s, and lacks %s",
                       dc_resource_noun(texture), dc_bind_flag_names(texture->bind_flags).text,
                       dc_misc_flag_names(texture->misc_flags).text, lacking);
}

static void check_mip_count(const struct dc_resource_facts *texture, struct dc_view_range range,
                            struct dc_findings *findings)
{
    /* Programs call GenerateMips on one-texel placeholders too, which is harmless: their chain is complete.
     */
    const UINT full_chain = dc_full_chain(texture->width, texture->height, texture->depth);
    if (full_chain == 1)
        return;

    if (texture->samples.Count > 1)
        dc_findings_add_at(findings, DC_RULE_MIPS_SINGLE_LEVEL, DC_PARAMETER("pShaderResourceView"),
                           "the texture has %u samples, so it cannot have a second mip",
                           texture->samples.Count);
    else if (texture->mip_levels == 1)
        dc_findings_add_at(findings, DC_RULE_MIPS_SINGLE_LEVEL, DC_PARAMETER("pShaderResourceView"),
                           "the %s has one mip, though its size allows %u", dc_resource_noun(texture),
                           full_chain);
    else if (range.mip_count == 1 || range.first_mip == texture->mip_levels - 1)
        dc_findings_add_at(findings, DC_RULE_MIPS_SINGLE_LEVEL, DC_PARAMETER("pShaderResourceView"),
                           "the view has only mip %u of the texture's %u; it needs at least two",
                           range.first_mip, texture->mip_levels);
}

static void check_format(const struct dc_device_facts *device, const struct dc_format *format,
                         struct dc_findings *findings)
{
    if (dc_format_is_integer(format))
        dc_findings_add_at(findings, DC_RULE_MIPS_VIEW_FORMAT, DC_PARAMETER("pShaderResourceView"),
                           "the view's format is %s; it must be a UNORM, SNORM or FLOAT one, as no feature "
                           "level filters integers",
                           format->name);
    else if (!(device->format_support[format->id] & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN))
        dc_findings_add_at(findings, DC_RULE_MIPS_VIEW_FORMAT, DC_PARAMETER("pShaderResourceView"),
                           "the view's format is %s; it must have D3D11_FORMAT_SUPPORT_MIP_AUTOGEN, which it "
                           "lacks on this device, at feature level %s",
                           format->name, dc_feature_level_name(device->feature_level));
}

static void check_volume(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                         enum dc_rule_id rule, struct dc_findings *findings)
{
    if (texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D && feature_level < D3D_FEATURE_LEVEL_10_0)
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pShaderResourceView"),
            "the view is of a 3D texture, whose mips feature level %s cannot generate; that needs 10_0",
            dc_feature_level_name(feature_level));
}

static void check_portability(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                              DXGI_FORMAT view_format, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(view_format);
    if (!format ||
        !(dc_feature_level_support(feature_level, format).required & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN))
        dc_findings_add_at(findings, DC_RULE_PORTABILITY_MIPS_FORMAT, DC_PARAMETER("pShaderResourceView"),
                           "the view's format is %s, for which feature level %s does not guarantee "
                           "D3D11_FORMAT_SUPPORT_MIP_AUTOGEN",
                           dc_format_name(view_format), dc_feature_level_name(feature_level));
    check_volume(feature_level, texture, DC_RULE_PORTABILITY_MIPS_VOLUME, findings);
}

void dc_check_generate_mips(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                            const D3D11_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings)
{
    if (!view) {
        dc_findings_add_at(findings, DC_RULE_MIPS_NULL_VIEW, DC_PARAMETER("pShaderResourceView"),
                           "pShaderResourceView is NULL; it must be a view of a texture");
        return;
    }
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        dc_findings_add_at(
            findings, DC_RULE_MIPS_RESOURCE_FLAGS, DC_PARAMETER("pShaderResourceView"),
            "the view is of a buffer; it must be of a texture with D3D11_RESOURCE_MISC_GENERATE_MIPS");
        return;
    }

    check_flags(resource, findings);
    check_mip_count(resource, dc_view_range(view), findings);
    if (dc_format(view->Format))
        check_format(device, dc_format(view->Format), findings);
    check_volume(device->feature_level, resource, DC_RULE_MIPS_VOLUME_LEVEL, findings);
    if (device->portability_level && !findings->blocks_call)
        check_portability(device->portability_level, resource, view->Format, findings);
}
