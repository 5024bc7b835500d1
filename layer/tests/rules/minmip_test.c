/* The MinMip rules, where cases cannot reach: every size, hostile descriptions and the messages' numbers. */
#include "layer/rules/minmip.h"
#include "layer/tests/rules/fixtures.h"

static D3D12_RESOURCE_DESC texture(UINT64 width, UINT height, DXGI_FORMAT format)
{
    return (D3D12_RESOURCE_DESC){
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = width,
        .Height = height,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .Format = format,
        .SampleDesc = {.Count = 1},
        .Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE,
    };
}

static void check_sizes(UINT64 target_size, UINT64 map_size, bool of_height, struct dc_findings *findings)
{
    const D3D12_RESOURCE_DESC target = of_height ? texture(64, (UINT)target_size, FORMAT(BC7_UNORM))
                                                 : texture(target_size, 64, FORMAT(BC7_UNORM));
    const D3D12_RESOURCE_DESC map =
        of_height ? texture(2, (UINT)map_size, FORMAT(R8_UINT)) : texture(map_size, 2, FORMAT(R8_UINT));
    dc_findings_init(findings);
    dc_check_minmip(&(struct d3dconform_minmip_call){.target_desc = &target, .map = &map}, findings);
}

/* The definition, in terms of regions and without dividing: tries every ratio for each kind of fit in turn.
 */
static const char *by_brute_force(UINT64 target, UINT64 map)
{
    static const char *const verdicts[][2] = {
        {"", "minmip.large-map"},
        {"minmip.rounded-up", "minmip.rounded-up minmip.large-map"},
        {"minmip.rounded-down", "minmip.rounded-down minmip.large-map"},
    };
    for (size_t fit = 0; map > 0 && target > 0 && fit < COUNT_OF(verdicts); fit++) {
        for (UINT64 region = 1; region < 2 * target; region *= 2) {
            const bool fits[] = {
                map * region == target,
                (map - 1) * region < target && target < map * region,
                map * region < target && target < (map + 1) * region,
            };
            if (fits[fit])
                return verdicts[fit][region < 4 && map > 1];
        }
    }
    return "minmip.fraction";
}

/* Check records every assertion that passes, which is too slow here. */
static void compare_with_definition(UINT64 target, UINT64 map, bool of_height)
{
    struct dc_findings findings;
    check_sizes(target, map, of_height, &findings);
    char ids[128] = "";
    for (unsigned i = 0, used = 0; i < findings.count; i++)
        used += (unsigned)sprintf(ids + used, i ? " %s" : "%s", dc_rule(findings.items[i].rule)->id);
    const char *expected = by_brute_force(target, map);
    if (strcmp(ids, expected) != 0 || findings.blocks_call != (strcmp(expected, "minmip.fraction") == 0))
        ck_abort_msg("%llu of %llu: \"%s\", not \"%s\"", (unsigned long long)map, (unsigned long long)target,
                     ids, expected);
}

START_TEST(every_small_size_agrees_with_the_definition)
{
    for (UINT64 target = 0; target <= 160; target++)
        for (UINT64 map = 0; map <= target + 2; map++)
            compare_with_definition(target, map, _i);
}
END_TEST

START_TEST(large_sizes_near_a_fraction_agree_with_the_definition)
{
    uint64_t seed = 5;
    for (int i = 0; i < 20000; i++) {
        const UINT64 target = 1 + (UINT64)random_below(&seed, 1U << (1 + random_below(&seed, 30)));
        const UINT64 map = (target >> random_below(&seed, 20)) + random_below(&seed, 4);
        compare_with_definition(target, map ? map - 1 : 0, _i);
    }
}
END_TEST

static const struct {
    UINT64 target, map;
    const char *rules;
    const char *words;
} messages[] = {
    {1000, 6, "minmip.fraction",
     "width, 6, is no power-of-two fraction of the target's 1000; the nearest are 4 and 8"},
    {1024, 1023, "minmip.fraction", "the nearest are 512 and 1024"},
    {1024, 2048, "minmip.fraction", "width is 2048; it must be from 1 to the target's, 1024"},
    {1000, 7, "minmip.rounded-down", "1000 / 2^7 rounded down; 8 would cover it"},
    {1000, 8, "minmip.rounded-up", "1000 / 2^7 rounded up"},
    {1024, 512, "minmip.large-map", "is 1/2 of the target's"},
    {UINT64_MAX, 1, "minmip.rounded-up", "2^64"},
    {UINT64_MAX, 3, "minmip.rounded-down", "2^62"},
    {UINT64_MAX, UINT64_MAX, "minmip.large-map", "1/1"},
    {UINT64_C(1) << 63, 1, "", NULL},
};

START_TEST(a_message_gives_the_sizes_that_would_do)
{
    struct dc_findings findings;
    check_sizes(messages[_i].target, messages[_i].map, false, &findings);
    assert_findings(&findings, messages[_i].rules, messages[_i].words);
}
END_TEST

struct tally {
    unsigned findings, errors;
};

static void count_finding(const struct d3dconform_finding *finding, void *user)
{
    struct tally *tally = user;
    tally->findings++;
    tally->errors += finding->severity == D3DCONFORM_SEVERITY_ERROR;
    const char *id = finding->rule;
    const bool is_of_any_view = strstr(
        "d3d12.null-view d3d12.default-view d3d12.view-dimension d3d12.view-samples d3d12.view-range", id);
    if ((strncmp(id, "minmip.", strlen("minmip.")) != 0 && !is_of_any_view) || !*finding->message ||
        !*finding->fix)
        ck_abort_msg("%s is a PC's rule, or does not explain itself", id);
}

/* Replaces a few words with values from the edges of their range. */
static void damage(void *description, size_t size, uint64_t *seed)
{
    static const UINT values[] = {0, 1, 2, 3, 4, 5, 10, 62, 0x100, 0x10000, 0x80000000, 0xffffffff};
    for (unsigned count = random_below(seed, 3); count > 0; count--)
        memcpy((char *)description + sizeof(UINT) * random_below(seed, (uint32_t)(size / sizeof(UINT))),
               &values[random_below(seed, COUNT_OF(values))], sizeof(UINT));
}

START_TEST(any_call_is_valid_exactly_if_it_raises_no_error)
{
    uint64_t seed = 12;
    unsigned valid_calls = 0;
    for (int i = 0; i < 20000; i++) {
        D3D12_RESOURCE_DESC descs[] = {texture(1024, 512, FORMAT(BC7_UNORM)),
                                       texture(1024, 512, FORMAT(BC7_UNORM)), texture(4, 2, FORMAT(R8_UINT))};
        D3D12_SHADER_RESOURCE_VIEW_DESC view = {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY,
                                                .Texture2DArray = {.MipLevels = 1, .ArraySize = 1}};
        for (size_t j = 0; j < COUNT_OF(descs); j++)
            damage(&descs[j], sizeof(*descs), &seed);
        damage(&view, sizeof(view), &seed);
        const struct d3dconform_minmip_call call = {
            .target_resource = random_below(&seed, 2) ? &descs[0] : NULL,
            .target_desc = random_below(&seed, 2) ? &descs[1] : NULL,
            .map = random_below(&seed, 8) ? &descs[2] : NULL,
            .view = random_below(&seed, 2) ? &view : NULL,
        };
        struct tally tally = {0};
        const struct d3dconform_minmip_descriptor descriptor =
            d3dconform_check_minmip_view(&call, count_finding, &tally);
        const bool has_map = descriptor.valid && call.map;
        if (descriptor.valid != (tally.errors == 0) || descriptor.is_null == has_map ||
            tally.findings >= DC_MAX_FINDINGS || descriptor.map_format != (has_map ? FORMAT(R8_UINT) : 0) ||
            descriptor.valid != d3dconform_check_minmip_view(&call, NULL, NULL).valid)
            ck_abort_msg("call %d contradicts its findings", i);
        valid_calls += descriptor.valid;
    }
    ck_assert(valid_calls > 2000 && valid_calls < 18000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_small_size_agrees_with_the_definition, 0, 2);
    tcase_add_loop_test(tests, large_sizes_near_a_fraction_agree_with_the_definition, 0, 2);
    tcase_add_loop_test(tests, a_message_gives_the_sizes_that_would_do, 0, COUNT_OF(messages));
    tcase_add_test(tests, any_call_is_valid_exactly_if_it_raises_no_error);
}
