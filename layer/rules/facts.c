#include "layer/rules/facts.h"

const char *dc_resource_noun(const struct dc_resource_facts *resource)
{
    switch (resource->dimension) {
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
        return "1D texture";
    case D3D11_RESOURCE_DIMENSION_TEXTURE2D:
        return dc_is_cube(resource) ? "cube texture" : "2D texture";
    case D3D11_RESOURCE_DIMENSION_TEXTURE3D:
        return "3D texture";
    default:
        return "buffer";
    }
}

#define MIPS_OF(member) .first_mip = (member).MostDetailedMip, .mip_count = (member).MipLevels
#define SLICES_OF(member)                                                                                    \
    .first_slice = (member).FirstArraySlice, .element_count = (member).ArraySize, .slices_per_element = 1
#define ONE_SLICE .element_count = 1, .slices_per_element = 1

struct dc_view_range dc_view_range(const D3D11_SHADER_RESOURCE_VIEW_DESC *view)
{
    switch (view->ViewDimension) {
    case D3D11_SRV_DIMENSION_TEXTURE1D:
        return (struct dc_view_range){MIPS_OF(view->Texture1D), ONE_SLICE};
    case D3D11_SRV_DIMENSION_TEXTURE1DARRAY:
        return (struct dc_view_range){MIPS_OF(view->Texture1DArray), SLICES_OF(view->Texture1DArray)};
    case D3D11_SRV_DIMENSION_TEXTURE2D:
        return (struct dc_view_range){MIPS_OF(view->Texture2D), ONE_SLICE};
    case D3D11_SRV_DIMENSION_TEXTURE2DARRAY:
        return (struct dc_view_range){MIPS_OF(view->Texture2DArray), SLICES_OF(view->Texture2DArray)};
    case D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY:
        return (struct dc_view_range){.mip_count = 1, SLICES_OF(view->Texture2DMSArray)};
    case D3D11_SRV_DIMENSION_TEXTURE3D:
        return (struct dc_view_range){MIPS_OF(view->Texture3D), ONE_SLICE};
    case D3D11_SRV_DIMENSION_TEXTURECUBE:
        return (struct dc_view_range){MIPS_OF(view->TextureCube), .element_count = 1,
                                      .slices_per_element = DC_CUBE_FACES};
    case D3D11_SRV_DIMENSION_TEXTURECUBEARRAY:
        return (struct dc_view_range){
            MIPS_OF(view->TextureCubeArray), .first_slice = view->TextureCubeArray.First2DArrayFace,
            .element_count = view->TextureCubeArray.NumCubes, .slices_per_element = DC_CUBE_FACES};
    default:
        return (struct dc_view_range){.mip_count = 1, ONE_SLICE};
    }
}

static const struct dc_constant feature_levels[] = {DC_FEATURE_LEVEL_NAMES, {0}};
const struct dc_constants dc_feature_level_constants = {.prefix = "D3D_FEATURE_LEVEL_",
                                                        .items = feature_levels};

const char *dc_feature_level_name(D3D_FEATURE_LEVEL feature_level)
{
    const char *name = dc_constant_name(&dc_feature_level_constants, feature_level);
    if (name)
        return name;
    return feature_level > D3D_FEATURE_LEVEL_12_1 ? "above 12_1" : "unknown";
}
