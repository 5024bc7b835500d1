#include "layer/rules/texture_format.h"

#include "layer/rules/names.h"
#include "layer/rules/resource.h"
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
    /* Only feature levels 9_x lack mipmapped depth targets, and texture.level-9-binding reports that. */
    if (dc_mip_count(texture) > 1 && !(texture->bind_flags & D3D11_BIND_DEPTH_STENCIL))
        needed |= D3D11_FORMAT_SUPPORT_MIP;
    if (texture->bind_flags & D3D11_BIND_RENDER_TARGET)
        needed |= D3D11_FORMAT_SUPPORT_RENDER_TARGET;
    if (texture->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        needed |= D3D11_FORMAT_SUPPORT_DEPTH_STENCIL;
    return needed;
}

/* Names only the lowest bit, which is the most basic capability: the others usually follow from it. */
static struct dc_flag_names support_name(UINT bits)
{
    const UINT without_lowest = bits & (bits - 1);
    return dc_format_support_names(bits & ~without_lowest);
}

/* The needed bits that the feature level does not require. A 1D texture below 10_0 is left to
 * texture.type-level. */
static UINT not_guaranteed(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format,
                           const struct dc_resource_facts *texture)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0 && texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        return 0;
    return needed_support(texture) & ~dc_feature_level_support(feature_level, format).required;
}

/* A typeless or depth-view format counts as a target if any format of its family is one. */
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
 * The needed bits that the format lacks. What the feature level requires counts as present, since a driver's
 * omission is not the application's mistake. What the driver advertises counts too, unless no feature level
 * lets that kind of format be such a target.
 */
static UINT missing_support(const struct dc_device_facts *device, const struct dc_format *format,
                            const struct dc_resource_facts *texture)
{
    const UINT optional = not_guaranteed(device->feature_level, format, texture);
    if (!optional)
        return 0;
    const struct dc_format *judged = format->kind == DC_KIND_DEPTH_VIEW ? dc_format(format->family) : format;
    const UINT impossible = TARGETS & ~dc_feature_level_support(D3D_FEATURE_LEVEL_11_1, judged).allowed;
    /* A video processor writes to targets of formats that cannot be drawn to. */
    const UINT excused = format->kind == DC_KIND_VIDEO ? D3D11_FORMAT_SUPPORT_RENDER_TARGET : 0;
    return optional & ~excused & (impossible | ~advertised_support(device, format));
}

/* Windows judges by the family even if the texture is typed, and so creates an sRGB one. */
static bool can_be_unordered(const struct dc_device_facts *device, const struct dc_format *format)
{
    if (dc_format_has_stencil(format))
        return false;
    if (format->kind == DC_KIND_VIDEO || dc_casts_to_r32(format))
        return true;
    /* The members of a family nearly always follow one another, so this ends after a step or two. */
    for (unsigned i = 0; i < DC_FORMAT_COUNT; i++) {
        const struct dc_format *other = dc_format((DXGI_FORMAT)((format->id + i) % DC_FORMAT_COUNT));
        if (other->family == format->family && dc_is_unordered_format(device, other))
            return true;
    }
    return false;
}

static void check_binding(const struct dc_device_facts *device, const struct dc_format *format,
                          const struct dc_resource_facts *texture, UINT missing, struct dc_findings *findings)
{
    if (missing)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_FORMAT_BINDING,
                           DC_PARAMETER(missing & D3D11_FORMAT_SUPPORT_RENDER_TARGET
                                            ? "pDesc->BindFlags#render-target"
                                            : "pDesc->BindFlags"),
                           "BindFlags has %s, but %s is not a format for such a target on this device",
                           dc_format_support_names(missing).text, format->name);
    if ((texture->bind_flags & D3D11_BIND_SHADER_RESOURCE) && format->kind == DC_KIND_DEPTH)
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_FORMAT_BINDING, DC_PARAMETER("pDesc->BindFlags#shader-resource"),
            "BindFlags has SHADER_RESOURCE, but shaders cannot read %s; the texture must be %s", format->name,
            dc_format_name(format->family));
    if ((texture->bind_flags & D3D11_BIND_UNORDERED_ACCESS) && !can_be_unordered(device, format))
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_FORMAT_BINDING, DC_PARAMETER("pDesc->BindFlags"),
            "BindFlags has UNORDERED_ACCESS, which no format in the family of %s can have on this device",
            format->name);
}

static void check_block_size(const struct dc_format *format, const struct dc_resource_facts *texture,
                             struct dc_findings *findings)
{
    const struct dc_block block = format->block;
    if (texture->width % block.width)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_BLOCK_SIZE, DC_PARAMETER("pDesc->Width"),
                           "Width is %u; for %s it must be a multiple of %u", texture->width, format->name,
                           block.width);
    if (texture->height % block.height && texture->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_BLOCK_SIZE, DC_PARAMETER("pDesc->Height"),
                           "Height is %u; for %s it must be a multiple of %u", texture->height, format->name,
                           block.height);
}

FLATTENED void dc_check_texture_format(const struct dc_device_facts *device,
                                       const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (!dc_may_be_format(texture->format))
        dc_findings_add_at(findings, DC_RULE_TEXTURE_FORMAT, DC_PARAMETER("pDesc->Format#unrecognized"),
                           "Format is 0x%x, which is not a DXGI_FORMAT", (UINT)texture->format);
    if (!format) /* The format may be newer than the table. */
        return;

    /* GENERATE_MIPS needs a target, and saying so at once saves the user a second attempt. */
    struct dc_resource_facts intended = *texture;
    const bool generates = texture->misc_flags & D3D11_RESOURCE_MISC_GENERATE_MIPS;
    if (generates)
        intended.bind_flags |= D3D11_BIND_RENDER_TARGET;

    const UINT missing = missing_support(device, format, &intended);
    if (missing & ~(UINT)TARGETS)
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_FORMAT, DC_PARAMETER("pDesc->Format"),
            "Format is %s, which lacks D3D11_FORMAT_SUPPORT_%s on this device, at feature level %s",
            format->name, support_name(missing).text, dc_feature_level_name(device->feature_level));
    else if (generates && (missing & D3D11_FORMAT_SUPPORT_RENDER_TARGET))
        dc_findings_add_at(findings, DC_RULE_MIPS_CREATE_FORMAT, DC_PARAMETER("pDesc->Format"),
                           "MiscFlags has GENERATE_MIPS, but this device cannot render to %s%s", format->name,
                           format->kind == DC_KIND_COMPRESSED ? "; compressed mips must be made offline"
                                                              : "");
    else
        check_binding(device, format, texture, missing, findings);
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
        dc_findings_add_at(
            findings, DC_RULE_PORTABILITY_TEXTURE_FORMAT, DC_PARAMETER("pDesc->Format"),
            "Format is %s, for which feature level %s does not guarantee D3D11_FORMAT_SUPPORT_%s",
            dc_format_name(texture->format), dc_feature_level_name(feature_level),
            support_name(missing).text);
}
