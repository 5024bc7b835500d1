#include "layer/rules/d3d12_desc.h"

#include "layer/platform/language.h"
#include "layer/rules/facts.h"

#include <limits.h>

bool dc_d3d12_is_texture(const D3D12_RESOURCE_DESC *resource)
{
    return resource->Dimension >= D3D12_RESOURCE_DIMENSION_TEXTURE1D &&
           resource->Dimension <= D3D12_RESOURCE_DIMENSION_TEXTURE3D;
}

bool dc_d3d12_is_typeless(DXGI_FORMAT id)
{
    const struct dc_format *format = dc_format(id);
    return format && dc_format_is_typeless(format);
}

bool dc_d3d12_is_tiled_layout(D3D12_TEXTURE_LAYOUT layout)
{
    return layout == D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE ||
           layout == D3D12_TEXTURE_LAYOUT_64KB_STANDARD_SWIZZLE;
}

UINT dc_d3d12_full_chain(const D3D12_RESOURCE_DESC *resource)
{
    const UINT width = resource->Width > UINT_MAX ? UINT_MAX : (UINT)resource->Width;
    const UINT depth =
        resource->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? resource->DepthOrArraySize : 1;
    return dc_full_chain(width, resource->Height, depth);
}

UINT dc_d3d12_mip_levels(const D3D12_RESOURCE_DESC *resource)
{
    return resource->MipLevels ? resource->MipLevels : dc_d3d12_full_chain(resource);
}

UINT dc_d3d12_slices(const D3D12_RESOURCE_DESC *resource)
{
    return resource->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? 1 : resource->DepthOrArraySize;
}

const char *dc_d3d12_dimension_name(D3D12_RESOURCE_DIMENSION dimension)
{
    static const char *const names[] = {
        [D3D12_RESOURCE_DIMENSION_UNKNOWN] = "UNKNOWN",
        [D3D12_RESOURCE_DIMENSION_BUFFER] = "BUFFER",
        [D3D12_RESOURCE_DIMENSION_TEXTURE1D] = "TEXTURE1D",
        [D3D12_RESOURCE_DIMENSION_TEXTURE2D] = "TEXTURE2D",
        [D3D12_RESOURCE_DIMENSION_TEXTURE3D] = "TEXTURE3D",
    };
    return (size_t)dimension < COUNT_OF(names) ? names[dimension] : "out of range";
}

D3D12_SRV_DIMENSION dc_d3d12_default_dimension(const D3D12_RESOURCE_DESC *resource)
{
    const bool is_array = resource->DepthOrArraySize > 1;
    switch (resource->Dimension) {
    case D3D12_RESOURCE_DIMENSION_BUFFER:
        return D3D12_SRV_DIMENSION_BUFFER;
    case D3D12_RESOURCE_DIMENSION_TEXTURE1D:
        return is_array ? D3D12_SRV_DIMENSION_TEXTURE1DARRAY : D3D12_SRV_DIMENSION_TEXTURE1D;
    case D3D12_RESOURCE_DIMENSION_TEXTURE3D:
        return D3D12_SRV_DIMENSION_TEXTURE3D;
    default:
        if (resource->SampleDesc.Count > 1)
            return is_array ? D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY : D3D12_SRV_DIMENSION_TEXTURE2DMS;
        return is_array ? D3D12_SRV_DIMENSION_TEXTURE2DARRAY : D3D12_SRV_DIMENSION_TEXTURE2D;
    }
}

static struct dc_d3d12_span mips_of(const D3D12_SHADER_RESOURCE_VIEW_DESC *view)
{
    switch (view->ViewDimension) {
    case D3D12_SRV_DIMENSION_TEXTURE1D:
    case D3D12_SRV_DIMENSION_TEXTURE1DARRAY:
    case D3D12_SRV_DIMENSION_TEXTURE2D:
    case D3D12_SRV_DIMENSION_TEXTURE2DARRAY:
    case D3D12_SRV_DIMENSION_TEXTURE3D:
    case D3D12_SRV_DIMENSION_TEXTURECUBE:
    case D3D12_SRV_DIMENSION_TEXTURECUBEARRAY:
        /* These members of the union all begin with the same two fields. */
        return (struct dc_d3d12_span){.first = view->Texture2D.MostDetailedMip,
                                      .count = view->Texture2D.MipLevels};
    default:
        return (struct dc_d3d12_span){.first = 0, .count = 1};
    }
}

static struct dc_d3d12_span slices_of(const D3D12_SHADER_RESOURCE_VIEW_DESC *view)
{
    switch (view->ViewDimension) {
    case D3D12_SRV_DIMENSION_TEXTURE1DARRAY:
        return (struct dc_d3d12_span){.first = view->Texture1DArray.FirstArraySlice,
                                      .count = view->Texture1DArray.ArraySize};
    case D3D12_SRV_DIMENSION_TEXTURE2DARRAY:
        return (struct dc_d3d12_span){.first = view->Texture2DArray.FirstArraySlice,
                                      .count = view->Texture2DArray.ArraySize};
    case D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY:
        return (struct dc_d3d12_span){.first = view->Texture2DMSArray.FirstArraySlice,
                                      .count = view->Texture2DMSArray.ArraySize};
    case D3D12_SRV_DIMENSION_TEXTURECUBE:
        return (struct dc_d3d12_span){.first = 0, .count = DC_CUBE_FACES};
    case D3D12_SRV_DIMENSION_TEXTURECUBEARRAY: {
        const UINT64 cubes = view->TextureCubeArray.NumCubes;
        return (struct dc_d3d12_span){.first = view->TextureCubeArray.First2DArrayFace,
                                      .count = cubes == UINT_MAX ? UINT_MAX : cubes * DC_CUBE_FACES};
    }
    default:
        return (struct dc_d3d12_span){.first = 0, .count = 1};
    }
}

struct dc_d3d12_view_range dc_d3d12_view_range(const D3D12_SHADER_RESOURCE_VIEW_DESC *view)
{
    return (struct dc_d3d12_view_range){.mips = mips_of(view), .slices = slices_of(view)};
}

D3D12_SHADER_RESOURCE_VIEW_DESC dc_d3d12_null_view(const D3D12_RESOURCE_DESC *resource,
                                                   const D3D12_SHADER_RESOURCE_VIEW_DESC *view)
{
    static const D3D12_SHADER_RESOURCE_VIEW_DESC smallest[] = {
        [D3D12_SRV_DIMENSION_BUFFER] = {.Buffer = {.NumElements = 1}},
        [D3D12_SRV_DIMENSION_TEXTURE1D] = {.Texture1D = {.MipLevels = 1}},
        [D3D12_SRV_DIMENSION_TEXTURE1DARRAY] = {.Texture1DArray = {.MipLevels = 1, .ArraySize = 1}},
        [D3D12_SRV_DIMENSION_TEXTURE2D] = {.Texture2D = {.MipLevels = 1}},
        [D3D12_SRV_DIMENSION_TEXTURE2DARRAY] = {.Texture2DArray = {.MipLevels = 1, .ArraySize = 1}},
        [D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY] = {.Texture2DMSArray = {.ArraySize = 1}},
        [D3D12_SRV_DIMENSION_TEXTURE3D] = {.Texture3D = {.MipLevels = 1}},
        [D3D12_SRV_DIMENSION_TEXTURECUBE] = {.TextureCube = {.MipLevels = 1}},
        [D3D12_SRV_DIMENSION_TEXTURECUBEARRAY] = {.TextureCubeArray = {.MipLevels = 1, .NumCubes = 1}},
    };
    D3D12_SRV_DIMENSION dimension =
        resource ? dc_d3d12_default_dimension(resource) : D3D12_SRV_DIMENSION_TEXTURE2D;
    if (view && view->ViewDimension != D3D12_SRV_DIMENSION_UNKNOWN &&
        (size_t)view->ViewDimension < COUNT_OF(smallest))
        dimension = view->ViewDimension;

    D3D12_SHADER_RESOURCE_VIEW_DESC null_view = smallest[dimension];
    null_view.Format = DXGI_FORMAT_R8_UINT; /* A MinMip map's, and valid in every dimension. */
    null_view.ViewDimension = dimension;
    null_view.Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING;
    return null_view;
}
