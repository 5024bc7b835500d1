/*
 * The device offers what Microsoft's format tables require of each feature level, and what they leave
 * optional, except rendering to the 96-bit formats and the optional video formats.
 */
#include "runner/device/capabilities.h"

#include "layer/formats/format.h"
#include "runner/device/pattern.h"

enum {
    LINE = D3D11_FORMAT_SUPPORT_TEXTURE1D,
    PLANE = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_CPU_LOCKABLE,
    VOLUME = D3D11_FORMAT_SUPPORT_TEXTURE3D,
    CUBE = D3D11_FORMAT_SUPPORT_TEXTURECUBE,
    MIPS = D3D11_FORMAT_SUPPORT_MIP,
    SHAPES_9 = PLANE | VOLUME | CUBE | MIPS,
    SHAPES = SHAPES_9 | LINE,
    BUFFER = D3D11_FORMAT_SUPPORT_BUFFER | D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER,
    LOAD = D3D11_FORMAT_SUPPORT_SHADER_LOAD,
    FILTER = D3D11_FORMAT_SUPPORT_SHADER_SAMPLE,
    TARGET = D3D11_FORMAT_SUPPORT_RENDER_TARGET,
    BLEND = D3D11_FORMAT_SUPPORT_BLENDABLE,
    DEPTH = D3D11_FORMAT_SUPPORT_DEPTH_STENCIL,
    AUTOGEN = D3D11_FORMAT_SUPPORT_MIP_AUTOGEN,
    SAMPLES = D3D11_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET,
    SAMPLE_LOAD = D3D11_FORMAT_SUPPORT_MULTISAMPLE_LOAD,
    RESOLVE = D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE,
    UNORDERED = D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW,

    TEXTURE_9 = PLANE | CUBE | MIPS | FILTER,
    TARGET_9 = TARGET | SAMPLES | RESOLVE,
    WIDE_9 = SHAPES_9 | TARGET_9 | AUTOGEN,
    COLOR_9 = WIDE_9 | FILTER | BLEND,
};

/* Levels 9_1 to 9_3 follow no rule. Each column adds to the one before. */
static const UINT support_9[DC_FORMAT_COUNT][3] = {
    [DXGI_FORMAT_R8G8B8A8_UNORM] = {COLOR_9},
    [DXGI_FORMAT_R8G8B8A8_UNORM_SRGB] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8A8_UNORM] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8A8_UNORM_SRGB] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8X8_UNORM] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8X8_UNORM_SRGB] = {COLOR_9},
    [DXGI_FORMAT_B5G6R5_UNORM] = {COLOR_9 & ~VOLUME},
    [DXGI_FORMAT_R32G32B32A32_FLOAT] = {0, PLANE | TARGET_9, WIDE_9},
    [DXGI_FORMAT_R16G16B16A16_FLOAT] = {0, WIDE_9, BLEND},
    [DXGI_FORMAT_R16G16B16A16_UNORM] = {0, WIDE_9 | FILTER},
    [DXGI_FORMAT_R32G32_FLOAT] = {0, 0, PLANE | VOLUME | CUBE | TARGET_9},
    [DXGI_FORMAT_R16G16_FLOAT] = {0, WIDE_9},
    [DXGI_FORMAT_R16G16_UNORM] = {0, WIDE_9 | FILTER},
    [DXGI_FORMAT_R16G16_SNORM] = {PLANE | MIPS, SHAPES_9 | FILTER},
    [DXGI_FORMAT_R32_FLOAT] = {0, WIDE_9},
    [DXGI_FORMAT_R8G8_UNORM] = {PLANE | FILTER | TARGET | BLEND},
    [DXGI_FORMAT_R8G8_SNORM] = {PLANE | MIPS | FILTER},
    [DXGI_FORMAT_R16_UNORM] = {0, SHAPES_9 | FILTER},
    [DXGI_FORMAT_R8_UNORM] = {SHAPES_9 | FILTER | TARGET | BLEND},
    [DXGI_FORMAT_A8_UNORM] = {PLANE | FILTER | TARGET | BLEND, VOLUME | CUBE},
    [DXGI_FORMAT_R8G8B8A8_SNORM] = {TEXTURE_9},
    [DXGI_FORMAT_B5G5R5A1_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_B4G4R4A4_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC1_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC1_UNORM_SRGB] = {TEXTURE_9},
    [DXGI_FORMAT_BC2_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC2_UNORM_SRGB] = {TEXTURE_9},
    [DXGI_FORMAT_BC3_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC3_UNORM_SRGB] = {TEXTURE_9},
    [DXGI_FORMAT_D24_UNORM_S8_UINT] = {PLANE | DEPTH | SAMPLES},
    [DXGI_FORMAT_D16_UNORM] = {PLANE | DEPTH | SAMPLES},
    [DXGI_FORMAT_420_OPAQUE] = {PLANE},
};

/* From level 10_0, the formats that are alone of their kind. */
static const UINT support_unusual[DC_FORMAT_COUNT] = {
    [DXGI_FORMAT_R32G8X24_TYPELESS] = SHAPES & ~VOLUME,
    [DXGI_FORMAT_R24G8_TYPELESS] = SHAPES & ~VOLUME,
    [DXGI_FORMAT_R9G9B9E5_SHAREDEXP] = SHAPES | LOAD | FILTER,
    [DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM] = PLANE,
    [DXGI_FORMAT_NV12] = PLANE | LOAD | FILTER | TARGET | BLEND,
    [DXGI_FORMAT_420_OPAQUE] = PLANE,
    [DXGI_FORMAT_YUY2] = PLANE | LOAD | FILTER,
};

static UINT shader_support(const struct dc_format *format)
{
    if (format->type == DC_TYPE_TYPELESS)
        return 0;
    return dc_format_is_integer(format) ? LOAD : LOAD | FILTER;
}

static UINT color_support(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    UINT support = SHAPES | shader_support(format);
    if (format->type == DC_TYPE_TYPELESS)
        return support;
    if (format->type != DC_TYPE_SRGB && format->id != DXGI_FORMAT_A8_UNORM)
        support |= BUFFER;
    if (format->family == DXGI_FORMAT_R32G32B32_TYPELESS)
        return support;

    support |= TARGET | SAMPLES | SAMPLE_LOAD;
    if (!dc_format_is_integer(format))
        support |= AUTOGEN | RESOLVE |
                   (format->type != DC_TYPE_SNORM || feature_level >= D3D_FEATURE_LEVEL_10_1 ? BLEND : 0);
    bool red_first = format->channels[0].shift == 0;
    if (feature_level >= D3D_FEATURE_LEVEL_11_0 && red_first && format->type != DC_TYPE_SRGB)
        support |= UNORDERED;
    return support;
}

static UINT support_from_10(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (support_unusual[format->id])
        return support_unusual[format->id];
    switch (format->kind) {
    case DC_KIND_COLOR:
        return color_support(feature_level, format);
    case DC_KIND_DEPTH:
        return (SHAPES & ~VOLUME) | DEPTH | SAMPLES;
    case DC_KIND_DEPTH_VIEW:
        return (SHAPES & ~VOLUME) | shader_support(format) |
               (feature_level >= D3D_FEATURE_LEVEL_10_1 ? SAMPLE_LOAD : 0);
    case DC_KIND_COMPRESSED:
        if (format->id >= DXGI_FORMAT_BC6H_TYPELESS && feature_level < D3D_FEATURE_LEVEL_11_0)
            return 0;
        return SHAPES_9 | shader_support(format);
    case DC_KIND_SUBSAMPLED:
        return SHAPES | shader_support(format);
    default:
        return 0;
    }
}

static UINT format_support(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level >= D3D_FEATURE_LEVEL_10_0)
        return support_from_10(feature_level, format);
    const UINT *columns = support_9[format->id];
    return columns[0] | (feature_level >= D3D_FEATURE_LEVEL_9_2 ? columns[1] : 0) |
           (feature_level >= D3D_FEATURE_LEVEL_9_3 ? columns[2] : 0);
}

HRESULT builtin_device_check_format(const struct builtin_device *device, DXGI_FORMAT id, UINT *support)
{
    if (!support)
        return E_INVALIDARG;
    const struct dc_format *format = dc_format(id);
    *support = format ? format_support(device->feature_level, format) : 0;
    return *support ? S_OK : E_FAIL;
}

/* Where there are typeless formats, a family answers as one (D3D11.3 Functional Specification 19.2.3). */
static bool is_multisampled(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0)
        return format_support(feature_level, format) & SAMPLES;
    for (DXGI_FORMAT id = 0; dc_format(id); id++)
        if (dc_format(id)->family == format->family && format_support(feature_level, dc_format(id)) & SAMPLES)
            return true;
    return false;
}

HRESULT builtin_device_check_samples(const struct builtin_device *device, DXGI_FORMAT id, UINT count,
                                     UINT *levels)
{
    const struct dc_format *format = dc_format(id);
    if (!format || !levels)
        return E_INVALIDARG;
    if (count == 1)
        *levels = id == DXGI_FORMAT_UNKNOWN || format_support(device->feature_level, format);
    else
        *levels = builtin_pattern_exists(count) && is_multisampled(device->feature_level, format);
    return count == 0 || count > D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT ? E_FAIL : S_OK;
}

HRESULT builtin_device_check_feature(const struct builtin_device *device, D3D11_FEATURE feature, void *data,
                                     UINT size)
{
    D3D11_FEATURE_DATA_FORMAT_SUPPORT *format = data;
    D3D11_FEATURE_DATA_D3D9_OPTIONS *options = data;
    switch (feature) {
    case D3D11_FEATURE_FORMAT_SUPPORT:
        if (size != sizeof *format)
            return E_INVALIDARG;
        return builtin_device_check_format(device, format->InFormat, &format->OutFormatSupport);
    case D3D11_FEATURE_D3D9_OPTIONS:
        if (size != sizeof *options)
            return E_INVALIDARG;
        options->FullNonPow2TextureSupport = device->feature_level >= D3D_FEATURE_LEVEL_10_0;
        return S_OK;
    default:
        builtin_missing("ID3D11Device::CheckFeatureSupport of this feature");
    }
}
