/* Reads each kind of view description into a struct dc_view_facts. */
#include "layer/rules/view/descriptions.h"

#include "layer/platform/language.h"

#define ONE_SLICE .element_count = 1, .slices_per_element = 1
#define SLICES(first, count) .first_slice = (first), .element_count = (count), .slices_per_element = 1
#define MIP(member) .first_mip = (member).MipSlice, .mip_count = 1
#define SINGLE(member)                                                                                       \
    (struct dc_view_range)                                                                                   \
    {                                                                                                        \
        MIP(member), ONE_SLICE                                                                               \
    }
#define ARRAY(member)                                                                                        \
    (struct dc_view_range)                                                                                   \
    {                                                                                                        \
        MIP(member), SLICES((member).FirstArraySlice, (member).ArraySize)                                    \
    }
#define VOLUME(member)                                                                                       \
    (struct dc_view_range)                                                                                   \
    {                                                                                                        \
        MIP(member), SLICES((member).FirstWSlice, (member).WSize)                                            \
    }
#define SINGLE_MULTISAMPLED                                                                                  \
    (struct dc_view_range)                                                                                   \
    {                                                                                                        \
        .mip_count = 1, ONE_SLICE                                                                            \
    }
#define ARRAY_MULTISAMPLED(member)                                                                           \
    (struct dc_view_range)                                                                                   \
    {                                                                                                        \
        .mip_count = 1, SLICES((member).FirstArraySlice, (member).ArraySize)                                 \
    }

static void set_range(struct dc_view_facts *view, D3D11_SRV_DIMENSION shape, struct dc_view_range range)
{
    view->shape = shape;
    view->range = range;
}

static void set_elements(struct dc_view_facts *view, UINT first, UINT count, UINT flags)
{
    view->shape = D3D11_SRV_DIMENSION_BUFFER;
    view->first_element = first;
    view->element_count = count;
    view->flags = flags;
}

KEPT_TOGETHER void dc_read_shader_resource_view(const D3D11_SHADER_RESOURCE_VIEW_DESC *desc,
                                                struct dc_view_facts *view)
{
    *view = (struct dc_view_facts){.kind = D3D11_BIND_SHADER_RESOURCE, .is_default = !desc};
    if (!desc)
        return;
    view->format = desc->Format;
    view->dimension = desc->ViewDimension;
    if (view->dimension == D3D11_SRV_DIMENSION_BUFFER)
        set_elements(view, desc->Buffer.FirstElement, desc->Buffer.NumElements, 0);
    else if (view->dimension == D3D11_SRV_DIMENSION_BUFFEREX)
        set_elements(view, desc->BufferEx.FirstElement, desc->BufferEx.NumElements, desc->BufferEx.Flags);
    else if (view->dimension < D3D11_SRV_DIMENSION_BUFFEREX)
        set_range(view, desc->ViewDimension, dc_view_range(desc));
}

KEPT_TOGETHER void dc_read_render_target_view(const D3D11_RENDER_TARGET_VIEW_DESC *desc,
                                              struct dc_view_facts *view)
{
    *view = (struct dc_view_facts){.kind = D3D11_BIND_RENDER_TARGET, .is_default = !desc};
    if (!desc)
        return;
    view->format = desc->Format;
    view->dimension = desc->ViewDimension;
    switch (desc->ViewDimension) {
    case D3D11_RTV_DIMENSION_BUFFER:
        set_elements(view, desc->Buffer.FirstElement, desc->Buffer.NumElements, 0);
        break;
    case D3D11_RTV_DIMENSION_TEXTURE1D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE1D, SINGLE(desc->Texture1D));
        break;
    case D3D11_RTV_DIMENSION_TEXTURE1DARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE1DARRAY, ARRAY(desc->Texture1DArray));
        break;
    case D3D11_RTV_DIMENSION_TEXTURE2D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2D, SINGLE(desc->Texture2D));
        break;
    case D3D11_RTV_DIMENSION_TEXTURE2DARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, ARRAY(desc->Texture2DArray));
        break;
    case D3D11_RTV_DIMENSION_TEXTURE2DMS:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DMS, SINGLE_MULTISAMPLED);
        break;
    case D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY, ARRAY_MULTISAMPLED(desc->Texture2DMSArray));
        break;
    case D3D11_RTV_DIMENSION_TEXTURE3D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE3D, VOLUME(desc->Texture3D));
        break;
    default:
        break;
    }
}

KEPT_TOGETHER void dc_read_depth_stencil_view(const D3D11_DEPTH_STENCIL_VIEW_DESC *desc,
                                              struct dc_view_facts *view)
{
    *view = (struct dc_view_facts){.kind = D3D11_BIND_DEPTH_STENCIL, .is_default = !desc};
    if (!desc)
        return;
    view->format = desc->Format;
    view->dimension = desc->ViewDimension;
    view->flags = desc->Flags;
    switch (desc->ViewDimension) {
    case D3D11_DSV_DIMENSION_TEXTURE1D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE1D, SINGLE(desc->Texture1D));
        break;
    case D3D11_DSV_DIMENSION_TEXTURE1DARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE1DARRAY, ARRAY(desc->Texture1DArray));
        break;
    case D3D11_DSV_DIMENSION_TEXTURE2D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2D, SINGLE(desc->Texture2D));
        break;
    case D3D11_DSV_DIMENSION_TEXTURE2DARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, ARRAY(desc->Texture2DArray));
        break;
    case D3D11_DSV_DIMENSION_TEXTURE2DMS:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DMS, SINGLE_MULTISAMPLED);
        break;
    case D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY, ARRAY_MULTISAMPLED(desc->Texture2DMSArray));
        break;
    default:
        break;
    }
}

KEPT_TOGETHER void dc_read_unordered_access_view(const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc,
                                                 struct dc_view_facts *view)
{
    *view = (struct dc_view_facts){.kind = D3D11_BIND_UNORDERED_ACCESS, .is_default = !desc};
    if (!desc)
        return;
    view->format = desc->Format;
    view->dimension = desc->ViewDimension;
    switch (desc->ViewDimension) {
    case D3D11_UAV_DIMENSION_BUFFER:
        set_elements(view, desc->Buffer.FirstElement, desc->Buffer.NumElements, desc->Buffer.Flags);
        break;
    case D3D11_UAV_DIMENSION_TEXTURE1D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE1D, SINGLE(desc->Texture1D));
        break;
    case D3D11_UAV_DIMENSION_TEXTURE1DARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE1DARRAY, ARRAY(desc->Texture1DArray));
        break;
    case D3D11_UAV_DIMENSION_TEXTURE2D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2D, SINGLE(desc->Texture2D));
        break;
    case D3D11_UAV_DIMENSION_TEXTURE2DARRAY:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE2DARRAY, ARRAY(desc->Texture2DArray));
        break;
    case D3D11_UAV_DIMENSION_TEXTURE3D:
        set_range(view, D3D11_SRV_DIMENSION_TEXTURE3D, VOLUME(desc->Texture3D));
        break;
    default:
        break;
    }
}
