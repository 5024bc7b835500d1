/* What the tests of the Direct3D 11 rules start from, and how they read findings. */
#ifndef LAYER_TESTS_RULES_FIXTURES_H
#define LAYER_TESTS_RULES_FIXTURES_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"
#include "layer/rules/support.h"
#include "layer/tests/harness/harness.h"

#include <stdio.h>

#define FEATURE_LEVEL(name) D3D_FEATURE_LEVEL_##name
#define FORMAT(name) DXGI_FORMAT_##name

enum {
    READ = D3D11_BIND_SHADER_RESOURCE,
    DRAW = D3D11_BIND_RENDER_TARGET,
    DEPTH = D3D11_BIND_DEPTH_STENCIL,
    UNORDERED = D3D11_BIND_UNORDERED_ACCESS,
    CUBE = D3D11_RESOURCE_MISC_TEXTURECUBE,
    GENERATE = D3D11_RESOURCE_MISC_GENERATE_MIPS,
};

/* A device that advertises only what its feature level requires. 0 stands for 11_0. */
static inline struct dc_device_facts plain_device(D3D_FEATURE_LEVEL feature_level,
                                                  D3D_FEATURE_LEVEL portability_level)
{
    struct dc_device_facts device = {.feature_level = feature_level ? feature_level : FEATURE_LEVEL(11_0),
                                     .portability_level = portability_level};
    device.has_raw_and_structured_buffers = device.feature_level >= FEATURE_LEVEL(11_0);
    for (int id = 0; id < DC_FORMAT_COUNT; id++)
        device.format_support[id] =
            dc_feature_level_support(device.feature_level, dc_format((DXGI_FORMAT)id)).required;
    return device;
}

/* fill_texture() replaces 0 by a default, so a test writes ZERO where it means 0. */
enum {
    ZERO = 0x7777
};

static inline UINT or_else(UINT value, UINT default_value)
{
    return value == ZERO ? 0 : value ? value : default_value;
}

/* What is left at 0 becomes that of a readable R8G8B8A8_UNORM texture of 16x16, with one subresource. */
static inline struct dc_resource_facts fill_texture(struct dc_resource_facts texture)
{
    texture.dimension =
        (D3D11_RESOURCE_DIMENSION)or_else(texture.dimension, D3D11_RESOURCE_DIMENSION_TEXTURE2D);
    texture.width = or_else(texture.width, 16);
    texture.height = or_else(texture.height, texture.dimension > D3D11_RESOURCE_DIMENSION_TEXTURE1D ? 16 : 1);
    texture.depth = or_else(texture.depth, 1);
    texture.mip_levels = or_else(texture.mip_levels, 1);
    texture.array_size = or_else(texture.array_size, 1);
    texture.format = (DXGI_FORMAT)or_else(texture.format, FORMAT(R8G8B8A8_UNORM));
    texture.samples.Count = 1;
    texture.bind_flags = or_else(texture.bind_flags, READ);
    return texture;
}

#define AS(name) .format = FORMAT(name)
#define AT(name) .feature_level = FEATURE_LEVEL(name)
#define FOR(name) .portability_level = FEATURE_LEVEL(name)
#define OF_BUFFER .dimension = D3D11_RESOURCE_DIMENSION_BUFFER, .format = (DXGI_FORMAT)ZERO
#define OF_1D .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE1D
#define OF_3D .dimension = D3D11_RESOURCE_DIMENSION_TEXTURE3D
#define OF_CUBES(slices) .array_size = (slices), .misc_flags = CUBE

/* clang-format off */
#define VIEW(format, dimension, ...) \
    (&(const D3D11_SHADER_RESOURCE_VIEW_DESC){ \
        .Format = FORMAT(format), .ViewDimension = D3D11_SRV_DIMENSION_##dimension, __VA_ARGS__})
/* clang-format on */

/* `rules` are the ids in order, with spaces between. `words`, unless NULL, are in the first message. */
static inline void assert_findings(const struct dc_findings *findings, const char *rules, const char *words)
{
    char ids[1024] = "";
    for (unsigned i = 0, used = 0; i < findings->count; i++)
        used += (unsigned)snprintf(ids + used, sizeof(ids) - used, "%s%s", i ? " " : "",
                                   dc_rule(findings->items[i].rule)->id);
    ck_assert_str_eq(ids, rules);
    if (words)
        assert_contains(findings->items[0].message, words);
}

/* `call` adds to a variable named `findings`. */
#define assert_raises(call, rules)                                                                           \
    (dc_findings_init(&findings), (call), assert_findings(&findings, rules, NULL))

static inline const char *consequence_of(const struct dc_finding *finding)
{
    return dc_describe_finding(finding, "", "").consequence;
}

#endif
