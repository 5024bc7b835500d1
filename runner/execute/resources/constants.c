#include "runner/execute/resources/constants.h"

#include "layer/rules/facts.h"
#include "runner/base/text.h"

#include <inttypes.h>

const struct constants usage_constants = {
    .prefix = "D3D11_USAGE_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_USAGE_, DEFAULT),
            CONSTANT(D3D11_USAGE_, IMMUTABLE),
            CONSTANT(D3D11_USAGE_, DYNAMIC),
            CONSTANT(D3D11_USAGE_, STAGING),
            {0},
        },
};

const struct constants bind_constants = {
    .prefix = "D3D11_BIND_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_BIND_, VERTEX_BUFFER),
            CONSTANT(D3D11_BIND_, INDEX_BUFFER),
            CONSTANT(D3D11_BIND_, CONSTANT_BUFFER),
            CONSTANT(D3D11_BIND_, SHADER_RESOURCE),
            CONSTANT(D3D11_BIND_, STREAM_OUTPUT),
            CONSTANT(D3D11_BIND_, RENDER_TARGET),
            CONSTANT(D3D11_BIND_, DEPTH_STENCIL),
            CONSTANT(D3D11_BIND_, UNORDERED_ACCESS),
            CONSTANT(D3D11_BIND_, DECODER),
            CONSTANT(D3D11_BIND_, VIDEO_ENCODER),
            {0},
        },
};

const struct constants cpu_access_constants = {
    .prefix = "D3D11_CPU_ACCESS_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_CPU_ACCESS_, WRITE),
            CONSTANT(D3D11_CPU_ACCESS_, READ),
            {0},
        },
};

const struct constants misc_constants = {
    .prefix = "D3D11_RESOURCE_MISC_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_RESOURCE_MISC_, GENERATE_MIPS),
            CONSTANT(D3D11_RESOURCE_MISC_, SHARED),
            CONSTANT(D3D11_RESOURCE_MISC_, TEXTURECUBE),
            CONSTANT(D3D11_RESOURCE_MISC_, DRAWINDIRECT_ARGS),
            CONSTANT(D3D11_RESOURCE_MISC_, BUFFER_ALLOW_RAW_VIEWS),
            CONSTANT(D3D11_RESOURCE_MISC_, BUFFER_STRUCTURED),
            CONSTANT(D3D11_RESOURCE_MISC_, RESOURCE_CLAMP),
            CONSTANT(D3D11_RESOURCE_MISC_, SHARED_KEYEDMUTEX),
            CONSTANT(D3D11_RESOURCE_MISC_, GDI_COMPATIBLE),
            CONSTANT(D3D11_RESOURCE_MISC_, SHARED_NTHANDLE),
            CONSTANT(D3D11_RESOURCE_MISC_, TILE_POOL),
            CONSTANT(D3D11_RESOURCE_MISC_, TILED),
            {0},
        },
};

const struct constants quality_constants = {
    .prefix = "D3D11_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_, STANDARD_MULTISAMPLE_PATTERN),
            CONSTANT(D3D11_, CENTER_MULTISAMPLE_PATTERN),
            {0},
        },
};

const struct constants view_dimension_constants = {
    .prefix = "D3D11_SRV_DIMENSION_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_SRV_DIMENSION_, UNKNOWN),
            CONSTANT(D3D11_SRV_DIMENSION_, BUFFER),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE1D),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE1DARRAY),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE2D),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE2DARRAY),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE2DMS),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE2DMSARRAY),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURE3D),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURECUBE),
            CONSTANT(D3D11_SRV_DIMENSION_, TEXTURECUBEARRAY),
            CONSTANT(D3D11_SRV_DIMENSION_, BUFFEREX),
            {0},
        },
};

const struct constants format_support_constants = {
    .prefix = "D3D11_FORMAT_SUPPORT_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_FORMAT_SUPPORT_, BUFFER),
            CONSTANT(D3D11_FORMAT_SUPPORT_, IA_VERTEX_BUFFER),
            CONSTANT(D3D11_FORMAT_SUPPORT_, IA_INDEX_BUFFER),
            CONSTANT(D3D11_FORMAT_SUPPORT_, SO_BUFFER),
            CONSTANT(D3D11_FORMAT_SUPPORT_, TEXTURE1D),
            CONSTANT(D3D11_FORMAT_SUPPORT_, TEXTURE2D),
            CONSTANT(D3D11_FORMAT_SUPPORT_, TEXTURE3D),
            CONSTANT(D3D11_FORMAT_SUPPORT_, TEXTURECUBE),
            CONSTANT(D3D11_FORMAT_SUPPORT_, SHADER_LOAD),
            CONSTANT(D3D11_FORMAT_SUPPORT_, SHADER_SAMPLE),
            CONSTANT(D3D11_FORMAT_SUPPORT_, SHADER_SAMPLE_COMPARISON),
            CONSTANT(D3D11_FORMAT_SUPPORT_, MIP),
            CONSTANT(D3D11_FORMAT_SUPPORT_, MIP_AUTOGEN),
            CONSTANT(D3D11_FORMAT_SUPPORT_, RENDER_TARGET),
            CONSTANT(D3D11_FORMAT_SUPPORT_, BLENDABLE),
            CONSTANT(D3D11_FORMAT_SUPPORT_, DEPTH_STENCIL),
            CONSTANT(D3D11_FORMAT_SUPPORT_, CPU_LOCKABLE),
            CONSTANT(D3D11_FORMAT_SUPPORT_, MULTISAMPLE_RESOLVE),
            CONSTANT(D3D11_FORMAT_SUPPORT_, DISPLAY),
            CONSTANT(D3D11_FORMAT_SUPPORT_, CAST_WITHIN_BIT_LAYOUT),
            CONSTANT(D3D11_FORMAT_SUPPORT_, MULTISAMPLE_RENDERTARGET),
            CONSTANT(D3D11_FORMAT_SUPPORT_, MULTISAMPLE_LOAD),
            CONSTANT(D3D11_FORMAT_SUPPORT_, SHADER_GATHER),
            CONSTANT(D3D11_FORMAT_SUPPORT_, TYPED_UNORDERED_ACCESS_VIEW),
            {0},
        },
};

const struct field sample_fields[] = {
    {NAMED(DXGI_SAMPLE_DESC, Count), .fallback = 1},
    {NAMED(DXGI_SAMPLE_DESC, Quality), .constants = &quality_constants},
    {0},
};

/* clang-format off */
#define LEVELS(type) {NAMED(type, MostDetailedMip)}, {NAMED(type, MipLevels), .fallback = DC_THE_REST}
#define SLICES(type) {NAMED(type, FirstArraySlice)}, {NAMED(type, ArraySize), .fallback = DC_THE_REST}
#define ELEMENTS(type) {NAMED(type, FirstElement)}, {NAMED(type, NumElements), .required = true}
#define VIEW_MEMBER(member, ...) \
    {NAMED(D3D11_SHADER_RESOURCE_VIEW_DESC, member), .kind = FIELD_STRUCT, \
     .fields = (const struct field[]){__VA_ARGS__, {0}}}
/* clang-format on */

const struct field shader_view_fields[] = {
    {NAMED(D3D11_SHADER_RESOURCE_VIEW_DESC, Format), .kind = FIELD_FORMAT},
    {NAMED(D3D11_SHADER_RESOURCE_VIEW_DESC, ViewDimension), .constants = &view_dimension_constants,
     .required = true},
    VIEW_MEMBER(Buffer, ELEMENTS(D3D11_BUFFER_SRV)),
    VIEW_MEMBER(Texture1D, LEVELS(D3D11_TEX1D_SRV)),
    VIEW_MEMBER(Texture1DArray, LEVELS(D3D11_TEX1D_ARRAY_SRV), SLICES(D3D11_TEX1D_ARRAY_SRV)),
    VIEW_MEMBER(Texture2D, LEVELS(D3D11_TEX2D_SRV)),
    VIEW_MEMBER(Texture2DArray, LEVELS(D3D11_TEX2D_ARRAY_SRV), SLICES(D3D11_TEX2D_ARRAY_SRV)),
    VIEW_MEMBER(Texture2DMSArray, SLICES(D3D11_TEX2DMS_ARRAY_SRV)),
    VIEW_MEMBER(Texture3D, LEVELS(D3D11_TEX3D_SRV)),
    VIEW_MEMBER(TextureCube, LEVELS(D3D11_TEXCUBE_SRV)),
    VIEW_MEMBER(TextureCubeArray, LEVELS(D3D11_TEXCUBE_ARRAY_SRV),
                {NAMED(D3D11_TEXCUBE_ARRAY_SRV, First2DArrayFace)},
                {NAMED(D3D11_TEXCUBE_ARRAY_SRV, NumCubes), .fallback = DC_THE_REST}),
    {0},
};

char *flag_names(const struct constants *constants, uint32_t flags)
{
    struct text names = {0};
    for (const struct constant *flag = constants->items; flag->name; flag++) {
        if (flags & flag->value)
            text_add_item(&names, ", ", flag->name);
        flags &= ~(uint32_t)flag->value;
    }
    if (flags)
        text_format(&names, "%s0x%" PRIx32, names.length ? ", " : "", flags);
    if (!names.length)
        text_add(&names, "none");
    return text_take(&names);
}
