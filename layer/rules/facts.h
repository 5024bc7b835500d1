/* What the Direct3D 11 checks are told about a device, a resource and a view. */
#ifndef LAYER_RULES_FACTS_H
#define LAYER_RULES_FACTS_H

#include "layer/api/constants.h"
#include "layer/formats/format.h"

enum {
    DC_CUBE_FACES = 6
};

/* The textures of one format that layer/rules/plain_texture.h knows to be valid. */
struct dc_plain_textures {
    uint8_t bind_flags; /* Any of these, or 0 if there are no such textures. */
    uint8_t block_mask; /* No side may have one of these bits. */
};

/* What the typed views of one format can do, as in layer/rules/draw/summary.h. */
struct dc_format_abilities {
    uint64_t of_shader_view, of_multisampled_view, of_unordered_view, of_target;
};

struct dc_device_facts {
    D3D_FEATURE_LEVEL feature_level;
    D3D_FEATURE_LEVEL portability_level; /* 0 for none. */
    bool has_full_non_power_of_two;      /* From D3D11_FEATURE_D3D9_OPTIONS. Read only below 10_0. */
    bool has_raw_and_structured_buffers; /* With compute shaders: optional at 10_x, and required from 11_0. */
    bool has_shadow_sampling;            /* From D3D11_FEATURE_D3D9_SHADOW_SUPPORT. Read only below 10_0. */
    bool has_simple_instancing;          /* From D3D9_SIMPLE_INSTANCING_SUPPORT. Read only below 9_3. */
    bool maps_default_buffers, maps_default_textures;
    bool has_min_max_filters, has_conservative_rasterization;
    D3D11_FEATURE_DATA_D3D11_OPTIONS options; /* All FALSE if the runtime is older than 11.1. */
    /* CheckFormatSupport as the application sees it: in enforce mode, less what the documents forbid. */
    UINT format_support[DC_FORMAT_COUNT];
    UINT format_support2[DC_FORMAT_COUNT]; /* Read only of formats that can be targets, from 10_0. */
    struct dc_plain_textures plain_textures[DC_FORMAT_COUNT];
    struct dc_format_abilities format_abilities[DC_FORMAT_COUNT];
};

/* A buffer's or any texture's description. An axis or count that the type lacks is 1. */
struct dc_resource_facts {
    D3D11_RESOURCE_DIMENSION dimension;
    UINT width; /* Bytes, for a buffer. */
    UINT height;
    UINT depth;
    UINT mip_levels; /* 0 only in a description that is about to be created. */
    UINT array_size;
    DXGI_FORMAT format;
    DXGI_SAMPLE_DESC samples;
    D3D11_USAGE usage;
    UINT bind_flags;
    UINT cpu_access_flags;
    UINT misc_flags;
    UINT structure_stride; /* 0 unless it is a structured buffer. */
    bool is_back_buffer;   /* Read only when a view or a resolve names another format. */
};

/* These name every member, since GCC otherwise builds the struct in a temporary, and copying that is slow. */
#define DC_USAGE_AND_FLAGS(desc)                                                                             \
    .usage = (desc)->Usage, .bind_flags = (desc)->BindFlags, .cpu_access_flags = (desc)->CPUAccessFlags,     \
    .misc_flags = (desc)->MiscFlags, .is_back_buffer = false

/* These four are inline because nearly every checked call runs one, and a call would copy its result. */
static inline struct dc_resource_facts dc_buffer_facts(const D3D11_BUFFER_DESC *desc)
{
    return (struct dc_resource_facts){
        .dimension = D3D11_RESOURCE_DIMENSION_BUFFER,
        .width = desc->ByteWidth,
        .height = 1,
        .depth = 1,
        .mip_levels = 1,
        .array_size = 1,
        .format = DXGI_FORMAT_UNKNOWN,
        .samples = {.Count = 1, .Quality = 0},
        DC_USAGE_AND_FLAGS(desc),
        .structure_stride =
            desc->MiscFlags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED ? desc->StructureByteStride : 0,
    };
}

static inline struct dc_resource_facts dc_texture1d_facts(const D3D11_TEXTURE1D_DESC *desc)
{
    return (struct dc_resource_facts){
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE1D,
        .width = desc->Width,
        .height = 1,
        .depth = 1,
        .mip_levels = desc->MipLevels,
        .array_size = desc->ArraySize,
        .format = desc->Format,
        .samples = {.Count = 1, .Quality = 0},
        DC_USAGE_AND_FLAGS(desc),
        .structure_stride = 0,
    };
}

static inline struct dc_resource_facts dc_texture2d_facts(const D3D11_TEXTURE2D_DESC *desc)
{
    return (struct dc_resource_facts){
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE2D,
        .width = desc->Width,
        .height = desc->Height,
        .depth = 1,
        .mip_levels = desc->MipLevels,
        .array_size = desc->ArraySize,
        .format = desc->Format,
        .samples = {desc->SampleDesc.Count, desc->SampleDesc.Quality},
        DC_USAGE_AND_FLAGS(desc),
        .structure_stride = 0,
    };
}

static inline struct dc_resource_facts dc_texture3d_facts(const D3D11_TEXTURE3D_DESC *desc)
{
    return (struct dc_resource_facts){
        .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE3D,
        .width = desc->Width,
        .height = desc->Height,
        .depth = desc->Depth,
        .mip_levels = desc->MipLevels,
        .array_size = 1,
        .format = desc->Format,
        .samples = {.Count = 1, .Quality = 0},
        DC_USAGE_AND_FLAGS(desc),
        .structure_stride = 0,
    };
}

/* TEXTURECUBE means nothing on a resource that is not a 2D texture. */
static inline bool dc_is_cube(const struct dc_resource_facts *texture)
{
    return texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D &&
           (texture->misc_flags & D3D11_RESOURCE_MISC_TEXTURECUBE);
}

/* "buffer", "1D texture", "2D texture", "cube texture" or "3D texture". */
const char *dc_resource_noun(const struct dc_resource_facts *resource);

/* MipLevels, or the full chain if that is 0. */
static inline UINT dc_mip_count(const struct dc_resource_facts *texture)
{
    return texture->mip_levels ? texture->mip_levels
                               : dc_full_chain(texture->width, texture->height, texture->depth);
}

#define DC_THE_REST UINT32_MAX

/* The mips and slices that a view of a texture names. Each count may be DC_THE_REST. */
struct dc_view_range {
    UINT first_mip;
    UINT mip_count;
    UINT first_slice;
    UINT element_count; /* Slices, or whole cubes. */
    UINT slices_per_element;
};

#define MIPS_OF(member) .first_mip = (member).MostDetailedMip, .mip_count = (member).MipLevels
#define SLICES_OF(member)                                                                                    \
    .first_slice = (member).FirstArraySlice, .element_count = (member).ArraySize, .slices_per_element = 1
#define ONE_SLICE .element_count = 1, .slices_per_element = 1

/* It is inline for the same reason as dc_buffer_facts. */
static inline struct dc_view_range dc_view_range(const D3D11_SHADER_RESOURCE_VIEW_DESC *view)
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

#undef MIPS_OF
#undef SLICES_OF
#undef ONE_SLICE

/* The feature levels that the rules know, as initialisers of struct dc_constant. */
/* clang-format off */
#define DC_FEATURE_LEVEL_NAMES \
    {"9_1", D3D_FEATURE_LEVEL_9_1}, {"9_2", D3D_FEATURE_LEVEL_9_2}, {"9_3", D3D_FEATURE_LEVEL_9_3}, \
    {"10_0", D3D_FEATURE_LEVEL_10_0}, {"10_1", D3D_FEATURE_LEVEL_10_1}, {"11_0", D3D_FEATURE_LEVEL_11_0}, \
    {"11_1", D3D_FEATURE_LEVEL_11_1}, {"12_0", D3D_FEATURE_LEVEL_12_0}, {"12_1", D3D_FEATURE_LEVEL_12_1}
/* clang-format on */

extern const struct dc_constants dc_feature_level_constants;

/* "11_0", or else "above 12_1" or "unknown". */
const char *dc_feature_level_name(D3D_FEATURE_LEVEL feature_level);

/* A render target or depth view that is about to be bound. */
struct dc_target_facts {
    bool is_depth;
    UINT slot;
    DXGI_SAMPLE_DESC samples;
};

#endif
