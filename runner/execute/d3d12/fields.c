#include "runner/execute/d3d12/fields.h"

#include "layer/platform/direct3d.h"

const struct object_kind d3d12_resource_kind = {.noun = "a Direct3D 12 resource"};

static const struct constants dimension_constants = {
    .prefix = "D3D12_RESOURCE_DIMENSION_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D12_RESOURCE_DIMENSION_, UNKNOWN),
            CONSTANT(D3D12_RESOURCE_DIMENSION_, BUFFER),
            CONSTANT(D3D12_RESOURCE_DIMENSION_, TEXTURE1D),
            CONSTANT(D3D12_RESOURCE_DIMENSION_, TEXTURE2D),
            CONSTANT(D3D12_RESOURCE_DIMENSION_, TEXTURE3D),
            {0},
        },
};

static const struct constants layout_constants = {
    .prefix = "D3D12_TEXTURE_LAYOUT_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D12_TEXTURE_LAYOUT_, UNKNOWN),
            CONSTANT(D3D12_TEXTURE_LAYOUT_, ROW_MAJOR),
            CONSTANT(D3D12_TEXTURE_LAYOUT_, 64KB_UNDEFINED_SWIZZLE),
            CONSTANT(D3D12_TEXTURE_LAYOUT_, 64KB_STANDARD_SWIZZLE),
            {0},
        },
};

static const struct constants flag_constants = {
    .prefix = "D3D12_RESOURCE_FLAG_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D12_RESOURCE_FLAG_, ALLOW_RENDER_TARGET),
            CONSTANT(D3D12_RESOURCE_FLAG_, ALLOW_DEPTH_STENCIL),
            CONSTANT(D3D12_RESOURCE_FLAG_, ALLOW_UNORDERED_ACCESS),
            CONSTANT(D3D12_RESOURCE_FLAG_, DENY_SHADER_RESOURCE),
            CONSTANT(D3D12_RESOURCE_FLAG_, ALLOW_SIMULTANEOUS_ACCESS),
            {0},
        },
};

static const struct constants pattern_constants = {
    .prefix = "DXGI_",
    .items =
        (const struct constant[]){
            CONSTANT(DXGI_, STANDARD_MULTISAMPLE_QUALITY_PATTERN),
            CONSTANT(DXGI_, CENTER_MULTISAMPLE_QUALITY_PATTERN),
            {0},
        },
};

const struct constants d3d12_view_dimension_constants = {
    .prefix = "D3D12_SRV_DIMENSION_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D12_SRV_DIMENSION_, UNKNOWN),
            CONSTANT(D3D12_SRV_DIMENSION_, BUFFER),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE1D),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE1DARRAY),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE2D),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE2DARRAY),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE2DMS),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE2DMSARRAY),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURE3D),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURECUBE),
            CONSTANT(D3D12_SRV_DIMENSION_, TEXTURECUBEARRAY),
            {0},
        },
};

static const struct field sample_fields[] = {
    {NAMED(DXGI_SAMPLE_DESC, Count), .fallback = 1},
    {NAMED(DXGI_SAMPLE_DESC, Quality), .constants = &pattern_constants},
    {0},
};

const struct field d3d12_resource_fields[] = {
    {NAMED(D3D12_RESOURCE_DESC, Dimension), .constants = &dimension_constants,
     .fallback = D3D12_RESOURCE_DIMENSION_TEXTURE2D},
    {NAMED(D3D12_RESOURCE_DESC, Width), .required = true},
    {NAMED(D3D12_RESOURCE_DESC, Height), .fallback = 1},
    {NAMED(D3D12_RESOURCE_DESC, DepthOrArraySize), .fallback = 1},
    {NAMED(D3D12_RESOURCE_DESC, MipLevels), .fallback = 1},
    {NAMED(D3D12_RESOURCE_DESC, Format), .kind = FIELD_FORMAT},
    {NAMED(D3D12_RESOURCE_DESC, SampleDesc), .kind = FIELD_STRUCT, .fields = sample_fields, .fallback = 1},
    {NAMED(D3D12_RESOURCE_DESC, Layout), .constants = &layout_constants},
    {NAMED(D3D12_RESOURCE_DESC, Flags), .kind = FIELD_FLAGS, .constants = &flag_constants},
    {0},
};

/* clang-format off */
#define MIPS(type) {NAMED(type, MostDetailedMip)}, {NAMED(type, MipLevels), .fallback = UINT32_MAX}
#define ARRAY(type) {NAMED(type, FirstArraySlice)}, {NAMED(type, ArraySize), .fallback = UINT32_MAX}
#define UNION_MEMBER(member, ...) \
    {NAMED(D3D12_SHADER_RESOURCE_VIEW_DESC, member), .kind = FIELD_STRUCT, \
     .fields = (const struct field[]){__VA_ARGS__, {0}}}
/* clang-format on */

const struct field d3d12_view_fields[] = {
    {NAMED(D3D12_SHADER_RESOURCE_VIEW_DESC, Format), .kind = FIELD_FORMAT},
    {NAMED(D3D12_SHADER_RESOURCE_VIEW_DESC, ViewDimension), .constants = &d3d12_view_dimension_constants,
     .required = true},
    {NAMED(D3D12_SHADER_RESOURCE_VIEW_DESC, Shader4ComponentMapping),
     .fallback = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING},
    UNION_MEMBER(Buffer, {NAMED(D3D12_BUFFER_SRV, FirstElement)},
                 {NAMED(D3D12_BUFFER_SRV, NumElements), .required = true}),
    UNION_MEMBER(Texture1D, MIPS(D3D12_TEX1D_SRV)),
    UNION_MEMBER(Texture1DArray, MIPS(D3D12_TEX1D_ARRAY_SRV), ARRAY(D3D12_TEX1D_ARRAY_SRV)),
    UNION_MEMBER(Texture2D, MIPS(D3D12_TEX2D_SRV)),
    UNION_MEMBER(Texture2DArray, MIPS(D3D12_TEX2D_ARRAY_SRV), ARRAY(D3D12_TEX2D_ARRAY_SRV)),
    UNION_MEMBER(Texture2DMSArray, ARRAY(D3D12_TEX2DMS_ARRAY_SRV)),
    UNION_MEMBER(Texture3D, MIPS(D3D12_TEX3D_SRV)),
    UNION_MEMBER(TextureCube, MIPS(D3D12_TEXCUBE_SRV)),
    UNION_MEMBER(TextureCubeArray, MIPS(D3D12_TEXCUBE_ARRAY_SRV),
                 {NAMED(D3D12_TEXCUBE_ARRAY_SRV, First2DArrayFace)},
                 {NAMED(D3D12_TEXCUBE_ARRAY_SRV, NumCubes), .fallback = UINT32_MAX}),
    {0},
};
