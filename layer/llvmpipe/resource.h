/* Buffers and textures. */
#ifndef LAYER_LLVMPIPE_RESOURCE_H
#define LAYER_LLVMPIPE_RESOURCE_H

#include "layer/formats/format.h"
#include "layer/llvmpipe/device.h"
#include "layer/llvmpipe/surface.h"

struct dc_resource {
    struct dc_object object;
    D3D11_RESOURCE_DIMENSION dimension;
    /* Every kind is described as a 2D texture. A buffer is one row of bytes. */
    D3D11_TEXTURE2D_DESC desc;
    UINT depth;
    UINT structure_stride;
    UINT eviction_priority;
    float min_lod;
    struct dc_surface *surfaces; /* By subresource. */
};

HRESULT dc_buffer_create(struct dc_device *device, const D3D11_BUFFER_DESC *desc,
                         const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **out);
HRESULT dc_texture1d_create(struct dc_device *device, const D3D11_TEXTURE1D_DESC *desc,
                            const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture1D **out);
HRESULT dc_texture2d_create(struct dc_device *device, const D3D11_TEXTURE2D_DESC *desc,
                            const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out);
HRESULT dc_texture3d_create(struct dc_device *device, const D3D11_TEXTURE3D_DESC *desc,
                            const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D **out);

static inline UINT dc_resource_count(const struct dc_resource *resource)
{
    return resource->desc.MipLevels * resource->desc.ArraySize;
}

/* The elements that hold a box of texels. NULL stands for the whole subresource. */
D3D11_BOX dc_resource_box(const struct dc_resource *resource, UINT subresource, const D3D11_BOX *texels);

#endif
