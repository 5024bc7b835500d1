/* The rules of CreateShaderResourceView and GenerateMips. Each rule has a twin that does not raise it. */
#include "layer/rules/mips.h"
#include "layer/rules/view/view.h"
#include "layer/tests/rules/fixtures.h"

#define REST DC_THE_REST
#define WHOLE(format) VIEW(format, TEXTURE2D, .Texture2D = {0, REST})
#define MIPS(first, count) VIEW(R8G8B8A8_UNORM, TEXTURE2D, .Texture2D = {first, count})
#define SLICES(first, count) VIEW(UNKNOWN, TEXTURE2DARRAY, .Texture2DArray = {0, 1, first, count})
#define CUBES(first, count) VIEW(UNKNOWN, TEXTURECUBEARRAY, .TextureCubeArray = {0, 1, first, count})
#define VOLUME VIEW(R8G8B8A8_UNORM, TEXTURE3D, .Texture3D = {0, 5})
#define ELEMENTS VIEW(R32_FLOAT, BUFFER, .Buffer.NumElements = 4)
#define RAW_BUFFER OF_BUFFER, .misc_flags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS
#define GENERATING .mip_levels = 5, .bind_flags = READ | DRAW, .misc_flags = GENERATE
#define ONE_MIP .bind_flags = READ | DRAW, .misc_flags = GENERATE

struct row {
    const char *rules;
    struct dc_resource_facts resource;
    const D3D11_SHADER_RESOURCE_VIEW_DESC *view;
    D3D_FEATURE_LEVEL feature_level;
    D3D_FEATURE_LEVEL portability_level;
    const char *words;
};

/* clang-format off */
static const struct row creations[] = {
    {"", {.bind_flags = READ | DRAW}, .view = NULL},
    {"view.bind-flag", {.bind_flags = DRAW}, .words = "BindFlags is RENDER_TARGET"},

    {"", {OF_1D}, .view = VIEW(UNKNOWN, TEXTURE1D, .Texture1D = {0, 1})},
    {"", {OF_1D}, .view = VIEW(UNKNOWN, TEXTURE1DARRAY, .Texture1DArray = {0, 1, 0, 1})},
    {"", {.mip_levels = 5}, .view = VIEW(UNKNOWN, TEXTURE2DMS, .Texture2DMS = {77})},
    {"view.dimension", {OF_3D}, MIPS(9, 9), .words = "TEXTURE2D; for a 3D texture it must be TEXTURE3D"},
    {"view.dimension", {OF_1D}, VIEW(UNKNOWN, UNKNOWN, .Texture1D = {0, 1}), .words = "1D texture"},
    {"view.dimension", {OF_BUFFER}, VIEW(UNKNOWN, BUFFEREX + 1, .Texture1D = {0, 1}), .words = "ViewDimension is 12"},

    {"", {OF_BUFFER}, .view = ELEMENTS},
    {"", {RAW_BUFFER}, .view = VIEW(R32_TYPELESS, BUFFEREX, .BufferEx = {0, 4, D3D11_BUFFEREX_SRV_FLAG_RAW})},
    {"", {OF_BUFFER, .misc_flags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED}, .view = NULL},
    {"view.typeless", {OF_BUFFER}, .view = NULL},
    {"view.no-elements", {OF_BUFFER}, .view = VIEW(R32_FLOAT, BUFFER, .Buffer.FirstElement = 1)},
    {"view.no-elements", {RAW_BUFFER}, .view = VIEW(R32_TYPELESS, BUFFEREX, .BufferEx = {4, 0, D3D11_BUFFEREX_SRV_FLAG_RAW})},
    {"view.typeless", {AS(R32_TYPELESS)}, .words = "taken from the texture"},
    {"view.typeless", {AS(R32_FLOAT)}, .view = WHOLE(R32_TYPELESS)},
    {"", {AS(R24G8_TYPELESS)}, .view = WHOLE(R24_UNORM_X8_TYPELESS)},
    {"view.format-family", {AS(R24G8_TYPELESS)}, WHOLE(D24_UNORM_S8_UINT), .words = "depth views"},
    {"view.format-family", {AS(R24G8_TYPELESS)}, WHOLE(R32_FLOAT), .words = "family of R24G8_TYPELESS"},
    {"view.format-family", {AS(R24G8_TYPELESS)}, .view = WHOLE(P208)},
    {"view.format-support", {AS(R24G8_TYPELESS)}, WHOLE(FORCE_UINT), .words = "not a DXGI_FORMAT"},
    {"view.format-cast", {AS(R8G8B8A8_UNORM)}, .view = WHOLE(R8G8B8A8_UNORM_SRGB)},
    {"", {AS(R8G8B8A8_UNORM), .is_back_buffer = true}, .view = WHOLE(R8G8B8A8_UNORM_SRGB)},
    {"", {AS(NV12)}, .view = WHOLE(R8G8_UINT)},
    {"", {AS(P208)}, .view = WHOLE(R8_UNORM)},

    {"", {.mip_levels = 5}, .view = MIPS(4, 1)},
    {"view.mip-range", {.mip_levels = 5}, MIPS(4, 2), .words = "must be 1 to 1"},
    {"view.mip-range", {.mip_levels = 5}, MIPS(5, REST), .words = "last mip is 4"},
    {"view.mip-range", {.mip_levels = 5}, MIPS(0, 0), AT(9_1), .words = "does 0 mean all"},
    {"view.mip-range", {.mip_levels = 5}, .view = MIPS(2, REST - 1)},
    {"", {.array_size = 4}, .view = SLICES(3, REST)},
    {"view.array-range", {.array_size = 4}, SLICES(3, 2), .words = "ArraySize is 2"},
    {"view.array-range", {.array_size = 4}, .view = SLICES(REST, 2)},
    {"view.array-range", {.array_size = 4}, .view = VIEW(UNKNOWN, TEXTURE2DMSARRAY, .Texture2DMSArray = {0, 0})},
    {"", {OF_CUBES(13)}, .view = CUBES(1, 2)},
    {"view.array-range", {OF_CUBES(13)}, CUBES(2, 2), .words = "NumCubes is 2"},
    {"view.array-range", {OF_CUBES(13)}, CUBES(8, REST), .words = "six faces"},
    {"view.array-range", {OF_CUBES(13)}, .view = CUBES(0, 0x2aaaaaab)}, /* Times six, it wraps to 2. */
    {"view.cube-flag", {.array_size = 6}, .view = CUBES(0, 1)},

    {"", {OF_CUBES(6)}, CUBES(0, 1), AT(10_1)},
    {"view.feature-level", {OF_CUBES(6)}, CUBES(0, 1), AT(10_0), FOR(9_1)},
    {"", {.mip_levels = 5}, MIPS(1, 4), AT(9_3)},
    {"view.feature-level", {.mip_levels = 5}, MIPS(1, 3), AT(9_3), .words = "ends at mip 3"},
    {"", {OF_CUBES(6)}, VIEW(UNKNOWN, TEXTURECUBE, .TextureCube = {0, 1}), AT(9_3)},
    {"view.feature-level", {OF_CUBES(6)}, SLICES(1, REST), AT(10_0), .words = "only TEXTURECUBE views"},
    {"", {OF_CUBES(6)}, SLICES(1, REST), AT(10_1)},
    {"portability.view", {.array_size = 6}, SLICES(1, REST), FOR(9_3), .words = "5 of 6"},
    {"", {.mip_levels = 5}, MIPS(0, 1), FOR(10_0)},
    {"portability.view", {.mip_levels = 5}, MIPS(0, 1), FOR(9_3)},
};

static const struct row generations[] = {
    {"", {GENERATING}, MIPS(3, 2), AT(9_1)},
    {"mips.null-view", {GENERATING}, .view = NULL},
    {"mips.resource-flags", {.mip_levels = 5, .bind_flags = READ | DRAW, OF_CUBES(6)}, MIPS(0, 5),
     .words = "MiscFlags TEXTURECUBE, and lacks D3D11_RESOURCE_MISC_GENERATE_MIPS"},
    {"mips.resource-flags", {.mip_levels = 5}, MIPS(0, 5), .words = "MIPS and D3D11_BIND_RENDER_TARGET"},
    {"mips.resource-flags", {OF_BUFFER}, ELEMENTS, .words = "buffer"},
    {"mips.single-level", {GENERATING}, MIPS(1, 1), .words = "only mip 1"},
    {"mips.single-level", {GENERATING}, .view = MIPS(4, REST)},
    {"", {ONE_MIP, .width = 1, .height = 1}, .view = MIPS(0, REST)},
    {"", {ONE_MIP, .width = 1, .height = 1, .array_size = 4},
     .view = VIEW(R8G8B8A8_UNORM, TEXTURE2DARRAY, .Texture2DArray = {0, 1, 0, 4})},
    {"", {ONE_MIP, OF_3D, .width = 1, .height = 1}, .view = VOLUME},
    {"mips.single-level", {ONE_MIP, .width = 1, .height = 2}, MIPS(0, REST), .words = "size allows 2"},
    {"mips.single-level", {ONE_MIP, OF_3D, .width = 1, .height = 1, .depth = 4}, VOLUME, .words = "size allows 3"},
    {"mips.resource-flags mips.single-level mips.view-format", {AS(BC1_UNORM)}, .view = WHOLE(BC1_UNORM)},
    {"", {GENERATING, AS(R32_TYPELESS)}, WHOLE(R32_FLOAT), AT(9_2)},
    {"mips.view-format", {GENERATING, AS(R32_TYPELESS)}, WHOLE(R32_FLOAT), AT(9_1), .words = "level 9_1"},
    {"mips.view-format", {GENERATING, AS(R32_TYPELESS)}, WHOLE(R32_UINT), FOR(9_1), .words = "integers"},
    {"", {GENERATING, AS(P208)}, .view = WHOLE(P208)},
    {"", {GENERATING, OF_3D}, VOLUME, AT(10_0), FOR(10_0)},
    {"mips.volume-level", {GENERATING, OF_3D}, VOLUME, AT(9_3)},
    {"portability.mips-volume", {GENERATING, OF_3D}, VOLUME, FOR(9_3)},
    {"", {GENERATING, AS(R8_UNORM)}, WHOLE(R8_UNORM), FOR(10_0)},
    {"portability.mips-format", {GENERATING, AS(R8_UNORM)}, WHOLE(R8_UNORM), FOR(9_3)},
};
/* clang-format on */

typedef void view_check(const struct dc_device_facts *, const struct dc_resource_facts *,
                        const D3D11_SHADER_RESOURCE_VIEW_DESC *, struct dc_findings *);

static void assert_row(view_check *check, const struct dc_device_facts *device, const struct row *row)
{
    const struct dc_resource_facts resource = fill_texture(row->resource);
    struct dc_findings findings;
    dc_findings_init(&findings);
    check(device, &resource, row->view, &findings);
    assert_findings(&findings, row->rules, row->words);
}

static void check_view(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                       const D3D11_SHADER_RESOURCE_VIEW_DESC *desc, struct dc_findings *found)
{
    struct dc_view_facts view;
    dc_read_shader_resource_view(desc, &view);
    dc_check_view(device, resource, &view, found);
}

START_TEST(a_view_raises_exactly_its_rules)
{
    const struct dc_device_facts device =
        plain_device(creations[_i].feature_level, creations[_i].portability_level);
    assert_row(check_view, &device, &creations[_i]);
}
END_TEST

START_TEST(a_view_needs_a_resource)
{
    const struct dc_device_facts device = plain_device(0, 0);
    struct dc_findings findings;
    dc_findings_init(&findings);
    check_view(&device, NULL, ELEMENTS, &findings);
    assert_findings(&findings, "view.null-resource", NULL);
}
END_TEST

START_TEST(generation_raises_exactly_its_rules)
{
    const struct dc_device_facts device =
        plain_device(generations[_i].feature_level, generations[_i].portability_level);
    assert_row(dc_check_generate_mips, &device, &generations[_i]);
}
END_TEST

START_TEST(a_driver_may_generate_any_format_but_an_integer_one)
{
    struct dc_device_facts device = {.feature_level = FEATURE_LEVEL(9_1)};
    memset(device.format_support, 0xff, sizeof(device.format_support));
    assert_row(dc_check_generate_mips, &device, &(struct row){"", {GENERATING}, .view = WHOLE(R16_SNORM)});
    assert_row(dc_check_generate_mips, &device,
               &(struct row){"mips.view-format", {GENERATING}, .view = WHOLE(R16_SINT)});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_view_raises_exactly_its_rules, 0, COUNT_OF(creations));
    tcase_add_test(tests, a_view_needs_a_resource);
    tcase_add_loop_test(tests, generation_raises_exactly_its_rules, 0, COUNT_OF(generations));
    tcase_add_test(tests, a_driver_may_generate_any_format_but_an_integer_one);
}
