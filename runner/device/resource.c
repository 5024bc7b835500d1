#include "runner/device/resource.h"

#include "runner/device/capabilities.h"
#include "runner/device/dxgi/back_buffer.h"
#include "runner/device/generated/d3d11_slots.h"
#include "runner/device/pattern.h"

#include <limits.h>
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
    return (UINT)(((UINT64)texels + block - 1) / block);
}

struct builtin_surface *builtin_resource_surface(const struct builtin_resource *resource, UINT subresource)
{
    return resource && subresource < builtin_subresource_count(resource) ? &resource->surfaces[subresource]
                                                                         : NULL;
}

bool builtin_resource_box(const struct builtin_resource *resource, UINT subresource, const D3D11_BOX *texels,
                          D3D11_BOX *elements)
{
    const struct builtin_surface *surface = builtin_resource_surface(resource, subresource);
    if (!surface)
        return false;
    if (!texels) {
        *elements = builtin_surface_box(surface);
        return true;
    }
    const struct dc_block block = block_of(resource->desc.Format);
    *elements = (D3D11_BOX){
        .left = texels->left / block.width,
        .top = texels->top / block.height,
        .front = texels->front,
        .right = divide_up(texels->right, block.width),
        .bottom = divide_up(texels->bottom, block.height),
        .back = texels->back,
    };
    return texels->left % block.width == 0 && texels->top % block.height == 0 &&
           builtin_surface_contains(surface, *elements);
}

bool builtin_resource_chroma(const struct builtin_resource *resource, D3D11_BOX luma, D3D11_BOX *chroma)
{
    const UINT height = resource->desc.Height;
    *chroma = luma;
    chroma->top = height + luma.top / 2;
    chroma->bottom = height + luma.bottom / 2;
    return is_planar(resource->desc.Format) && resource->desc.MipLevels == 1 &&
           builtin_surface_contains(&resource->surfaces[0], *chroma);
}

static struct builtin_surface describe_mip(const D3D11_TEXTURE2D_DESC *desc, UINT depth, UINT mip)
{
    const struct dc_block block = block_of(desc->Format);
    const UINT rows = divide_up(dc_mip_size(desc->Height, mip), block.height);
    const bool is_buffer = desc->Format == DXGI_FORMAT_UNKNOWN;
    return (struct builtin_surface){
        .width = divide_up(dc_mip_size(desc->Width, mip), block.width),
        /* The planar formats that the device offers are 4:2:0, with the chroma rows below the luma rows. */
        .height = is_planar(desc->Format) ? rows + rows / 2 : rows,
        .layers = dc_mip_size(depth, mip) * desc->SampleDesc.Count,
        .element_size = block.bytes,
        .on_host = is_buffer || is_planar(desc->Format) || desc->Usage == D3D11_USAGE_STAGING ||
                   desc->Usage == D3D11_USAGE_DYNAMIC,
    };
}

static void finish(void *object)
{
    struct builtin_resource *self = object;
    for (UINT i = 0; i < builtin_subresource_count(self); i++)
        builtin_surface_finish(&self->surfaces[i]);
    free(self->surfaces);
}

static struct builtin_resource *resource_from(void *iface)
{
    return iface;
}

/* The members that several kinds of description share. */
#define USAGE_MEMBERS(from)                                                                                  \
    .Usage = (from).Usage, .BindFlags = (from).BindFlags, .CPUAccessFlags = (from).CPUAccessFlags,           \
    .MiscFlags = (from).MiscFlags
#define TEXTURE_MEMBERS(from)                                                                                \
    .Width = (from).Width, .MipLevels = (from).MipLevels, .Format = (from).Format, USAGE_MEMBERS(from)
#define TEXTURE2D_MEMBERS(from)                                                                              \
    TEXTURE_MEMBERS(from), .Height = (from).Height, .ArraySize = (from).ArraySize,                           \
                           .SampleDesc = (from).SampleDesc

static void get_buffer_desc(ID3D11Buffer *iface, D3D11_BUFFER_DESC *out)
{
    const struct builtin_resource *self = resource_from(iface);
    *out = (D3D11_BUFFER_DESC){.ByteWidth = self->desc.Width,
                               USAGE_MEMBERS(self->desc),
                               .StructureByteStride = self->structure_stride};
}

static void get_texture1d_desc(ID3D11Texture1D *iface, D3D11_TEXTURE1D_DESC *out)
{
    const struct builtin_resource *self = resource_from(iface);
    *out = (D3D11_TEXTURE1D_DESC){TEXTURE_MEMBERS(self->desc), .ArraySize = self->desc.ArraySize};
}

static void get_texture2d_desc(ID3D11Texture2D1 *iface, D3D11_TEXTURE2D_DESC *out)
{
    const struct builtin_resource *self = resource_from(iface);
    *out = (D3D11_TEXTURE2D_DESC){TEXTURE2D_MEMBERS(self->desc)};
}

static void get_texture2d_desc1(ID3D11Texture2D1 *iface, D3D11_TEXTURE2D_DESC1 *out)
{
    const struct builtin_resource *self = resource_from(iface);
    *out = (D3D11_TEXTURE2D_DESC1){TEXTURE2D_MEMBERS(self->desc), .TextureLayout = self->layout};
}

static void get_texture3d_desc(ID3D11Texture3D1 *iface, D3D11_TEXTURE3D_DESC *out)
{
    const struct builtin_resource *self = resource_from(iface);
    *out = (D3D11_TEXTURE3D_DESC){TEXTURE_MEMBERS(self->desc), .Height = self->desc.Height,
                                  .Depth = self->depth};
}

static void get_texture3d_desc1(ID3D11Texture3D1 *iface, D3D11_TEXTURE3D_DESC1 *out)
{
    const struct builtin_resource *self = resource_from(iface);
    *out = (D3D11_TEXTURE3D_DESC1){TEXTURE_MEMBERS(self->desc), .Height = self->desc.Height,
                                   .Depth = self->depth};
}

/* The methods of ID3D11Resource, with the parameter types that an interface derived from it declares. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type name. */
#define RESOURCE_METHODS(type)                                                                               \
    static void type##_get_type(type *iface, D3D11_RESOURCE_DIMENSION *dimension)                            \
    {                                                                                                        \
        *dimension = resource_from(iface)->dimension;                                                        \
    }                                                                                                        \
    static void type##_set_priority(type *iface, UINT priority)                                              \
    {                                                                                                        \
        resource_from(iface)->eviction_priority = priority;                                                  \
    }                                                                                                        \
    static UINT type##_get_priority(type *iface)                                                             \
    {                                                                                                        \
        return resource_from(iface)->eviction_priority;                                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define RESOURCE_SLOTS(type)                                                                                 \
    .GetType = type##_get_type, .SetEvictionPriority = type##_set_priority,                                  \
    .GetEvictionPriority = type##_get_priority

RESOURCE_METHODS(ID3D11Buffer)
static const ID3D11BufferVtbl buffer_vtable = {
    DEFAULT_SLOTS_ID3D11Buffer,
    RESOURCE_SLOTS(ID3D11Buffer),
    .GetDesc = get_buffer_desc,
};

RESOURCE_METHODS(ID3D11Texture1D)
static const ID3D11Texture1DVtbl texture1d_vtable = {
    DEFAULT_SLOTS_ID3D11Texture1D,
    RESOURCE_SLOTS(ID3D11Texture1D),
    .GetDesc = get_texture1d_desc,
};

RESOURCE_METHODS(ID3D11Texture2D1)
static const ID3D11Texture2D1Vtbl texture2d_vtable = {
    DEFAULT_SLOTS_ID3D11Texture2D1,
    RESOURCE_SLOTS(ID3D11Texture2D1),
    .QueryInterface = builtin_query_texture2d,
    .GetDesc = get_texture2d_desc,
    .GetDesc1 = get_texture2d_desc1,
};

RESOURCE_METHODS(ID3D11Texture3D1)
static const ID3D11Texture3D1Vtbl texture3d_vtable = {
    DEFAULT_SLOTS_ID3D11Texture3D1,
    RESOURCE_SLOTS(ID3D11Texture3D1),
    .GetDesc = get_texture3d_desc,
    .GetDesc1 = get_texture3d_desc1,
};

#define RESOURCE_CLASS(class_vtable, ...)                                                                    \
    {                                                                                                        \
        .vtable = &(class_vtable), .size = sizeof(struct builtin_resource),                                  \
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11Resource, __VA_ARGS__}, .finish = finish                 \
    }

static const struct builtin_class classes[] = {
    [D3D11_RESOURCE_DIMENSION_BUFFER] = RESOURCE_CLASS(buffer_vtable, &IID_ID3D11Buffer),
    [D3D11_RESOURCE_DIMENSION_TEXTURE1D] = RESOURCE_CLASS(texture1d_vtable, &IID_ID3D11Texture1D),
    [D3D11_RESOURCE_DIMENSION_TEXTURE2D] =
        RESOURCE_CLASS(texture2d_vtable, &IID_ID3D11Texture2D, &IID_ID3D11Texture2D1),
    [D3D11_RESOURCE_DIMENSION_TEXTURE3D] =
        RESOURCE_CLASS(texture3d_vtable, &IID_ID3D11Texture3D, &IID_ID3D11Texture3D1),
};

/* What a Create method asks for, in the terms of struct builtin_resource. */
struct request {
    D3D11_RESOURCE_DIMENSION dimension;
    D3D11_TEXTURE2D_DESC desc;
    UINT depth;
    UINT structure_stride;
    D3D11_TEXTURE_LAYOUT layout;
};

static HRESULT create_resource(ID3D11Device5 *device, struct request request,
                               const D3D11_SUBRESOURCE_DATA *data, void *out)
{
    const D3D11_TEXTURE2D_DESC *desc = &request.desc;
    const UINT subresource_count = desc->MipLevels * desc->ArraySize;
    for (UINT i = 0; data && i < subresource_count; i++)
        if (!data[i].pSysMem)
            return builtin_object_refuse(out);
    const struct builtin_surface largest = describe_mip(desc, request.depth, 0);
    if ((UINT64)largest.width * largest.height * largest.layers * largest.element_size > INT_MAX)
        return builtin_cannot_create(device, "a subresource of 2 GiB or more", out);

    struct builtin_resource *self = builtin_object_create(&classes[request.dimension], device);
    self->dimension = request.dimension;
    self->desc = *desc;
    self->depth = request.depth;
    self->structure_stride = request.structure_stride;
    self->layout = request.layout;
    self->surfaces = builtin_allocate(subresource_count, sizeof *self->surfaces);
    for (UINT i = 0; i < subresource_count; i++) {
        struct builtin_surface *surface = &self->surfaces[i];
        *surface = describe_mip(desc, request.depth, i % desc->MipLevels);
        if (data)
            builtin_surface_write(surface, builtin_surface_box(surface),
                                  (D3D11_MAPPED_SUBRESOURCE){.pData = (void *)data[i].pSysMem,
                                                             .RowPitch = data[i].SysMemPitch,
                                                             .DepthPitch = data[i].SysMemSlicePitch});
    }
    return builtin_object_return(self, out);
}

static bool is_from_1_to(UINT value, UINT max)
{
    return value >= 1 && value <= max;
}

/* By the limits of feature level 11_0, which are those of the API. */
static bool has_possible_size(const struct request *texture)
{
    const D3D11_TEXTURE2D_DESC *desc = &texture->desc;
    const UINT max_side = texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D
                              ? D3D11_REQ_TEXTURE3D_U_V_OR_W_DIMENSION
                              : D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    return is_from_1_to(desc->Width, max_side) && is_from_1_to(desc->Height, max_side) &&
           is_from_1_to(texture->depth, max_side) &&
           is_from_1_to(desc->ArraySize, D3D11_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION);
}

static HRESULT create_texture(ID3D11Device5 *device, struct request texture,
                              const D3D11_SUBRESOURCE_DATA *data, void *out)
{
    D3D11_TEXTURE2D_DESC *desc = &texture.desc;
    const bool is_multisampled = desc->SampleDesc.Count > 1;
    const UINT max_mips = is_multisampled ? 1 : dc_full_chain(desc->Width, desc->Height, texture.depth);
    UINT support;
    if (FAILED(builtin_check_format_support(device, desc->Format, &support)) ||
        !has_possible_size(&texture) || desc->MipLevels > max_mips ||
        !builtin_pattern_exists(desc->SampleDesc.Count) || (is_multisampled && data))
        return builtin_object_refuse(out);
    if (desc->MipLevels == 0)
        desc->MipLevels = max_mips;
    return create_resource(device, texture, data, out);
}

HRESULT builtin_create_buffer(ID3D11Device5 *iface, const D3D11_BUFFER_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **out)
{
    if (!desc || desc->ByteWidth == 0 ||
        (desc->MiscFlags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED && !desc->StructureByteStride))
        return builtin_object_refuse(out);
    const struct request buffer = {
        .dimension = D3D11_RESOURCE_DIMENSION_BUFFER,
        .desc = {.Width = desc->ByteWidth,
                 .Height = 1,
                 .MipLevels = 1,
                 .ArraySize = 1,
                 .SampleDesc.Count = 1,
                 USAGE_MEMBERS(*desc)},
        .depth = 1,
        .structure_stride = desc->StructureByteStride,
    };
    return create_resource(iface, buffer, data, out);
}

HRESULT builtin_create_texture1d(ID3D11Device5 *iface, const D3D11_TEXTURE1D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture1D **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    const struct request texture = {
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE1D,
        .desc = {TEXTURE_MEMBERS(*desc), .Height = 1, .ArraySize = desc->ArraySize, .SampleDesc.Count = 1},
        .depth = 1,
    };
    return create_texture(iface, texture, data, out);
}

HRESULT builtin_create_texture2d(ID3D11Device5 *iface, const D3D11_TEXTURE2D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    const struct request texture = {
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
        .desc = *desc,
        .depth = 1,
    };
    return create_texture(iface, texture, data, out);
}

HRESULT builtin_create_texture2d1(ID3D11Device5 *iface, const D3D11_TEXTURE2D_DESC1 *desc,
                                  const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D1 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    if ((UINT)desc->TextureLayout >
        D3D11_TEXTURE_LAYOUT_ROW_MAJOR) /* The device reports no StandardSwizzle. */
        return builtin_object_refuse(out);
    const struct request texture = {
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
        .desc = {TEXTURE2D_MEMBERS(*desc)},
        .depth = 1,
        .layout = desc->TextureLayout,
    };
    return create_texture(iface, texture, data, out);
}

HRESULT builtin_create_texture3d(ID3D11Device5 *iface, const D3D11_TEXTURE3D_DESC *desc,
                                 const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    const struct request texture = {
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE3D,
        .desc = {TEXTURE_MEMBERS(*desc), .Height = desc->Height, .ArraySize = 1, .SampleDesc.Count = 1},
        .depth = desc->Depth,
    };
    return create_texture(iface, texture, data, out);
}

HRESULT builtin_create_texture3d1(ID3D11Device5 *iface, const D3D11_TEXTURE3D_DESC1 *desc,
                                  const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture3D1 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    if (desc->TextureLayout != D3D11_TEXTURE_LAYOUT_UNDEFINED)
        return builtin_cannot_create(iface, "a 3D texture with a defined layout", out);
    const D3D11_TEXTURE3D_DESC first_revision = {TEXTURE_MEMBERS(*desc), .Height = desc->Height,
                                                 .Depth = desc->Depth};
    return builtin_create_texture3d(iface, &first_revision, data, (ID3D11Texture3D **)out);
}
