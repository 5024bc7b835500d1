#include "layer/rules/texture.h"

#include "layer/rules/names.h"
#include "layer/rules/resource.h"
#include "layer/rules/texture_data.h"
#include "layer/rules/texture_feature_level.h"
#include "layer/rules/texture_format.h"

enum {
    BUFFER_BINDINGS = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER | D3D11_BIND_CONSTANT_BUFFER |
                      D3D11_BIND_STREAM_OUTPUT,
    COLOR_WRITES = D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS,
    GPU_WRITES = COLOR_WRITES | D3D11_BIND_DEPTH_STENCIL,
    BUFFER_FLAGS = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS | D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS |
                   D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
    MAX_SMALL_TEXELS = 1 << 23, /* 128 MB in the widest format, which every feature level allows. */
};

static void check_sizes(const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    if (!texture->width)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_ZERO_SIZE, DC_PARAMETER("pDesc->Width"),
                           "Width is 0; it must be at least 1");
    if (!texture->height)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_ZERO_SIZE, DC_PARAMETER("pDesc->Height"),
                           "Height is 0; it must be at least 1");
    if (!texture->depth)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_ZERO_SIZE, DC_PARAMETER("pDesc->Depth"),
                           "Depth is 0; it must be at least 1");
    if (!texture->array_size)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_ZERO_SIZE, DC_PARAMETER("pDesc->ArraySize"),
                           "ArraySize is 0; it must be at least 1");
    if (texture->mip_levels <= 1 || !texture->width || !texture->height || !texture->depth ||
        !texture->array_size)
        return;
    const UINT full_chain = dc_full_chain(texture->width, texture->height, texture->depth);
    if (texture->mip_levels > full_chain)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_MIP_LEVELS, DC_PARAMETER("pDesc->MipLevels"),
                           "MipLevels is %u; a size of %ux%ux%u has at most %u", texture->mip_levels,
                           texture->width, texture->height, texture->depth, full_chain);
}

static void check_cube(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *cube,
                       struct dc_findings *findings)
{
    const UINT spare_slices = cube->array_size % DC_CUBE_FACES;
    if (cube->width != cube->height)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_CUBE_SQUARE, DC_PARAMETER("pDesc->Width"),
                           "Width is %u and Height is %u with TEXTURECUBE; they must be equal", cube->width,
                           cube->height);
    if (spare_slices && cube->array_size < DC_CUBE_FACES)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_CUBE_FACES, DC_PARAMETER("pDesc->ArraySize"),
                           "ArraySize is %u with TEXTURECUBE; it counts faces, so it must be at least 6",
                           cube->array_size);
    else if (spare_slices && feature_level >= D3D_FEATURE_LEVEL_10_1)
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_CUBE_REMAINDER, DC_PARAMETER("pDesc->ArraySize"),
            "ArraySize is %u with TEXTURECUBE; it should be a multiple of 6, and leaves %u over",
            cube->array_size, spare_slices);
}

static void check_bind_flags(const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    const UINT bindings = texture->bind_flags;
    if (bindings & BUFFER_BINDINGS)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has %s, which is only for buffers",
                           dc_bind_flag_names(bindings & BUFFER_BINDINGS).text);
    if ((bindings & D3D11_BIND_DEPTH_STENCIL) && (bindings & COLOR_WRITES))
        dc_findings_add_at(findings, DC_RULE_TEXTURE_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has DEPTH_STENCIL and %s; it may have only one of them",
                           dc_bind_flag_names(bindings & COLOR_WRITES).text);
    if ((bindings & D3D11_BIND_DEPTH_STENCIL) && texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has DEPTH_STENCIL, which is only for 1D and 2D textures");
}

static void check_gdi(const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (format && format->family != DXGI_FORMAT_B8G8R8A8_TYPELESS)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_GDI, DC_PARAMETER("pDesc->Format"),
                           "Format is %s with GDI_COMPATIBLE; it must be in the family of B8G8R8A8_TYPELESS",
                           format->name);
    if (texture->usage == D3D11_USAGE_STAGING)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_GDI, DC_PARAMETER("pDesc->Usage"),
                           "Usage is STAGING with GDI_COMPATIBLE; it must be DEFAULT");
}

static void check_mip_bindings(UINT bindings, struct dc_findings *findings)
{
    const UINT lacking = (D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE) & ~bindings;
    if (lacking)
        dc_findings_add_at(findings, DC_RULE_MIPS_CREATE_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
                           "MiscFlags has GENERATE_MIPS, but BindFlags lacks %s",
                           dc_bind_flag_names(lacking).text);
}

static void check_misc_flags(const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    const UINT flags = texture->misc_flags;
    dc_check_sharing_flags(flags, DC_RULE_TEXTURE_SHARING, findings);
    if (flags & BUFFER_FLAGS)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_UNKNOWN_FLAGS, DC_PARAMETER("pDesc->MiscFlags#buffer"),
                           "MiscFlags has %s, which is only for buffers",
                           dc_misc_flag_names(flags & BUFFER_FLAGS).text);
    if (flags & D3D11_RESOURCE_MISC_GENERATE_MIPS)
        check_mip_bindings(texture->bind_flags, findings);
    if (flags & D3D11_RESOURCE_MISC_GDI_COMPATIBLE)
        check_gdi(texture, findings);
}

/* The dimensions must be valid, so that their product cannot overflow. A tiled texture allocates nothing. */
static void check_allocation_size(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                                  enum dc_rule_id rule, struct dc_findings *findings)
{
    const uint64_t texels = (uint64_t)texture->width * texture->height * texture->depth * texture->array_size;
    if (texels <= MAX_SMALL_TEXELS || (texture->misc_flags & D3D11_RESOURCE_MISC_TILED))
        return;
    const struct dc_format *format = dc_format(texture->format);
    if (format)
        dc_check_allocation_size(feature_level, texels * dc_format_texel_bits(format) / 8, rule, findings);
}

/* For IMMUTABLE and DYNAMIC textures, which the GPU can only read. */
static void check_gpu_read_only_usage(const char *usage, UINT cpu_access,
                                      const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    if (texture->bind_flags & GPU_WRITES)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_USAGE, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has %s with %s usage; only DEFAULT textures can be written by the GPU",
                           dc_bind_flag_names(texture->bind_flags & GPU_WRITES).text, usage);
    if (!texture->bind_flags && !dc_may_be_video(texture->format))
        dc_findings_add_at(findings, DC_RULE_TEXTURE_USAGE, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags is 0 with %s usage; it must be SHADER_RESOURCE", usage);
    if (texture->cpu_access_flags != cpu_access)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_CPU_ACCESS, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with %s usage; it must be %s",
                           dc_cpu_access_names(texture->cpu_access_flags).text, usage,
                           cpu_access ? "WRITE alone" : "0");
}

static void check_default_access(const struct dc_device_facts *device,
                                 const struct dc_resource_facts *texture, struct dc_findings *findings)
{
    if (texture->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_CPU_ACCESS, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with DEPTH_STENCIL; it must be 0",
                           dc_cpu_access_names(texture->cpu_access_flags).text);
    else if (!device->maps_default_textures)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_DEFAULT_CPU_ACCESS,
                           DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with DEFAULT usage; it should be 0, as the device does not "
                           "report MapOnDefaultTextures",
                           dc_cpu_access_names(texture->cpu_access_flags).text);
}

static void check_usage(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                        struct dc_findings *findings)
{
    switch (texture->usage) {
    case D3D11_USAGE_DEFAULT:
        if (texture->cpu_access_flags)
            check_default_access(device, texture, findings);
        break;
    case D3D11_USAGE_IMMUTABLE:
        check_gpu_read_only_usage("IMMUTABLE", 0, texture, findings);
        break;
    case D3D11_USAGE_DYNAMIC:
        check_gpu_read_only_usage("DYNAMIC", D3D11_CPU_ACCESS_WRITE, texture, findings);
        if (dc_mip_count(texture) > 1 || texture->array_size > 1)
            dc_findings_add_at(
                findings, DC_RULE_TEXTURE_DYNAMIC_SUBRESOURCES,
                DC_PARAMETER(dc_mip_count(texture) > 1 ? "pDesc->MipLevels" : "pDesc->ArraySize"),
                "MipLevels is %u and ArraySize is %u with DYNAMIC usage; both must be 1", texture->mip_levels,
                texture->array_size);
        break;
    default:
        dc_check_staging_usage(texture, DC_RULE_TEXTURE_USAGE, DC_RULE_TEXTURE_CPU_ACCESS, findings);
    }
}

FLATTENED void dc_check_texture(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                                const D3D11_SUBRESOURCE_DATA *initial_data, struct dc_findings *findings)
{
    if (!texture) {
        dc_findings_add_at(findings, DC_RULE_TEXTURE_NULL_DESC, DC_PARAMETER("pDesc"),
                           "pDesc is NULL; it must point to a description");
        return;
    }
    check_sizes(texture, findings);
    if (dc_is_cube(texture))
        check_cube(device->feature_level, texture, findings);
    dc_check_texture_feature_level(device, texture, findings);
    dc_check_texture_format(device, texture, findings);
    dc_check_known_flags(texture, DC_RULE_TEXTURE_UNKNOWN_FLAGS, findings);
    check_bind_flags(texture, findings);
    if (texture->misc_flags)
        check_misc_flags(texture, findings);
    check_usage(device, texture, findings);
    dc_check_texture_data(texture, initial_data, findings);

    if (findings->blocks_call)
        return;
    check_allocation_size(device->feature_level, texture, DC_RULE_TEXTURE_LARGE_ALLOCATION, findings);
    if (device->portability_level) {
        check_allocation_size(device->portability_level, texture, DC_RULE_PORTABILITY_TEXTURE_SIZE, findings);
        dc_check_texture_feature_level_portability(device->portability_level, texture, findings);
        dc_check_texture_format_portability(device->portability_level, texture, findings);
    }
}
