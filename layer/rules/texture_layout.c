/* Source: the D3D11_TEXTURE2D_DESC1 page. */
#include "layer/rules/names.h"
#include "layer/rules/texture.h"

/* What the layout needs and the texture is not, or NULL. */
static const char *unmet_condition(const struct dc_resource_facts *texture, D3D11_TEXTURE_LAYOUT layout,
                                   bool has_standard_swizzle)
{
    if (texture->samples.Count > 1)
        return "a texture with one sample";
    if (layout == D3D11_TEXTURE_LAYOUT_ROW_MAJOR) {
        if (dc_mip_count(texture) > 1 || texture->array_size > 1)
            return "a texture with one mip and one array slice";
        return texture->bind_flags ? "BindFlags to be 0" : NULL;
    }
    if (texture->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        return "a texture without DEPTH_STENCIL";
    return has_standard_swizzle ? NULL : "a device that reports StandardSwizzle";
}

void dc_check_texture_layout(const struct dc_resource_facts *texture, D3D11_TEXTURE_LAYOUT layout,
                             bool has_standard_swizzle, struct dc_findings *findings)
{
    if ((UINT)layout > D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE) {
        dc_findings_add_at(findings, DC_RULE_TEXTURE_LAYOUT, DC_PARAMETER("pDesc1->TextureLayout"),
                           "TextureLayout is %u; it must be UNDEFINED, ROW_MAJOR or 64K_STANDARD_SWIZZLE",
                           (UINT)layout);
        return;
    }
    const char *condition = unmet_condition(texture, layout, has_standard_swizzle);
    if (condition)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_LAYOUT, DC_PARAMETER("pDesc1->TextureLayout"),
                           "TextureLayout is %s, which needs %s",
                           dc_value_name(&dc_d3d11_texture_layout_constants, layout).text, condition);
}
