#include "layer/llvmpipe/transfer.h"

#include "layer/llvmpipe/predicate.h"

#include <stdlib.h>

static bool is_empty(const D3D11_BOX *box)
{
    return box && (box->left >= box->right || box->top >= box->bottom || box->front >= box->back);
}

void dc_update_subresource(const struct dc_context *context, struct dc_resource *resource, UINT subresource,
                           const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch)
{
    if (dc_predicate_skips(context) || is_empty(texels))
        return;
    dc_surface_write(&resource->surfaces[subresource], dc_resource_box(resource, subresource, texels),
                     (D3D11_MAPPED_SUBRESOURCE){(void *)data, row_pitch, depth_pitch});
}

void dc_copy_region(const struct dc_context *context, struct dc_resource *target, UINT target_subresource,
                    UINT x, UINT y, UINT z, struct dc_resource *source, UINT source_subresource,
                    const D3D11_BOX *texels)
{
    if (dc_predicate_skips(context) || is_empty(texels))
        return;
    D3D11_BOX from = dc_resource_box(source, source_subresource, texels);
    D3D11_BOX to = dc_resource_box(target, target_subresource, &(D3D11_BOX){x, y, z, x, y, z});
    to.right += from.right - from.left;
    to.bottom += from.bottom - from.top;
    to.back += from.back - from.front;

    D3D11_MAPPED_SUBRESOURCE data = dc_surface_read(&source->surfaces[source_subresource], from);
    dc_surface_write(&target->surfaces[target_subresource], to, data);
    free(data.pData);
}

void dc_copy_resource(const struct dc_context *context, struct dc_resource *target,
                      struct dc_resource *source)
{
    for (UINT i = 0; i < dc_resource_count(source); i++)
        dc_copy_region(context, target, i, 0, 0, 0, source, i, NULL);
}

HRESULT dc_map(const struct dc_context *context, struct dc_resource *resource, UINT subresource,
               D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    (void)context, (void)type, (void)flags;
    if (!resource->surfaces[subresource].on_host)
        return E_INVALIDARG;
    *mapped = dc_surface_map(&resource->surfaces[subresource]);
    return S_OK;
}

/* What was mapped is the storage itself. */
void dc_unmap(const struct dc_context *context, struct dc_resource *resource, UINT subresource)
{
    (void)context, (void)resource, (void)subresource;
}
