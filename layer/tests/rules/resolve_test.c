/* The checks of ResolveSubresource, by rule id. Each violation has a clean twin beside it. */
#include "layer/rules/resolve.h"
#include "layer/tests/rules/fixtures.h"

/* What is left out is that of a valid resolve of four samples of R8G8B8A8_UNORM. */
struct row {
    const char *rules;
    const char *words;
    struct dc_resource_facts source, destination;
    UINT from, into;
    DXGI_FORMAT format;
};

#define BOTH(name) .source.format = FORMAT(name), .destination.format = FORMAT(name)

/* clang-format off */
static const struct row rows[] = {
    {"", .from = 0},
    {"resolve.source", "is a buffer", .source = {OF_BUFFER}},
    {"resolve.single-sampled-source", .source.samples.Count = 1},
    {"resolve.destination", "is a 3D texture", .destination = {OF_3D}},
    {"resolve.destination", "has 2 samples", .destination.samples.Count = 2},
    {"resolve.destination", "Usage STAGING", .destination.usage = D3D11_USAGE_STAGING},

    {"", .source.array_size = 3, .from = 2},
    {"resolve.source-subresource", "is 3; the last is 2", .source.array_size = 3, .from = 3},
    {"", .destination = {.width = 65, .height = 67, .mip_levels = 3, .array_size = 2}, .into = 5},
    {"", .source.height = 1, .destination = {.width = 64, .height = 2, .mip_levels = 3}, .into = 2},
    {"resolve.destination-subresource", "is 2; the last is 1", .destination.mip_levels = 2, .into = 2},
    {"resolve.destination-subresource", "is 8x8; it must be 16x16", .destination.mip_levels = 2, .into = 1},
    {"resolve.destination-subresource", "is 16x17", .destination.height = 17},

    {"", BOTH(R8G8B8A8_TYPELESS), AS(R8G8B8A8_UNORM_SRGB)},
    {"", .source = {AS(R8G8B8A8_TYPELESS)}},
    {"", .destination = {AS(R8G8B8A8_TYPELESS)}},
    {"", BOTH(R11G11B10_FLOAT), AS(R11G11B10_FLOAT)},
    {"resolve.format", "Format is R8G8B8A8_UINT", BOTH(R8G8B8A8_TYPELESS), AS(R8G8B8A8_UINT)},
    {"resolve.format", BOTH(R8G8B8A8_TYPELESS), AS(R8G8B8A8_TYPELESS)},
    {"resolve.format", "UNKNOWN", .format = (DXGI_FORMAT)ZERO},
    {"resolve.format", "unlisted", .format = (DXGI_FORMAT)65536},
    {"resolve.format-mismatch", "the source is R8G8B8A8_UNORM_SRGB", .source = {AS(R8G8B8A8_UNORM_SRGB)}},
    {"resolve.format-mismatch", .destination = {AS(B8G8R8A8_TYPELESS)}},
    {"resolve.format-mismatch", .source = {AS(R8G8B8A8_TYPELESS)}, AS(R8G8B8A8_UNORM_SRGB)},
    {"", .source = {AS(R8G8B8A8_TYPELESS)}, .destination.is_back_buffer = true, AS(R8G8B8A8_UNORM_SRGB)},
    {"resolve.format-mismatch", .destination = {AS(B8G8R8A8_UNORM), .is_back_buffer = true}},

    {"", BOTH(R32_TYPELESS), AS(R32_FLOAT)},
    {"resolve.depth-source", BOTH(R32_TYPELESS), .source.bind_flags = DEPTH, AS(R32_FLOAT)},
    {"resolve.depth-source resolve.format", BOTH(R32_TYPELESS), .source.bind_flags = DEPTH, AS(R32_TYPELESS)},
    {"resolve.depth-source resolve.format", BOTH(D16_UNORM), .source.bind_flags = DEPTH, AS(D16_UNORM)},
};
/* clang-format on */

START_TEST(a_resolve_raises_exactly_its_rules)
{
    const struct row *row = &rows[_i];
    struct dc_resource_facts source = fill_texture(row->source), destination = fill_texture(row->destination);
    source.samples.Count = or_else(row->source.samples.Count, 4);
    destination.samples.Count = or_else(row->destination.samples.Count, 1);
    const struct dc_resolve_facts resolve = {&destination, row->into, &source, row->from,
                                             .format =
                                                 (DXGI_FORMAT)or_else(row->format, FORMAT(R8G8B8A8_UNORM))};
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_resolve(&resolve, &findings);
    assert_findings(&findings, row->rules, row->words);
    for (unsigned i = 0; i < findings.count; i++)
        assert_contains(consequence_of(&findings.items[i]), "not known");
}
END_TEST

START_TEST(null_resources_are_reported_and_not_read)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_resolve(&(struct dc_resolve_facts){AS(R8G8B8A8_UNORM)}, &findings);
    assert_findings(&findings, "resolve.source resolve.destination", "NULL");
    ck_assert(findings.blocks_call);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_resolve_raises_exactly_its_rules, 0, COUNT_OF(rows));
    tcase_add_test(tests, null_resources_are_reported_and_not_read);
}
