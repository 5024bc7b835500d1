/* The shortcuts for the buffers that an engine fills before each draw. */
#ifndef LAYER_D3D11_SHORTCUTS_TRANSFER_H
#define LAYER_D3D11_SHORTCUTS_TRANSFER_H

#include "layer/d3d11/mapping.h"
#include "layer/rules/transfer/map.h"
#include "layer/rules/transfer/update.h"

static ALWAYS_INLINE struct dc_resource_record *dc_peek_own_resource(struct dc_context *context,
                                                                     const ID3D11Resource *resource)
{
    const struct dc_bindable *found =
        resource ? dc_peek_bindable(context, DC_RECORD_RESOURCE, resource) : NULL;
    return found ? (struct dc_resource_record *)found->record : NULL;
}

/* It stands in for dc_check_Map_order too, and takes it that the driver will succeed. */
static ALWAYS_INLINE bool dc_shortcut_Map(struct dc_context *context, ID3D11Resource *pResource,
                                          UINT Subresource, D3D11_MAP MapType, UINT MapFlags,
                                          const D3D11_MAPPED_SUBRESOURCE *pMappedResource)
{
    if (Subresource || MapFlags || !pMappedResource)
        return false;
    struct dc_resource_record *buffer = dc_peek_own_resource(context, pResource);
    if (!buffer || !dc_is_plain_buffer_map(context->device->facts, &buffer->facts, MapType))
        return false;
    if (dc_context_is_deferred(context)) {
        struct dc_use *use = dc_add_use(&context->uses, buffer->base.serial, pResource, 0);
        if (!use || use->is_mapped || !(use->was_discarded || MapType == D3D11_MAP_WRITE_DISCARD))
            return false;
        use->is_mapped = use->was_discarded = true;
    } else {
        if (buffer->mapped_count)
            return false;
        buffer->mapped_count = 1;
    }
    context->uses.bindable_maps++;
    return true;
}

static ALWAYS_INLINE void dc_finish_Map(struct dc_context *context, ID3D11Resource *pResource, HRESULT result)
{
    if (FAILED(result))
        dc_note_unmap(context, (struct dc_resource_record *)dc_find_record(pResource), 0);
}

/* It stands in for dc_check_Unmap_order too. */
static ALWAYS_INLINE bool dc_shortcut_Unmap(struct dc_context *context, ID3D11Resource *pResource,
                                            UINT Subresource)
{
    struct dc_resource_record *resource = Subresource ? NULL : dc_peek_own_resource(context, pResource);
    if (!resource || resource->facts.usage != D3D11_USAGE_DYNAMIC)
        return false;
    if (dc_context_is_deferred(context)) {
        struct dc_use *use = dc_find_use(&context->uses, resource->base.serial, 0);
        if (!use || !use->is_mapped)
            return false;
        use->is_mapped = false;
    } else {
        if (!resource->mapped_count || resource->is_mapped)
            return false;
        resource->mapped_count = 0;
    }
    context->uses.bindable_maps--;
    return true;
}

/* A buffer without CPU access is never mapped, so dc_check_UpdateSubresource_mapped has nothing to find. */
static ALWAYS_INLINE bool dc_shortcut_UpdateSubresource(struct dc_context *context,
                                                        ID3D11Resource *pDstResource, UINT DstSubresource,
                                                        const D3D11_BOX *pDstBox, const void *pSrcData,
                                                        UINT CopyFlags)
{
    if (DstSubresource || pDstBox || !pSrcData || CopyFlags)
        return false;
    const struct dc_resource_record *resource = dc_peek_own_resource(context, pDstResource);
    return resource && !resource->facts.cpu_access_flags && dc_is_plain_buffer_update(&resource->facts);
}

#endif
