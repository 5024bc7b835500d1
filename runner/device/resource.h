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
    UINT eviction_priority;
    float min_lod;
    struct builtin_surface *surfaces; /* By subresource. */
};

HRESULT builtin_buffer_create(struct builtin_device *device, const D3D11_BUFFER_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **out);
HRESULT builtin_texture1d_create(struct builtin_device *device, const D3D11_TEXTURE1D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture1D **out);
HRESULT builtin_texture2d_create(struct builtin_device *device, const D3D11_TEXTURE2D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out);
HRESULT builtin_texture3d_create(struct builtin_device *device, const D3D11_TEXTURE3D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D **out);

static inline UINT builtin_resource_count(const struct builtin_resource *resource)
{
    return resource->desc.MipLevels * resource->desc.ArraySize;
}

/* The elements that hold a box of texels. NULL stands for the whole subresource. */
D3D11_BOX builtin_resource_box(const struct builtin_resource *resource, UINT subresource,
                               const D3D11_BOX *texels);

#endif
