/*
 * Recognises the calls that engines make for every draw, and that are certainly valid. A thunk forwards these
 * before it sets up a struct dc_call. tools/generator/layer.toml says which thunk uses which function.
 */
#ifndef LAYER_D3D11_SHORTCUTS_H
#define LAYER_D3D11_SHORTCUTS_H

#include "layer/d3d11/device.h"
#include "layer/rules/transfer/map.h"
#include "layer/rules/transfer/update.h"

/* False, and `desc` is not set, unless `resource` is a buffer. */
static inline bool dc_describe_buffer(ID3D11Resource *resource, D3D11_BUFFER_DESC *desc)
{
    if (!resource)
        return false;
    D3D11_RESOURCE_DIMENSION dimension;
    ID3D11Resource_GetType(resource, &dimension);
    if (dimension != D3D11_RESOURCE_DIMENSION_BUFFER)
        return false;
    ID3D11Buffer_GetDesc((ID3D11Buffer *)resource, desc);
    return true;
}

static inline bool dc_is_plain_map(const struct dc_context *context, ID3D11Resource *resource,
                                   UINT subresource, D3D11_MAP type, UINT flags,
                                   const D3D11_MAPPED_SUBRESOURCE *output)
{
    D3D11_BUFFER_DESC buffer;
    return subresource == 0 && flags == 0 && output && dc_describe_buffer(resource, &buffer) &&
           dc_is_plain_buffer_map(context->device->facts, &buffer, type);
}

/* Every resource has subresource 0. */
static inline bool dc_is_plain_unmap(const ID3D11Resource *resource, UINT subresource)
{
    return resource && subresource == 0;
}

static inline bool dc_is_plain_update(ID3D11Resource *resource, UINT subresource, const D3D11_BOX *box,
                                      const void *data, UINT flags)
{
    D3D11_BUFFER_DESC buffer;
    return subresource == 0 && !box && data && flags == 0 && dc_describe_buffer(resource, &buffer) &&
           dc_is_plain_buffer_update(&buffer);
}

#endif
