/* The rules of Map and Unmap. */
#ifndef LAYER_RULES_TRANSFER_MAP_H
#define LAYER_RULES_TRANSFER_MAP_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

struct dc_map_facts {
    const struct dc_resource_facts *resource; /* NULL if the argument is. */
    UINT subresource;
    D3D11_MAP type;
    UINT flags;
    bool has_output; /* pMappedResource is not NULL. */
    bool is_deferred;
    bool has_defined_layout; /* Read only for a DEFAULT texture. */
};

/*
 * The Map that an engine makes for each draw. With subresource 0, no flags and an output it is valid, so
 * dc_check_map can be left out.
 */
static inline bool dc_is_plain_buffer_map(const struct dc_device_facts *device,
                                          const struct dc_resource_facts *buffer, D3D11_MAP type)
{
    if (buffer->dimension != D3D11_RESOURCE_DIMENSION_BUFFER || buffer->usage != D3D11_USAGE_DYNAMIC ||
        !(buffer->cpu_access_flags & D3D11_CPU_ACCESS_WRITE))
        return false;
    return type == D3D11_MAP_WRITE_DISCARD || (type == D3D11_MAP_WRITE_NO_OVERWRITE &&
                                               (!(buffer->bind_flags & D3D11_BIND_CONSTANT_BUFFER) ||
                                                device->options.MapNoOverwriteOnDynamicConstantBuffer) &&
                                               (!(buffer->bind_flags & D3D11_BIND_SHADER_RESOURCE) ||
                                                device->options.MapNoOverwriteOnDynamicBufferSRV));
}

void dc_check_map(const struct dc_device_facts *device, const struct dc_map_facts *map,
                  struct dc_findings *findings);

/* `resource` is NULL if the argument is. */
void dc_check_unmap(const struct dc_resource_facts *resource, UINT subresource, struct dc_findings *findings);

#endif
