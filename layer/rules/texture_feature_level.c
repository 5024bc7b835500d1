/* Sources: Microsoft's "Direct3D feature levels" and "10Level9 ID3D11Device Methods". */
#include "layer/rules/texture_feature_level.h"

#include "layer/rules/resource.h"

struct limits {
    D3D_FEATURE_LEVEL from;
    UINT side; /* Of a 1D or 2D texture. */
    UINT cube_side;
    UINT volume_side;
    UINT array_size;
};

/* Feature levels 9_x have no limit on ArraySize here, because check_type() reports any array. */
static const struct limits limits_by_feature_level[] = {
    {.from = D3D_FEATURE_LEVEL_11_0,
     .side = 16384,
     .cube_side = 16384,
     .volume_side = 2048,
     .array_size = 2048},
    {.from = D3D_FEATURE_LEVEL_10_0, .side = 8192, .cube_side = 8192, .volume_side = 2048, .array_size = 512},
    {.from = D3D_FEATURE_LEVEL_9_3,
     .side = 4096,
     .cube_side = 4096,
     .volume_side = 256,
     .array_size = UINT32_MAX},
    {.from = 0, .side = 2048, .cube_side = 512, .volume_side = 256, .array_size = UINT32_MAX},
};

/* Returns false if the texture is too large. `verb` goes into the message: the feature level "allows" or
 * "guarantees" the size. */
static bool check_size(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                       enum dc_rule_id rule, const char *verb, struct dc_findings *findings)
{
    const struct limits *limits = limits_by_feature_level;
    while (feature_level < limits->from)
        limits++;
    const bool is_volume = texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
    const UINT side = is_volume             ? limits->volume_side
                      : dc_is_cube(texture) ? limits->cube_side
                                            : limits->side;
    if (texture->width <= side && texture->height <= side && texture->depth <= side &&
        texture->array_size <= limits->array_size)
        return true;

    const struct {
        const char *name, *parameter;
        UINT value, limit;
    } fields[] = {
        {"Width", "pDesc->Width", texture->width, side},
        {"Height", "pDesc->Height", texture->height, side},
        {"Depth", "pDesc->Depth", texture->depth, side},
        {"ArraySize", "pDesc->ArraySize", texture->array_size, limits->array_size},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].value > fields[i].limit)
            dc_findings_add_at(findings, rule, DC_PARAMETER(fields[i].parameter),
                               "%s is %u; feature level %s %s at most %u for a %s", fields[i].name,
                               fields[i].value, dc_feature_level_name(feature_level), verb, fields[i].limit,
                               dc_resource_noun(texture));
    return false;
}

static void check_type(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                       enum dc_rule_id rule, struct dc_findings *findings)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0 && texture->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc"),
                           "feature level %s has no 1D textures; they need 10_0",
                           dc_feature_level_name(feature_level));
    /* Feature levels 9_x have video (the D3D11_CREATE_DEVICE_FLAG page), and a decoder writes to an array. */
    if (feature_level < D3D_FEATURE_LEVEL_10_0 && !dc_is_cube(texture) && texture->array_size > 1 &&
        !(texture->bind_flags & D3D11_BIND_DECODER))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->ArraySize"),
                           "ArraySize is %u; at feature level %s it must be 1, and arrays need 10_0",
                           texture->array_size, dc_feature_level_name(feature_level));
    if (feature_level < D3D_FEATURE_LEVEL_10_1 && dc_is_cube(texture) && texture->array_size > DC_CUBE_FACES)
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pDesc->ArraySize"),
            "ArraySize is %u with TEXTURECUBE; at feature level %s it must be 6, and cube arrays need 10_1",
            texture->array_size, dc_feature_level_name(feature_level));
}

static void check_binding_below_10(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                                   enum dc_rule_id rule, struct dc_findings *findings)
{
    if (texture->usage == D3D11_USAGE_DEFAULT && !texture->bind_flags && !dc_may_be_video(texture->format))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags is 0 with DEFAULT usage; feature level %s needs at least one flag",
                           dc_feature_level_name(feature_level));
    if ((texture->bind_flags & D3D11_BIND_DEPTH_STENCIL) && dc_mip_count(texture) > 1)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->MipLevels"),
                           "MipLevels is %u with DEPTH_STENCIL; at feature level %s it must be 1",
                           texture->mip_levels, dc_feature_level_name(feature_level));
}

static bool is_power_of_two_or_zero(UINT size)
{
    return (size & (size - 1)) == 0;
}

static void check_level_9_sharing(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                                  enum dc_rule_id rule, struct dc_findings *findings)
{
    const bool is_shared =
        texture->misc_flags & (D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX);
    if (is_shared &&
        (texture->format == DXGI_FORMAT_R8G8B8A8_UNORM || texture->format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->Format"),
                           "Format is %s, which feature level %s cannot share; it needs 10_0",
                           dc_format_name(texture->format), dc_feature_level_name(feature_level));
}

static void check_unordered_access(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                                   enum dc_rule_id rule, struct dc_findings *findings)
{
    if (feature_level < D3D_FEATURE_LEVEL_11_0 && (texture->bind_flags & D3D11_BIND_UNORDERED_ACCESS))
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pDesc->BindFlags"),
            "BindFlags has UNORDERED_ACCESS, which feature level %s lacks for textures; it needs 11_0",
            dc_feature_level_name(feature_level));
}

static void check_power_of_two(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *texture,
                               enum dc_rule_id rule, struct dc_findings *findings)
{
    const bool is_1d_or_2d = texture->dimension != D3D11_RESOURCE_DIMENSION_TEXTURE3D && !dc_is_cube(texture);
    if (is_1d_or_2d && texture->mip_levels == 1)
        return;
    if (!is_power_of_two_or_zero(texture->width) || !is_power_of_two_or_zero(texture->height) ||
        !is_power_of_two_or_zero(texture->depth))
        dc_findings_add_at(
            findings, rule, DC_PARAMETER("pDesc"),
            "the size is %ux%ux%u; at feature level %s each side of a %s%s must be a power of two",
            texture->width, texture->height, texture->depth, dc_feature_level_name(feature_level),
            is_1d_or_2d ? "mipmapped " : "", dc_resource_noun(texture));
}

FLATTENED void dc_check_texture_feature_level(const struct dc_device_facts *device,
                                              const struct dc_resource_facts *texture,
                                              struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL feature_level = device->feature_level;
    check_type(feature_level, texture, DC_RULE_TEXTURE_TYPE_LEVEL, findings);
    check_unordered_access(feature_level, texture, DC_RULE_TEXTURE_UNORDERED_ACCESS, findings);
    if (feature_level >= D3D_FEATURE_LEVEL_10_0) {
        check_size(feature_level, texture, DC_RULE_TEXTURE_SIZE_LIMIT, "allows", findings);
        return;
    }

    /* A device may exceed the sizes of feature levels 9_x, but not those of the API itself. */
    if (check_size(limits_by_feature_level->from, texture, DC_RULE_TEXTURE_SIZE_LIMIT, "itself allows",
                   findings))
        check_size(feature_level, texture, DC_RULE_TEXTURE_SIZE_GUARANTEE, "guarantees", findings);
    check_binding_below_10(feature_level, texture, DC_RULE_TEXTURE_LEVEL_9_BINDING, findings);
    check_level_9_sharing(feature_level, texture, DC_RULE_TEXTURE_LEVEL_9_SHARING, findings);
    if (!device->has_full_non_power_of_two)
        check_power_of_two(feature_level, texture, DC_RULE_TEXTURE_POWER_OF_TWO, findings);
}

void dc_check_texture_feature_level_portability(D3D_FEATURE_LEVEL feature_level,
                                                const struct dc_resource_facts *texture,
                                                struct dc_findings *findings)
{
    check_size(feature_level, texture, DC_RULE_PORTABILITY_TEXTURE_SIZE, "guarantees", findings);
    check_type(feature_level, texture, DC_RULE_PORTABILITY_TEXTURE_TYPE, findings);
    check_unordered_access(feature_level, texture, DC_RULE_PORTABILITY_TEXTURE_BINDING, findings);
    if (feature_level < D3D_FEATURE_LEVEL_10_0) {
        check_binding_below_10(feature_level, texture, DC_RULE_PORTABILITY_TEXTURE_BINDING, findings);
        check_level_9_sharing(feature_level, texture, DC_RULE_PORTABILITY_TEXTURE_FORMAT, findings);
        check_power_of_two(feature_level, texture, DC_RULE_PORTABILITY_POWER_OF_TWO, findings);
    }
}
