/*
 * The device offers what Microsoft's format tables require of each feature level, and what they leave
 * optional, except rendering to the 96-bit formats and the optional video formats.
 */
#include "runner/device/capabilities.h"

#include "layer/formats/format.h"
#include "runner/device/pattern.h"

enum {
    TEXTURE1D = D3D11_FORMAT_SUPPORT_TEXTURE1D,
    TEXTURE2D = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_CPU_LOCKABLE,
    TEXTURE3D = D3D11_FORMAT_SUPPORT_TEXTURE3D,
    CUBE = D3D11_FORMAT_SUPPORT_TEXTURECUBE,
    MIPS = D3D11_FORMAT_SUPPORT_MIP,
    DIMENSIONS_9 = TEXTURE2D | TEXTURE3D | CUBE | MIPS,
    DIMENSIONS = DIMENSIONS_9 | TEXTURE1D,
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

    TEXTURE_9 = TEXTURE2D | CUBE | MIPS | FILTER,
    TARGET_9 = TARGET | SAMPLES | RESOLVE,
    WIDE_9 = DIMENSIONS_9 | TARGET_9 | AUTOGEN,
    COLOR_9 = WIDE_9 | FILTER | BLEND,
};

/* The support at feature level 9_1, and what 9_2 and 9_3 add to it. It follows no rule that code could
 * express. */
static const UINT support_9[DC_FORMAT_COUNT][3] = {
    [DXGI_FORMAT_R8G8B8A8_UNORM] = {COLOR_9},
    [DXGI_FORMAT_R8G8B8A8_UNORM_SRGB] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8A8_UNORM] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8A8_UNORM_SRGB] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8X8_UNORM] = {COLOR_9},
    [DXGI_FORMAT_B8G8R8X8_UNORM_SRGB] = {COLOR_9},
    [DXGI_FORMAT_B5G6R5_UNORM] = {COLOR_9 & ~TEXTURE3D},
    [DXGI_FORMAT_R32G32B32A32_FLOAT] = {0, TEXTURE2D | TARGET_9, WIDE_9},
    [DXGI_FORMAT_R16G16B16A16_FLOAT] = {0, WIDE_9, BLEND},
    [DXGI_FORMAT_R16G16B16A16_UNORM] = {0, WIDE_9 | FILTER},
    [DXGI_FORMAT_R32G32_FLOAT] = {0, 0, TEXTURE2D | TEXTURE3D | CUBE | TARGET_9},
    [DXGI_FORMAT_R16G16_FLOAT] = {0, WIDE_9},
    [DXGI_FORMAT_R16G16_UNORM] = {0, WIDE_9 | FILTER},
    [DXGI_FORMAT_R16G16_SNORM] = {TEXTURE2D | MIPS, DIMENSIONS_9 | FILTER},
    [DXGI_FORMAT_R32_FLOAT] = {0, WIDE_9},
    [DXGI_FORMAT_R8G8_UNORM] = {TEXTURE2D | FILTER | TARGET | BLEND},
    [DXGI_FORMAT_R8G8_SNORM] = {TEXTURE2D | MIPS | FILTER},
    [DXGI_FORMAT_R16_UNORM] = {0, DIMENSIONS_9 | FILTER},
    [DXGI_FORMAT_R8_UNORM] = {DIMENSIONS_9 | FILTER | TARGET | BLEND},
    [DXGI_FORMAT_A8_UNORM] = {TEXTURE2D | FILTER | TARGET | BLEND, TEXTURE3D | CUBE},
    [DXGI_FORMAT_R8G8B8A8_SNORM] = {TEXTURE_9},
    [DXGI_FORMAT_B5G5R5A1_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_B4G4R4A4_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC1_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC1_UNORM_SRGB] = {TEXTURE_9},
    [DXGI_FORMAT_BC2_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC2_UNORM_SRGB] = {TEXTURE_9},
    [DXGI_FORMAT_BC3_UNORM] = {TEXTURE_9},
    [DXGI_FORMAT_BC3_UNORM_SRGB] = {TEXTURE_9},
    [DXGI_FORMAT_D24_UNORM_S8_UINT] = {TEXTURE2D | DEPTH | SAMPLES},
    [DXGI_FORMAT_D16_UNORM] = {TEXTURE2D | DEPTH | SAMPLES},
    [DXGI_FORMAT_420_OPAQUE] = {TEXTURE2D},
};

/* From feature level 10_0, the formats whose support does not follow from their kind. */
static const UINT support_unusual[DC_FORMAT_COUNT] = {
    [DXGI_FORMAT_R32G8X24_TYPELESS] = DIMENSIONS & ~TEXTURE3D,
    [DXGI_FORMAT_R24G8_TYPELESS] = DIMENSIONS & ~TEXTURE3D,
    [DXGI_FORMAT_R9G9B9E5_SHAREDEXP] = DIMENSIONS | LOAD | FILTER,
    [DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM] = TEXTURE2D,
    [DXGI_FORMAT_NV12] = TEXTURE2D | LOAD | FILTER | TARGET | BLEND,
    [DXGI_FORMAT_420_OPAQUE] = TEXTURE2D,
    [DXGI_FORMAT_YUY2] = TEXTURE2D | LOAD | FILTER,
};

static UINT shader_support(const struct dc_format *format)
{
    if (format->type == DC_TYPE_TYPELESS)
        return 0;
    /* Filtering 96 bits is optional, and is left out so that cases can see a float format without it. */
    return dc_format_is_integer(format) || format->id == DXGI_FORMAT_R32G32B32_FLOAT ? LOAD : LOAD | FILTER;
}

static UINT color_support(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    UINT support = DIMENSIONS | shader_support(format);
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
        return (DIMENSIONS & ~TEXTURE3D) | DEPTH | SAMPLES;
    case DC_KIND_DEPTH_VIEW:
        return (DIMENSIONS & ~TEXTURE3D) | shader_support(format) |
               (feature_level >= D3D_FEATURE_LEVEL_10_1 ? SAMPLE_LOAD : 0);
    case DC_KIND_COMPRESSED:
        if (format->id >= DXGI_FORMAT_BC6H_TYPELESS && feature_level < D3D_FEATURE_LEVEL_11_0)
            return 0;
        return DIMENSIONS_9 | shader_support(format);
    case DC_KIND_SUBSAMPLED:
        return DIMENSIONS | shader_support(format);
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

/* Only what is required. */
static UINT format_support2(D3D_FEATURE_LEVEL feature_level, DXGI_FORMAT id)
{
    const struct dc_format *format = dc_format(id);
    const UINT support = format ? format_support(feature_level, format) : 0;
    UINT result = 0;
    if (support & TARGET && format->type == DC_TYPE_UINT && feature_level >= D3D_FEATURE_LEVEL_11_1)
        result |= D3D11_FORMAT_SUPPORT2_OUTPUT_MERGER_LOGIC_OP;
    if (!(support & UNORDERED))
        return result;
    result |= D3D11_FORMAT_SUPPORT2_UAV_TYPED_STORE;
    if (format->family == DXGI_FORMAT_R32_TYPELESS)
        result |= D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD | D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_EXCHANGE;
    if (format->family == DXGI_FORMAT_R32_TYPELESS && dc_format_is_integer(format))
        result |= D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_ADD | D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_BITWISE_OPS |
                  D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_COMPARE_STORE_OR_COMPARE_EXCHANGE |
                  D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_SIGNED_MIN_OR_MAX |
                  D3D11_FORMAT_SUPPORT2_UAV_ATOMIC_UNSIGNED_MIN_OR_MAX;
    return result;
}

HRESULT builtin_check_format_support(ID3D11Device5 *iface, DXGI_FORMAT id, UINT *support)
{
    const struct builtin_device *device = builtin_device_from(iface);
    if (!support)
        return E_INVALIDARG;
    const struct dc_format *format = dc_format(id);
    *support = format ? format_support(device->feature_level, format) : 0;
    return *support ? S_OK : E_FAIL;
}

/* From feature level 10_0, all formats of a family have the same sample counts (D3D11.3 Functional
 * Specification 19.2.3). */
static bool is_multisampled(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0)
        return format_support(feature_level, format) & SAMPLES;
    for (DXGI_FORMAT id = 0; dc_format(id); id++)
        if (dc_format(id)->family == format->family && format_support(feature_level, dc_format(id)) & SAMPLES)
            return true;
    return false;
}

HRESULT builtin_check_quality_levels(ID3D11Device5 *iface, DXGI_FORMAT id, UINT count, UINT *quality_levels)
{
    const struct builtin_device *device = builtin_device_from(iface);
    const struct dc_format *format = dc_format(id);
    if (!format || !quality_levels)
        return E_INVALIDARG;
    const bool is_supported =
        count == 1 ? id == DXGI_FORMAT_UNKNOWN || format_support(device->feature_level, format)
                   : builtin_pattern_exists(count) && is_multisampled(device->feature_level, format);
    *quality_levels = is_supported ? 1 : 0;
    return count == 0 || count > D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT ? E_FAIL : S_OK;
}

HRESULT builtin_check_quality_levels1(ID3D11Device5 *iface, DXGI_FORMAT id, UINT count, UINT flags,
                                      UINT *quality_levels)
{
    if (flags) {
        builtin_missing(iface, "quality levels of tiled resources");
        return E_NOTIMPL;
    }
    return builtin_check_quality_levels(iface, id, count, quality_levels);
}

/* Feature level 10_0 lacks what came with Direct3D 11.1 drivers, so that cases can see both kinds of driver.
 */
static D3D11_FEATURE_DATA_D3D11_OPTIONS options_11_1(D3D_FEATURE_LEVEL feature_level)
{
    const bool is_offered = feature_level != D3D_FEATURE_LEVEL_10_0;
    const bool from_10_1 = feature_level >= D3D_FEATURE_LEVEL_10_1;
    const bool from_11_1 = feature_level >= D3D_FEATURE_LEVEL_11_1;
    return (D3D11_FEATURE_DATA_D3D11_OPTIONS){
        .OutputMergerLogicOp = from_11_1,
        .UAVOnlyRenderingForcedSampleCount = from_11_1,
        .DiscardAPIsSeenByDriver = is_offered,
        .FlagsForUpdateAndCopySeenByDriver = is_offered,
        .ClearView = is_offered,
        .CopyWithOverlap = is_offered,
        .ConstantBufferPartialUpdate = is_offered,
        .ConstantBufferOffsetting = is_offered,
        .MapNoOverwriteOnDynamicConstantBuffer = is_offered,
        .MapNoOverwriteOnDynamicBufferSRV = from_10_1,
        .MultisampleRTVWithForcedSampleCountOne = from_10_1,
        .SAD4ShaderInstructions = from_11_1,
        .ExtendedDoublesShaderInstructions = from_11_1,
        .ExtendedResourceSharing = from_11_1,
    };
}

bool builtin_has_driver_command_lists(const struct builtin_device *device)
{
    return device->feature_level != D3D_FEATURE_LEVEL_10_0;
}

static HRESULT give_answer(void *data, UINT size, const void *answer, size_t answer_size)
{
    if (size != answer_size)
        return E_INVALIDARG;
    memcpy(data, answer, size);
    return S_OK;
}

HRESULT builtin_check_feature_support(ID3D11Device5 *iface, D3D11_FEATURE feature, void *data, UINT size)
{
    if (!data)
        return E_INVALIDARG;
    D3D11_FEATURE_DATA_FORMAT_SUPPORT *format = data;
    D3D11_FEATURE_DATA_D3D9_OPTIONS *options = data;
    D3D11_FEATURE_DATA_D3D10_X_HARDWARE_OPTIONS *downlevel = data;
    switch (feature) {
    case D3D11_FEATURE_FORMAT_SUPPORT:
        if (size != sizeof *format)
            return E_INVALIDARG;
        return builtin_check_format_support(iface, format->InFormat, &format->OutFormatSupport);
    case D3D11_FEATURE_FORMAT_SUPPORT2: {
        D3D11_FEATURE_DATA_FORMAT_SUPPORT2 *query = data;
        if (size != sizeof *query)
            return E_INVALIDARG;
        query->OutFormatSupport2 =
            format_support2(builtin_device_from(iface)->feature_level, query->InFormat);
        return S_OK;
    }
    case D3D11_FEATURE_D3D9_OPTIONS:
        if (size != sizeof *options)
            return E_INVALIDARG;
        options->FullNonPow2TextureSupport =
            builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_10_0;
        return S_OK;
    case D3D11_FEATURE_D3D10_X_HARDWARE_OPTIONS:
        if (size != sizeof *downlevel)
            return E_INVALIDARG;
        /* 10_1 has the option and 10_0 lacks it, so that cases can see both. */
        downlevel->ComputeShaders_Plus_RawAndStructuredBuffers_Via_Shader_4_x =
            builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_10_1;
        return S_OK;
    case D3D11_FEATURE_THREADING: {
        const D3D11_FEATURE_DATA_THREADING answer = {
            .DriverConcurrentCreates = TRUE,
            .DriverCommandLists = builtin_has_driver_command_lists(builtin_device_from(iface))};
        return give_answer(data, size, &answer, sizeof answer);
    }
    case D3D11_FEATURE_D3D11_OPTIONS: {
        const D3D11_FEATURE_DATA_D3D11_OPTIONS answer =
            options_11_1(builtin_device_from(iface)->feature_level);
        return give_answer(data, size, &answer, sizeof answer);
    }
    case D3D11_FEATURE_D3D11_OPTIONS1: {
        const D3D11_FEATURE_DATA_D3D11_OPTIONS1 answer = {
            .MinMaxFiltering = builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_11_1,
            .MapOnDefaultBuffers = builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_11_0};
        return give_answer(data, size, &answer, sizeof answer);
    }
    case D3D11_FEATURE_D3D11_OPTIONS2: {
        const D3D11_FEATURE_DATA_D3D11_OPTIONS2 answer = {
            .ConservativeRasterizationTier =
                builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_11_1
                    ? D3D11_CONSERVATIVE_RASTERIZATION_TIER_1
                    : D3D11_CONSERVATIVE_RASTERIZATION_NOT_SUPPORTED,
            .MapOnDefaultTextures = builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_11_0};
        return give_answer(data, size, &answer, sizeof answer);
    }
    case D3D11_FEATURE_D3D9_SHADOW_SUPPORT: {
        const D3D11_FEATURE_DATA_D3D9_SHADOW_SUPPORT answer = {builtin_device_from(iface)->feature_level >=
                                                               D3D_FEATURE_LEVEL_9_3};
        return give_answer(data, size, &answer, sizeof answer);
    }
    /* 11_1 has the options of shaders and 11_0 lacks them, so that cases can see both. */
    case D3D11_FEATURE_DOUBLES: {
        const D3D11_FEATURE_DATA_DOUBLES answer = {builtin_device_from(iface)->feature_level >=
                                                   D3D_FEATURE_LEVEL_11_1};
        return give_answer(data, size, &answer, sizeof answer);
    }
    case D3D11_FEATURE_D3D11_OPTIONS3: {
        const D3D11_FEATURE_DATA_D3D11_OPTIONS3 answer = {builtin_device_from(iface)->feature_level >=
                                                          D3D_FEATURE_LEVEL_11_1};
        return give_answer(data, size, &answer, sizeof answer);
    }
    case D3D11_FEATURE_D3D9_SIMPLE_INSTANCING_SUPPORT: {
        const D3D11_FEATURE_DATA_D3D9_SIMPLE_INSTANCING_SUPPORT answer = {
            builtin_device_from(iface)->feature_level >= D3D_FEATURE_LEVEL_9_2};
        return give_answer(data, size, &answer, sizeof answer);
    }
    default:
        if ((UINT)feature > D3D11_FEATURE_D3D11_OPTIONS5)
            return E_INVALIDARG;
        builtin_missing(iface, "ID3D11Device::CheckFeatureSupport for this feature");
        return E_NOTIMPL;
    }
}

D3D_FEATURE_LEVEL builtin_choose_feature_level(const D3D_FEATURE_LEVEL *feature_levels, UINT count)
{
    for (UINT i = 0; feature_levels && i < count; i++)
        if (feature_levels[i] >= D3D_FEATURE_LEVEL_9_1 && feature_levels[i] <= D3D_FEATURE_LEVEL_11_1)
            return feature_levels[i];
    return 0;
}
