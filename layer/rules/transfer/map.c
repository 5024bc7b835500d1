#include "layer/rules/transfer/map.h"

#include "layer/rules/names.h"
#include "layer/rules/transfer/region.h"

static struct dc_value_name type_name(D3D11_MAP type)
{
    return dc_value_name(&dc_d3d11_map_constants, type);
}

static bool is_dynamic_type(D3D11_MAP type)
{
    return type == D3D11_MAP_WRITE_DISCARD || type == D3D11_MAP_WRITE_NO_OVERWRITE;
}

/* 0 for a number that is no map type. */
static UINT needed_cpu_access(D3D11_MAP type)
{
    if (type == D3D11_MAP_READ)
        return D3D11_CPU_ACCESS_READ;
    if (type == D3D11_MAP_READ_WRITE)
        return D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE;
    return type == D3D11_MAP_WRITE || is_dynamic_type(type) ? D3D11_CPU_ACCESS_WRITE : 0;
}

static void check_no_overwrite(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                               struct dc_findings *findings)
{
    if (!dc_is_buffer(resource))
        dc_findings_add_at(
            findings, DC_RULE_MAP_TYPE, DC_PARAMETER("MapType"),
            "MapType is WRITE_NO_OVERWRITE, which is for buffers; a DYNAMIC %s needs WRITE_DISCARD",
            dc_resource_noun(resource));
    else if (resource->bind_flags & D3D11_BIND_CONSTANT_BUFFER &&
             !device->options.MapNoOverwriteOnDynamicConstantBuffer)
        dc_findings_add_at(findings, DC_RULE_MAP_NO_OVERWRITE_OPTION, DC_PARAMETER("MapType"),
                           "MapType is WRITE_NO_OVERWRITE on a constant buffer; this device lacks "
                           "MapNoOverwriteOnDynamicConstantBuffer, so it must be WRITE_DISCARD");
    else if (resource->bind_flags & D3D11_BIND_SHADER_RESOURCE &&
             !device->options.MapNoOverwriteOnDynamicBufferSRV)
        dc_findings_add_at(
            findings, DC_RULE_MAP_NO_OVERWRITE_OPTION, DC_PARAMETER("MapType"),
            "MapType is WRITE_NO_OVERWRITE on a buffer with BIND_SHADER_RESOURCE; this device lacks "
            "MapNoOverwriteOnDynamicBufferSRV, so it must be WRITE_DISCARD");
}

static void check_type(const struct dc_device_facts *device, const struct dc_map_facts *map,
                       struct dc_findings *findings)
{
    const struct dc_resource_facts *resource = map->resource;
    const UINT needed = needed_cpu_access(map->type);
    if (!needed)
        dc_findings_add_at(findings, DC_RULE_MAP_TYPE, DC_PARAMETER("MapType"),
                           "MapType is %u; it must be one value of D3D11_MAP, from 1 to 5", (UINT)map->type);
    else if (map->is_deferred && !is_dynamic_type(map->type))
        dc_findings_add_at(
            findings, DC_RULE_MAP_DEFERRED, DC_PARAMETER("MapType"),
            "MapType is %s on a deferred context; it must be WRITE_DISCARD or WRITE_NO_OVERWRITE",
            type_name(map->type).text);
    else if (needed & ~resource->cpu_access_flags)
        dc_findings_add_at(findings, DC_RULE_MAP_CPU_ACCESS, DC_PARAMETER("MapType"),
                           "MapType is %s, which needs CPUAccessFlags %s; the %s has %s, with Usage %s",
                           type_name(map->type).text, dc_cpu_access_names(needed).text,
                           dc_resource_noun(resource), dc_cpu_access_names(resource->cpu_access_flags).text,
                           dc_value_name(&dc_d3d11_usage_constants, resource->usage).text);
    else if (is_dynamic_type(map->type) != (resource->usage == D3D11_USAGE_DYNAMIC))
        dc_findings_add_at(findings, DC_RULE_MAP_TYPE, DC_PARAMETER("MapType"),
                           "MapType is %s; to write to a %s %s, it must be %s", type_name(map->type).text,
                           dc_value_name(&dc_d3d11_usage_constants, resource->usage).text,
                           dc_resource_noun(resource),
                           is_dynamic_type(map->type) ? "WRITE or READ_WRITE"
                           : dc_is_buffer(resource)   ? "WRITE_DISCARD or WRITE_NO_OVERWRITE"
                                                      : "WRITE_DISCARD");
    else if (map->type == D3D11_MAP_WRITE_NO_OVERWRITE)
        check_no_overwrite(device, resource, findings);
}

static void check_flags(const struct dc_map_facts *map, struct dc_findings *findings)
{
    if (map->flags & ~(UINT)D3D11_MAP_FLAG_DO_NOT_WAIT)
        dc_findings_add_at(findings, DC_RULE_MAP_FLAGS, DC_PARAMETER("MapFlags"),
                           "MapFlags is %s; it must be DO_NOT_WAIT or 0",
                           dc_flag_names(&dc_d3d11_map_flag_constants, map->flags).text);
    else if (map->flags && is_dynamic_type(map->type))
        dc_findings_add_at(findings, DC_RULE_MAP_FLAGS, DC_PARAMETER("MapFlags"),
                           "MapFlags is DO_NOT_WAIT; with MapType %s, it must be 0",
                           type_name(map->type).text);
}

static void check_output(const struct dc_map_facts *map, struct dc_findings *findings)
{
    const struct dc_resource_facts *resource = map->resource;
    const bool is_default_texture = resource->usage == D3D11_USAGE_DEFAULT && !dc_is_buffer(resource);
    if (!map->has_output && !is_default_texture)
        dc_findings_add_at(findings, DC_RULE_MAP_NULL_OUTPUT, DC_PARAMETER("pMappedResource"),
                           "pMappedResource is NULL for a %s %s; only a DEFAULT texture allows that",
                           dc_value_name(&dc_d3d11_usage_constants, resource->usage).text,
                           dc_resource_noun(resource));
    if (map->has_output && is_default_texture && resource->cpu_access_flags && !map->has_defined_layout)
        dc_findings_add_at(findings, DC_RULE_MAP_UNDEFINED_LAYOUT, DC_PARAMETER("pMappedResource"),
                           "pMappedResource is not NULL; it must be, for a DEFAULT texture whose "
                           "TextureLayout is UNDEFINED");
}

static void check_default_option(const struct dc_device_facts *device,
                                 const struct dc_resource_facts *resource, struct dc_findings *findings)
{
    const bool is_buffer = dc_is_buffer(resource);
    if (resource->usage == D3D11_USAGE_DEFAULT &&
        !(is_buffer ? device->maps_default_buffers : device->maps_default_textures))
        dc_findings_add_at(findings, DC_RULE_MAP_DEFAULT_OPTION, DC_PARAMETER("pResource"),
                           "pResource is a DEFAULT %s, and this device does not report %s",
                           dc_resource_noun(resource),
                           is_buffer ? "MapOnDefaultBuffers" : "MapOnDefaultTextures");
}

static bool check_resource(const struct dc_resource_facts *resource, struct dc_findings *findings)
{
    if (!resource)
        dc_findings_add_at(findings, DC_RULE_MAP_NULL_RESOURCE, DC_PARAMETER("pResource"),
                           "pResource is NULL; it must be a buffer or a texture");
    return resource != NULL;
}

void dc_check_map(const struct dc_device_facts *device, const struct dc_map_facts *map,
                  struct dc_findings *findings)
{
    if (!check_resource(map->resource, findings))
        return;
    dc_check_subresource(map->resource, map->subresource, DC_RULE_MAP_SUBRESOURCE, "Subresource", findings);
    check_type(device, map, findings);
    check_flags(map, findings);
    check_output(map, findings);
    if (!findings->blocks_call)
        check_default_option(device, map->resource, findings);
}

void dc_check_unmap(const struct dc_resource_facts *resource, UINT subresource, struct dc_findings *findings)
{
    if (check_resource(resource, findings))
        dc_check_subresource(resource, subresource, DC_RULE_MAP_UNMAP_SUBRESOURCE, "Subresource", findings);
}
