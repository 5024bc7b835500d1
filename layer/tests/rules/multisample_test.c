/* The multisample checks, by rule id. Each violation has a clean twin beside it. */
#include "layer/rules/multisample.h"
#include "layer/tests/rules/fixtures.h"

#define STANDARD 0xffffffffu
#define CENTER 0xfffffffeu

struct creation {
    const char *rules;
    DXGI_SAMPLE_DESC samples;
    UINT quality_levels;
    const char *words;
    struct dc_resource_facts texture;
    bool has_initial_data;
    D3D_FEATURE_LEVEL feature_level, portability_level;
};

#define TARGET .texture.bind_flags = DRAW

/* clang-format off */
static const struct creation textures[] = {
    {"", {4, 0}, 1, TARGET},
    {"", {4, 16}, 17, TARGET},
    {"", {3, 0}, 1, TARGET},
    {"", {32, 0}, 1, TARGET},
    {"msaa.count-unsupported", {8, 0}, 0, "Count is 8, at which R8G8B8A8_UNORM has zero", TARGET},
    {"msaa.count-unsupported", {8, 5}, 0, TARGET},
    {"msaa.count-unsupported", {16, CENTER}, 0, TARGET},
    {"msaa.count-unsupported", {16, 0u - 1}, 0, "zero quality levels minus one", TARGET},
    {"msaa.count-unsupported", {0, 0}, 1, "it must be 1 to 32", TARGET},
    {"msaa.count-unsupported", {33, 0}, 1, "it must be 1 to 32", TARGET},
    {"msaa.quality-range", {4, 1}, 1, "is 0, one less than the number of quality levels", TARGET},
    {"msaa.quality-range", {4, CENTER - 1}, 17, "is 16", TARGET},
    {"msaa.quality-range", {1, 1}, 2, TARGET},

    {"", {16, STANDARD}, 1, TARGET, AT(10_1)},
    {"", {2, CENTER}, 1, TARGET, AT(10_1)},
    {"", {1, STANDARD}, 0, TARGET, AT(9_1)},
    {"", {1, CENTER}, 1, TARGET},
    {"msaa.pattern-level", {8, STANDARD}, 17, "STANDARD_MULTISAMPLE_PATTERN at feature level 10_0", TARGET, AT(10_0)},
    {"msaa.pattern-count", {32, CENTER}, 1, "CENTER_MULTISAMPLE_PATTERN with Count 32", TARGET},
    {"msaa.pattern-count", {6, STANDARD}, 1, TARGET},

    {"msaa.mip-levels", {4, 0}, 1, "MipLevels is 2", .texture = {.mip_levels = 2}},
    {"msaa.full-chain", {4, 0}, 1, "MipLevels is 0", .texture = {.mip_levels = ZERO}},
    {"", {4, 0}, 1, .texture = {.width = 1, .height = 1, .mip_levels = ZERO}},
    {"", {1, STANDARD}, 1, .texture = {.mip_levels = 2}, .has_initial_data = true},
    {"msaa.initial-data", {4, 0}, 1, .has_initial_data = true},
    {"msaa.cpu-access", {4, 0}, 1, "CPUAccessFlags is READ", .texture = {.cpu_access_flags = D3D11_CPU_ACCESS_READ}},
    {"msaa.shader-resource-level", {4, 0}, 1, AT(9_3)},
    {"", {4, 0}, 1, TARGET, AT(9_3)},
    {"", {4, 0}, 1, AT(10_0)},
    {"msaa.unusable-flag", {4, 0}, 1, "UNORDERED_ACCESS with", .texture = {.bind_flags = UNORDERED}},
    {"msaa.unusable-flag msaa.unusable-flag", {4, 0}, 1, .texture = {.bind_flags = UNORDERED, OF_CUBES(6)}},
    {"msaa.count-unsupported msaa.pattern-level msaa.pattern-count msaa.mip-levels msaa.initial-data "
     "msaa.shader-resource-level msaa.unusable-flag",
     {3, STANDARD}, 0, .texture = {.mip_levels = 3, OF_CUBES(6)}, .has_initial_data = true, AT(9_1)},

    {"", {4, STANDARD}, 1, FOR(10_1)},
    {"", {8, 0}, 1, .texture = {AS(D32_FLOAT_S8X24_UINT), .bind_flags = DEPTH}, FOR(11_0)},
    {"", {4, 0}, 1, .texture = {AS(R32G32B32A32_TYPELESS)}, FOR(11_0)},
    {"", {4, 0}, 1, .texture = {AS(R24G8_TYPELESS), .bind_flags = DEPTH | READ}, FOR(10_1)},
    {"portability.sample-count", {8, 0}, 1, "8, which feature level 10_1 does not", FOR(10_1)},
    {"portability.sample-count", {4, 0}, 1, .texture = {AS(R16G16B16A16_FLOAT)}, FOR(10_1)},
    {"portability.sample-count", {8, 0}, 1, .texture = {AS(R32G32B32A32_FLOAT)}, FOR(11_0)},
    {"portability.sample-count", {4, 0}, 1, .texture = {AS(R32G32B32_FLOAT)}, FOR(11_0)},
    {"portability.sample-count", {4, 0}, 1, .texture = {AS(B5G5R5A1_UNORM)}, FOR(11_1)},
    {"portability.sample-count", {4, 0}, 1, .texture = {AS(NV12)}, FOR(11_1)},
    {"portability.sample-count", {2, 0}, 1, FOR(11_1)},
    {"portability.sample-count", {4, 0}, 1, FOR(10_0)},
    {"portability.sample-quality", {4, 1}, 2, "no quality level but 0", FOR(11_0)},
    {"portability.sample-quality", {1, CENTER}, 1, "level 10_0 lacks", FOR(10_0)},
    {"portability.sample-count portability.sample-load", {4, 0}, 1, FOR(9_3)},
    {"portability.sample-count portability.sample-load", {4, 0}, 1,
     .texture = {AS(R24G8_TYPELESS), .bind_flags = DEPTH | READ}, FOR(10_0)},
    {"msaa.count-unsupported", {16, 0}, 0, FOR(9_1)},
};

static const struct binding {
    const char *words; /* NULL if the targets agree. */
    unsigned count;
    struct dc_target_facts targets[3];
} bindings[] = {
    {NULL, 0, {{0}}},
    {NULL, 1, {{true, 0, {4, 0}}}},
    {NULL, 3, {{false, 0, {4, 2}}, {false, 5, {4, 2}}, {true, 0, {4, 2}}}},
    {NULL, 2, {{false, 0, {1, 0}}, {true, 0, {1, STANDARD}}}},
    {"render target 0 has Count 4 and Quality 0, but the depth view has Count 16", 2,
     {{false, 0, {4, 0}}, {true, 0, {16, 0}}}},
    {"render target 7 has Count 4 and Quality STANDARD_MULTISAMPLE_PATTERN", 3,
     {{false, 1, {4, 0}}, {false, 2, {4, 0}}, {false, 7, {4, STANDARD}}}},
};

static const struct query {
    DXGI_FORMAT format;
    UINT count;
    HRESULT driver_result;
    UINT driver_quality_levels;
    HRESULT result;
    UINT quality_levels;
} queries[] = {
    {FORMAT(R8G8B8A8_UNORM), 4, S_OK, 17, S_OK, 17},
    {FORMAT(D24_UNORM_S8_UINT), 32, S_OK, 1, S_OK, 1},
    {FORMAT(R8G8B8A8_UNORM), 8, S_OK, 0, S_OK, 0},
    {FORMAT(R8G8B8A8_UNORM), 1, S_OK, 3, S_OK, 1},
    {FORMAT(R8G8B8A8_UNORM), 0, S_OK, 1, E_FAIL, 0},
    {FORMAT(R8G8B8A8_UNORM), 33, S_OK, 1, E_FAIL, 0},
    {FORMAT(BC3_UNORM), 1, S_OK, 1, S_OK, 1},
    {FORMAT(BC3_UNORM), 2, S_OK, 1, S_OK, 0},
    {FORMAT(UNKNOWN), 2, S_OK, 1, S_OK, 0},
    {FORMAT(NV12), 2, E_INVALIDARG, 99, E_INVALIDARG, 99},
    {(DXGI_FORMAT)65536, 0, E_INVALIDARG, 99, E_INVALIDARG, 99},
};
/* clang-format on */

static struct dc_resource_facts texture_with(struct dc_resource_facts texture, DXGI_SAMPLE_DESC samples)
{
    texture = fill_texture(texture);
    texture.samples = samples;
    return texture;
}

START_TEST(a_texture_raises_exactly_its_rules)
{
    const struct creation *row = &textures[_i];
    const struct dc_device_facts device = plain_device(row->feature_level, row->portability_level);
    const struct dc_resource_facts texture = texture_with(row->texture, row->samples);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_multisampled_texture(&device, &texture, row->has_initial_data, row->quality_levels, &findings);
    assert_findings(&findings, row->rules, row->words);
}
END_TEST

START_TEST(only_samples_forbid_a_plain_view_and_an_update)
{
    const struct dc_resource_facts single =
        texture_with((struct dc_resource_facts){0}, (DXGI_SAMPLE_DESC){1, 0});
    const struct dc_resource_facts four = texture_with(single, (DXGI_SAMPLE_DESC){4, 0});
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_view_samples(&single, false, &findings);
    dc_check_view_samples(&single, true, &findings);
    dc_check_view_samples(&four, true, &findings);
    dc_check_update(&single, &findings);
    assert_findings(&findings, "", NULL);

    dc_check_view_samples(&four, false, &findings);
    dc_check_update(&four, &findings);
    assert_findings(&findings, "msaa.view-dimension msaa.update", "has 4 samples");
    assert_contains(consequence_of(&findings.items[0]), "E_INVALIDARG");
    assert_contains(consequence_of(&findings.items[1]), "not known");
}
END_TEST

START_TEST(bound_targets_must_agree)
{
    const struct binding *row = &bindings[_i];
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_bound_targets(row->targets, row->count, &findings);
    assert_findings(&findings, row->words ? "msaa.target-mismatch" : "", row->words);
    ck_assert(findings.blocks_call == (row->words != NULL));
    if (row->words)
        assert_contains(consequence_of(&findings.items[0]), "not known");
}
END_TEST

START_TEST(enforcing_only_takes_quality_levels_away)
{
    const struct query *row = &queries[_i];
    UINT quality_levels = row->driver_quality_levels;
    ck_assert_int_eq(
        dc_permitted_quality_levels(row->format, row->count, row->driver_result, &quality_levels),
        row->result);
    ck_assert_uint_eq(quality_levels, row->quality_levels);
    ck_assert_int_eq(dc_permitted_quality_levels(row->format, row->count, row->driver_result, NULL),
                     E_INVALIDARG);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_texture_raises_exactly_its_rules, 0, COUNT_OF(textures));
    tcase_add_test(tests, only_samples_forbid_a_plain_view_and_an_update);
    tcase_add_loop_test(tests, bound_targets_must_agree, 0, COUNT_OF(bindings));
    tcase_add_loop_test(tests, enforcing_only_takes_quality_levels_away, 0, COUNT_OF(queries));
}
