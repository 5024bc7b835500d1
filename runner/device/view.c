#include "runner/device/view.h"

#include "runner/device/generated/d3d11_slots.h"

#include <limits.h>

enum {
    CUBE_FACES = 6
};

/* Points to the members of a view's description that give its range. NULL where its ViewDimension has none.
 */
struct range_fields {
    UINT *first_mip, *mip_count, *first_slice, *slices;
    UINT *first_element, *element_count;
    bool counts_cubes;
};

#define MIP_RANGE(member) .first_mip = &desc->member.MostDetailedMip, .mip_count = &desc->member.MipLevels
#define ONE_MIP(member) .first_mip = (&desc->member.MipSlice)
#define ELEMENTS(member)                                                                                     \
    .first_element = &desc->member.FirstElement, .element_count = &desc->member.NumElements
#define SLICES(member) .first_slice = &desc->member.FirstArraySlice, .slices = &desc->member.ArraySize

static struct range_fields shader_fields(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[] = {
        [D3D11_SRV_DIMENSION_BUFFER] = {ELEMENTS(Buffer)},
        [D3D11_SRV_DIMENSION_BUFFEREX] = {ELEMENTS(BufferEx)},
        [D3D11_SRV_DIMENSION_TEXTURE1D] = {MIP_RANGE(Texture1D)},
        [D3D11_SRV_DIMENSION_TEXTURE1DARRAY] = {MIP_RANGE(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_SRV_DIMENSION_TEXTURE2D] = {MIP_RANGE(Texture2D)},
        [D3D11_SRV_DIMENSION_TEXTURE2DARRAY] = {MIP_RANGE(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY] = {SLICES(Texture2DMSArray)},
        [D3D11_SRV_DIMENSION_TEXTURE3D] = {MIP_RANGE(Texture3D)},
        [D3D11_SRV_DIMENSION_TEXTURECUBE] = {MIP_RANGE(TextureCube), .counts_cubes = true},
        [D3D11_SRV_DIMENSION_TEXTURECUBEARRAY] = {MIP_RANGE(TextureCubeArray),
                                                  .first_slice = &desc->TextureCubeArray.First2DArrayFace,
                                                  .slices = &desc->TextureCubeArray.NumCubes,
                                                  .counts_cubes = true},
    };
    return by_dimension[desc->ViewDimension];
}

static struct range_fields target_fields(D3D11_RENDER_TARGET_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[] = {
        [D3D11_RTV_DIMENSION_BUFFER] = {ELEMENTS(Buffer)},
        [D3D11_RTV_DIMENSION_TEXTURE1D] = {ONE_MIP(Texture1D)},
        [D3D11_RTV_DIMENSION_TEXTURE1DARRAY] = {ONE_MIP(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_RTV_DIMENSION_TEXTURE2D] = {ONE_MIP(Texture2D)},
        [D3D11_RTV_DIMENSION_TEXTURE2DARRAY] = {ONE_MIP(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY] = {SLICES(Texture2DMSArray)},
        [D3D11_RTV_DIMENSION_TEXTURE3D] = {ONE_MIP(Texture3D), .first_slice = &desc->Texture3D.FirstWSlice,
                                           .slices = &desc->Texture3D.WSize},
    };
    return by_dimension[desc->ViewDimension];
}

static struct range_fields depth_fields(D3D11_DEPTH_STENCIL_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[] = {
        [D3D11_DSV_DIMENSION_TEXTURE1D] = {ONE_MIP(Texture1D)},
        [D3D11_DSV_DIMENSION_TEXTURE1DARRAY] = {ONE_MIP(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_DSV_DIMENSION_TEXTURE2D] = {ONE_MIP(Texture2D)},
        [D3D11_DSV_DIMENSION_TEXTURE2DARRAY] = {ONE_MIP(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY] = {SLICES(Texture2DMSArray)},
    };
    return by_dimension[desc->ViewDimension];
}

static struct range_fields unordered_fields(D3D11_UNORDERED_ACCESS_VIEW_DESC *desc)
{
    const struct range_fields by_dimension[] = {
        [D3D11_UAV_DIMENSION_BUFFER] = {ELEMENTS(Buffer)},
        [D3D11_UAV_DIMENSION_TEXTURE1D] = {ONE_MIP(Texture1D)},
        [D3D11_UAV_DIMENSION_TEXTURE1DARRAY] = {ONE_MIP(Texture1DArray), SLICES(Texture1DArray)},
        [D3D11_UAV_DIMENSION_TEXTURE2D] = {ONE_MIP(Texture2D)},
        [D3D11_UAV_DIMENSION_TEXTURE2DARRAY] = {ONE_MIP(Texture2DArray), SLICES(Texture2DArray)},
        [D3D11_UAV_DIMENSION_TEXTURE3D] = {ONE_MIP(Texture3D), .first_slice = &desc->Texture3D.FirstWSlice,
                                           .slices = &desc->Texture3D.WSize},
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
    ((struct dimensions){.shader = D3D11_SRV_DIMENSION_##name,                                               \
                         .target = D3D11_RTV_DIMENSION_##name,                                               \
                         .depth = D3D11_DSV_DIMENSION_##name})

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

/* A count of -1, or any count of a default view, means `rest`. The description is updated, since GetDesc
 * shows it. */
static UINT complete_count(UINT *count, UINT rest, bool is_default_view)
{
    if (!count)
        return 1;
    if (is_default_view || *count == UINT_MAX)
        *count = rest;
    return *count;
}

/* A default view, which only a structured buffer has, gets all elements. */
static bool complete_elements(struct builtin_view *self, struct range_fields fields, bool is_default_view)
{
    const UINT element_size = self->format->id ? self->format->block.bytes : self->resource->structure_stride;
    if (!element_size)
        return false;
    const UINT elements = self->resource->desc.Width / element_size;
    if (is_default_view)
        *fields.element_count = elements;
    self->first_byte = *fields.first_element * element_size;
    self->bytes = *fields.element_count * element_size;
    return *fields.element_count && (UINT64)*fields.first_element + *fields.element_count <= elements;
}

/* Fills in the defaults of the view's description, and its range. False if the range leaves the resource. */
static bool complete_desc(struct builtin_view *self, DXGI_FORMAT *format, struct range_fields fields,
                          bool is_default_view)
{
    const struct builtin_resource *resource = self->resource;
    if (*format == DXGI_FORMAT_UNKNOWN)
        *format = resource->desc.Format;
    self->format = dc_format(*format);
    self->first_mip = fields.first_mip ? *fields.first_mip : 0;
    self->first_slice = fields.first_slice ? *fields.first_slice : 0;
    const UINT slices = resource->desc.ArraySize * dc_mip_size(resource->depth, self->first_mip);
    if (!self->format || self->first_mip >= resource->desc.MipLevels || self->first_slice >= slices)
        return false;
    const bool is_buffer = resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
    if (fields.element_count ? !is_buffer || !complete_elements(self, fields, is_default_view) : is_buffer)
        return false;

    const UINT mips_left = resource->desc.MipLevels - self->first_mip;
    self->mip_count = complete_count(fields.mip_count, mips_left, is_default_view);
    const UINT slices_per_element = fields.counts_cubes ? CUBE_FACES : 1;
    const UINT elements_left = (slices - self->first_slice) / slices_per_element;
    const UINT elements = complete_count(fields.slices, elements_left, is_default_view);
    self->slices = elements * slices_per_element;
    return self->mip_count >= 1 && self->mip_count <= mips_left && elements >= 1 && elements <= elements_left;
}

/* In each enum of view dimensions, 0 is UNKNOWN. */
static bool is_dimension(UINT dimension, UINT last)
{
    return dimension >= 1 && dimension <= last;
}

static void finish(void *object)
{
    builtin_object_drop(builtin_view_from(object)->resource);
}

static struct builtin_view *create_view(const struct builtin_class *class, ID3D11Device5 *device,
                                        ID3D11Resource *resource)
{
    struct builtin_view *self = builtin_object_create(class, device);
    self->resource = builtin_object_hold(resource);
    return self;
}

static HRESULT return_if_valid(struct builtin_view *self, bool is_valid, void *out)
{
    if (is_valid)
        return builtin_object_return(self, out);
    builtin_object_release(self);
    return builtin_object_refuse(out);
}

/* For a PlaneSlice other than 0. */
static HRESULT refuse_plane(ID3D11Device5 *device, ID3D11Resource *resource, void *out)
{
    if (resource && dc_format(builtin_resource_from(resource)->desc.Format)->luma_bytes)
        return builtin_cannot_create(device, "a view of a chroma plane", out);
    return builtin_object_refuse(out);
}

/* A view description of revision 1 is laid out like the first revision's, with PlaneSlice after the 2D
 * ranges. */

static void get_shader_resource(ID3D11ShaderResourceView1 *iface, ID3D11Resource **resource)
{
    *resource = builtin_object_share(builtin_view_from(iface)->resource);
}

static void get_shader_desc(ID3D11ShaderResourceView1 *iface, D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    *desc = builtin_view_from(iface)->desc.shader;
}

static void get_shader_desc1(ID3D11ShaderResourceView1 *iface, D3D11_SHADER_RESOURCE_VIEW_DESC1 *desc)
{
    memset(desc, 0, sizeof *desc);
    memcpy(desc, &builtin_view_from(iface)->desc.shader, sizeof(D3D11_SHADER_RESOURCE_VIEW_DESC));
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2D)
        desc->Texture2D.PlaneSlice = 0;
}

HRESULT builtin_create_shader_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                   const D3D11_SHADER_RESOURCE_VIEW_DESC *desc,
                                   ID3D11ShaderResourceView **out)
{
    static const ID3D11ShaderResourceView1Vtbl vtable = {
        DEFAULT_SLOTS_ID3D11ShaderResourceView1,
        .GetResource = get_shader_resource,
        .GetDesc = get_shader_desc,
        .GetDesc1 = get_shader_desc1,
    };
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_view),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11View, &IID_ID3D11ShaderResourceView,
                 &IID_ID3D11ShaderResourceView1},
        .finish = finish,
    };
    if (!resource)
        return builtin_object_refuse(out);
    struct builtin_view *self = create_view(&class, iface, resource);
    D3D11_SHADER_RESOURCE_VIEW_DESC *own = &self->desc.shader;
    if (desc)
        *own = *desc;
    else
        own->ViewDimension = default_dimensions(self->resource).shader;
    const bool is_valid = is_dimension(own->ViewDimension, D3D11_SRV_DIMENSION_BUFFEREX) &&
                          complete_desc(self, &own->Format, shader_fields(own), !desc);
    return return_if_valid(self, is_valid, out);
}

HRESULT builtin_create_shader_view1(ID3D11Device5 *iface, ID3D11Resource *resource,
                                    const D3D11_SHADER_RESOURCE_VIEW_DESC1 *desc,
                                    ID3D11ShaderResourceView1 **out)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC first_revision;
    if (desc) {
        if ((desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2D && desc->Texture2D.PlaneSlice) ||
            (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY && desc->Texture2DArray.PlaneSlice))
            return refuse_plane(iface, resource, out);
        memcpy(&first_revision, desc, sizeof first_revision);
    }
    return builtin_create_shader_view(iface, resource, desc ? &first_revision : NULL,
                                      (ID3D11ShaderResourceView **)out);
}

static void get_target_resource(ID3D11RenderTargetView1 *iface, ID3D11Resource **resource)
{
    *resource = builtin_object_share(builtin_view_from(iface)->resource);
}

static void get_target_desc(ID3D11RenderTargetView1 *iface, D3D11_RENDER_TARGET_VIEW_DESC *desc)
{
    *desc = builtin_view_from(iface)->desc.target;
}

static void get_target_desc1(ID3D11RenderTargetView1 *iface, D3D11_RENDER_TARGET_VIEW_DESC1 *desc)
{
    memset(desc, 0, sizeof *desc);
    memcpy(desc, &builtin_view_from(iface)->desc.target, sizeof(D3D11_RENDER_TARGET_VIEW_DESC));
    if (desc->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2D)
        desc->Texture2D.PlaneSlice = 0;
}

HRESULT builtin_create_target_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                   const D3D11_RENDER_TARGET_VIEW_DESC *desc, ID3D11RenderTargetView **out)
{
    static const ID3D11RenderTargetView1Vtbl vtable = {
        DEFAULT_SLOTS_ID3D11RenderTargetView1,
        .GetResource = get_target_resource,
        .GetDesc = get_target_desc,
        .GetDesc1 = get_target_desc1,
    };
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_view),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11View, &IID_ID3D11RenderTargetView,
                 &IID_ID3D11RenderTargetView1},
        .finish = finish,
    };
    if (!resource)
        return builtin_object_refuse(out);
    struct builtin_view *self = create_view(&class, iface, resource);
    D3D11_RENDER_TARGET_VIEW_DESC *own = &self->desc.target;
    if (desc)
        *own = *desc;
    else
        own->ViewDimension = default_dimensions(self->resource).target;
    const bool is_valid = is_dimension(own->ViewDimension, D3D11_RTV_DIMENSION_TEXTURE3D) &&
                          complete_desc(self, &own->Format, target_fields(own), !desc);
    return return_if_valid(self, is_valid, out);
}

HRESULT builtin_create_target_view1(ID3D11Device5 *iface, ID3D11Resource *resource,
                                    const D3D11_RENDER_TARGET_VIEW_DESC1 *desc, ID3D11RenderTargetView1 **out)
{
    D3D11_RENDER_TARGET_VIEW_DESC first_revision;
    if (desc) {
        if ((desc->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2D && desc->Texture2D.PlaneSlice) ||
            (desc->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DARRAY && desc->Texture2DArray.PlaneSlice))
            return refuse_plane(iface, resource, out);
        memcpy(&first_revision, desc, sizeof first_revision);
    }
    return builtin_create_target_view(iface, resource, desc ? &first_revision : NULL,
                                      (ID3D11RenderTargetView **)out);
}

static void get_depth_resource(ID3D11DepthStencilView *iface, ID3D11Resource **resource)
{
    *resource = builtin_object_share(builtin_view_from(iface)->resource);
}

static void get_depth_desc(ID3D11DepthStencilView *iface, D3D11_DEPTH_STENCIL_VIEW_DESC *desc)
{
    *desc = builtin_view_from(iface)->desc.depth;
}

HRESULT builtin_create_depth_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                  const D3D11_DEPTH_STENCIL_VIEW_DESC *desc, ID3D11DepthStencilView **out)
{
    static const ID3D11DepthStencilViewVtbl vtable = {
        DEFAULT_SLOTS_ID3D11DepthStencilView,
        .GetResource = get_depth_resource,
        .GetDesc = get_depth_desc,
    };
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_view),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11View, &IID_ID3D11DepthStencilView},
        .finish = finish,
    };
    if (!resource)
        return builtin_object_refuse(out);
    struct builtin_view *self = create_view(&class, iface, resource);
    D3D11_DEPTH_STENCIL_VIEW_DESC *own = &self->desc.depth;
    if (desc)
        *own = *desc;
    else
        own->ViewDimension = default_dimensions(self->resource).depth;
    const bool is_valid = is_dimension(own->ViewDimension, D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY) &&
                          complete_desc(self, &own->Format, depth_fields(own), !desc);
    return return_if_valid(self, is_valid, out);
}

static void get_unordered_resource(ID3D11UnorderedAccessView1 *iface, ID3D11Resource **resource)
{
    *resource = builtin_object_share(builtin_view_from(iface)->resource);
}

static void get_unordered_desc(ID3D11UnorderedAccessView1 *iface, D3D11_UNORDERED_ACCESS_VIEW_DESC *desc)
{
    *desc = builtin_view_from(iface)->desc.unordered;
}

static void get_unordered_desc1(ID3D11UnorderedAccessView1 *iface, D3D11_UNORDERED_ACCESS_VIEW_DESC1 *desc)
{
    memset(desc, 0, sizeof *desc);
    memcpy(desc, &builtin_view_from(iface)->desc.unordered, sizeof(D3D11_UNORDERED_ACCESS_VIEW_DESC));
    if (desc->ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2D)
        desc->Texture2D.PlaneSlice = 0;
}

HRESULT builtin_create_unordered_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                      const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc,
                                      ID3D11UnorderedAccessView **out)
{
    static const ID3D11UnorderedAccessView1Vtbl vtable = {
        DEFAULT_SLOTS_ID3D11UnorderedAccessView1,
        .GetResource = get_unordered_resource,
        .GetDesc = get_unordered_desc,
        .GetDesc1 = get_unordered_desc1,
    };
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_view),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11View, &IID_ID3D11UnorderedAccessView,
                 &IID_ID3D11UnorderedAccessView1},
        .finish = finish,
    };
    if (!resource)
        return builtin_object_refuse(out);
    struct builtin_view *self = create_view(&class, iface, resource);
    D3D11_UNORDERED_ACCESS_VIEW_DESC *own = &self->desc.unordered;
    if (desc)
        *own = *desc;
    else /* The dimensions that both kinds of view have are numbered alike. */
        own->ViewDimension = (D3D11_UAV_DIMENSION)default_dimensions(self->resource).target;
    const bool is_valid = (is_dimension(own->ViewDimension, D3D11_UAV_DIMENSION_TEXTURE2DARRAY) ||
                           own->ViewDimension == D3D11_UAV_DIMENSION_TEXTURE3D) &&
                          complete_desc(self, &own->Format, unordered_fields(own), !desc);
    return return_if_valid(self, is_valid, out);
}

HRESULT builtin_create_unordered_view1(ID3D11Device5 *iface, ID3D11Resource *resource,
                                       const D3D11_UNORDERED_ACCESS_VIEW_DESC1 *desc,
                                       ID3D11UnorderedAccessView1 **out)
{
    D3D11_UNORDERED_ACCESS_VIEW_DESC first_revision;
    if (desc) {
        if ((desc->ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2D && desc->Texture2D.PlaneSlice) ||
            (desc->ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2DARRAY && desc->Texture2DArray.PlaneSlice))
            return refuse_plane(iface, resource, out);
        memcpy(&first_revision, desc, sizeof first_revision);
    }
    return builtin_create_unordered_view(iface, resource, desc ? &first_revision : NULL,
                                         (ID3D11UnorderedAccessView **)out);
}

struct builtin_surface *builtin_view_surface(const struct builtin_view *view, UINT mip, UINT slice)
{
    const struct builtin_resource *resource = view->resource;
    UINT array_slice =
        resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? 0 : view->first_slice + slice;
    return &resource->surfaces[view->first_mip + mip + array_slice * resource->desc.MipLevels];
}
