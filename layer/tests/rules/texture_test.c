/* The rules of texture creation. Each row that raises a rule stands beside a twin that does not. */
#include "layer/rules/texture.h"
#include "layer/tests/rules/fixtures.h"

#define GDI .misc_flags = D3D11_RESOURCE_MISC_GDI_COMPATIBLE
#define IMMUTABLE .usage = D3D11_USAGE_IMMUTABLE
#define DYNAMIC .usage = D3D11_USAGE_DYNAMIC, .cpu_access_flags = D3D11_CPU_ACCESS_WRITE
#define STAGING .usage = D3D11_USAGE_STAGING, .cpu_access_flags = D3D11_CPU_ACCESS_READ

static const D3D11_SUBRESOURCE_DATA texels = {"texels", 64, 0};
static const D3D11_SUBRESOURCE_DATA no_texels = {NULL, 0, 0};

/* clang-format off */
#define PITCHES(row, slice) .data = (&(const D3D11_SUBRESOURCE_DATA){"texels", row, slice})

static const struct row {
    const char *rules;
    struct dc_resource_facts texture;
    D3D_FEATURE_LEVEL feature_level;
    D3D_FEATURE_LEVEL portability_level;
    const D3D11_SUBRESOURCE_DATA *data;
    const char *words;
} rows[] = {
    {"", .texture = {.width = 1, .height = 1}},
    {"texture.zero-size", {.width = ZERO, .mip_levels = 9}, .words = "Width is 0"},
    {"texture.zero-size", {.height = ZERO}, .words = "Height is 0"},
    {"texture.zero-size", {OF_3D, .depth = ZERO}, .words = "Depth is 0"},
    {"texture.zero-size", {OF_CUBES(ZERO)}, .words = "ArraySize is 0"},
    {"", .texture = {.width = 31, .mip_levels = 5}},
    {"texture.mip-levels", {.width = 31, .mip_levels = 6}, .words = "at most 5"},

    {"", {.width = 16384, .height = 16384, .array_size = 2}, AT(12_1)},
    {"texture.large-allocation", {.width = 16384, .height = 16384, .array_size = 2048}, AT(12_1)},
    {"texture.large-allocation", {.width = 16384, .height = 16384, OF_CUBES(2046)}, .feature_level = (D3D_FEATURE_LEVEL)0xd000},
    {"texture.size-limit", {.height = 16385}, .words = "Height is 16385; feature level 11_0 allows at most 16384"},
    {"texture.size-limit texture.size-limit", {.width = 8193, .height = 8193, OF_CUBES(6)}, AT(10_1),
     .words = "8192 for a cube"},
    {"texture.size-limit", {OF_1D, .array_size = 513}, AT(10_0), .words = "ArraySize is 513"},
    {"texture.size-limit", {OF_3D, .depth = 2049}, .words = "2048 for a 3D texture"},
    {"texture.size-limit", {.width = 16385}, AT(9_3)},
    {"", {.width = 4096}, AT(9_3)},
    {"texture.size-guarantee", {.width = 4096}, AT(9_2), .words = "guarantees at most 2048"},

    {"", {OF_1D, .array_size = 2}, AT(10_0)},
    {"texture.type-level", {OF_1D}, AT(9_3), .words = "no 1D"},
    {"texture.type-level", {.array_size = 2}, AT(9_3), .words = "it must be 1"},
    {"", {OF_CUBES(12)}, AT(10_1)},
    {"texture.type-level", {OF_CUBES(7)}, AT(10_0), .words = "it must be 6"},
    {"", {.width = 24}, AT(9_1)},
    {"texture.power-of-two", {.width = 24, .mip_levels = ZERO}, AT(9_1), .words = "mipmapped 2D"},
    {"texture.power-of-two", {OF_3D, .depth = 3}, AT(9_1), .words = "16x16x3"},
    {"", {STAGING, .bind_flags = ZERO}, AT(9_1)},
    {"texture.level-9-binding", {.bind_flags = ZERO}, AT(9_1)},
    {"", {AS(D16_UNORM), .bind_flags = DEPTH}, AT(9_3)},
    {"texture.level-9-binding", {AS(D16_UNORM), .bind_flags = DEPTH, .mip_levels = 2}, AT(9_3)},

    {"", {OF_CUBES(6)}, AT(9_1)},
    {"texture.cube-faces", .texture = {OF_CUBES(5)}},
    {"texture.cube-remainder", {OF_CUBES(8)}, .words = "leaves 2"},
    {"texture.cube-square", .texture = {OF_CUBES(6), .height = 8}},

    {"texture.format", .texture = {.format = (DXGI_FORMAT)ZERO}},
    {"", {AS(BC7_UNORM)}, AT(11_0)},
    {"texture.format", {AS(BC7_UNORM), .bind_flags = DRAW}, AT(10_1), .words = "SUPPORT_TEXTURE2D"},
    {"texture.format", {OF_1D, AS(BC1_UNORM)}, .words = "SUPPORT_TEXTURE1D"},
    {"texture.format", {OF_3D, AS(R24G8_TYPELESS)}, .words = "SUPPORT_TEXTURE3D"},
    {"texture.format", {AS(A8_UNORM), .mip_levels = 2}, AT(9_3), .words = "SUPPORT_MIP"},
    {"", .texture = {AS(R32_TYPELESS), .bind_flags = READ | DEPTH}},
    {"", .texture = {AS(R24_UNORM_X8_TYPELESS), .bind_flags = READ | DEPTH}},
    {"texture.format-binding", {AS(R32_FLOAT), .bind_flags = DEPTH}, .words = "DEPTH_STENCIL"},
    {"texture.format-binding", {AS(R32G32B32_FLOAT), .bind_flags = DRAW}, .words = "RENDER_TARGET"},
    {"texture.format-binding", {AS(D32_FLOAT), .bind_flags = READ | DEPTH}, .words = "must be R32_TYPELESS"},
    {"texture.format-binding", .texture = {AS(X24_TYPELESS_G8_UINT), .bind_flags = UNORDERED}},
    {"texture.format-binding", {AS(BC3_UNORM), .bind_flags = UNORDERED}, .words = "BC3_UNORM"},
    {"texture.format-binding", .texture = {AS(R32G32B32_FLOAT), .bind_flags = UNORDERED}},
    {"texture.format-binding", .texture = {AS(B8G8R8A8_UNORM), .bind_flags = UNORDERED}},
    {"", .texture = {AS(B8G8R8A8_TYPELESS), .bind_flags = UNORDERED}},
    {"", .texture = {AS(R8G8B8A8_UNORM_SRGB), .bind_flags = UNORDERED}},
    {"", .texture = {AS(R16_TYPELESS), .bind_flags = UNORDERED}},
    {"", .texture = {AS(NV12), .bind_flags = UNORDERED}},
    {"", .texture = {AS(BC1_UNORM), .width = 12, .mip_levels = ZERO}},
    {"texture.block-size", {AS(BC1_UNORM), .height = 18}, .words = "Height is 18"},
    {"", .texture = {AS(R8G8_B8G8_UNORM), .height = 3}},
    {"texture.block-size", {AS(R8G8_B8G8_UNORM), .width = 3}, .words = "multiple of 2"},
    {"texture.block-size", .texture = {AS(NV12), .height = 481}},
    {"texture.format texture.block-size", .texture = {AS(NV11), .width = 6}},

    {"", .texture = {.bind_flags = READ | DRAW | UNORDERED}},
    {"texture.bind-flags", {.bind_flags = READ | D3D11_BIND_STREAM_OUTPUT}, .words = "STREAM_OUTPUT"},
    {"texture.bind-flags", {AS(R32_TYPELESS), .bind_flags = DEPTH | UNORDERED}, .words = "and UNORDERED_ACCESS"},
    {"texture.bind-flags", .texture = {OF_3D, AS(R32_TYPELESS), .bind_flags = DEPTH}},
    {"", .texture = {.misc_flags = D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D11_RESOURCE_MISC_SHARED_NTHANDLE}},
    {"texture.sharing", .texture = {.misc_flags = D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D11_RESOURCE_MISC_SHARED}},
    {"texture.sharing", {.misc_flags = D3D11_RESOURCE_MISC_SHARED_NTHANDLE}, .words = "must also have"},
    {"", .texture = {GDI, AS(B8G8R8A8_UNORM_SRGB), .bind_flags = DRAW}},
    {"texture.gdi", {GDI, AS(B8G8R8X8_UNORM), .bind_flags = DRAW}, .words = "Format is B8G8R8X8_UNORM"},
    {"texture.gdi", {GDI, AS(B8G8R8A8_UNORM), STAGING, .bind_flags = ZERO}, .words = "Usage is STAGING"},

    {"", {IMMUTABLE}, .data = &texels},
    {"", .texture = {DYNAMIC}},
    {"texture.usage", {DYNAMIC, .bind_flags = READ | DRAW}, .words = "RENDER_TARGET with DYNAMIC"},
    {"texture.usage", {IMMUTABLE, .bind_flags = ZERO}, .data = &texels},
    {"texture.usage", .texture = {STAGING}},
    {"texture.usage", {.usage = (D3D11_USAGE)4}, .words = "Usage is 4"},
    {"texture.cpu-access", {IMMUTABLE, .cpu_access_flags = D3D11_CPU_ACCESS_READ}, .data = &texels},
    {"texture.cpu-access", {.usage = D3D11_USAGE_DYNAMIC}, .words = "WRITE alone"},
    {"texture.cpu-access", .texture = {.usage = D3D11_USAGE_STAGING, .bind_flags = ZERO}},
    {"texture.cpu-access", .texture = {AS(D16_UNORM), .bind_flags = DEPTH, .cpu_access_flags = D3D11_CPU_ACCESS_READ}},
    {"", .texture = {DYNAMIC, .width = 1, .height = 1, .mip_levels = ZERO}},
    {"texture.dynamic-subresources", .texture = {DYNAMIC, .mip_levels = ZERO}},
    {"texture.initial-data", .texture = {IMMUTABLE}},
    {"texture.initial-data", {.mip_levels = ZERO}, .data = &no_texels},
    {"", {.mip_levels = 5}, .data = &texels},
    {"texture.initial-data-count", {.mip_levels = ZERO}, .data = &texels, .words = "5 entries"},

    {"", {.width = 16}, PITCHES(64, 0)},
    {"texture.initial-data-pitch", {.width = 16}, PITCHES(0, 0), .words = "SysMemPitch is 0"},
    {"texture.initial-data-pitch", {.width = 16}, PITCHES(63, 0), .words = "takes 64 bytes"},
    {"", {.height = 1}, PITCHES(0, 0)},
    {"", {OF_1D}, PITCHES(0, 0)},
    {"", {.array_size = 4}, PITCHES(64, 0)},
    {"", {AS(BC1_UNORM)}, PITCHES(32, 0)},
    {"texture.initial-data-pitch", {AS(BC1_UNORM)}, PITCHES(31, 0), .words = "blocks takes 32 bytes"},
    {"texture.initial-data-pitch", {AS(BC7_UNORM)}, PITCHES(32, 0), .words = "takes 64 bytes"},
    {"", {AS(BC1_UNORM), .height = 4}, PITCHES(0, 0)},
    {"", {AS(NV12)}, PITCHES(16, 0)},
    {"texture.initial-data-pitch", {AS(NV12)}, PITCHES(15, 0), .words = "takes 16 bytes"},
    {"", {AS(YUY2)}, PITCHES(32, 0)},
    {"texture.format", {AS(P010)}, PITCHES(32, 0)},
    {"", {.format = (DXGI_FORMAT)191}, PITCHES(0, 0)},
    {"", {OF_3D}, PITCHES(64, 0)},
    {"", {OF_3D, .depth = 4}, PITCHES(64, 1024)},
    {"texture.initial-data-pitch", {OF_3D, .depth = 4}, PITCHES(64, 0), .words = "SysMemSlicePitch is 0"},
    {"texture.initial-data-pitch", {OF_3D, .depth = 4}, PITCHES(64, 1023), .words = "takes 1024 bytes"},
    {"", {OF_3D, .depth = 4}, PITCHES(128, 15 * 128 + 64)},
    {"", {OF_3D, .depth = 4}, PITCHES(256, 64)},
    {"texture.initial-data-pitch", {OF_3D, .depth = 4}, PITCHES(255, 64)},
    {"", {OF_3D, .height = 1, .depth = 4}, PITCHES(0, 64)},
    {"", {OF_3D, AS(BC1_UNORM), .depth = 4}, PITCHES(32, 128)},
    {"texture.zero-size", {OF_3D, .height = ZERO, .depth = 4}, PITCHES(64, 0)},

    {"", .texture = {AS(R8G8B8A8_UINT), .bind_flags = READ | DRAW, .misc_flags = GENERATE}},
    {"", .texture = {AS(R8G8B8A8_TYPELESS), .bind_flags = READ | DRAW, .misc_flags = GENERATE}},
    {"mips.create-bind-flags", {.misc_flags = GENERATE}, .words = "lacks RENDER_TARGET"},
    {"mips.create-bind-flags", {.bind_flags = DRAW, .misc_flags = GENERATE}, .words = "lacks SHADER_RESOURCE"},
    {"mips.create-format", {AS(BC1_UNORM), .bind_flags = READ | DRAW, .misc_flags = GENERATE}, .words = "offline"},
    {"mips.create-format mips.create-bind-flags", .texture = {AS(BC1_UNORM), .misc_flags = GENERATE}},

    /* What Windows accepts, or may. */
    {"texture.default-cpu-access", .texture = {.cpu_access_flags = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE}},
    {"", .texture = {.format = (DXGI_FORMAT)191, .bind_flags = READ | DRAW}},
    {"", .texture = {.misc_flags = D3D11_RESOURCE_MISC_TILED | 0x100000}},
    {"texture.unknown-flags texture.unknown-flags", .texture = {.bind_flags = READ | 0x40000000, .misc_flags = 0x40000000}},
    {"", .texture = {AS(NV12), .array_size = 20, .bind_flags = D3D11_BIND_DECODER}},
    {"", .texture = {AS(YUY2), .bind_flags = DRAW}},
    {"", .texture = {AS(YUY2), DYNAMIC, .bind_flags = ZERO}},

    {"", {.width = 2048, .mip_levels = ZERO}, FOR(9_1)},
    {"portability.texture-size", {.width = 4096}, FOR(9_1), .words = "9_1 guarantees at most 2048"},
    {"portability.texture-type", {OF_1D, AS(R32_UINT)}, FOR(9_3)},
    {"portability.texture-binding", {.bind_flags = UNORDERED}, FOR(10_1)},
    {"portability.power-of-two", {.width = 24, .mip_levels = 2}, FOR(9_3)},
    {"", {AS(R32_FLOAT)}, FOR(9_2)},
    {"portability.texture-format", {AS(R32_FLOAT)}, FOR(9_1)},
    {"portability.texture-format", {.format = (DXGI_FORMAT)191}, FOR(11_0)},
    {"texture.size-limit", {.width = 32768}, FOR(9_1)},
};
/* clang-format on */

static struct dc_findings check(const struct dc_device_facts *device, struct dc_resource_facts outline,
                                const D3D11_SUBRESOURCE_DATA *data)
{
    const struct dc_resource_facts texture = fill_texture(outline);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_texture(device, &texture, data, &findings);
    return findings;
}

static void assert_texture_raises(const struct dc_device_facts *device, struct dc_resource_facts outline,
                                  const char *rules)
{
    const struct dc_findings findings = check(device, outline, NULL);
    assert_findings(&findings, rules, NULL);
}

START_TEST(a_description_raises_exactly_its_rules)
{
    const struct row *row = &rows[_i];
    const struct dc_device_facts device = plain_device(row->feature_level, row->portability_level);
    const struct dc_findings findings = check(&device, row->texture, row->data);
    assert_findings(&findings, row->rules, row->words);
}
END_TEST

START_TEST(what_a_driver_adds_to_its_feature_level_is_accepted)
{
    struct dc_device_facts device = plain_device(FEATURE_LEVEL(9_3), 0);
    const struct dc_resource_facts shadow_map = {AS(R16_TYPELESS), .bind_flags = READ | DEPTH};
    assert_texture_raises(&device, shadow_map, "texture.format");
    device.format_support[FORMAT(R16_TYPELESS)] = D3D11_FORMAT_SUPPORT_TEXTURE2D;
    assert_texture_raises(&device, shadow_map, "");

    device.has_full_non_power_of_two = true;
    assert_texture_raises(&device, (struct dc_resource_facts){.width = 24, .mip_levels = 2}, "");
}
END_TEST

START_TEST(a_layout_has_conditions_of_its_own)
{
    static const struct {
        const char *rules;
        D3D11_TEXTURE_LAYOUT layout;
        UINT sample_count;
        bool has_standard_swizzle;
    } layouts[] = {
        {"", D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE, 1, true},
        {"texture.layout", D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE, 1, false},
        {"texture.layout", D3D11_TEXTURE_LAYOUT_64K_STANDARD_SWIZZLE, 4, true},
        {"", D3D11_TEXTURE_LAYOUT_ROW_MAJOR, 1, false},
        {"texture.layout", D3D11_TEXTURE_LAYOUT_ROW_MAJOR, 4, false},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        struct dc_resource_facts texture = fill_texture((struct dc_resource_facts){.bind_flags = ZERO});
        texture.samples.Count = layouts[i].sample_count;
        struct dc_findings findings;
        dc_findings_init(&findings);
        dc_check_texture_layout(&texture, layouts[i].layout, layouts[i].has_standard_swizzle, &findings);
        assert_findings(&findings, layouts[i].rules, NULL);
    }
}
END_TEST

START_TEST(a_driver_cannot_change_what_windows_accepts)
{
    struct dc_device_facts device = {.feature_level = FEATURE_LEVEL(11_0)};
    assert_texture_raises(&device, (struct dc_resource_facts){AS(R16_FLOAT), .bind_flags = DRAW}, "");
    device.format_support[FORMAT(R9G9B9E5_SHAREDEXP)] = UINT32_MAX;
    assert_texture_raises(&device, (struct dc_resource_facts){AS(R9G9B9E5_SHAREDEXP), .bind_flags = DRAW},
                          "texture.format-binding");
}
END_TEST

START_TEST(a_driver_can_offer_unordered_access_to_a_family)
{
    struct dc_device_facts device = plain_device(0, 0);
    device.format_support[FORMAT(B8G8R8A8_UNORM)] |= D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW;
    assert_texture_raises(&device,
                          (struct dc_resource_facts){AS(B8G8R8A8_UNORM_SRGB), .bind_flags = UNORDERED}, "");
}
END_TEST

START_TEST(feature_levels_9_have_the_textures_that_video_needs)
{
    struct dc_device_facts device = plain_device(FEATURE_LEVEL(9_3), 0);
    device.format_support[FORMAT(NV12)] |= D3D11_FORMAT_SUPPORT_TEXTURE2D;
    assert_texture_raises(
        &device, (struct dc_resource_facts){AS(NV12), .array_size = 20, .bind_flags = D3D11_BIND_DECODER},
        "");
    assert_texture_raises(&device, (struct dc_resource_facts){AS(NV12), .array_size = 20},
                          "texture.type-level");
    assert_texture_raises(&device, (struct dc_resource_facts){AS(NV12), .bind_flags = ZERO}, "");
}
END_TEST

START_TEST(a_null_description_is_refused)
{
    const struct dc_device_facts device = plain_device(0, 0);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_texture(&device, NULL, NULL, &findings);
    assert_findings(&findings, "texture.null-desc", NULL);
    ck_assert(findings.blocks_call);
}
END_TEST

START_TEST(a_full_chain_of_initial_data_gets_no_warning)
{
    const struct dc_device_facts device = plain_device(0, 0);
    const D3D11_SUBRESOURCE_DATA chain[] = {{"texels", 8, 0}, {"texels", 4, 0}};
    const struct dc_findings findings =
        check(&device, (struct dc_resource_facts){.width = 2, .height = 2, .mip_levels = ZERO}, chain);
    assert_findings(&findings, "texture.initial-data-count", NULL);
    ck_assert_int_eq(dc_describe_finding(&findings.items[0], "", "").severity, D3DCONFORM_SEVERITY_INFO);
}
END_TEST

START_TEST(an_immutable_texture_is_not_told_to_leave_out_its_data)
{
    const struct dc_device_facts device = plain_device(0, 0);
    const struct dc_findings findings = check(&device, (struct dc_resource_facts){IMMUTABLE}, &no_texels);
    const struct d3dconform_finding finding = dc_describe_finding(&findings.items[0], "", "");
    ck_assert_ptr_null(strstr(finding.message, "must be NULL"));
    assert_contains(finding.fix, "other than IMMUTABLE");
}
END_TEST

static UINT pick(uint64_t *seed, UINT usual)
{
    static const UINT edges[] = {ZERO, 2, 3, 6, 12, 512, 513, 2048, 4096, 8192, 16384, 16385, UINT32_MAX};
    return random_below(seed, 4) ? usual : edges[random_below(seed, COUNT_OF(edges))];
}

/* This is the promise that portability warnings make. */
START_TEST(what_is_portable_to_a_feature_level_is_accepted_by_its_plainest_device)
{
    static const D3D_FEATURE_LEVEL feature_levels[] = {
        FEATURE_LEVEL(9_1), FEATURE_LEVEL(9_2), FEATURE_LEVEL(9_3), FEATURE_LEVEL(10_0), FEATURE_LEVEL(10_1)};
    uint64_t seed = 1;
    unsigned portable_count = 0;
    for (size_t l = 0; l < COUNT_OF(feature_levels); l++) {
        const struct dc_device_facts here = plain_device(FEATURE_LEVEL(11_1), feature_levels[l]);
        const struct dc_device_facts there = plain_device(feature_levels[l], 0);
        for (int i = 0; i < 20000; i++) {
            struct dc_resource_facts texture = {.format = (DXGI_FORMAT)random_below(&seed, DC_FORMAT_COUNT)};
            texture.width = pick(&seed, 16);
            texture.height = pick(&seed, texture.width);
            texture.mip_levels = pick(&seed, 1);
            texture.array_size = pick(&seed, 1);
            texture.bind_flags = pick(&seed, READ << random_below(&seed, 5));
            texture.misc_flags = random_below(&seed, 4) ? 0 : CUBE;
            if (check(&here, texture, NULL).count)
                continue;
            assert_texture_raises(&there, texture, "");
            portable_count++;
        }
    }
    ck_assert_uint_gt(portable_count, 1000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_description_raises_exactly_its_rules, 0, COUNT_OF(rows));
    tcase_add_test(tests, what_a_driver_adds_to_its_feature_level_is_accepted);
    tcase_add_test(tests, a_layout_has_conditions_of_its_own);
    tcase_add_test(tests, a_driver_cannot_change_what_windows_accepts);
    tcase_add_test(tests, a_driver_can_offer_unordered_access_to_a_family);
    tcase_add_test(tests, feature_levels_9_have_the_textures_that_video_needs);
    tcase_add_test(tests, a_null_description_is_refused);
    tcase_add_test(tests, a_full_chain_of_initial_data_gets_no_warning);
    tcase_add_test(tests, an_immutable_texture_is_not_told_to_leave_out_its_data);
    tcase_add_test(tests, what_is_portable_to_a_feature_level_is_accepted_by_its_plainest_device);
}
