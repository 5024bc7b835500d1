/* Source: the format tables that come with the D3D11.3 Functional Specification. */
#include "layer/rules/support.h"

enum {
    TEXTURE1D = D3D11_FORMAT_SUPPORT_TEXTURE1D,
    TEXTURE2D = D3D11_FORMAT_SUPPORT_TEXTURE2D,
    TEXTURE3D = D3D11_FORMAT_SUPPORT_TEXTURE3D,
    CUBE = D3D11_FORMAT_SUPPORT_TEXTURECUBE,
    MIP = D3D11_FORMAT_SUPPORT_MIP,
    AUTOGEN = D3D11_FORMAT_SUPPORT_MIP_AUTOGEN,
    TARGET = D3D11_FORMAT_SUPPORT_RENDER_TARGET,
    DEPTH = D3D11_FORMAT_SUPPORT_DEPTH_STENCIL,

    SURFACES = TEXTURE2D | CUBE | MIP,
    SHAPES = SURFACES | TEXTURE3D,
    GENERATES_MIPS = SHAPES | TARGET | AUTOGEN,
    /* The bits that this file knows about. */
    COVERED = TEXTURE1D | GENERATES_MIPS | DEPTH,
    BUFFER_USES = D3D11_FORMAT_SUPPORT_BUFFER | D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER |
                  D3D11_FORMAT_SUPPORT_IA_INDEX_BUFFER | D3D11_FORMAT_SUPPORT_SO_BUFFER,
};

/* What each of feature levels 9_1 to 9_3 adds to the one before, and what is optional at all of them. */
static const struct row_below_10 {
    UINT at_9_1, at_9_2, at_9_3, optional;
} rows_below_10[DC_FORMAT_COUNT] = {
    [DXGI_FORMAT_R32G32B32A32_FLOAT] = {.at_9_2 = TEXTURE2D | TARGET, .at_9_3 = GENERATES_MIPS},
    [DXGI_FORMAT_R16G16B16A16_FLOAT] = {.at_9_2 = GENERATES_MIPS},
    [DXGI_FORMAT_R16G16B16A16_UNORM] = {.at_9_2 = GENERATES_MIPS},
    [DXGI_FORMAT_R32G32_FLOAT] = {.at_9_3 = TEXTURE2D | TEXTURE3D | CUBE | TARGET},
    [DXGI_FORMAT_R8G8B8A8_UNORM] = {.at_9_1 = GENERATES_MIPS},
    [DXGI_FORMAT_R8G8B8A8_UNORM_SRGB] = {.at_9_1 = GENERATES_MIPS},
    [DXGI_FORMAT_R8G8B8A8_SNORM] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_R16G16_FLOAT] = {.at_9_2 = GENERATES_MIPS},
    [DXGI_FORMAT_R16G16_UNORM] = {.at_9_2 = GENERATES_MIPS},
    [DXGI_FORMAT_R16G16_SNORM] = {.at_9_1 = TEXTURE2D | MIP, .at_9_2 = SHAPES},
    [DXGI_FORMAT_R32_FLOAT] = {.at_9_2 = GENERATES_MIPS},
    [DXGI_FORMAT_D24_UNORM_S8_UINT] = {.at_9_1 = TEXTURE2D | DEPTH},
    [DXGI_FORMAT_R8G8_UNORM] = {.at_9_1 = TEXTURE2D | TARGET},
    [DXGI_FORMAT_R8G8_SNORM] = {.at_9_1 = TEXTURE2D | MIP},
    [DXGI_FORMAT_D16_UNORM] = {.at_9_1 = TEXTURE2D | DEPTH},
    [DXGI_FORMAT_R16_UNORM] = {.at_9_2 = SHAPES, .optional = TEXTURE2D},
    [DXGI_FORMAT_R8_UNORM] = {.at_9_1 = SHAPES | TARGET},
    [DXGI_FORMAT_A8_UNORM] = {.at_9_1 = TEXTURE2D | TARGET, .at_9_2 = TEXTURE3D | CUBE},
    [DXGI_FORMAT_BC1_UNORM] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_BC1_UNORM_SRGB] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_BC2_UNORM] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_BC2_UNORM_SRGB] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_BC3_UNORM] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_BC3_UNORM_SRGB] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_B5G6R5_UNORM] = {.at_9_1 = SURFACES | TARGET | AUTOGEN},
    [DXGI_FORMAT_B5G5R5A1_UNORM] = {.at_9_1 = SURFACES},
    [DXGI_FORMAT_B8G8R8A8_UNORM] = {.at_9_1 = GENERATES_MIPS},
    [DXGI_FORMAT_B8G8R8A8_UNORM_SRGB] = {.at_9_1 = GENERATES_MIPS},
    [DXGI_FORMAT_B8G8R8X8_UNORM] = {.at_9_1 = GENERATES_MIPS},
    [DXGI_FORMAT_B8G8R8X8_UNORM_SRGB] = {.at_9_1 = GENERATES_MIPS},
    [DXGI_FORMAT_B4G4R4A4_UNORM] = {.at_9_1 = SURFACES},
    /* With R16_UNORM, these are the shadow maps of D3D11_FEATURE_D3D9_SHADOW_SUPPORT. */
    [DXGI_FORMAT_R16_TYPELESS] = {.optional = TEXTURE2D | DEPTH},
    [DXGI_FORMAT_R24G8_TYPELESS] = {.optional = TEXTURE2D | DEPTH},
    [DXGI_FORMAT_R24_UNORM_X8_TYPELESS] = {.optional = TEXTURE2D},
};

static struct dc_support support_below_10(D3D_FEATURE_LEVEL feature_level, DXGI_FORMAT format)
{
    const struct row_below_10 *row = &rows_below_10[format];
    const UINT required = row->at_9_1 | (feature_level >= D3D_FEATURE_LEVEL_9_2 ? row->at_9_2 : 0) |
                          (feature_level >= D3D_FEATURE_LEVEL_9_3 ? row->at_9_3 : 0);
    /* The tables forbid rendering to this format at 9_3, but allow MIP_AUTOGEN, which needs a render target.
     */
    if (format == DXGI_FORMAT_B4G4R4A4_UNORM && feature_level == D3D_FEATURE_LEVEL_9_3)
        return (struct dc_support){.required = required, .allowed = required | TARGET | AUTOGEN};
    return (struct dc_support){.required = required, .allowed = required | row->optional};
}

static UINT color_capabilities(const struct dc_format *format)
{
    switch (format->id) {
    case DXGI_FORMAT_R32G8X24_TYPELESS:
    case DXGI_FORMAT_R24G8_TYPELESS:
        return TEXTURE1D | SURFACES | DEPTH;
    case DXGI_FORMAT_R32_TYPELESS:
    case DXGI_FORMAT_R16_TYPELESS:
        return TEXTURE1D | SHAPES | TARGET | DEPTH;
    default:
        return dc_format_is_typeless(format) || dc_format_is_integer(format) ? TEXTURE1D | SHAPES | TARGET
                                                                             : TEXTURE1D | GENERATES_MIPS;
    }
}

/* All that a format can have, from feature level 10_0. */
static UINT capabilities(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    const bool needs_11_0 =
        format->family == DXGI_FORMAT_BC6H_TYPELESS || format->family == DXGI_FORMAT_BC7_TYPELESS;
    if (format->id == DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM)
        return TEXTURE2D;
    switch (format->kind) {
    case DC_KIND_COLOR:
        return color_capabilities(format);
    case DC_KIND_DEPTH:
        return TEXTURE1D | SURFACES | DEPTH;
    case DC_KIND_DEPTH_VIEW:
        return TEXTURE1D | SURFACES;
    case DC_KIND_COMPRESSED:
        return needs_11_0 && feature_level < D3D_FEATURE_LEVEL_11_0 ? 0 : SHAPES;
    default:
        return dc_format_texel_bits(format) > 1 ? TEXTURE1D | SHAPES
                                                : 0; /* Neither UNKNOWN nor R1_UNORM makes a texture. */
    }
}

static UINT optional_capabilities(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    switch (format->family) {
    case DXGI_FORMAT_R32G32B32_TYPELESS:
    case DXGI_FORMAT_B5G5R5A1_UNORM:
    case DXGI_FORMAT_B4G4R4A4_UNORM:
        return TARGET | AUTOGEN;
    case DXGI_FORMAT_B8G8R8A8_TYPELESS: /* The tables assume BGRA, which "Direct3D feature levels" does not.
                                         */
    case DXGI_FORMAT_B8G8R8X8_TYPELESS:
        return feature_level < D3D_FEATURE_LEVEL_11_0 ? COVERED : 0;
    default:
        return format->id == DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM && feature_level < D3D_FEATURE_LEVEL_10_1
                   ? COVERED
                   : 0;
    }
}

/* Any video format may be a render target, because a video processor's output needs that flag. */
static struct dc_support video_support(D3D_FEATURE_LEVEL feature_level, DXGI_FORMAT format)
{
    const bool from_10_0 = feature_level >= D3D_FEATURE_LEVEL_10_0;
    struct dc_support support = {.allowed = TEXTURE2D | MIP | TARGET};
    if (format == DXGI_FORMAT_420_OPAQUE || (from_10_0 && format == DXGI_FORMAT_YUY2))
        support.required = TEXTURE2D;
    if (from_10_0 && format == DXGI_FORMAT_NV12)
        support.required = TEXTURE2D | TARGET;
    if (from_10_0 && format == DXGI_FORMAT_AYUV)
        support.allowed |= AUTOGEN;
    return support;
}

struct dc_support dc_feature_level_support(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (format->kind == DC_KIND_VIDEO)
        return video_support(feature_level, format->id);
    if (feature_level < D3D_FEATURE_LEVEL_10_0)
        return support_below_10(feature_level, format->id);
    const UINT allowed = capabilities(feature_level, format);
    return (struct dc_support){.required = allowed & ~optional_capabilities(feature_level, format),
                               .allowed = allowed};
}

/* A colour format that is neither typeless, nor sRGB, nor one of the three that pack their channels in 16
 * bits. */
static bool is_plain_color(const struct dc_format *format)
{
    return format->kind == DC_KIND_COLOR && format->type != DC_TYPE_TYPELESS &&
           format->type != DC_TYPE_SRGB && format->id != DXGI_FORMAT_B5G6R5_UNORM &&
           format->id != DXGI_FORMAT_B5G5R5A1_UNORM && format->id != DXGI_FORMAT_B4G4R4A4_UNORM;
}

bool dc_is_required_buffer_format(const struct dc_format *format)
{
    return is_plain_color(format) && format->id != DXGI_FORMAT_A8_UNORM;
}

bool dc_is_required_unordered_format(const struct dc_format *format)
{
    return is_plain_color(format) && format->family != DXGI_FORMAT_R32G32B32_TYPELESS &&
           format->family != DXGI_FORMAT_B8G8R8A8_TYPELESS && format->family != DXGI_FORMAT_B8G8R8X8_TYPELESS;
}

UINT dc_permitted_format_support(D3D_FEATURE_LEVEL feature_level, DXGI_FORMAT format, UINT reported)
{
    const struct dc_format *listed = dc_format(format);
    if (!listed)
        return reported;
    const UINT allowed = dc_feature_level_support(feature_level, listed).allowed;
    if (!allowed && format != DXGI_FORMAT_UNKNOWN)
        return reported & BUFFER_USES;
    const UINT blending = allowed & TARGET ? 0 : D3D11_FORMAT_SUPPORT_BLENDABLE;
    return reported & ~(blending | (COVERED & ~allowed));
}
