#include "layer/rules/d3d12_resource.h"

#include "layer/rules/multisample.h"
#include "layer/rules/names.h"

/* D3D12_TEXTURE_LAYOUT_GUID, which older headers lack. */
enum {
    LAYOUT_GUID = 4
};

static struct dc_value_name layout_name(D3D12_TEXTURE_LAYOUT layout)
{
    return dc_value_name(&dc_d3d12_texture_layout_constants, layout);
}

static void check_buffer(const D3D12_RESOURCE_DESC *buffer, struct dc_findings *findings)
{
    const struct {
        const char *name, *parameter;
        UINT value, required;
    } fields[] = {
        {"Height", "pDesc->Height", buffer->Height, 1},
        {"DepthOrArraySize", "pDesc->DepthOrArraySize", buffer->DepthOrArraySize, 1},
        {"MipLevels", "pDesc->MipLevels", buffer->MipLevels, 1},
        {"SampleDesc.Count", "pDesc->SampleDesc.Count", buffer->SampleDesc.Count, 1},
        {"SampleDesc.Quality", "pDesc->SampleDesc.Quality", buffer->SampleDesc.Quality, 0},
    };
    if (buffer->Width == 0)
        dc_findings_add_at(findings, DC_RULE_D3D12_BUFFER_DESC, DC_PARAMETER("pDesc->Width"),
                           "Width is 0; a buffer needs at least 1 byte");
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].value != fields[i].required)
            dc_findings_add_at(findings, DC_RULE_D3D12_BUFFER_DESC, DC_PARAMETER(fields[i].parameter),
                               "%s is %u; a buffer needs %u", fields[i].name, fields[i].value,
                               fields[i].required);
    if (buffer->Format != DXGI_FORMAT_UNKNOWN)
        dc_findings_add_at(findings, DC_RULE_D3D12_BUFFER_DESC, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; a buffer needs UNKNOWN", dc_format_name(buffer->Format));
    if (buffer->Layout != D3D12_TEXTURE_LAYOUT_ROW_MAJOR)
        dc_findings_add_at(findings, DC_RULE_D3D12_BUFFER_DESC, DC_PARAMETER("pDesc->Layout"),
                           "Layout is %s; a buffer needs ROW_MAJOR", layout_name(buffer->Layout).text);
}

static void check_size(const D3D12_RESOURCE_DESC *texture, struct dc_findings *findings)
{
    static const char *const names[] = {"Width", "Height", "DepthOrArraySize"};
    static const char *const parameters[] = {"pDesc->Width", "pDesc->Height", "pDesc->DepthOrArraySize"};
    static const UINT limits[][COUNT_OF(names)] = {
        [D3D12_RESOURCE_DIMENSION_TEXTURE1D] = {D3D12_REQ_TEXTURE1D_U_DIMENSION, 1,
                                                D3D12_REQ_TEXTURE1D_ARRAY_AXIS_DIMENSION},
        [D3D12_RESOURCE_DIMENSION_TEXTURE2D] = {D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION,
                                                D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION,
                                                D3D12_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION},
        [D3D12_RESOURCE_DIMENSION_TEXTURE3D] = {D3D12_REQ_TEXTURE3D_U_V_OR_W_DIMENSION,
                                                D3D12_REQ_TEXTURE3D_U_V_OR_W_DIMENSION,
                                                D3D12_REQ_TEXTURE3D_U_V_OR_W_DIMENSION},
    };
    const unsigned long long sizes[] = {texture->Width, texture->Height, texture->DepthOrArraySize};
    for (size_t axis = 0; axis < COUNT_OF(names); axis++) {
        const UINT limit = limits[texture->Dimension][axis];
        if (sizes[axis] == 0 || sizes[axis] > limit)
            dc_findings_add_at(findings, DC_RULE_D3D12_TEXTURE_SIZE, DC_PARAMETER(parameters[axis]),
                               "%s is %llu; a %s allows 1 to %u", names[axis], sizes[axis],
                               dc_d3d12_dimension_name(texture->Dimension), limit);
    }
}

/* What keeps the texture from being multisampled, or NULL. */
static const char *multisampling_obstacle(const struct dc_d3d12_device_facts *device,
                                          const D3D12_RESOURCE_DESC *texture)
{
    if (texture->Dimension != D3D12_RESOURCE_DIMENSION_TEXTURE2D)
        return "Dimension TEXTURE2D";
    if (!(texture->Flags &
          (D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET | D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL)))
        return "ALLOW_RENDER_TARGET or ALLOW_DEPTH_STENCIL in Flags";
    if (texture->SampleDesc.Count == 1)
        return NULL;
    if (dc_d3d12_mip_levels(texture) != 1)
        return "MipLevels 1";
    if (texture->Flags & D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS && !device->writes_multisampled)
        return "Flags without ALLOW_UNORDERED_ACCESS on this device";
    if (texture->Flags & D3D12_RESOURCE_FLAG_ALLOW_SIMULTANEOUS_ACCESS)
        return "Flags without ALLOW_SIMULTANEOUS_ACCESS";
    if (texture->Layout == D3D12_TEXTURE_LAYOUT_64KB_STANDARD_SWIZZLE)
        return "a Layout other than 64KB_STANDARD_SWIZZLE";
    return NULL;
}

static void check_texture(const struct dc_d3d12_device_facts *device, const D3D12_RESOURCE_DESC *texture,
                          struct dc_findings *findings)
{
    if (texture->Format == DXGI_FORMAT_UNKNOWN)
        dc_findings_add_at(findings, DC_RULE_D3D12_TEXTURE_DESC, DC_PARAMETER("pDesc->Format"),
                           "Format is UNKNOWN, which only a buffer may have");
    check_size(texture, findings);
    if (texture->MipLevels > 1 && texture->MipLevels > dc_d3d12_full_chain(texture))
        dc_findings_add_at(findings, DC_RULE_D3D12_MIP_LEVELS, DC_PARAMETER("pDesc->MipLevels"),
                           "MipLevels is %u; this size allows at most %u", (UINT)texture->MipLevels,
                           dc_d3d12_full_chain(texture));
    if ((UINT)texture->Layout == LAYOUT_GUID)
        dc_findings_add_at(
            findings, DC_RULE_D3D12_LAYOUT, DC_PARAMETER("pDesc->Layout"),
            "Layout is D3D12_TEXTURE_LAYOUT_GUID, but this call's description has no LayoutGuid");
    else if ((UINT)texture->Layout > LAYOUT_GUID)
        dc_findings_add_at(findings, DC_RULE_D3D12_LAYOUT, DC_PARAMETER("pDesc->Layout"),
                           "Layout is %#x; this call takes only 0 to 3", (UINT)texture->Layout);

    const DXGI_SAMPLE_DESC samples = texture->SampleDesc;
    if (samples.Count == 0) {
        dc_findings_add_at(findings, DC_RULE_D3D12_SAMPLE_COUNT, DC_PARAMETER("pDesc->SampleDesc.Count"),
                           "SampleDesc.Count is 0; a single-sampled texture has 1");
    } else if (dc_asks_for_multisampling(samples)) {
        const char *obstacle = multisampling_obstacle(device, texture);
        if (obstacle)
            dc_findings_add_at(findings, DC_RULE_D3D12_MULTISAMPLE_DESC, DC_PARAMETER("pDesc->SampleDesc"),
                               "SampleDesc is {%u, %u}, which needs %s", samples.Count, samples.Quality,
                               obstacle);
    }
}

static void check_reserved_layout(const struct dc_d3d12_device_facts *device, D3D12_TEXTURE_LAYOUT layout,
                                  struct dc_findings *findings)
{
    if (!dc_d3d12_is_tiled_layout(layout))
        dc_findings_add_at(findings, DC_RULE_D3D12_RESERVED_DESC, DC_PARAMETER("pDesc->Layout"),
                           "Layout is %s; a reserved texture needs 64KB_UNDEFINED_SWIZZLE",
                           layout_name(layout).text);
    else if (layout == D3D12_TEXTURE_LAYOUT_64KB_STANDARD_SWIZZLE && !device->has_standard_swizzle)
        dc_findings_add_at(
            findings, DC_RULE_D3D12_RESERVED_DESC, DC_PARAMETER("pDesc->Layout"),
            "Layout is 64KB_STANDARD_SWIZZLE, but this device lacks StandardSwizzle64KBSupported");
}

static void check_reserved(const struct dc_d3d12_device_facts *device, const D3D12_RESOURCE_DESC *resource,
                           struct dc_findings *findings)
{
    const D3D12_TILED_RESOURCES_TIER needed = resource->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D
                                                  ? D3D12_TILED_RESOURCES_TIER_3
                                                  : D3D12_TILED_RESOURCES_TIER_1;
    if (device->tiled_tier < needed)
        dc_findings_add_at(findings, DC_RULE_D3D12_RESERVED_TIER, DC_PARAMETER("pDesc"),
                           "TiledResourcesTier is %u; a reserved %s needs %u", (UINT)device->tiled_tier,
                           dc_d3d12_dimension_name(resource->Dimension), (UINT)needed);

    if (resource->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE1D)
        dc_findings_add_at(findings, DC_RULE_D3D12_RESERVED_DESC, DC_PARAMETER("pDesc->Dimension"),
                           "Dimension is TEXTURE1D; a reserved texture is 2D or 3D");
    else if (dc_d3d12_is_texture(resource))
        check_reserved_layout(device, resource->Layout, findings);
}

void dc_check_d3d12_resource(const struct dc_d3d12_device_facts *device, const D3D12_RESOURCE_DESC *resource,
                             bool is_reserved, struct dc_findings *findings)
{
    if (!resource) {
        dc_findings_add_at(findings, DC_RULE_D3D12_TEXTURE_DESC, DC_PARAMETER("pDesc"),
                           "pDesc is NULL; it is required");
        return;
    }
    if (resource->Dimension == D3D12_RESOURCE_DIMENSION_BUFFER)
        check_buffer(resource, findings);
    else if (dc_d3d12_is_texture(resource))
        check_texture(device, resource, findings);
    else
        dc_findings_add_at(findings, DC_RULE_D3D12_TEXTURE_DESC, DC_PARAMETER("pDesc->Dimension"),
                           "Dimension is %s; it must be BUFFER, TEXTURE1D, TEXTURE2D or TEXTURE3D",
                           dc_value_name(&dc_d3d12_resource_dimension_constants, resource->Dimension).text);
    if (is_reserved)
        check_reserved(device, resource, findings);
}

void dc_check_d3d12_samples(const D3D12_RESOURCE_DESC *texture, UINT quality_levels,
                            struct dc_findings *findings)
{
    const DXGI_SAMPLE_DESC samples = texture->SampleDesc;
    const bool is_pattern = samples.Quality == DXGI_STANDARD_MULTISAMPLE_QUALITY_PATTERN ||
                            samples.Quality == DXGI_CENTER_MULTISAMPLE_QUALITY_PATTERN;
    if (quality_levels == 0)
        dc_findings_add_at(findings, DC_RULE_D3D12_SAMPLE_COUNT, DC_PARAMETER("pDesc->SampleDesc.Count"),
                           "SampleDesc.Count is %u, for which the device reports no quality level with %s",
                           samples.Count, dc_format_name(texture->Format));
    else if (samples.Quality >= quality_levels && !is_pattern)
        dc_findings_add_at(findings, DC_RULE_D3D12_SAMPLE_QUALITY, DC_PARAMETER("pDesc->SampleDesc.Quality"),
                           "SampleDesc.Quality is %u; %s at %ux allows 0 to %u", samples.Quality,
                           dc_format_name(texture->Format), samples.Count, quality_levels - 1);
}

static bool is_possible_count(UINT count)
{
    return count >= 1 && count <= D3D12_MAX_MULTISAMPLE_SAMPLE_COUNT;
}

void dc_check_d3d12_quality_query(const D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query, UINT size,
                                  struct dc_findings *findings)
{
    if (!query)
        dc_findings_add_at(findings, DC_RULE_D3D12_QUERY_SIZE, DC_PARAMETER("pFeatureSupportData"),
                           "pFeatureSupportData is NULL; it is required");
    else if (size != sizeof(*query))
        dc_findings_add_at(findings, DC_RULE_D3D12_QUERY_SIZE, DC_PARAMETER("FeatureSupportDataSize"),
                           "FeatureSupportDataSize is %u; it must be %zu", size, sizeof(*query));
    else if (!is_possible_count(query->SampleCount))
        dc_findings_add_at(findings, DC_RULE_D3D12_QUERY_COUNT,
                           DC_PARAMETER("pFeatureSupportData->SampleCount"),
                           "SampleCount is %u; counts run from 1 to %d", query->SampleCount,
                           D3D12_MAX_MULTISAMPLE_SAMPLE_COUNT);
}

HRESULT dc_permitted_d3d12_quality_levels(D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query,
                                          HRESULT driver_result)
{
    const struct dc_format *format = dc_format(query->Format);
    const bool cannot_be_target =
        format && (format->kind == DC_KIND_NONE || format->kind == DC_KIND_COMPRESSED);
    if (!is_possible_count(query->SampleCount) || (query->SampleCount > 1 && cannot_be_target))
        query->NumQualityLevels = 0;
    return query->SampleCount == 0 ? E_FAIL : driver_result;
}
