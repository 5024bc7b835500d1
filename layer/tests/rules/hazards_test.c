/* Which bindings conflict, and what the findings say. */
#include "layer/rules/binding/buffers.h"
#include "layer/rules/binding/hazards.h"
#include "layer/tests/rules/fixtures.h"

enum {
    MIPS = 4,
    SLICES = 12,
    EVERY_BIND_FLAG = 0xff
};

#define PIXEL_VIEWS dc_stage_group(DC_GROUP_SHADER_RESOURCES, DC_STAGE_PIXEL)

static struct dc_resource_record resource_of(struct dc_resource_facts facts)
{
    facts.bind_flags = EVERY_BIND_FLAG;
    return (struct dc_resource_record){{.kind = DC_RECORD_RESOURCE, .hazard_bit = 1}, .facts = facts};
}

static struct dc_resource_record texture_of(DXGI_FORMAT format, UINT mips, UINT slices)
{
    const D3D11_TEXTURE2D_DESC desc = {8, 8, mips, slices, format, .SampleDesc = {1, 0}};
    return resource_of(dc_texture2d_facts(&desc));
}

static struct dc_view_record view_of(struct dc_resource_record *resource, enum dc_group group,
                                     DXGI_FORMAT format, struct dc_view_range range)
{
    return (struct dc_view_record){{.kind = dc_layout_of(group).kind, .hazard_bit = 1},
                                   .resource = resource,
                                   .facts = {.format = format, .range = range}};
}

static bool conflict(enum dc_group group, const void *record, enum dc_group other_group, const void *other)
{
    const struct dc_binding a = {group, 0, record}, b = {other_group, 1, other};
    ck_assert_int_eq(dc_bindings_conflict(&a, &b), dc_bindings_conflict(&b, &a));
    return dc_bindings_conflict(&a, &b);
}

static const struct dc_view_range first_only = {0, 1, 0, 1, 1};

static struct dc_view_range random_range(uint64_t *seed, bool is_output)
{
    struct dc_view_range range = {.slices_per_element = !is_output && random_below(seed, 4) == 0 ? 6 : 1};
    range.first_mip = random_below(seed, MIPS);
    range.mip_count = is_output ? 1 : 1 + random_below(seed, MIPS - range.first_mip);
    range.first_slice = random_below(seed, SLICES + 1 - range.slices_per_element);
    range.element_count = 1 + random_below(seed, (SLICES - range.first_slice) / range.slices_per_element);
    return range;
}

/* One bit for each subresource. */
static uint64_t subresources_of(struct dc_view_range range)
{
    uint64_t bits = 0;
    for (UINT slice = 0; slice < range.element_count * range.slices_per_element; slice++)
        for (UINT mip = 0; mip < range.mip_count; mip++)
            bits |= UINT64_C(1) << ((range.first_slice + slice) * MIPS + range.first_mip + mip);
    return bits;
}

START_TEST(views_conflict_if_they_share_a_subresource)
{
    struct dc_resource_record texture = texture_of(FORMAT(R32_FLOAT), MIPS, SLICES), twin = texture;
    uint64_t seed = 14;
    unsigned conflicts = 0;
    for (int i = 0; i < 5000; i++) {
        const enum dc_group group = i % 2 ? DC_GROUP_COMPUTE_UAVS : PIXEL_VIEWS;
        struct dc_view_record view = view_of(&texture, group, FORMAT(R32_FLOAT), random_range(&seed, i % 2));
        const struct dc_view_record target =
            view_of(&texture, DC_GROUP_RENDER_TARGETS, FORMAT(R32_FLOAT), random_range(&seed, true));
        const bool shares = subresources_of(view.facts.range) & subresources_of(target.facts.range);
        ck_assert_int_eq(conflict(group, &view, DC_GROUP_RENDER_TARGETS, &target), shares);
        conflicts += shares;
        view.resource = &twin;
        ck_assert(!conflict(group, &view, DC_GROUP_RENDER_TARGETS, &target));
    }
    ck_assert(conflicts > 500 && conflicts < 4500);
}
END_TEST

START_TEST(a_read_only_part_of_a_depth_view_can_be_read)
{
    struct dc_resource_record texture = texture_of(FORMAT(R32G8X24_TYPELESS), 1, 1);
    const struct dc_view_record depth =
        view_of(&texture, PIXEL_VIEWS, FORMAT(R32_FLOAT_X8X24_TYPELESS), first_only);
    const struct dc_view_record stencil =
        view_of(&texture, PIXEL_VIEWS, FORMAT(X32_TYPELESS_G8X24_UINT), first_only);
    struct dc_view_record target =
        view_of(&texture, DC_GROUP_DEPTH_STENCIL_VIEW, FORMAT(D32_FLOAT_S8X24_UINT), first_only);
    for (UINT flags = 0; flags < 4; flags++) {
        target.facts.flags = flags;
        ck_assert_int_eq(conflict(PIXEL_VIEWS, &depth, DC_GROUP_DEPTH_STENCIL_VIEW, &target),
                         !(flags & D3D11_DSV_READ_ONLY_DEPTH));
        ck_assert_int_eq(conflict(PIXEL_VIEWS, &stencil, DC_GROUP_DEPTH_STENCIL_VIEW, &target),
                         !(flags & D3D11_DSV_READ_ONLY_STENCIL));
    }
}
END_TEST

START_TEST(the_planes_of_a_video_texture_are_apart)
{
    struct dc_resource_record texture = texture_of(FORMAT(NV12), 1, 1);
    const struct dc_view_record luma = view_of(&texture, PIXEL_VIEWS, FORMAT(R8_UNORM), first_only);
    struct dc_view_record target = view_of(&texture, DC_GROUP_RENDER_TARGETS, FORMAT(R8G8_UNORM), first_only);
    ck_assert(!conflict(PIXEL_VIEWS, &luma, DC_GROUP_RENDER_TARGETS, &target));
    target.facts.format = FORMAT(R8_UINT);
    ck_assert(conflict(PIXEL_VIEWS, &luma, DC_GROUP_RENDER_TARGETS, &target));
}
END_TEST

START_TEST(the_search_finds_each_conflict_once_in_order)
{
    static struct dc_pipeline pipeline;
    struct dc_resource_record buffer = resource_of(dc_buffer_facts(&(D3D11_BUFFER_DESC){.ByteWidth = 64}));
    struct dc_resource_record other = buffer;
    struct dc_view_record view = view_of(&buffer, PIXEL_VIEWS, FORMAT(R32_FLOAT), first_only);
    const struct dc_binding bound[] = {
        {PIXEL_VIEWS, 0, &view.base},
        {PIXEL_VIEWS, 127, &view.base},
        {DC_GROUP_CONSTANT_BUFFERS, 0, &buffer.base},
        {DC_GROUP_VERTEX_BUFFERS, 31, &buffer.base},
        {DC_GROUP_INDEX_BUFFER, 0, &buffer.base},
    };
    for (size_t i = 0; i < COUNT_OF(bound); i++)
        dc_bind(&pipeline, bound[i].group, bound[i].slot, (struct dc_record *)bound[i].record);
    dc_bind(&pipeline, DC_GROUP_VERTEX_BUFFERS, 0, &other.base);

    const struct dc_binding target = {DC_GROUP_STREAM_TARGETS, 0, &buffer.base};
    struct dc_binding found = {0};
    for (size_t i = 0; i < COUNT_OF(bound); i++) {
        ck_assert(dc_next_conflict(&pipeline, &target, dc_conflicting_groups(&target), &found));
        ck_assert(found.group == bound[i].group && found.slot == bound[i].slot);
    }
    ck_assert(!dc_next_conflict(&pipeline, &target, dc_conflicting_groups(&target), &found));
    ck_assert_uint_eq(dc_conflicting_groups(&bound[0]), DC_OUTPUT_GROUPS);
}
END_TEST

static void assert_hazard(struct dc_binding added, struct dc_binding bound, unsigned others, const char *rule,
                          const char *words)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_report_hazard(&added, &bound, others, NULL, &findings);
    assert_findings(&findings, rule, words);
}

START_TEST(a_finding_says_which_binding_windows_drops)
{
    struct dc_resource_record texture = texture_of(FORMAT(R32_FLOAT), MIPS, SLICES);
    const struct dc_view_record input =
        view_of(&texture, PIXEL_VIEWS, FORMAT(R32_FLOAT), (struct dc_view_range){1, 3, 4, 2, 1});
    const struct dc_view_record output =
        view_of(&texture, DC_GROUP_COMPUTE_UAVS, FORMAT(R32_FLOAT), (struct dc_view_range){2, 1, 0, 8, 1});
    const struct dc_binding reader = {PIXEL_VIEWS, 17, &input.base};
    const struct dc_binding writer = {DC_GROUP_COMPUTE_UAVS, 1, &output.base};
    assert_hazard(reader, writer, 1, "hazard.input", "sets PS shader resource 17 to NULL");
    assert_hazard(writer, reader, 2, "hazard.output", "sets PS shader resource 17 and 2 more slots to NULL");
    assert_hazard(reader, writer, 0, "hazard.input", "mip 2, slice 4 of the texture");
    assert_hazard((struct dc_binding){DC_GROUP_GRAPHICS_UAVS, 3, &output.base}, writer, 0,
                  "hazard.second-output", "sets CS UAV 1 to NULL");
    texture.facts.array_size = 1;
    assert_hazard(reader, writer, 0, "hazard.input", "mip 2 of the texture");

    const struct dc_resource_record buffer =
        resource_of(dc_buffer_facts(&(D3D11_BUFFER_DESC){.ByteWidth = 4}));
    assert_hazard((struct dc_binding){DC_GROUP_STREAM_TARGETS, 2, &buffer.base},
                  (struct dc_binding){DC_GROUP_INDEX_BUFFER, 0, &buffer.base}, 0, "hazard.output",
                  "sets the index buffer to NULL");

    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_report_shared_slot(&(struct dc_binding){DC_GROUP_RENDER_TARGETS, 2, &output.base}, 1, &findings);
    assert_findings(&findings, "hazard.shared-slot", "UAVStartSlot is 1, but the call keeps render target 2");
}
END_TEST

/* The shortcuts forward these without the checks. */
START_TEST(a_plain_binding_raises_nothing)
{
    static const DXGI_FORMAT formats[] = {FORMAT(R16_UINT), FORMAT(R32_UINT), FORMAT(R8_UINT)};
    uint64_t seed = 15;
    unsigned plain_indices = 0, plain_ranges = 0;
    for (int i = 0; i < 5000; i++) {
        struct dc_device_facts device = {.feature_level = i % 2 ? FEATURE_LEVEL(9_1) : FEATURE_LEVEL(10_0)};
        device.portability_level = random_below(&seed, 4) ? 0 : FEATURE_LEVEL(9_1);
        device.options.ConstantBufferOffsetting = (BOOL)random_below(&seed, 2);
        const struct dc_resource_facts facts = {.width = 8, .bind_flags = random_below(&seed, 8)};
        const struct dc_bound_buffer buffer = {&device, 0, &facts};
        const DXGI_FORMAT format = formats[random_below(&seed, 3)];
        const UINT offset = random_below(&seed, 14);
        const UINT first = 8 * random_below(&seed, 4), count = 4080 + 8 * random_below(&seed, 5);
        struct dc_findings findings;
        dc_findings_init(&findings);
        if (dc_is_plain_buffer_binding(facts.bind_flags, facts.width, D3D11_BIND_VERTEX_BUFFER, offset))
            dc_check_vertex_buffer(&buffer, 4, offset, &findings);
        if (dc_is_plain_buffer_binding(facts.bind_flags, facts.width, D3D11_BIND_INDEX_BUFFER, offset) &&
            dc_is_plain_index_format(&device, format, offset)) {
            dc_check_index_buffer(&device, &buffer, format, offset, &findings);
            plain_indices++;
        }
        if (dc_is_plain_constant_range(&device, first, count)) {
            dc_check_constant_ranges(&device, 1, &buffer.buffer, &first, &count, &findings);
            plain_ranges++;
        }
        assert_findings(&findings, "", NULL);
    }
    ck_assert(plain_indices > 100 && plain_ranges > 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, views_conflict_if_they_share_a_subresource);
    tcase_add_test(tests, a_read_only_part_of_a_depth_view_can_be_read);
    tcase_add_test(tests, the_planes_of_a_video_texture_are_apart);
    tcase_add_test(tests, the_search_finds_each_conflict_once_in_order);
    tcase_add_test(tests, a_finding_says_which_binding_windows_drops);
    tcase_add_test(tests, a_plain_binding_raises_nothing);
}
