#include "layer/rules/facts.h"

#include "layer/platform/language.h"

#define USE_OF(desc)                                                                                         \
    .usage = (desc)->Usage, .bind_flags = (desc)->BindFlags, .cpu_access_flags = (desc)->CPUAccessFlags,     \
    .misc_flags = (desc)->MiscFlags

struct dc_resource_facts dc_buffer_facts(const D3D11_BUFFER_DESC *desc)
{
    return (struct dc_resource_facts){D3D11_RESOURCE_DIMENSION_BUFFER,
                                      desc->ByteWidth,
                                      1,
                                      1,
                                      1,
                                      1,
                                      DXGI_FORMAT_UNKNOWN,
                                      {1, 0},
                                      USE_OF(desc)};
}

struct dc_resource_facts dc_texture1d_facts(const D3D11_TEXTURE1D_DESC *desc)
{
    return (struct dc_resource_facts){D3D11_RESOURCE_DIMENSION_TEXTURE1D,
                                      desc->Width,
                                      1,
                                      1,
                                      desc->MipLevels,
                                      desc->ArraySize,
                                      desc->Format,
                                      {1, 0},
                                      USE_OF(desc)};
}

struct dc_resource_facts dc_texture2d_facts(const D3D11_TEXTURE2D_DESC *desc)
{
    return (struct dc_resource_facts){D3D11_RESOURCE_DIMENSION_TEXTURE2D,
                                      desc->Width,
                                      desc->Height,
                                      1,
                                      desc->MipLevels,
                                      desc->ArraySize,
                                      desc->Format,
                                      desc->SampleDesc,
                                      USE_OF(desc)};
}

struct dc_resource_facts dc_texture3d_facts(const D3D11_TEXTURE3D_DESC *desc)
{
    return (struct dc_resource_facts){D3D11_RESOURCE_DIMENSION_TEXTURE3D,
                                      desc->Width,
                                      desc->Height,
                                      desc->Depth,
                                      desc->MipLevels,
                                      1,
                                      desc->Format,
                                      {1, 0},
                                      USE_OF(desc)};
}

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

#define LEVELS_OF(member) (member).MostDetailedMip, (member).MipLevels
#define SLICES_OF(member) (member).FirstArraySlice, (member).ArraySize

struct dc_view_range dc_view_range(const D3D11_SHADER_RESOURCE_VIEW_DESC *view)
{
    switch (view->ViewDimension) {
    case D3D11_SRV_DIMENSION_TEXTURE1D:
        return (struct dc_view_range){LEVELS_OF(view->Texture1D), 0, 1, 1};
    case D3D11_SRV_DIMENSION_TEXTURE1DARRAY:
        return (struct dc_view_range){LEVELS_OF(view->Texture1DArray), SLICES_OF(view->Texture1DArray), 1};
    case D3D11_SRV_DIMENSION_TEXTURE2D:
        return (struct dc_view_range){LEVELS_OF(view->Texture2D), 0, 1, 1};
    case D3D11_SRV_DIMENSION_TEXTURE2DARRAY:
        return (struct dc_view_range){LEVELS_OF(view->Texture2DArray), SLICES_OF(view->Texture2DArray), 1};
    case D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY:
        return (struct dc_view_range){0, 1, SLICES_OF(view->Texture2DMSArray), 1};
    case D3D11_SRV_DIMENSION_TEXTURE3D:
        return (struct dc_view_range){LEVELS_OF(view->Texture3D), 0, 1, 1};
    case D3D11_SRV_DIMENSION_TEXTURECUBE:
        return (struct dc_view_range){LEVELS_OF(view->TextureCube), 0, 1, DC_CUBE_FACES};
    case D3D11_SRV_DIMENSION_TEXTURECUBEARRAY:
        return (struct dc_view_range){LEVELS_OF(view->TextureCubeArray),
                                      view->TextureCubeArray.First2DArrayFace,
                                      view->TextureCubeArray.NumCubes, DC_CUBE_FACES};
    default:
        return (struct dc_view_range){0, 1, 0, 1, 1};
    }
}

const char *dc_feature_level_name(D3D_FEATURE_LEVEL feature_level)
{
    static const struct {
        D3D_FEATURE_LEVEL feature_level;
        const char *name;
    } names[] = {
        {D3D_FEATURE_LEVEL_9_1, "9_1"},   {D3D_FEATURE_LEVEL_9_2, "9_2"},   {D3D_FEATURE_LEVEL_9_3, "9_3"},
        {D3D_FEATURE_LEVEL_10_0, "10_0"}, {D3D_FEATURE_LEVEL_10_1, "10_1"}, {D3D_FEATURE_LEVEL_11_0, "11_0"},
        {D3D_FEATURE_LEVEL_11_1, "11_1"}, {D3D_FEATURE_LEVEL_12_0, "12_0"}, {D3D_FEATURE_LEVEL_12_1, "12_1"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].feature_level == feature_level)
            return names[i].name;
    return "above 12_1";
}
