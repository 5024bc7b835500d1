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

static uint64_t read_uses(const struct dc_device_facts *device, const struct dc_format *format,
                          bool is_multisampled)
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
    const bool must_load = format->kind != DC_KIND_DEPTH && !dc_format_is_typeless(format) &&
                           (!is_multisampled || must_load_samples(feature_level, format));
    if (must_load ||
        reports(device, format,
                is_multisampled ? D3D11_FORMAT_SUPPORT_MULTISAMPLE_LOAD : D3D11_FORMAT_SUPPORT_SHADER_LOAD))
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

static enum dc_declared_dimension dimension_of(const struct dc_resource_facts *resource,
                                               const struct dc_view_facts *view)
{
    static const uint8_t textures[] = {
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
    if (resource->dimension != D3D11_RESOURCE_DIMENSION_BUFFER)
        return (UINT)view->shape < COUNT_OF(textures) ? (enum dc_declared_dimension)textures[view->shape]
                                                      : DC_DECLARED_NOTHING;
    if (dc_is_raw_view(view))
        return DC_DECLARED_RAW_BUFFER;
    return resource->structure_stride ? DC_DECLARED_STRUCTURED_BUFFER : DC_DECLARED_BUFFER;
}

/* A counter keeps the order of the structures, which is more than Append needs. */
static uint64_t untyped_uses(const struct dc_view_facts *view)
{
    if (view->flags & D3D11_BUFFER_UAV_FLAG_COUNTER)
        return DC_USE_ATOMICS | DC_USE_APPEND | DC_USE_COUNTER;
    return view->flags & D3D11_BUFFER_UAV_FLAG_APPEND ? DC_USE_APPEND : DC_USE_ATOMICS;
}

/* Of a format that is not an integer. Below 10_1, only the commonest ones are taken for granted. */
static bool must_blend(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level >= D3D_FEATURE_LEVEL_10_1)
        return format->id != DXGI_FORMAT_R32G32B32_FLOAT;
    return format->type != DC_TYPE_SNORM && format->channels[0].bits <= 8;
}

static uint64_t target_abilities(const struct dc_device_facts *device, const struct dc_format *format)
{
    const bool blends =
        !dc_format_is_integer(format) && (must_blend(device->feature_level, format) ||
                                          reports(device, format, D3D11_FORMAT_SUPPORT_BLENDABLE));
    const bool has_logic_ops = format->type == DC_TYPE_UINT || (device->format_support2[format->id] &
                                                                D3D11_FORMAT_SUPPORT2_OUTPUT_MERGER_LOGIC_OP);
    return (blends ? DC_TARGET_BLEND : 0U) | (has_logic_ops ? DC_TARGET_LOGIC_OP : 0U);
}

/* Nothing is known of a video format or of one that is newer than the table, so a shader may do anything. */
#define ANY_USE (~(DC_ABILITY_RETURN(0) - DC_ABILITY_DIMENSION(0)))

void dc_list_format_abilities(struct dc_device_facts *device)
{
    const uint64_t any_float = DC_ABILITY_RETURN(DC_RETURN_FLOAT) | DC_ABILITY_RETURN(DC_RETURN_UNORM) |
                               DC_ABILITY_RETURN(DC_RETURN_SNORM);
    for (int i = 0; i < DC_FORMAT_COUNT; i++) {
        const struct dc_format *format = dc_format((DXGI_FORMAT)i);
        struct dc_format_abilities *abilities = &device->format_abilities[i];
        *abilities =
            (struct dc_format_abilities){ANY_USE, ANY_USE, ANY_USE, target_abilities(device, format)};
        if (format->kind == DC_KIND_VIDEO || format->kind == DC_KIND_NONE)
            continue;
        const uint64_t own_type = DC_ABILITY_RETURN(return_type_of(format));
        const uint64_t read_types = dc_format_is_integer(format) ? own_type : any_float;
        abilities->of_shader_view = read_uses(device, format, false) | read_types;
        abilities->of_multisampled_view = read_uses(device, format, true) | read_types;
        abilities->of_unordered_view = typed_unordered_uses(device, format) | own_type;
    }
}

/* Of a view that shaders read or write, apart from its dimension. */
static uint64_t shader_abilities(const struct dc_format_abilities *typed, const struct dc_view_facts *view,
                                 const struct dc_view_summary *summary)
{
    if (summary->dimension == DC_DECLARED_RAW_BUFFER || summary->dimension == DC_DECLARED_STRUCTURED_BUFFER)
        return untyped_uses(view);
    if (view->kind == D3D11_BIND_UNORDERED_ACCESS)
        return typed->of_unordered_view;
    return summary->size > 1 ? typed->of_multisampled_view : typed->of_shader_view;
}

KEPT_TOGETHER void dc_summarise_view(const struct dc_device_facts *device,
                                     const struct dc_resource_facts *resource,
                                     const struct dc_view_facts *view, struct dc_view_summary *summary)
{
    const struct dc_format *format = dc_format(view->format);
    static const struct dc_format_abilities of_new_format = {ANY_USE, ANY_USE, ANY_USE,
                                                             DC_TARGET_BLEND | DC_TARGET_LOGIC_OP};
    const struct dc_format_abilities *typed =
        format ? &device->format_abilities[view->format] : &of_new_format;
    const DXGI_SAMPLE_DESC samples = resource->samples;
    *summary = (struct dc_view_summary){
        .size = resource->structure_stride ? resource->structure_stride : samples.Count,
        .format = view->format,
        .dimension = (uint8_t)dimension_of(resource, view),
        .has_one_slice = view->range.element_count == 1,
        .is_integer = format && dc_format_is_integer(format),
        .has_center_pattern = samples.Count > 1 && samples.Quality == (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN,
    };
    if (view->kind == D3D11_BIND_RENDER_TARGET)
        summary->abilities = typed->of_target;
    else if (view->kind != D3D11_BIND_DEPTH_STENCIL)
        summary->abilities =
            DC_ABILITY_DIMENSION(summary->dimension) | DC_USE_OTHER | shader_abilities(typed, view, summary);
}
