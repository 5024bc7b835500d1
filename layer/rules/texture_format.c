#include "layer/rules/texture_format.h"

#include "layer/rules/support.h"

enum {
    TARGETS = D3D11_FORMAT_SUPPORT_RENDER_TARGET | D3D11_FORMAT_SUPPORT_DEPTH_STENCIL
};

/* The D3D11_FORMAT_SUPPORT bits that the description calls for. */
static UINT needed_support(const struct dc_resource_facts *texture)
{
    UINT needed = D3D11_FORMAT_SUPPORT_TEXTURE2D;
    if (texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        needed = D3D11_FORMAT_SUPPORT_TEXTURE1D;
    if (texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        needed = D3D11_FORMAT_SUPPORT_TEXTURE3D;
    if (dc_is_cube(texture))
        needed |= D3D11_FORMAT_SUPPORT_TEXTURECUBE;
    /* Only levels 9_x lack mipmapped depth targets, and another rule says so. */
    if (dc_mip_count(texture) > 1 && !(texture->bind_flags & D3D11_BIND_DEPTH_STENCIL))
        needed |= D3D11_FORMAT_SUPPORT_MIP;
    if (texture->bind_flags & D3D11_BIND_RENDER_TARGET)
        needed |= D3D11_FORMAT_SUPPORT_RENDER_TARGET;
    if (texture->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        needed |= D3D11_FORMAT_SUPPORT_DEPTH_STENCIL;
    return needed;
}

/* The name of the lowest bit, which is the most basic. */
static const char *support_name(UINT bits)
{
    static const struct {
        UINT bit;
        const char *name;
    } names[] = {
        {D3D11_FORMAT_SUPPORT_TEXTURE1D, "TEXTURE1D"},
        {D3D11_FORMAT_SUPPORT_TEXTURE2D, "TEXTURE2D"},
        {D3D11_FORMAT_SUPPORT_TEXTURE3D, "TEXTURE3D"},
        {D3D11_FORMAT_SUPPORT_TEXTURECUBE, "TEXTURECUBE"},
        {D3D11_FORMAT_SUPPORT_MIP, "MIP"},
        {D3D11_FORMAT_SUPPORT_RENDER_TARGET, "RENDER_TARGET"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (bits & names[i].bit)
            return names[i].name;
    return "DEPTH_STENCIL";
}

/* A level without 1D textures has another rule to say so, whatever the format. */
static UINT not_guaranteed(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format,
                           const struct dc_resource_facts *texture)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0 && texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        return 0;
    return needed_support(texture) & ~dc_feature_level_support(feature_level, format).required;
}

/* A format that cannot itself be a target's is as good as the best in its family. */
static UINT advertised_support(const struct dc_device_facts *device, const struct dc_format *format)
{
    UINT support = device->format_support[format->id];
    if (dc_format_is_typeless(format) || format->kind == DC_KIND_DEPTH_VIEW)
        for (unsigned id = 0; id < DC_FORMAT_COUNT; id++)
            if (dc_format((DXGI_FORMAT)id)->family == format->family)
                support |= device->format_support[id] & TARGETS;
    return support;
}

/*
 * What a level requires counts as present: a driver's omission is not the application's mistake. What a
 * driver advertises counts too, unless no level lets that kind of format be such a target.
 */
static UINT missing_support(const struct dc_device_facts *device, const struct dc_format *format,
                            const struct dc_resource_facts *texture)
{
    const UINT unsure = not_guaranteed(device->feature_level, format, texture);
    if (!unsure)
        return 0;
    const struct dc_format *judged = format->kind == DC_KIND_DEPTH_VIEW ? dc_format(format->family) : format;
    const UINT impossible = TARGETS & ~dc_feature_level_support(D3D_FEATURE_LEVEL_11_1, judged).allowed;
    /* A video processor writes to targets of formats that cannot be drawn to. */
    const UINT excused = format->kind == DC_KIND_VIDEO ? D3D11_FORMAT_SUPPORT_RENDER_TARGET : 0;
    return unsure & ~excused & (impossible | ~advertised_support(device, format));
}

static void check_binding(const struct dc_format *format, const struct dc_resource_facts *texture,
                          UINT missing, struct dc_findings *findings)
{
    const bool has_stencil =
        format->family == DXGI_FORMAT_R24G8_TYPELESS || format->family == DXGI_FORMAT_R32G8X24_TYPELESS;
    if (missing)
        dc_findings_add(findings, DC_RULE_TEXTURE_FORMAT_BINDING,
                        "BindFlags has %s, but %s is not a format for such a target on this device",
                        support_name(missing), format->name);
    if ((texture->bind_flags & D3D11_BIND_SHADER_RESOURCE) && format->kind == DC_KIND_DEPTH)
        dc_findings_add(findings, DC_RULE_TEXTURE_FORMAT_BINDING,
                        "BindFlags has SHADER_RESOURCE, but shaders cannot read %s; the texture must be %s",
                        format->name, dc_format_name(format->family));
    if ((texture->bind_flags & D3D11_BIND_UNORDERED_ACCESS) && has_stencil)
        dc_findings_add(findings, DC_RULE_TEXTURE_FORMAT_BINDING,
                        "BindFlags has UNORDERED_ACCESS, which no format in the family of %s can have",
                        format->name);
}

static void check_block_size(const struct dc_format *format, const struct dc_resource_facts *texture,
                             struct dc_findings *findings)
{
    const struct dc_block block = format->block;
    if (texture->width % block.width)
        dc_findings_add(findings, DC_RULE_TEXTURE_BLOCK_SIZE,
                        "Width is %u; for %s it must be a multiple of %u", texture->width, format->name,
                        block.width);
    if (texture->height % block.height && texture->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        dc_findings_add(findings, DC_RULE_TEXTURE_BLOCK_SIZE,
                        "Height is %u; for %s it must be a multiple of %u", texture->height, format->name,
                        block.height);
}

void dc_check_texture_format(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                             struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (!format) /* It may be newer than the table. */
        return;

    /* GENERATE_MIPS needs a target, and saying so at once saves the user a second attempt. */
    struct dc_resource_facts intended = *texture;
    const bool generates = texture->misc_flags & D3D11_RESOURCE_MISC_GENERATE_MIPS;
    if (generates)
        intended.bind_flags |= D3D11_BIND_RENDER_TARGET;

    const UINT missing = missing_support(device, format, &intended);
    if (missing & ~(UINT)TARGETS)
        dc_findings_add(
            findings, DC_RULE_TEXTURE_FORMAT,
            "Format is %s, which lacks D3D11_FORMAT_SUPPORT_%s on this device, at feature level %s",
            format->name, support_name(missing), dc_feature_level_name(device->feature_level));
    else if (generates && (missing & D3D11_FORMAT_SUPPORT_RENDER_TARGET))
        dc_findings_add(findings, DC_RULE_MIPS_CREATE_FORMAT,
                        "MiscFlags has GENERATE_MIPS, but this device cannot render to %s%s", format->name,
                        format->kind == DC_KIND_COMPRESSED ? "; compressed levels must be made offline" : "");
    else
        check_binding(format, texture, missing, findings);
    if (format->id != DXGI_FORMAT_R1_UNORM) /* No source makes its width a multiple of its 8 texels a byte. */
        check_block_size(format, texture, findings);
}

void dc_check_texture_format_portability(D3D_FEATURE_LEVEL feature_level,
                                         const struct dc_resource_facts *texture,
                                         struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    const UINT missing = format ? not_guaranteed(feature_level, format, texture) : needed_support(texture);
    if (missing)
        dc_findings_add(findings, DC_RULE_PORTABILITY_TEXTURE_FORMAT,
                        "Format is %s, for which feature level %s does not guarantee D3D11_FORMAT_SUPPORT_%s",
                        dc_format_name(texture->format), dc_feature_level_name(feature_level),
                        support_name(missing));
}
