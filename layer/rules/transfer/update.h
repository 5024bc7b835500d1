/* The rules of the methods that move texels between a resource and the application's memory. */
#ifndef LAYER_RULES_TRANSFER_UPDATE_H
#define LAYER_RULES_TRANSFER_UPDATE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* The arguments that UpdateSubresource, WriteToSubresource and ReadFromSubresource share. */
struct dc_memory_transfer {
    const struct dc_resource_facts *resource; /* NULL if the argument is. */
    UINT subresource;
    const D3D11_BOX *box; /* May be NULL. */
    bool has_data;
    UINT row_pitch, depth_pitch;
};

/*
 * The buffer that an engine updates for each draw. With subresource 0, data, no box and no flags the call is
 * valid, so dc_check_update_subresource can be left out.
 */
static inline bool dc_is_plain_buffer_update(const struct dc_resource_facts *buffer)
{
    return buffer->dimension == D3D11_RESOURCE_DIMENSION_BUFFER && buffer->usage == D3D11_USAGE_DEFAULT;
}

/* `has_copy_flags` tells UpdateSubresource1 from UpdateSubresource. */
void dc_check_update_subresource(const struct dc_device_facts *device,
                                 const struct dc_memory_transfer *update, bool has_copy_flags,
                                 UINT copy_flags, struct dc_findings *findings);

void dc_check_write_to_subresource(const struct dc_memory_transfer *write, struct dc_findings *findings);
void dc_check_read_from_subresource(const struct dc_memory_transfer *read, struct dc_findings *findings);

#endif
