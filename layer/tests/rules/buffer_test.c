/* What the cases of buffers and their views cannot show: exceptions, whole tables, and arbitrary numbers. */
#include "layer/rules/buffer.h"
#include "layer/rules/view/view.h"
#include "layer/tests/rules/fixtures.h"

enum {
    TRIALS = 20000
};

static struct dc_findings check_buffer(D3D_FEATURE_LEVEL feature_level, const D3D11_BUFFER_DESC *desc)
{
    const struct dc_device_facts device = plain_device(feature_level, 0);
    const struct dc_resource_facts buffer = dc_buffer_facts(desc);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_buffer(&device, &buffer, NULL, &findings);
    return findings;
}

static const struct {
    const char *rules;
    D3D11_BUFFER_DESC desc;
    D3D_FEATURE_LEVEL feature_level;
    const char *words;
} rows[] = {
    {"", .desc = {0, .MiscFlags = D3D11_RESOURCE_MISC_TILE_POOL}},
    {"", .desc = {UINT32_MAX, .MiscFlags = D3D11_RESOURCE_MISC_TILED}},
    {"", .desc = {.ByteWidth = 1U << 31}},
    {"buffer.large-allocation", {.ByteWidth = (1U << 31) + 1}, .words = "2048 MB"},
    {"", .desc = {16, .MiscFlags = 0x100000}}, /* Newer than the headers. */
    {"buffer.sharing", {16, .MiscFlags = D3D11_RESOURCE_MISC_SHARED_NTHANDLE}, .words = "NTHANDLE"},
    {"buffer.feature-level", {.ByteWidth = 16}, AT(9_3), .words = "BindFlags is 0"},
    {"buffer.size buffer.cpu-access",
     {8, D3D11_USAGE_DYNAMIC, .BindFlags = D3D11_BIND_CONSTANT_BUFFER},
     .words = "ByteWidth is 8"},
};

START_TEST(a_description_raises_exactly_its_rules)
{
    const struct dc_findings findings = check_buffer(rows[_i].feature_level, &rows[_i].desc);
    assert_findings(&findings, rows[_i].rules, rows[_i].words);
}
END_TEST

START_TEST(a_buffer_needs_a_description)
{
    const struct dc_device_facts device = plain_device(0, 0);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_buffer(&device, NULL, NULL, &findings);
    assert_findings(&findings, "buffer.null-desc", NULL);
}
END_TEST

static bool accepts_unordered_view(const struct dc_device_facts *device, const D3D11_BUFFER_DESC *desc,
                                   DXGI_FORMAT format, D3D11_BUFFER_UAV elements)
{
    const struct dc_resource_facts buffer = dc_buffer_facts(desc);
    const D3D11_UNORDERED_ACCESS_VIEW_DESC view = {format, D3D11_UAV_DIMENSION_BUFFER, .Buffer = elements};
    struct dc_findings findings;
    dc_findings_init(&findings);
    struct dc_view_facts facts;
    dc_read_unordered_access_view(&view, &facts);
    dc_check_view(device, &buffer, &facts, &findings);
    return !findings.blocks_call;
}

/* Small, or close to where a sum or a product in 32 bits would wrap. */
static UINT awkward_number(uint64_t *seed)
{
    return (random_below(seed, 4) ? 0 : random_below(seed, 16) << 28) + random_below(seed, 24) - 4;
}

START_TEST(a_view_is_accepted_exactly_if_its_bytes_are_in_the_buffer)
{
    const struct dc_device_facts device = plain_device(0, 0);
    uint64_t seed = 1;
    unsigned accepted = 0;
    for (int i = 0; i < TRIALS; i++) {
        const D3D11_BUFFER_DESC desc = {1 + random_below(&seed, 400), .BindFlags = UNORDERED};
        const D3D11_BUFFER_UAV elements = {awkward_number(&seed), awkward_number(&seed), 0};
        const uint64_t end = 16 * ((uint64_t)elements.FirstElement + elements.NumElements);
        const bool fits = elements.NumElements && end <= desc.ByteWidth;
        if (accepts_unordered_view(&device, &desc, FORMAT(R32G32B32A32_UINT), elements) != fits)
            ck_abort_msg("%u elements from %u in %u bytes", elements.NumElements, elements.FirstElement,
                         desc.ByteWidth);
        accepted += fits;
    }
    ck_assert_uint_gt(accepted, TRIALS / 20);
}
END_TEST

/* The counts are those of Microsoft's table for feature level 11_0, without UNKNOWN and the video formats. */
START_TEST(the_required_formats_are_as_many_as_in_the_format_table)
{
    unsigned for_buffers = 0, for_unordered_access = 0;
    for (int id = 0; id < DC_FORMAT_COUNT; id++) {
        for_buffers += dc_is_required_buffer_format(dc_format((DXGI_FORMAT)id));
        for_unordered_access += dc_is_required_unordered_format(dc_format((DXGI_FORMAT)id));
    }
    ck_assert_uint_eq(for_buffers, 44);
    ck_assert_uint_eq(for_unordered_access, 40);
}
END_TEST

START_TEST(an_optional_format_is_accepted_only_if_advertised)
{
    struct dc_device_facts device = plain_device(0, 0);
    const D3D11_BUFFER_DESC desc = {16, .BindFlags = UNORDERED};
    const D3D11_BUFFER_UAV elements = {.NumElements = 1};
    UINT *support = &device.format_support[FORMAT(B5G6R5_UNORM)];
    ck_assert(!accepts_unordered_view(&device, &desc, FORMAT(B5G6R5_UNORM), elements));
    *support = D3D11_FORMAT_SUPPORT_BUFFER;
    ck_assert(!accepts_unordered_view(&device, &desc, FORMAT(B5G6R5_UNORM), elements));
    *support |= D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW;
    ck_assert(accepts_unordered_view(&device, &desc, FORMAT(B5G6R5_UNORM), elements));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_description_raises_exactly_its_rules, 0, COUNT_OF(rows));
    tcase_add_test(tests, a_buffer_needs_a_description);
    tcase_add_test(tests, a_view_is_accepted_exactly_if_its_bytes_are_in_the_buffer);
    tcase_add_test(tests, the_required_formats_are_as_many_as_in_the_format_table);
    tcase_add_test(tests, an_optional_format_is_accepted_only_if_advertised);
}
