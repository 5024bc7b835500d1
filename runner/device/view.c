#include "runner/device/view.h"

#include <limits.h>

enum {
    CUBE_FACES = 6
};

/* Where a description keeps its range. NULL for what its dimension leaves out. */
struct range_fields {
    UINT *first_mip, *mip_count, *first_slice, *slices;
    bool counts_cubes;
};

#define LEVELS(member) .first_mip = &desc->member.MostDetailedMip, .mip_count = &desc->member.MipLevels
#define LEVEL(member) .first_mip = (&desc->member.MipSlice)
#define SLICES(member) .first_slice = &desc->member.FirstArraySlice, .slices = &desc->member.ArraySize

static struct range_fields shader_fields(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[D3D11_SRV_DIMENSION_BUFFEREX + 1] = {
        [D3D11_SRV_DIMENSION_TEXTURE1D] = {LEVELS(Texture1D)},
        [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = {LEVELS(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_SRV_DIMENSION_TEXTURE2D] = {LEVELS(Texture2D)},
        [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = {LEVELS(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY] = {SLICES(Texture2DMSArray)},
        [D3D11_SRV_DIMENSION_TEXTURE3D] = {LEVELS(Texture3D)},
        [D3D11_SRV_DIMENSION_TEXTURECUBE] = {LEVELS(TextureCube), .counts_cubes = true},
        [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = {LEVELS(TextureCubeArray),
                                                  &desc->TextureCubeArray.First2DArrayFace,
                                                  &desc->TextureCubeArray.NumCubes, .counts_cubes = true},
    };
    return by_dimension[desc->ViewDimension];
}

static struct range_fields target_fields(D3D11_RENDER_TARGET_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[] = {
        [D3D11_RTV_DIMENSION_TEXTURE1D] = {LEVEL(Texture1D)},
        [D3D11_RTV_DIMENSION_TEXTURE1DARRAY] = {LEVEL(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_RTV_DIMENSION_TEXTURE2D] = {LEVEL(Texture2D)},
        [D3D11_RTV_DIMENSION_TEXTURE2DARRAY] = {LEVEL(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY] = {SLICES(Texture2DMSArray)},
        [D3D11_RTV_DIMENSION_TEXTURE3D] = {LEVEL(Texture3D), .first_slice = &desc->Texture3D.FirstWSlice,
                                           .slices = &desc->Texture3D.WSize},
    };
    return by_dimension[desc->ViewDimension];
}

static struct range_fields depth_fields(D3D11_DEPTH_STENCIL_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[] = {
        [D3D11_DSV_DIMENSION_TEXTURE1D] = {LEVEL(Texture1D)},
        [D3D11_DSV_DIMENSION_TEXTURE1DARRAY] = {LEVEL(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_DSV_DIMENSION_TEXTURE2D] = {LEVEL(Texture2D)},
        [D3D11_DSV_DIMENSION_TEXTURE2DARRAY] = {LEVEL(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY] = {SLICES(Texture2DMSArray)},
    };
    return by_dimension[desc->ViewDimension];
}

/* The dimensions of the views that a NULL description stands for. */
struct dimensions {
    D3D11_SRV_DIMENSION shader;
    D3D11_RTV_DIMENSION target;
    D3D11_DSV_DIMENSION depth;
};

#define DIMENSIONS(name)                                                                                     \
    ((struct dimensions){D3D11_SRV_DIMENSION_##name, D3D11_RTV_DIMENSION_##name, D3D11_DSV_DIMENSION_##name})

static struct dimensions default_dimensions(const struct builtin_resource *resource)
{
    bool array = resource->desc.ArraySize > 1;
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return (struct dimensions){.shader = D3D11_SRV_DIMENSION_BUFFER,
                                   .target = D3D11_RTV_DIMENSION_BUFFER};
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        return (struct dimensions){.shader = D3D11_SRV_DIMENSION_TEXTURE3D,
                                   .target = D3D11_RTV_DIMENSION_TEXTURE3D};
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        return array ? DIMENSIONS(TEXTURE1DARRAY) : DIMENSIONS(TEXTURE1D);
    if (resource->desc.SampleDesc.Count > 1)
        return array ? DIMENSIONS(TEXTURE2DMSARRAY) : DIMENSIONS(TEXTURE2DMS);

    struct dimensions dimensions = array ? DIMENSIONS(TEXTURE2DARRAY) : DIMENSIONS(TEXTURE2D);
    if (resource->desc.MiscFlags & D3D11_RESOURCE_MISC_TEXTURECUBE)
        dimensions.shader = resource->desc.ArraySize < 2 * CUBE_FACES ? D3D11_SRV_DIMENSION_TEXTURECUBE
                                                                      : D3D11_SRV_DIMENSION_TEXTURECUBEARRAY;
    return dimensions;
}

/* Replaces "the rest" by its number, where GetDesc will show it. */
static UINT resolve_count(UINT *count, UINT rest, bool whole)
{
    if (count && (whole || *count == UINT_MAX))
        *count = rest;
    return count ? *count : 1;
}

/* False if the range leaves the resource, which the layer checks only for shader resource views. */
static bool resolve_desc(struct builtin_view *self, DXGI_FORMAT *format, struct range_fields fields,
                         bool whole)
{
    const struct builtin_resource *resource = self->resource;
    if (*format == DXGI_FORMAT_UNKNOWN)
        *format = resource->desc.Format;
    self->format = dc_format(*format);
    self->first_mip = fields.first_mip ? *fields.first_mip : 0;
    self->mip_count = resolve_count(fields.mip_count, resource->desc.MipLevels - self->first_mip, whole);

    UINT slices = resource->desc.ArraySize * dc_mip_size(resource->depth, self->first_mip);
    UINT unit = fields.counts_cubes ? CUBE_FACES : 1;
    self->first_slice = fields.first_slice ? *fields.first_slice : 0;
    self->slices = unit * resolve_count(fields.slices, (slices - self->first_slice) / unit, whole);
    return self->first_mip < resource->desc.MipLevels && self->first_slice < slices && self->slices > 0 &&
           self->slices <= slices - self->first_slice;
}

static void finish(void *object)
{
    builtin_object_drop(((struct builtin_view *)object)->resource);
}

static void get_resource(const struct builtin_view *self, ID3D11Resource **resource)
{
    *resource = builtin_object_share(self->resource);
}

#define VIEW_CLASS(type, member)                                                                             \
    static void get_##member##_desc(const struct builtin_view *self, void *desc)                             \
    {                                                                                                        \
        memcpy(desc, &self->desc.member, sizeof self->desc.member);                                          \
    }                                                                                                        \
    static const struct builtin_class member##_class = {                                                     \
        &(const type##Vtbl){BUILTIN_CHILD_SLOTS(type), BUILTIN_SLOT(type, GetResource, get_resource),        \
                            BUILTIN_SLOT(type, GetDesc, get_##member##_desc)},                               \
        sizeof(struct builtin_view),                                                                         \
        {&IID_ID3D11DeviceChild, &IID_ID3D11View, &IID_##type},                                              \
        finish}

VIEW_CLASS(ID3D11ShaderResourceView, shader);
VIEW_CLASS(ID3D11RenderTargetView, target);
VIEW_CLASS(ID3D11DepthStencilView, depth);

static struct builtin_view *create(const struct builtin_class *class, struct builtin_device *device,
                                   struct builtin_resource *resource)
{
    struct builtin_view *self = builtin_object_create(class, device);
    self->resource = builtin_object_hold(resource);
    return self;
}

static HRESULT conclude(struct builtin_view *self, bool fits, void *out)
{
    if (fits)
        return builtin_object_return(self, out);
    builtin_object_release(self);
    return builtin_object_refuse(out);
}

HRESULT builtin_shader_view_create(struct builtin_device *device, struct builtin_resource *resource,
                                   const D3D11_SHADER_RESOURCE_VIEW_DESC *desc,
                                   ID3D11ShaderResourceView **out)
{
    struct builtin_view *self = create(&shader_class, device, resource);
    D3D11_SHADER_RESOURCE_VIEW_DESC *own = &self->desc.shader;
    if (desc)
        *own = *desc;
    else
        own->ViewDimension = default_dimensions(resource).shader;
    if (!desc && own->ViewDimension == D3D11_SRV_DIMENSION_BUFFER)
        own->Buffer.NumElements = resource->desc.Width / resource->structure_stride;
    return conclude(self, resolve_desc(self, &own->Format, shader_fields(own), !desc), out);
}

HRESULT builtin_target_view_create(struct builtin_device *device, struct builtin_resource *resource,
                                   const D3D11_RENDER_TARGET_VIEW_DESC *desc, ID3D11RenderTargetView **out)
{
    struct builtin_view *self = create(&target_class, device, resource);
    D3D11_RENDER_TARGET_VIEW_DESC *own = &self->desc.target;
    if (desc)
        *own = *desc;
    else
        own->ViewDimension = default_dimensions(resource).target;
    return conclude(self, resolve_desc(self, &own->Format, target_fields(own), !desc), out);
}

HRESULT builtin_depth_view_create(struct builtin_device *device, struct builtin_resource *resource,
                                  const D3D11_DEPTH_STENCIL_VIEW_DESC *desc, ID3D11DepthStencilView **out)
{
    struct builtin_view *self = create(&depth_class, device, resource);
    D3D11_DEPTH_STENCIL_VIEW_DESC *own = &self->desc.depth;
    if (desc)
        *own = *desc;
    else
        own->ViewDimension = default_dimensions(resource).depth;
    return conclude(self, resolve_desc(self, &own->Format, depth_fields(own), !desc), out);
}

struct builtin_surface *builtin_view_surface(const struct builtin_view *view, UINT mip, UINT slice)
{
    const struct builtin_resource *resource = view->resource;
    UINT array_slice =
        resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? 0 : view->first_slice + slice;
    return &resource->surfaces[view->first_mip + mip + array_slice * resource->desc.MipLevels];
}
