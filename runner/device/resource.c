#include "runner/device/resource.h"

#include "runner/device/capabilities.h"

#include <stdlib.h>

static bool is_planar(DXGI_FORMAT id)
{
    return dc_format(id)->luma_bytes != 0;
}

/* What one element of a surface holds. Buffers and planar formats are stored as bytes. */
static struct dc_block block_of(DXGI_FORMAT id)
{
    if (id == DXGI_FORMAT_UNKNOWN || is_planar(id))
        return (struct dc_block){.width = 1, .height = 1, .bytes = 1};
    return dc_format(id)->block;
}

static UINT divide_up(UINT texels, UINT block)
{
    return (texels + block - 1) / block;
}

D3D11_BOX builtin_resource_box(const struct builtin_resource *resource, UINT subresource,
                               const D3D11_BOX *texels)
{
    if (!texels)
        return builtin_surface_box(&resource->surfaces[subresource]);
    const struct dc_block block = block_of(resource->desc.Format);
    return (D3D11_BOX){texels->left / block.width,
                       texels->top / block.height,
                       texels->front,
                       divide_up(texels->right, block.width),
                       divide_up(texels->bottom, block.height),
                       texels->back};
}

static struct builtin_surface describe_mip(const struct builtin_resource *self, UINT mip)
{
    const D3D11_TEXTURE2D_DESC *desc = &self->desc;
    const struct dc_block block = block_of(desc->Format);
    UINT rows = divide_up(dc_mip_size(desc->Height, mip), block.height);
    return (struct builtin_surface){
        .width = divide_up(dc_mip_size(desc->Width, mip), block.width),
        .height = is_planar(desc->Format) ? rows + rows / 2 : rows,
        .layers = dc_mip_size(self->depth, mip) * desc->SampleDesc.Count,
        .element_size = block.bytes,
        .on_host = self->dimension == D3D11_RESOURCE_DIMENSION_BUFFER || desc->Usage == D3D11_USAGE_STAGING ||
                   desc->Usage == D3D11_USAGE_DYNAMIC,
    };
}

static void finish(void *object)
{
    struct builtin_resource *self = object;
    for (UINT i = 0; i < builtin_resource_count(self); i++)
        builtin_surface_finish(&self->surfaces[i]);
    free(self->surfaces);
}

static void get_type(const struct builtin_resource *self, D3D11_RESOURCE_DIMENSION *dimension)
{
    *dimension = self->dimension;
}

static void get_buffer_desc(const struct builtin_resource *self, D3D11_BUFFER_DESC *out)
{
    const D3D11_TEXTURE2D_DESC *desc = &self->desc;
    *out = (D3D11_BUFFER_DESC){desc->Width,          desc->Usage,     desc->BindFlags,
                               desc->CPUAccessFlags, desc->MiscFlags, self->structure_stride};
}

static void get_texture1d_desc(const struct builtin_resource *self, D3D11_TEXTURE1D_DESC *out)
{
    const D3D11_TEXTURE2D_DESC *desc = &self->desc;
    *out = (D3D11_TEXTURE1D_DESC){desc->Width, desc->MipLevels, desc->ArraySize,      desc->Format,
                                  desc->Usage, desc->BindFlags, desc->CPUAccessFlags, desc->MiscFlags};
}

static void get_texture2d_desc(const struct builtin_resource *self, D3D11_TEXTURE2D_DESC *out)
{
    *out = self->desc;
}

static void get_texture3d_desc(const struct builtin_resource *self, D3D11_TEXTURE3D_DESC *out)
{
    const D3D11_TEXTURE2D_DESC *desc = &self->desc;
    *out = (D3D11_TEXTURE3D_DESC){desc->Width,     desc->Height,         self->depth,
                                  desc->MipLevels, desc->Format,         desc->Usage,
                                  desc->BindFlags, desc->CPUAccessFlags, desc->MiscFlags};
}

static void set_eviction_priority(struct builtin_resource *self, UINT priority)
{
    self->eviction_priority = priority;
}

static UINT get_eviction_priority(const struct builtin_resource *self)
{
    return self->eviction_priority;
}

#define RESOURCE_CLASS(type, get_desc)                                                                       \
    {                                                                                                        \
        &(const type##Vtbl){BUILTIN_CHILD_SLOTS(type), BUILTIN_SLOT(type, GetType, get_type),                \
                            BUILTIN_SLOT(type, GetDesc, get_desc),                                           \
                            BUILTIN_SLOT(type, SetEvictionPriority, set_eviction_priority),                  \
                            BUILTIN_SLOT(type, GetEvictionPriority, get_eviction_priority)},                 \
            sizeof(struct builtin_resource), {&IID_ID3D11DeviceChild, &IID_ID3D11Resource, &IID_##type},     \
            finish                                                                                           \
    }

static const struct builtin_class classes[] = {
    [D3D11_RESOURCE_DIMENSION_BUFFER] = RESOURCE_CLASS(ID3D11Buffer, get_buffer_desc),
    [D3D11_RESOURCE_DIMENSION_TEXTURE1D] = RESOURCE_CLASS(ID3D11Texture1D, get_texture1d_desc),
    [D3D11_RESOURCE_DIMENSION_TEXTURE2D] = RESOURCE_CLASS(ID3D11Texture2D, get_texture2d_desc),
    [D3D11_RESOURCE_DIMENSION_TEXTURE3D] = RESOURCE_CLASS(ID3D11Texture3D, get_texture3d_desc),
};

static struct builtin_resource *create(struct builtin_device *device, D3D11_RESOURCE_DIMENSION dimension,
                                       D3D11_TEXTURE2D_DESC desc, UINT depth,
                                       const D3D11_SUBRESOURCE_DATA *data)
{
    if (desc.MipLevels == 0)
        desc.MipLevels = desc.SampleDesc.Count > 1 ? 1 : dc_full_chain(desc.Width, desc.Height, depth);
    struct builtin_resource *self = builtin_object_create(&classes[dimension], device);
    self->dimension = dimension;
    self->desc = desc;
    self->depth = depth;
    self->surfaces = builtin_allocate(builtin_resource_count(self), sizeof *self->surfaces);
    for (UINT i = 0; i < builtin_resource_count(self); i++) {
        struct builtin_surface *surface = &self->surfaces[i];
        *surface = describe_mip(self, i % desc.MipLevels);
        if (data)
            builtin_surface_write(surface, builtin_surface_box(surface),
                                  (D3D11_MAPPED_SUBRESOURCE){(void *)data[i].pSysMem, data[i].SysMemPitch,
                                                             data[i].SysMemSlicePitch});
    }
    return self;
}

/* The layer lets through the formats that it does not know. */
static HRESULT create_texture(struct builtin_device *device, D3D11_RESOURCE_DIMENSION dimension,
                              D3D11_TEXTURE2D_DESC desc, UINT depth, const D3D11_SUBRESOURCE_DATA *data,
                              void *out)
{
    if (FAILED(builtin_device_check_format(device, desc.Format, &(UINT){0})))
        return builtin_object_refuse(out);
    return builtin_object_return(create(device, dimension, desc, depth, data), out);
}

/* The fields that all four descriptions have. */
#define COMMON_FIELDS(desc)                                                                                  \
    .SampleDesc = {.Count = 1}, .Usage = (desc)->Usage, .BindFlags = (desc)->BindFlags,                      \
    .CPUAccessFlags = (desc)->CPUAccessFlags, .MiscFlags = (desc)->MiscFlags

HRESULT builtin_buffer_create(struct builtin_device *device, const D3D11_BUFFER_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **out)
{
    if (desc->ByteWidth == 0 ||
        (desc->MiscFlags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED && !desc->StructureByteStride))
        return builtin_object_refuse(out);
    D3D11_TEXTURE2D_DESC plane = {desc->ByteWidth, 1, 1, 1, DXGI_FORMAT_UNKNOWN, COMMON_FIELDS(desc)};
    struct builtin_resource *self = create(device, D3D11_RESOURCE_DIMENSION_BUFFER, plane, 1, data);
    self->structure_stride = desc->StructureByteStride;
    return builtin_object_return(self, out);
}

HRESULT builtin_texture1d_create(struct builtin_device *device, const D3D11_TEXTURE1D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture1D **out)
{
    D3D11_TEXTURE2D_DESC plane = {desc->Width,        1, desc->MipLevels, desc->ArraySize, desc->Format,
                                  COMMON_FIELDS(desc)};
    return create_texture(device, D3D11_RESOURCE_DIMENSION_TEXTURE1D, plane, 1, data, out);
}

HRESULT builtin_texture2d_create(struct builtin_device *device, const D3D11_TEXTURE2D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out)
{
    return create_texture(device, D3D11_RESOURCE_DIMENSION_TEXTURE2D, *desc, 1, data, out);
}

HRESULT builtin_texture3d_create(struct builtin_device *device, const D3D11_TEXTURE3D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D **out)
{
    D3D11_TEXTURE2D_DESC plane = {desc->Width, desc->Height, desc->MipLevels,
                                  1,           desc->Format, COMMON_FIELDS(desc)};
    return create_texture(device, D3D11_RESOURCE_DIMENSION_TEXTURE3D, plane, desc->Depth, data, out);
}
