/*
 * What a view offers to a shader. A format can do what the tables of the D3D11.3 Functional Specification
 * require of it, and whatever else the driver reports: some drivers report less than they can do.
 */
#include "layer/rules/draw/summary.h"
#include "layer/rules/support.h"

static bool reports(const struct dc_device_facts *device, const struct dc_format *format, UINT support)
{
    return device->format_support[format->id] & support;
}

static bool is_depth_plane(const struct dc_format *format)
{
    return format->id == DXGI_FORMAT_R32_FLOAT || format->id == DXGI_FORMAT_R16_UNORM ||
           format->id == DXGI_FORMAT_R32_FLOAT_X8X24_TYPELESS ||
           format->id == DXGI_FORMAT_R24_UNORM_X8_TYPELESS;
}

static bool must_filter(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (dc_format_is_integer(format) || format->id == DXGI_FORMAT_R32G32B32_FLOAT)
        return false;
    const bool is_optional_at_10_0 = format->id == DXGI_FORMAT_R32G32B32A32_FLOAT ||
                                     format->id == DXGI_FORMAT_R32G32_FLOAT ||
                                     (is_depth_plane(format) && format->id != DXGI_FORMAT_R16_UNORM);
    return feature_level >= D3D_FEATURE_LEVEL_10_1 || !is_optional_at_10_0;
}

/* The tables have no gather of integers, but engines gather stencil values and ids, so it is let pass. */
static bool may_gather(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level >= D3D_FEATURE_LEVEL_11_0)
        return format->family != DXGI_FORMAT_R32G32B32_TYPELESS;
    return format->kind != DC_KIND_COLOR || !format->channels[1].bits;
}

static bool must_load_samples(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    return feature_level >= D3D_FEATURE_LEVEL_10_1 && format->id != DXGI_FORMAT_B5G5R5A1_UNORM &&
           format->id != DXGI_FORMAT_B4G4R4A4_UNORM;
}

static uint64_t read_uses(const struct dc_device_facts *device, const struct dc_format *format, UINT samples)
{
    const D3D_FEATURE_LEVEL feature_level = device->feature_level;
    uint64_t uses = 0;
    if (must_filter(feature_level, format) || reports(device, format, D3D11_FORMAT_SUPPORT_SHADER_SAMPLE))
        uses |= DC_USE_SAMPLE;
    if (may_gather(feature_level, format) || reports(device, format, D3D11_FORMAT_SUPPORT_SHADER_GATHER))
        uses |= DC_USE_GATHER;
    if (is_depth_plane(format) || reports(device, format, D3D11_FORMAT_SUPPORT_SHADER_SAMPLE_COMPARISON))
        uses |= DC_USE_SAMPLE_COMPARISON;
    if (is_depth_plane(format) || reports(device, format, D3D11_FORMAT_SUPPORT_SHADER_GATHER_COMPARISON))
        uses |= DC_USE_GATHER_COMPARISON;
    const bool must_load = samples > 1 ? must_load_samples(feature_level, format)
                                       : format->kind != DC_KIND_DEPTH && !dc_format_is_typeless(format);
    if (must_load ||
        reports(device, format,
                samples > 1 ? D3D11_FORMAT_SUPPORT_MULTISAMPLE_LOAD : D3D11_FORMAT_SUPPORT_SHADER_LOAD))
        uses |= DC_USE_TYPED_LOAD;
    return uses;
}

static uint64_t typed_unordered_uses(const struct dc_device_facts *device, const struct dc_format *format)
{
    uint64_t uses = 0;
    if (dc_is_required_unordered_format(format) ||
        reports(device, format, D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW))
        uses |= DC_USE_TYPED_STORE;
    if (device->format_support2[format->id] & D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD)
        uses |= DC_USE_TYPED_LOAD;
    if (format->family == DXGI_FORMAT_R32_TYPELESS)
        uses |= DC_USE_TYPED_LOAD | (dc_format_is_integer(format) ? DC_USE_ATOMICS : DC_USE_ATOMIC_EXCHANGE);
    return uses;
}

static enum dc_return_type return_type_of(const struct dc_format *format)
{
    switch (format->type) {
    case DC_TYPE_UINT:
        return DC_RETURN_UINT;
    case DC_TYPE_SINT:
        return DC_RETURN_SINT;
    case DC_TYPE_UNORM:
    case DC_TYPE_SRGB:
        return DC_RETURN_UNORM;
    case DC_TYPE_SNORM:
        return DC_RETURN_SNORM;
    default:
        return DC_RETURN_FLOAT;
    }
}

static struct dc_view_summary start_summary(const struct dc_resource_facts *resource, DXGI_FORMAT format_id,
                                            enum dc_declared_dimension dimension)
{
    const struct dc_format *format = dc_format(format_id);
    return (struct dc_view_summary){
        .abilities = DC_ABILITY_DIMENSION(dimension) | DC_USE_OTHER,
        .size =
            dimension == DC_DECLARED_STRUCTURED_BUFFER ? resource->structure_stride : resource->samples.Count,
        .format = format_id,
        .dimension = (uint8_t)dimension,
        .is_integer = format && dc_format_is_integer(format),
    };
}

static enum dc_declared_dimension buffer_kind(const struct dc_resource_facts *buffer, bool is_raw)
{
    if (is_raw)
        return DC_DECLARED_RAW_BUFFER;
    return buffer->structure_stride ? DC_DECLARED_STRUCTURED_BUFFER : DC_DECLARED_BUFFER;
}

/* UAV dimensions have the values of the SRV dimensions with the same names. */
static enum dc_declared_dimension texture_kind(UINT view_dimension)
{
    static const uint8_t kinds[] = {
        [D3D11_SRV_DIMENSION_TEXTURE1D] = DC_DECLARED_TEXTURE1D,
        [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = DC_DECLARED_TEXTURE1DARRAY,
        [D3D11_SRV_DIMENSION_TEXTURE2D] = DC_DECLARED_TEXTURE2D,
        [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = DC_DECLARED_TEXTURE2DARRAY,
        [D3D11_SRV_DIMENSION_TEXTURE2DMS] = DC_DECLARED_TEXTURE2DMS,
        [D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY] = DC_DECLARED_TEXTURE2DMSARRAY,
        [D3D11_SRV_DIMENSION_TEXTURE3D] = DC_DECLARED_TEXTURE3D,
        [D3D11_SRV_DIMENSION_TEXTURECUBE] = DC_DECLARED_TEXTURECUBE,
        [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = DC_DECLARED_TEXTURECUBEARRAY,
    };
    return view_dimension < COUNT_OF(kinds) ? (enum dc_declared_dimension)kinds[view_dimension]
                                            : DC_DECLARED_NOTHING;
}

/* All but the dimension, for a view whose format the layer cannot reason about. */
#define ANY_USE_OR_RETURN (~(DC_ABILITY_RETURN(0) - DC_ABILITY_DIMENSION(0)))

static bool is_typed(enum dc_declared_dimension dimension)
{
    return dimension != DC_DECLARED_RAW_BUFFER && dimension != DC_DECLARED_STRUCTURED_BUFFER;
}

struct dc_view_summary dc_summarise_shader_resource_view(const struct dc_device_facts *device,
                                                         const struct dc_resource_facts *resource,
                                                         const D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    const bool is_buffer = resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
    const bool is_raw = desc->ViewDimension == D3D11_SRV_DIMENSION_BUFFEREX &&
                        (desc->BufferEx.Flags & D3D11_BUFFEREX_SRV_FLAG_RAW);
    const enum dc_declared_dimension dimension =
        is_buffer ? buffer_kind(resource, is_raw) : texture_kind(desc->ViewDimension);
    struct dc_view_summary summary = start_summary(resource, desc->Format, dimension);
    if (!is_buffer) {
        const struct dc_view_range range = dc_view_range(desc);
        summary.has_one_slice =
            range.element_count == 1 || resource->array_size - range.first_slice == range.slices_per_element;
    }

    const struct dc_format *format = dc_format(desc->Format);
    if (!format || format->kind == DC_KIND_VIDEO || !is_typed(dimension)) {
        summary.abilities |= ANY_USE_OR_RETURN;
        return summary;
    }
    summary.abilities |= read_uses(device, format, resource->samples.Count);
    /* Every format that is not an integer reaches the shader as floats. */
    summary.abilities |= summary.is_integer
                             ? DC_ABILITY_RETURN(return_type_of(format))
                             : DC_ABILITY_RETURN(DC_RETURN_FLOAT) | DC_ABILITY_RETURN(DC_RETURN_UNORM) |
                                   DC_ABILITY_RETURN(DC_RETURN_SNORM);
    return summary;
}

/* A counter keeps the order of the structures, which is more than Append needs. */
static uint64_t untyped_unordered_uses(UINT flags)
{
    if (flags & D3D11_BUFFER_UAV_FLAG_COUNTER)
        return DC_USE_ATOMICS | DC_USE_APPEND | DC_USE_COUNTER;
    return flags & D3D11_BUFFER_UAV_FLAG_APPEND ? DC_USE_APPEND : DC_USE_ATOMICS;
}

struct dc_view_summary dc_summarise_unordered_access_view(const struct dc_device_facts *device,
                                                          const struct dc_resource_facts *resource,
                                                          const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc)
{
    const enum dc_declared_dimension dimension =
        resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER
            ? buffer_kind(resource, desc->Buffer.Flags & D3D11_BUFFER_UAV_FLAG_RAW)
            : texture_kind(desc->ViewDimension);
    struct dc_view_summary summary = start_summary(resource, desc->Format, dimension);
    summary.has_one_slice =
        resource->array_size == 1 ||
        (dimension == DC_DECLARED_TEXTURE1DARRAY && desc->Texture1DArray.ArraySize == 1) ||
        (dimension == DC_DECLARED_TEXTURE2DARRAY && desc->Texture2DArray.ArraySize == 1);

    const struct dc_format *format = dc_format(desc->Format);
    if (!is_typed(dimension))
        summary.abilities |= untyped_unordered_uses(desc->Buffer.Flags);
    else if (!format || format->kind == DC_KIND_VIDEO)
        summary.abilities |= ANY_USE_OR_RETURN;
    else
        summary.abilities |= typed_unordered_uses(device, format) | DC_ABILITY_RETURN(return_type_of(format));
    return summary;
}

/* Of a format that is not an integer. Below 10_1, only the commonest ones are taken for granted. */
static bool must_blend(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level >= D3D_FEATURE_LEVEL_10_1)
        return format->id != DXGI_FORMAT_R32G32B32_FLOAT;
    return format->type != DC_TYPE_SNORM && format->channels[0].bits <= 8;
}

struct dc_view_summary dc_summarise_target_view(const struct dc_device_facts *device,
                                                const struct dc_resource_facts *resource,
                                                DXGI_FORMAT format_id)
{
    const struct dc_format *format = dc_format(format_id);
    struct dc_view_summary summary = start_summary(resource, format_id, DC_DECLARED_NOTHING);
    summary.has_center_pattern =
        resource->samples.Count > 1 && resource->samples.Quality == (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN;
    summary.abilities = DC_TARGET_BLEND | DC_TARGET_LOGIC_OP;
    if (!format)
        return summary;
    if (summary.is_integer || !(must_blend(device->feature_level, format) ||
                                reports(device, format, D3D11_FORMAT_SUPPORT_BLENDABLE)))
        summary.abilities &= ~(uint64_t)DC_TARGET_BLEND;
    if (format->type != DC_TYPE_UINT &&
        !(device->format_support2[format->id] & D3D11_FORMAT_SUPPORT2_OUTPUT_MERGER_LOGIC_OP))
        summary.abilities &= ~(uint64_t)DC_TARGET_LOGIC_OP;
    return summary;
}
