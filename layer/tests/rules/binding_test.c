/* The rules for the arguments of Set calls. */
#include "layer/rules/binding/buffers.h"
#include "layer/rules/binding/fixed_function.h"
#include "layer/rules/binding/min_lod.h"
#include "layer/rules/binding/output_views.h"
#include "layer/tests/rules/fixtures.h"

#include <float.h>
#include <math.h>

static struct dc_findings findings;
static char first_object, second_object;

static const struct dc_device_facts *device_at(D3D_FEATURE_LEVEL feature_level)
{
    static struct dc_device_facts device;
    device = plain_device(feature_level, 0);
    return &device;
}
#define DEVICE(name) device_at(FEATURE_LEVEL(name))

static const struct dc_slots slots = DC_SLOTS(16, "sampler", "NumSamplers", "ppSamplers", false);

START_TEST(a_range_of_slots_must_exist)
{
    static const struct dc_slots targets = DC_SLOTS(8, "render target", "NumViews", "ppViews", true);
    assert_raises(dc_check_set_range(&slots, 15, 1, &first_object, &findings), "");
    assert_raises(dc_check_set_range(&slots, 15, 2, &first_object, &findings), "binding.slot-range");
    assert_raises(dc_check_set_range(&slots, UINT32_MAX, 2, &first_object, &findings), "binding.slot-range");
    assert_raises(dc_check_set_range(&slots, 0, 1, NULL, &findings), "binding.null-array");
    assert_raises(dc_check_set_range(&slots, 0, 0, NULL, &findings), "binding.empty");
    assert_raises(dc_check_set_range(&targets, 0, 0, NULL, &findings), "");
    assert_raises(dc_check_get_range(&slots, 0, 16, &findings), "");
    assert_raises(dc_check_get_range(&slots, 1, 16, &findings), "binding.get-range");
}
END_TEST

/* `count` slots, of which only the last has an object. */
static const struct dc_slot_range *filled(UINT first, UINT count)
{
    static void *objects[2];
    static struct dc_slot_range range;
    objects[0] = count == 1 ? &first_object : NULL;
    objects[1] = &first_object;
    range = (struct dc_slot_range){&slots, first, count, objects};
    return &range;
}

START_TEST(a_feature_level_limits_only_the_slots_that_get_an_object)
{
    const struct dc_slot_range empty = {&slots, 4, 1, (void *[]){NULL}};
    assert_raises(dc_check_stage(DEVICE(10_1), DC_STAGE_HULL, false, &empty, &findings), "");
    assert_raises(dc_check_stage(DEVICE(10_1), DC_STAGE_HULL, false, filled(0, 2), &findings),
                  "binding.absent-stage");
    assert_raises(dc_check_stage(DEVICE(9_3), DC_STAGE_VERTEX, false, filled(0, 1), &findings), "");
    assert_raises(dc_check_stage(DEVICE(9_3), DC_STAGE_VERTEX, true, filled(0, 1), &findings),
                  "binding.absent-stage");
    assert_raises(dc_check_target_slots(DEVICE(9_1), &empty, &findings), "");
    assert_raises(dc_check_target_slots(DEVICE(9_3), filled(3, 1), &findings), "");
    assert_raises(dc_check_target_slots(DEVICE(9_3), filled(3, 2), &findings), "binding.feature-level");
    assert_raises(dc_check_compute_uav_slots(DEVICE(10_1), filled(0, 2), &findings), "binding.feature-level");
    assert_raises(dc_check_compute_uav_slots(DEVICE(11_0), filled(7, 1), &findings), "");
    assert_raises(dc_check_compute_uav_slots(DEVICE(11_0), filled(7, 2), &findings),
                  "binding.uav-slot-count");
    assert_raises(dc_check_compute_uav_slots(DEVICE(11_1), filled(7, 2), &findings), "");
    assert_raises(dc_check_graphics_uav_slots(DEVICE(11_0), filled(0, 2), 1, &findings), "");
    assert_raises(dc_check_graphics_uav_slots(DEVICE(11_0), filled(0, 2), 2, &findings),
                  "binding.uav-start-slot");
}
END_TEST

#define BUFFER(flag)                                                                                         \
    (&(const struct dc_bound_buffer){                                                                        \
        &first_object, 1, &(struct dc_resource_facts){.width = 64, .bind_flags = D3D11_BIND_##flag}})

START_TEST(a_buffer_suits_its_slot)
{
    assert_raises(dc_check_vertex_buffer(BUFFER(VERTEX_BUFFER), 2048, 64, &findings), "");
    assert_raises(dc_check_vertex_buffer(BUFFER(INDEX_BUFFER), 2049, 65, &findings),
                  "binding.bind-flag binding.stride binding.offset-range");
    assert_raises(dc_check_index_buffer(DEVICE(9_1), BUFFER(INDEX_BUFFER), FORMAT(R16_UINT), 2, &findings),
                  "");
    assert_raises(dc_check_index_buffer(DEVICE(9_1), BUFFER(INDEX_BUFFER), FORMAT(R32_UINT), 2, &findings),
                  "binding.offset-alignment binding.feature-level");
    assert_raises(dc_check_index_buffer(DEVICE(11_0), BUFFER(VERTEX_BUFFER), FORMAT(R8_UINT), 68, &findings),
                  "binding.bind-flag binding.offset-range binding.index-format");
    assert_raises(dc_check_constant_buffer(BUFFER(CONSTANT_BUFFER), &findings), "");
    assert_raises(dc_check_constant_buffer(BUFFER(VERTEX_BUFFER), &findings), "binding.bind-flag");

    void *const distinct[] = {&second_object, &first_object}, *const twice[] = {&first_object, &first_object};
    assert_raises(dc_check_stream_target(BUFFER(STREAM_OUTPUT), distinct, UINT32_MAX, &findings), "");
    assert_raises(dc_check_stream_target(BUFFER(VERTEX_BUFFER), twice, 2, &findings),
                  "binding.bind-flag binding.offset-alignment binding.written-twice");
}
END_TEST

static void bind_range(bool can_offset, void *buffer, UINT first, UINT count)
{
    struct dc_device_facts device = plain_device(0, 0);
    device.options.ConstantBufferOffsetting = can_offset;
    dc_check_constant_ranges(&device, 1, &buffer, &first, &count, &findings);
}

START_TEST(a_range_of_constants_is_aligned)
{
    assert_raises(bind_range(true, &first_object, 16, 4096), "");
    assert_raises(bind_range(true, NULL, 1, 1), "");
    assert_raises(bind_range(true, &first_object, 8, 4112), "binding.constant-range binding.constant-range");
    assert_raises(bind_range(false, &first_object, 0, 16), "");
    assert_raises(bind_range(false, &first_object, 16, 16), "binding.constant-offsetting");
    assert_raises(dc_check_constant_ranges(DEVICE(11_0), 1, NULL, &(UINT){0}, NULL, &findings),
                  "binding.constant-range");
}
END_TEST

static const struct viewport {
    const char *rules;
    D3D11_VIEWPORT viewport;
    D3D_FEATURE_LEVEL feature_level;
} viewports[] = {
    {"", .viewport = {0}},
    {"", .viewport = {-32768, 0, 65535, 32767, 1, 1}},
    {"binding.viewport binding.viewport", .viewport = {-32769, 1, 0, 32767, 0, 1}},
    {"binding.viewport binding.viewport", .viewport = {NAN, 0, 1, -1, 0, 1}},
    {"binding.viewport binding.viewport", .viewport = {0, 0, 1, 1, -1, 1000}},
    {"binding.viewport", .viewport = {0, 0, 1, 1, 1, 0}},
    {"binding.viewport-denormal", .viewport = {0, 0, FLT_MIN / 2, 1, 0, 1}},
    {"", {-16384, 0, 1, 16383, 0, 1}, AT(10_0)},
    {"binding.feature-level", {0, 0, 1, 16384, 0, 1}, AT(10_1)},
    {"", {-0.5F, 0, 1, 1, 0, 1}, AT(9_3)},
    {"binding.feature-level", {-1, 0, 1, 1, 0, 1}, AT(9_3)},
};

START_TEST(a_viewport_raises_exactly_its_rules)
{
    const struct viewport *row = &viewports[_i];
    assert_raises(dc_check_viewports(device_at(row->feature_level), 1, &row->viewport, &findings),
                  row->rules);
}
END_TEST

#define TOPOLOGY(name) D3D11_PRIMITIVE_TOPOLOGY_##name

START_TEST(the_fixed_functions_get_values_that_they_have)
{
    assert_raises(dc_check_topology(DEVICE(9_1), TOPOLOGY(UNDEFINED), &findings), "");
    assert_raises(dc_check_topology(DEVICE(11_0), (D3D11_PRIMITIVE_TOPOLOGY)7, &findings),
                  "binding.topology");
    assert_raises(dc_check_topology(DEVICE(9_3), TOPOLOGY(LINELIST_ADJ), &findings), "binding.feature-level");
    assert_raises(dc_check_topology(DEVICE(10_1), TOPOLOGY(1_CONTROL_POINT_PATCHLIST), &findings),
                  "binding.feature-level");
    assert_raises(dc_check_topology(DEVICE(11_0), TOPOLOGY(32_CONTROL_POINT_PATCHLIST), &findings), "");

    const D3D11_RECT scissors[] = {{-1, -1, -1, -1}, {0, 0, 0, 0}, {1, 1, 0, 0}};
    assert_raises(dc_check_scissors(DEVICE(10_0), 2, scissors, &findings), "");
    assert_raises(dc_check_scissors(DEVICE(9_3), 2, scissors, &findings),
                  "binding.feature-level binding.scissor");
    assert_raises(dc_check_scissors(DEVICE(10_0), 3, scissors, &findings), "binding.scissor binding.scissor");
    assert_raises(dc_check_sample_mask(DEVICE(10_0), 0, &findings), "");
    assert_raises(dc_check_sample_mask(DEVICE(9_3), 0, &findings), "binding.feature-level");
}
END_TEST

struct view {
    D3D11_BIND_FLAG kind;
    struct dc_view_range range;
    struct dc_resource_facts resource;
    struct dc_view_facts facts; /* Made from the others. */
};

/* The first view is slice 0 of a render target of 16x16. What the second leaves at 0 is the same. */
static const struct pair {
    const char *rules;
    struct view second;
    bool is_same_resource;
} pairs[] = {
    {"", .second = {0}},
    {"", .second = {.range.first_mip = 1, .resource = {.width = 33, .height = 32}}},
    {"", .second = {.range = {.first_slice = 3, .element_count = DC_THE_REST}, .resource.array_size = 4}},
    {"binding.target-shape", .second = {.resource.width = 17}},
    {"binding.target-shape", .second = {.range.element_count = 2}},
    {"binding.target-shape", .second = {.resource = {OF_3D}}},
    {"binding.target-shape", .second = {D3D11_BIND_DEPTH_STENCIL, .resource = {.width = 17, .height = 15}}},
    {"binding.larger-depth", .second = {D3D11_BIND_DEPTH_STENCIL, .resource.width = 17}},
    {"binding.overlap", .second = {0}, true},
    {"", .second = {.range.first_slice = 1}, true},
    {"", .second = {.range.first_mip = 1}, true},
};

static struct dc_output_view fill_view(struct view *view)
{
    view->resource = fill_texture(view->resource);
    view->facts = (struct dc_view_facts){.kind = (D3D11_BIND_FLAG)or_else(view->kind, DRAW),
                                         .format = view->resource.format,
                                         .range = view->range};
    view->facts.range.element_count = or_else(view->range.element_count, 1);
    view->facts.range.slices_per_element = 1;
    dc_resolve_view_range(&view->facts, &view->resource);
    return (struct dc_output_view){.facts = &view->facts, .resource = &view->resource};
}

START_TEST(a_pair_of_targets_raises_exactly_its_rules)
{
    struct view views[2] = {{0}, pairs[_i].second};
    const struct dc_output_view first = fill_view(&views[0]), second = fill_view(&views[1]);
    if (pairs[_i].is_same_resource)
        assert_raises(dc_check_output_overlap(&first, &second, DC_RULE_BINDING_OVERLAP, &findings),
                      pairs[_i].rules);
    else
        assert_raises(dc_check_target_pair(DEVICE(11_0), &first, &second, &findings), pairs[_i].rules);
}
END_TEST

START_TEST(counts_and_clamps_stay_within_their_objects)
{
    D3D11_UNORDERED_ACCESS_VIEW_DESC view = {.ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
                                             .Buffer = {0, 8, D3D11_BUFFER_UAV_FLAG_APPEND}};
    assert_raises(dc_check_initial_count(NULL, 0, &view, 8, &findings), "");
    assert_raises(dc_check_initial_count(NULL, 0, &view, 9, &findings), "binding.initial-count");
    view.Buffer.Flags = D3D11_BUFFER_UAV_FLAG_COUNTER;
    assert_raises(dc_check_initial_count(NULL, 0, &view, 9, &findings), "");

    struct dc_resource_facts texture = fill_texture((struct dc_resource_facts){.mip_levels = 3});
    assert_raises(dc_check_min_lod(NULL, 0, &findings), "binding.min-lod-resource");
    assert_raises(dc_check_min_lod(&texture, 0, &findings), "binding.min-lod-resource");
    texture.misc_flags = D3D11_RESOURCE_MISC_RESOURCE_CLAMP;
    assert_raises(dc_check_min_lod(&texture, 3, &findings), "");
    assert_raises(dc_check_min_lod(&texture, 3.5F, &findings), "binding.min-lod-range");
    assert_raises(dc_check_min_lod(&texture, NAN, &findings), "binding.min-lod-range");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_range_of_slots_must_exist);
    tcase_add_test(tests, a_feature_level_limits_only_the_slots_that_get_an_object);
    tcase_add_test(tests, a_buffer_suits_its_slot);
    tcase_add_test(tests, a_range_of_constants_is_aligned);
    tcase_add_loop_test(tests, a_viewport_raises_exactly_its_rules, 0, COUNT_OF(viewports));
    tcase_add_test(tests, the_fixed_functions_get_values_that_they_have);
    tcase_add_loop_test(tests, a_pair_of_targets_raises_exactly_its_rules, 0, COUNT_OF(pairs));
    tcase_add_test(tests, counts_and_clamps_stay_within_their_objects);
}
