#include "runner/device/transfer.h"

#include "runner/device/predicate.h"

#include <stdlib.h>

static bool is_empty(const D3D11_BOX *box)
{
    return box && (box->left >= box->right || box->top >= box->bottom || box->front >= box->back);
}

void builtin_update_subresource(const struct builtin_context *context, struct builtin_resource *resource,
                                UINT subresource, const D3D11_BOX *texels, const void *data, UINT row_pitch,
                                UINT depth_pitch)
{
    if (builtin_predicate_skips(context) || is_empty(texels))
        return;
    builtin_surface_write(&resource->surfaces[subresource],
                          builtin_resource_box(resource, subresource, texels),
                          (D3D11_MAPPED_SUBRESOURCE){(void *)data, row_pitch, depth_pitch});
}

void builtin_copy_region(const struct builtin_context *context, struct builtin_resource *target,
                         UINT target_subresource, UINT x, UINT y, UINT z, struct builtin_resource *source,
                         UINT source_subresource, const D3D11_BOX *texels)
{
    if (builtin_predicate_skips(context) || is_empty(texels))
        return;
    D3D11_BOX from = builtin_resource_box(source, source_subresource, texels);
    D3D11_BOX to = builtin_resource_box(target, target_subresource, &(D3D11_BOX){x, y, z, x, y, z});
    to.right += from.right - from.left;
    to.bottom += from.bottom - from.top;
    to.back += from.back - from.front;

    D3D11_MAPPED_SUBRESOURCE data = builtin_surface_read(&source->surfaces[source_subresource], from);
    builtin_surface_write(&target->surfaces[target_subresource], to, data);
    free(data.pData);
}

void builtin_copy_resource(const struct builtin_context *context, struct builtin_resource *target,
                           struct builtin_resource *source)
{
    for (UINT i = 0; i < builtin_resource_count(source); i++)
        builtin_copy_region(context, target, i, 0, 0, 0, source, i, NULL);
}

HRESULT builtin_map(const struct builtin_context *context, struct builtin_resource *resource,
                    UINT subresource, D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    (void)context, (void)type, (void)flags;
    if (!resource->surfaces[subresource].on_host)
        return E_INVALIDARG;
    *mapped = builtin_surface_map(&resource->surfaces[subresource]);
    return S_OK;
}

/* What was mapped is the storage itself. */
void builtin_unmap(const struct builtin_context *context, struct builtin_resource *resource, UINT subresource)
{
    (void)context, (void)resource, (void)subresource;
}
