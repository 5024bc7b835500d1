/* The rules of Direct3D 12 on a PC, by id. Each has a twin that does not raise it. */
#include "layer/rules/d3d12_resource.h"
#include "layer/rules/d3d12_view.h"
#include "layer/tests/rules/fixtures.h"

/* clang-format off */
#define DESC(dimension, width, height, depth, mips, format, ...) \
    (&(const D3D12_RESOURCE_DESC){D3D12_RESOURCE_DIMENSION_##dimension, 0, width, height, depth, mips, \
                                  FORMAT(format), __VA_ARGS__})
#define PLAIN(dimension, width, height, depth, mips) DESC(dimension, width, height, depth, mips, R8_UINT, .SampleDesc = {1, 0})
#define TYPED(format) DESC(TEXTURE2D, 16, 16, 1, 1, format, .SampleDesc = {1, 0})
#define BYTES(width, depth, mips, quality) DESC(BUFFER, width, 1, depth, mips, UNKNOWN, {1, quality}, .Layout = LAYOUT(ROW_MAJOR))
#define TILED(dimension) DESC(dimension, 256, 1, 1, 1, R8_UINT, {1, 0}, .Layout = LAYOUT(64KB_UNDEFINED_SWIZZLE))
#define LAID_OUT(layout) DESC(TEXTURE2D, 256, 256, 1, 1, R8_UINT, {1, 0}, .Layout = (D3D12_TEXTURE_LAYOUT)(layout))
#define TARGET(size, mips, count, quality, layout, flags) \
    DESC(TEXTURE2D, size, size, 1, mips, R8_UINT, {count, quality}, LAYOUT(layout), FLAG(ALLOW_RENDER_TARGET) | FLAG(flags))
#define LAYOUT(name) D3D12_TEXTURE_LAYOUT_##name
#define FLAG(name) D3D12_RESOURCE_FLAG_##name
#define SRV(format, dimension, ...) \
    (&(const D3D12_SHADER_RESOURCE_VIEW_DESC){FORMAT(format), D3D12_SRV_DIMENSION_##dimension, __VA_ARGS__})
#define AS_2D(format) SRV(format, TEXTURE2D, .Texture2D.MipLevels = 1)
#define CUBES(first, count) SRV(UNKNOWN, TEXTURECUBEARRAY, .TextureCubeArray = {0, 1, first, count, 0})

static const struct {
    const char *rules;
    const D3D12_RESOURCE_DESC *desc;
    const char *words;
    bool is_reserved;
    D3D12_TILED_RESOURCES_TIER tier;
    bool has_standard_swizzle;
} creations[] = {
    {"d3d12.texture-desc", NULL, .words = "pDesc is NULL"},
    {"d3d12.texture-desc", PLAIN(TEXTURE3D + 1, 1, 1, 1, 1), .words = "Dimension is 5"},
    {"", .desc = BYTES(UINT64_C(1) << 33, 1, 1, 0)},
    {"d3d12.buffer-desc", BYTES(1, 2, 1, 0), .words = "DepthOrArraySize is 2; a buffer needs 1"},
    {"d3d12.buffer-desc", BYTES(1, 1, 0, 0), .words = "MipLevels is 0"},
    {"d3d12.buffer-desc", BYTES(1, 1, 1, 1), .words = "SampleDesc.Quality is 1"},
    {"", .desc = PLAIN(TEXTURE1D, 16384, 1, 2048, 15)},
    {"d3d12.texture-size", PLAIN(TEXTURE1D, 16385, 1, 1, 1), .words = "Width is 16385; a TEXTURE1D allows 1 to 16384"},
    {"d3d12.texture-size", PLAIN(TEXTURE2D, (UINT64_C(1) << 32) + 1, 1, 1, 2), .words = "4294967297"},
    {"d3d12.texture-size", PLAIN(TEXTURE2D, 1, 1, 0, 1), .words = "DepthOrArraySize is 0"},
    {"", .desc = PLAIN(TEXTURE3D, 2048, 2048, 2048, 12)},
    {"d3d12.texture-size", PLAIN(TEXTURE3D, 1, 2049, 1, 1), .words = "Height is 2049"},
    {"", .desc = PLAIN(TEXTURE3D, 1, 1, 4, 3)},
    {"d3d12.mip-levels", PLAIN(TEXTURE2D, 1, 1, 4, 2), .words = "at most 1"},
    {"", .desc = TARGET(1, 0, 4, 0, UNKNOWN, NONE)},
    {"d3d12.multisample-desc", TARGET(2, 0, 4, 0, UNKNOWN, NONE), .words = "needs MipLevels 1"},
    {"", .desc = TARGET(2, 2, 1, DXGI_CENTER_MULTISAMPLE_QUALITY_PATTERN, UNKNOWN, ALLOW_UNORDERED_ACCESS)},
    {"", .desc = TARGET(2, 1, 1, 0, 64KB_STANDARD_SWIZZLE, NONE)},
    {"d3d12.multisample-desc", TARGET(2, 1, 4, 0, 64KB_STANDARD_SWIZZLE, NONE), .words = "Layout"},
    {"d3d12.multisample-desc", DESC(TEXTURE2D, 2, 2, 1, 1, R8_UINT, .SampleDesc = {1, 1}), .words = "ALLOW_RENDER_TARGET"},
    {"d3d12.reserved-tier", TILED(TEXTURE2D), "TiledResourcesTier is 0", true, 0, false},
    {"", TILED(TEXTURE2D), NULL, true, 1, false},
    {"d3d12.reserved-tier", BYTES(65536, 1, 1, 0), "BUFFER needs 1", true, 0, false},
    {"", BYTES(65536, 1, 1, 0), NULL, true, 1, false},
    {"d3d12.reserved-tier", TILED(TEXTURE3D), "TEXTURE3D needs 3", true, 2, false},
    {"", TILED(TEXTURE3D), NULL, true, 3, false},
    {"", LAID_OUT(LAYOUT(64KB_STANDARD_SWIZZLE)), NULL, true, 1, true},
    {"d3d12.reserved-desc", LAID_OUT(LAYOUT(64KB_STANDARD_SWIZZLE)), "StandardSwizzle64KBSupported", true, 1, false},
    {"d3d12.reserved-desc", LAID_OUT(LAYOUT(ROW_MAJOR)), "Layout is ROW_MAJOR", true, 1, true},
    {"d3d12.layout", LAID_OUT(4), .words = "D3D12_TEXTURE_LAYOUT_GUID"},
    {"d3d12.layout", LAID_OUT(5), .words = "Layout is 0x5"},
};

static const struct {
    const char *rules;
    const D3D12_RESOURCE_DESC *resource;
    const D3D12_SHADER_RESOURCE_VIEW_DESC *view;
    const char *words;
} views[] = {
    {"", NULL, .view = SRV(UNKNOWN, RAYTRACING_ACCELERATION_STRUCTURE, .Texture2D = {0})},
    {"", BYTES(64, 1, 1, 0), .view = SRV(R32_TYPELESS, RAYTRACING_ACCELERATION_STRUCTURE + 1, .Texture2D = {0})},
    {"", BYTES(64, 1, 1, 0), .view = SRV(R32_TYPELESS, BUFFER, .Buffer = {0, 16, 0, D3D12_BUFFER_SRV_FLAG_RAW})},
    {"d3d12.view-dimension", BYTES(64, 1, 1, 0), AS_2D(R8_UINT), "a BUFFER, whose default view is BUFFER"},
    {"d3d12.view-dimension", PLAIN(TEXTURE1D, 4, 1, 2, 1), AS_2D(R8_UINT), "default view is TEXTURE1DARRAY"},
    {"d3d12.view-dimension", TYPED(R8_UINT), SRV(R8_UINT, UNKNOWN, .Texture2D = {0}), "is UNKNOWN"},
    {"", TYPED(R8_UINT), .view = SRV(R8_UINT, TEXTURE2DMS, .Texture2DMS = {77})},
    {"d3d12.view-samples", TARGET(2, 1, 4, 0, UNKNOWN, NONE), AS_2D(R8_UINT), "4 samples"},

    {"", PLAIN(TEXTURE1D, 4, 1, 2, 3), .view = SRV(UNKNOWN, TEXTURE1DARRAY, .Texture1DArray = {2, 1, 1, 1, 0})},
    {"d3d12.view-range", PLAIN(TEXTURE1D, 4, 1, 2, 3), SRV(UNKNOWN, TEXTURE1DARRAY, .Texture1DArray = {2, 1, 1, 2, 0}),
     "2 slices from slice 1; the texture allows 1 to 1"},
    {"", PLAIN(TEXTURE3D, 1, 1, 8, 0), .view = SRV(UNKNOWN, TEXTURE3D, .Texture3D = {3, UINT32_MAX, 0})},
    {"d3d12.view-range", PLAIN(TEXTURE3D, 1, 1, 8, 0), SRV(UNKNOWN, TEXTURE3D, .Texture3D = {4, UINT32_MAX, 0}), "mip 4"},
    {"d3d12.view-range", PLAIN(TEXTURE2D, 4, 4, 1, 3), SRV(UNKNOWN, TEXTURE2D, .Texture2D = {2, UINT32_MAX - 1, 0, 0}), NULL},
    {"d3d12.view-range", TARGET(2, 1, 4, 0, UNKNOWN, NONE), SRV(UNKNOWN, TEXTURE2DMSARRAY, .Texture2DMSArray = {0, 0}), "0 slices"},
    {"d3d12.view-range", PLAIN(TEXTURE2D, 4, 4, 5, 1), SRV(UNKNOWN, TEXTURECUBE, .TextureCube = {0, 1, 0}), "6 slices"},
    {"", PLAIN(TEXTURE2D, 4, 4, 13, 1), .view = CUBES(1, 2)},
    {"", PLAIN(TEXTURE2D, 4, 4, 13, 1), .view = CUBES(1, UINT32_MAX)},
    {"d3d12.view-range", PLAIN(TEXTURE2D, 4, 4, 13, 1), CUBES(2, 2), "12 slices"},
    {"d3d12.view-range", PLAIN(TEXTURE2D, 4, 4, 13, 1), CUBES(0, 0x80000001), "12884901894 slices"},

    {"", TYPED(R8G8B8A8_UNORM), .view = AS_2D(R8G8B8A8_UNORM_SRGB)},
    {"", TYPED(R24G8_TYPELESS), .view = AS_2D(R24_UNORM_X8_TYPELESS)},
    {"", TYPED(D32_FLOAT), .view = AS_2D(R32_FLOAT)},
    {"", TYPED(NV12), .view = AS_2D(R8G8_UNORM)},
    {"", TYPED(P208), .view = AS_2D(R8_UNORM)},
    {"d3d12.view-format", TYPED(D32_FLOAT), AS_2D(D32_FLOAT), "is D32_FLOAT"},
    {"d3d12.view-format", TYPED(R8_UINT), AS_2D(R8_TYPELESS), "is R8_TYPELESS"},
    {"d3d12.view-format", TYPED(R8_TYPELESS), AS_2D(UNKNOWN), "is R8_TYPELESS"},
    {"d3d12.view-format", TYPED(R8_UINT), AS_2D(A8_UNORM), "only the family of R8_TYPELESS"},
};
/* clang-format on */

START_TEST(a_creation_raises_its_rules)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    const struct dc_d3d12_device_facts device = {.tiled_tier = creations[_i].tier,
                                                 .has_standard_swizzle = creations[_i].has_standard_swizzle};
    dc_check_d3d12_resource(&device, creations[_i].desc, creations[_i].is_reserved, &findings);
    assert_findings(&findings, creations[_i].rules, creations[_i].words);
}
END_TEST

START_TEST(enforce_mode_lets_more_mips_than_the_full_chain_through)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_d3d12_resource(&(struct dc_d3d12_device_facts){0}, PLAIN(TEXTURE2D, 32, 32, 1, 10), false,
                            &findings);
    assert_findings(&findings, "d3d12.mip-levels", "at most 6");
    ck_assert(!findings.blocks_call);
}
END_TEST

static void check_view(const D3D12_RESOURCE_DESC *resource, const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                       struct dc_findings *findings)
{
    dc_findings_init(findings);
    dc_check_d3d12_view(resource, view, findings);
    dc_check_d3d12_view_on_pc(resource, view, (D3D12_CPU_DESCRIPTOR_HANDLE){1}, false, findings);
}

START_TEST(a_view_raises_its_rules)
{
    struct dc_findings findings;
    check_view(views[_i].resource, views[_i].view, &findings);
    assert_findings(&findings, views[_i].rules, views[_i].words);
}
END_TEST

/* The API page asks for a description that would be legal for some resource. */
START_TEST(the_null_descriptor_of_enforce_mode_keeps_the_dimension_and_is_legal)
{
    const D3D12_SHADER_RESOURCE_VIEW_DESC wrong = {.ViewDimension = (D3D12_SRV_DIMENSION)_i};
    const D3D12_SHADER_RESOURCE_VIEW_DESC view = dc_d3d12_null_view(NULL, &wrong);
    const bool is_known = _i >= D3D12_SRV_DIMENSION_BUFFER && _i <= D3D12_SRV_DIMENSION_TEXTURECUBEARRAY;
    ck_assert_int_eq(view.ViewDimension, is_known ? _i : D3D12_SRV_DIMENSION_TEXTURE2D);

    const D3D12_RESOURCE_DESC *const resources[] = {BYTES(1, 1, 1, 0), PLAIN(TEXTURE1D, 1, 1, 1, 1),
                                                    PLAIN(TEXTURE2D, 1, 1, 6, 1),
                                                    PLAIN(TEXTURE3D, 1, 1, 1, 1)};
    unsigned suited = 0;
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        struct dc_findings findings;
        check_view(resources[i], &view, &findings);
        suited += findings.count == 0;
    }
    ck_assert_uint_eq(suited, 1);
}
END_TEST

static const struct {
    UINT quality, quality_levels;
    const char *rules;
    const char *words;
} qualities[] = {
    {0, 0, "d3d12.sample-count", "Count is 4"},
    {DXGI_STANDARD_MULTISAMPLE_QUALITY_PATTERN, 0, "d3d12.sample-count", "R8_UINT"},
    {DXGI_STANDARD_MULTISAMPLE_QUALITY_PATTERN, 1, "", NULL},
    {DXGI_CENTER_MULTISAMPLE_QUALITY_PATTERN - 1, 1, "d3d12.sample-quality", "4294967293"},
    {16, 17, "", NULL},
    {17, 17, "d3d12.sample-quality", "allows 0 to 16"},
};

START_TEST(a_quality_is_judged_against_the_query)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_d3d12_samples(TARGET(2, 1, 4, qualities[_i].quality, UNKNOWN, NONE),
                           qualities[_i].quality_levels, &findings);
    assert_findings(&findings, qualities[_i].rules, qualities[_i].words);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_creation_raises_its_rules, 0, COUNT_OF(creations));
    tcase_add_test(tests, enforce_mode_lets_more_mips_than_the_full_chain_through);
    tcase_add_loop_test(tests, a_view_raises_its_rules, 0, COUNT_OF(views));
    tcase_add_loop_test(tests, the_null_descriptor_of_enforce_mode_keeps_the_dimension_and_is_legal, 0,
                        D3D12_SRV_DIMENSION_RAYTRACING_ACCELERATION_STRUCTURE + 1);
    tcase_add_loop_test(tests, a_quality_is_judged_against_the_query, 0, COUNT_OF(qualities));
}
