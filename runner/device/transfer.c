#include "runner/device/transfer.h"

#include "runner/device/dispatch.h"
#include "runner/device/query.h"
#include "runner/device/view.h"

#include <stdlib.h>

static void write_texels(const struct builtin_resource *resource, UINT subresource, const D3D11_BOX *texels,
                         const void *data, UINT row_pitch, UINT depth_pitch)
{
    D3D11_BOX box, chroma;
    if (!data || !builtin_resource_box(resource, subresource, texels, &box) ||
        resource->desc.SampleDesc.Count > 1)
        return;
    D3D11_MAPPED_SUBRESOURCE rows = {.pData = (void *)data, .RowPitch = row_pitch, .DepthPitch = depth_pitch};
    builtin_surface_write(&resource->surfaces[subresource], box, rows);
    if (texels && builtin_resource_chroma(resource, box, &chroma)) {
        rows.pData = (char *)rows.pData + (size_t)(box.bottom - box.top) * row_pitch;
        builtin_surface_write(&resource->surfaces[subresource], chroma, rows);
    }
}

void builtin_write_to_subresource(ID3D11Device5 *iface, ID3D11Resource *destination, UINT subresource,
                                  const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch)
{
    (void)iface;
    write_texels(builtin_resource_from(destination), subresource, texels, data, row_pitch, depth_pitch);
}

void builtin_read_from_subresource(ID3D11Device5 *iface, void *data, UINT row_pitch, UINT depth_pitch,
                                   ID3D11Resource *source, UINT subresource, const D3D11_BOX *texels)
{
    const struct builtin_resource *resource = builtin_resource_from(source);
    D3D11_BOX box;
    if (!data || !builtin_resource_box(resource, subresource, texels, &box) ||
        resource->desc.SampleDesc.Count > 1)
        return;
    if (resource->surfaces[subresource].is_unknown)
        builtin_read_unknown(iface);
    const D3D11_MAPPED_SUBRESOURCE packed = builtin_surface_read(&resource->surfaces[subresource], box);
    for (size_t z = 0; z < box.back - box.front; z++)
        for (size_t y = 0; y < box.bottom - box.top; y++)
            memcpy((char *)data + z * depth_pitch + y * row_pitch,
                   (const char *)packed.pData + z * packed.DepthPitch + y * packed.RowPitch, packed.RowPitch);
    free(packed.pData);
}

void builtin_update_subresource(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                                const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch)
{
    if (!builtin_predicate_skips(builtin_context_from(iface)))
        write_texels(builtin_resource_from(destination), subresource, texels, data, row_pitch, depth_pitch);
}

/* The copy flags only let a driver avoid waiting, which this device never does. */
void builtin_update_subresource1(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                                 const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch,
                                 UINT copy_flags)
{
    (void)copy_flags;
    builtin_update_subresource(iface, destination, subresource, texels, data, row_pitch, depth_pitch);
}

/* Whether one resource's elements can be copied to the other. Either may be NULL. */
static bool have_like_elements(const struct builtin_resource *a, const struct builtin_resource *b)
{
    return a && b &&
           (a->dimension == D3D11_RESOURCE_DIMENSION_BUFFER) ==
               (b->dimension == D3D11_RESOURCE_DIMENSION_BUFFER) &&
           a->desc.SampleDesc.Count == b->desc.SampleDesc.Count &&
           a->surfaces[0].element_size == b->surfaces[0].element_size;
}

/* Only the start of `to` counts. */
static void copy_box(struct builtin_surface *destination, D3D11_BOX to, struct builtin_surface *source,
                     D3D11_BOX from)
{
    to.right = to.left + (from.right - from.left);
    to.bottom = to.top + (from.bottom - from.top);
    to.back = to.front + (from.back - from.front);
    if (!builtin_surface_contains(destination, to))
        return;
    const D3D11_MAPPED_SUBRESOURCE data = builtin_surface_read(source, from);
    const bool is_unknown = source->is_unknown;
    builtin_surface_write(destination, to, data);
    destination->is_unknown |= is_unknown;
    free(data.pData);
}

void builtin_copy_region(ID3D11DeviceContext4 *iface, ID3D11Resource *destination_iface,
                         UINT destination_subresource, UINT x, UINT y, UINT z, ID3D11Resource *source_iface,
                         UINT source_subresource, const D3D11_BOX *texels)
{
    const struct builtin_resource *destination = builtin_resource_from(destination_iface);
    const struct builtin_resource *source = builtin_resource_from(source_iface);
    if (!have_like_elements(destination, source))
        return;
    /* A planar subresource is copied as a box, since its two planes land at different offsets. */
    const D3D11_BOX luma = {.right = source->desc.Width, .bottom = source->desc.Height, .back = 1};
    D3D11_BOX from, to, from_chroma, to_chroma;
    if (!texels && builtin_resource_chroma(source, luma, &from_chroma))
        texels = &luma;
    const D3D11_BOX first_texel = {
        .left = x, .top = y, .front = z, .right = x + 1, .bottom = y + 1, .back = z + 1};
    if (!builtin_resource_box(source, source_subresource, texels, &from) ||
        !builtin_resource_box(destination, destination_subresource, &first_texel, &to) ||
        builtin_predicate_skips(builtin_context_from(iface)))
        return;

    struct builtin_surface *to_surface = &destination->surfaces[destination_subresource];
    struct builtin_surface *from_surface = &source->surfaces[source_subresource];
    copy_box(to_surface, to, from_surface, from);
    to.bottom = to.top + (from.bottom - from.top);
    if (builtin_resource_chroma(source, from, &from_chroma) &&
        builtin_resource_chroma(destination, to, &to_chroma))
        copy_box(to_surface, to_chroma, from_surface, from_chroma);
}

void builtin_copy_region1(ID3D11DeviceContext4 *iface, ID3D11Resource *destination,
                          UINT destination_subresource, UINT x, UINT y, UINT z, ID3D11Resource *source,
                          UINT source_subresource, const D3D11_BOX *texels, UINT copy_flags)
{
    (void)copy_flags;
    builtin_copy_region(iface, destination, destination_subresource, x, y, z, source, source_subresource,
                        texels);
}

void builtin_copy_resource(ID3D11DeviceContext4 *iface, ID3D11Resource *destination_iface,
                           ID3D11Resource *source_iface)
{
    const struct builtin_resource *destination = builtin_resource_from(destination_iface);
    const struct builtin_resource *source = builtin_resource_from(source_iface);
    if (!have_like_elements(destination, source) || destination->desc.MipLevels != source->desc.MipLevels ||
        destination->desc.ArraySize != source->desc.ArraySize)
        return;
    const struct builtin_surface *to = &destination->surfaces[0], *from = &source->surfaces[0];
    if (to->width != from->width || to->height != from->height || to->layers != from->layers)
        return;
    for (UINT i = 0; i < builtin_subresource_count(source); i++)
        builtin_copy_region(iface, destination_iface, i, 0, 0, 0, source_iface, i, NULL);
}

void builtin_copy_structure_count(ID3D11DeviceContext4 *iface, ID3D11Buffer *destination, UINT offset,
                                  ID3D11UnorderedAccessView *source)
{
    const D3D11_BOX bytes = {.left = offset, .right = offset + (UINT)sizeof(UINT), .bottom = 1, .back = 1};
    const struct builtin_resource *buffer = builtin_resource_from((ID3D11Resource *)destination);
    if (!source || !buffer || buffer->dimension != D3D11_RESOURCE_DIMENSION_BUFFER)
        return;
    const struct builtin_view *view = builtin_view_from(source);
    builtin_update_subresource(iface, (ID3D11Resource *)destination, 0, &bytes, &view->counter, 0, 0);
    buffer->surfaces[0].is_unknown |= view->is_counter_unknown;
}

HRESULT builtin_map(ID3D11DeviceContext4 *iface, ID3D11Resource *resource_iface, UINT subresource,
                    D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    (void)flags;
    const struct builtin_resource *resource = builtin_resource_from(resource_iface);
    struct builtin_surface *surface = builtin_resource_surface(resource, subresource);
    if (!surface || !resource->desc.CPUAccessFlags || (mapped && !surface->on_host))
        return E_INVALIDARG;
    if (surface->is_unknown && (type == D3D11_MAP_READ || type == D3D11_MAP_READ_WRITE)) {
        builtin_read_unknown(iface);
        return E_NOTIMPL;
    }
    if (mapped)
        *mapped = builtin_surface_map(surface);
    return S_OK;
}

/* Map gave out the storage itself, so there is nothing to write back. */
void builtin_unmap(ID3D11DeviceContext4 *iface, ID3D11Resource *resource, UINT subresource)
{
    (void)iface, (void)resource, (void)subresource;
}
