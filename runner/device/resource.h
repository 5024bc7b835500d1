/* Buffers and textures. */
#ifndef RUNNER_DEVICE_RESOURCE_H
#define RUNNER_DEVICE_RESOURCE_H

#include "layer/formats/format.h"
#include "runner/device/device.h"
#include "runner/device/surface.h"

struct builtin_resource {
    struct builtin_object object;
    D3D11_RESOURCE_DIMENSION dimension;
    /* Every kind is described as a 2D texture. A buffer is one row of bytes. */
    D3D11_TEXTURE2D_DESC desc;
    UINT depth;
    UINT structure_stride;
    D3D11_TEXTURE_LAYOUT layout;
    UINT eviction_priority;
    float min_lod;
    struct builtin_surface *surfaces; /* By subresource. */
    /* Only for a swap chain's buffer. The object has just a vtable and a device. */
    struct builtin_object dxgi_resource;
    DXGI_USAGE dxgi_usage;
};

HRESULT builtin_create_buffer(ID3D11Device5 *iface, const D3D11_BUFFER_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **out);
HRESULT builtin_create_texture1d(ID3D11Device5 *iface, const D3D11_TEXTURE1D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture1D **out);
HRESULT builtin_create_texture2d(ID3D11Device5 *iface, const D3D11_TEXTURE2D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out);
HRESULT builtin_create_texture2d1(ID3D11Device5 *iface, const D3D11_TEXTURE2D_DESC1 *desc,
                                  const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D1 **out);
HRESULT builtin_create_texture3d(ID3D11Device5 *iface, const D3D11_TEXTURE3D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D **out);
HRESULT builtin_create_texture3d1(ID3D11Device5 *iface, const D3D11_TEXTURE3D_DESC1 *desc,
                                  const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D1 **out);

static inline struct builtin_resource *builtin_resource_from(ID3D11Resource *iface)
{
    return (struct builtin_resource *)iface;
}

static inline UINT builtin_subresource_count(const struct builtin_resource *resource)
{
    return resource->desc.MipLevels * resource->desc.ArraySize;
}

/* NULL if `resource` is NULL or has no such subresource. */
struct builtin_surface *builtin_resource_surface(const struct builtin_resource *resource, UINT subresource);

/*
 * Finds the elements that hold a box of texels, or the whole subresource if `texels` is NULL. False if there
 * is no such subresource, or the box is empty, starts inside a block or leaves the subresource.
 */
bool builtin_resource_box(const struct builtin_resource *resource, UINT subresource, const D3D11_BOX *texels,
                          D3D11_BOX *elements);

/* Finds the chroma of the luma that builtin_resource_box() gave for a box. False if the format is not planar.
 */
bool builtin_resource_chroma(const struct builtin_resource *resource, D3D11_BOX luma, D3D11_BOX *chroma);

#endif
