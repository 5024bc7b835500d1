/* The shortcuts for the buffers that an engine fills before each draw. */
#ifndef LAYER_D3D11_SHORTCUTS_TRANSFER_H
#define LAYER_D3D11_SHORTCUTS_TRANSFER_H

#include "layer/d3d11/track.h"
#include "layer/rules/transfer/map.h"
#include "layer/rules/transfer/update.h"

static inline const struct dc_resource_record *dc_peek_own_resource(const struct dc_context *context,
                                                                    const ID3D11Resource *resource)
{
    return resource ? (struct dc_resource_record *)dc_peek_own_record(context, DC_RECORD_RESOURCE, resource)
                    : NULL;
}

static inline bool dc_shortcut_Map(struct dc_context *context, ID3D11Resource *pResource, UINT Subresource,
                                   D3D11_MAP MapType, UINT MapFlags,
                                   const D3D11_MAPPED_SUBRESOURCE *pMappedResource)
{
    if (Subresource || MapFlags || !pMappedResource)
        return false;
    const struct dc_resource_record *resource = dc_peek_own_resource(context, pResource);
    return resource && dc_is_plain_buffer_map(context->device->facts, &resource->facts, MapType);
}

/* Every resource has subresource 0. */
static inline bool dc_shortcut_Unmap(struct dc_context *context, ID3D11Resource *pResource, UINT Subresource)
{
    return Subresource == 0 && dc_peek_own_resource(context, pResource);
}

static inline bool dc_shortcut_UpdateSubresource(struct dc_context *context, ID3D11Resource *pDstResource,
                                                 UINT DstSubresource, const D3D11_BOX *pDstBox,
                                                 const void *pSrcData, UINT CopyFlags)
{
    if (DstSubresource || pDstBox || !pSrcData || CopyFlags)
        return false;
    const struct dc_resource_record *resource = dc_peek_own_resource(context, pDstResource);
    return resource && dc_is_plain_buffer_update(&resource->facts);
}

#endif
