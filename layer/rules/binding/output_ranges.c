/* Reads the descriptions of the three kinds of output view. */
#include "layer/rules/binding/output_views.h"

#define RANGE(mip, first, count) ((struct dc_output_range){desc->Format, mip, first, count})
#define ONE_SLICE(member) RANGE(desc->member.MipSlice, 0, 1)
#define SLICES(member) RANGE(desc->member.MipSlice, desc->member.FirstArraySlice, desc->member.ArraySize)
#define MULTISAMPLED_SLICES RANGE(0, desc->Texture2DMSArray.FirstArraySlice, desc->Texture2DMSArray.ArraySize)
#define DEPTH_SLICES RANGE(desc->Texture3D.MipSlice, desc->Texture3D.FirstWSlice, desc->Texture3D.WSize)
#define ELEMENTS RANGE(0, desc->Buffer.FirstElement, desc->Buffer.NumElements)

struct dc_output_range dc_render_target_range(const D3D11_RENDER_TARGET_VIEW_DESC *desc)
{
    switch (desc->ViewDimension) {
    case D3D11_RTV_DIMENSION_BUFFER:
        return ELEMENTS;
    case D3D11_RTV_DIMENSION_TEXTURE1D:
        return ONE_SLICE(Texture1D);
    case D3D11_RTV_DIMENSION_TEXTURE1DARRAY:
        return SLICES(Texture1DArray);
    case D3D11_RTV_DIMENSION_TEXTURE2D:
        return ONE_SLICE(Texture2D);
    case D3D11_RTV_DIMENSION_TEXTURE2DARRAY:
        return SLICES(Texture2DArray);
    case D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY:
        return MULTISAMPLED_SLICES;
    case D3D11_RTV_DIMENSION_TEXTURE3D:
        return DEPTH_SLICES;
    default:
        return RANGE(0, 0, 1);
    }
}

struct dc_output_range dc_depth_stencil_range(const D3D11_DEPTH_STENCIL_VIEW_DESC *desc)
{
    switch (desc->ViewDimension) {
    case D3D11_DSV_DIMENSION_TEXTURE1D:
        return ONE_SLICE(Texture1D);
    case D3D11_DSV_DIMENSION_TEXTURE1DARRAY:
        return SLICES(Texture1DArray);
    case D3D11_DSV_DIMENSION_TEXTURE2D:
        return ONE_SLICE(Texture2D);
    case D3D11_DSV_DIMENSION_TEXTURE2DARRAY:
        return SLICES(Texture2DArray);
    case D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY:
        return MULTISAMPLED_SLICES;
    default:
        return RANGE(0, 0, 1);
    }
}

struct dc_output_range dc_unordered_access_range(const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc)
{
    switch (desc->ViewDimension) {
    case D3D11_UAV_DIMENSION_BUFFER:
        return ELEMENTS;
    case D3D11_UAV_DIMENSION_TEXTURE1D:
        return ONE_SLICE(Texture1D);
    case D3D11_UAV_DIMENSION_TEXTURE1DARRAY:
        return SLICES(Texture1DArray);
    case D3D11_UAV_DIMENSION_TEXTURE2D:
        return ONE_SLICE(Texture2D);
    case D3D11_UAV_DIMENSION_TEXTURE2DARRAY:
        return SLICES(Texture2DArray);
    case D3D11_UAV_DIMENSION_TEXTURE3D:
        return DEPTH_SLICES;
    default:
        return RANGE(0, 0, 1);
    }
}
