/* The rules of draws, on pipelines of hand-made records. The cases of draw and dispatch show each rule. */
#include "layer/rules/draw/rebind.h"
#include "layer/tests/rules/fixtures.h"

#include <stdlib.h>

enum {
    MAX_RECORDS = 96,
    USED_SLOTS = 9 /* No shader here uses a later one. */
};

static struct dc_device_facts device;
static struct dc_pipeline pipeline;
static struct dc_draw_cache cache;
static union dc_any_record records[MAX_RECORDS];
static unsigned record_count;

static union dc_any_record *new_record(enum dc_record_kind kind)
{
    ck_assert_uint_lt(record_count, MAX_RECORDS);
    union dc_any_record *record = &records[record_count++];
    record->base.kind = kind;
    record->base.object = record;
    return record;
}

struct bytecode {
    char bytes[8192];
    size_t size;
};

static struct bytecode read_bytecode(const char *name)
{
    char path[512];
    snprintf(path, sizeof(path), "%s/cases/shaders/%s.dxbc", SOURCE_DIR, name);
    struct bytecode code;
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "%s", path);
    code.size = fread(code.bytes, 1, sizeof(code.bytes), file);
    fclose(file);
    return code;
}

static struct dc_record *new_shader(const char *name, const struct dc_stream_output_facts *output)
{
    const struct bytecode code = read_bytecode(name);
    union dc_any_record *record = new_record(DC_RECORD_SHADER);
    record->shader.summary = dc_summarise_shader(code.bytes, code.size, output);
    ck_assert_ptr_nonnull(record->shader.summary);
    return &record->base;
}

static struct dc_record *new_layout(const char *shader, const D3D11_INPUT_ELEMENT_DESC *elements, UINT count)
{
    const struct bytecode code = read_bytecode(shader);
    union dc_any_record *record = new_record(DC_RECORD_INPUT_LAYOUT);
    record->layout.summary = dc_summarise_layout(elements, count, code.bytes, code.size);
    return &record->base;
}

static struct dc_record *new_buffer(UINT size)
{
    union dc_any_record *record = new_record(DC_RECORD_RESOURCE);
    record->resource.facts = dc_buffer_facts(&(D3D11_BUFFER_DESC){.ByteWidth = size});
    return &record->base;
}

static struct dc_record *new_view(enum dc_record_kind kind, D3D11_BIND_FLAG bind_flag, DXGI_FORMAT format,
                                  DXGI_SAMPLE_DESC samples)
{
    static struct dc_resource_record texture;
    texture.facts = fill_texture((struct dc_resource_facts){.format = format});
    texture.facts.samples = samples;
    union dc_any_record *record = new_record(kind);
    record->view.resource = &texture;
    record->view.facts = (struct dc_view_facts){
        .kind = bind_flag,
        .format = format,
        .shape = samples.Count > 1 ? D3D11_SRV_DIMENSION_TEXTURE2DMS : D3D11_SRV_DIMENSION_TEXTURE2D,
        .range.element_count = 1,
    };
    dc_summarise_view(&device, &texture.facts, &record->view.facts, &record->view.summary);
    return &record->base;
}

static void bind_shader(enum dc_stage stage, const char *name)
{
    dc_bind(&pipeline, dc_stage_group(DC_GROUP_SHADER, stage), 0, new_shader(name, NULL));
}

/* A pipeline in which a draw of vertices without data is valid. */
static void start(void)
{
    device = plain_device(0, 0);
    dc_list_format_abilities(&device);
    dc_clear_pipeline(&pipeline);
    dc_set_topology(&pipeline, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    bind_shader(DC_STAGE_VERTEX, "generated.vs_4_0");
}

/* What the layer does for a call, without confirming anything. `draw` is NULL for a dispatch. */
static void judge(struct dc_draw_cache *own_cache, uint64_t changed_groups,
                  const struct dc_draw_arguments *draw, bool trusts_limits, struct dc_findings *findings)
{
    const struct dc_draw_facts facts = {&device, &pipeline, own_cache, .arguments = draw};
    uint32_t parts = draw ? dc_parts_of_draw(draw) : DC_DISPATCH_PARTS;
    dc_update_draw_notes(&device, &pipeline, own_cache, changed_groups, parts);
    if (draw && !(trusts_limits && dc_draw_is_in_range(own_cache, draw))) {
        dc_note_draw_arguments(&facts);
        parts |= DC_PART_BIT(DC_PART_ARGUMENTS);
    }
    dc_report_draw_parts(&facts, dc_settle_draw_notes(own_cache, parts, findings), findings);
}

static void assert_draw(struct dc_draw_arguments draw, const char *rules, const char *words)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    judge(&cache, pipeline.dirty, &draw, true, &findings);
    pipeline.dirty = 0;
    assert_findings(&findings, rules, words);
    ck_assert(!findings.blocks_call);
}

START_TEST(appended_elements_are_aligned_and_only_those_that_are_read_count)
{
    const UINT append = D3D11_APPEND_ALIGNED_ELEMENT;
    const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"FLAG", .Format = FORMAT(R8_UINT)},
        {"position", .Format = FORMAT(R32G32_FLOAT), .AlignedByteOffset = append},
        {"UNUSED", .Format = FORMAT(R32G32B32A32_FLOAT), .AlignedByteOffset = append},
    };
    start();
    bind_shader(DC_STAGE_VERTEX, "position.vs_4_0");
    dc_bind(&pipeline, DC_GROUP_INPUT_LAYOUT, 0, new_layout("position.vs_4_0", elements, COUNT_OF(elements)));
    dc_set_vertex_binding(&pipeline, 0, 28, 0);
    dc_bind(&pipeline, DC_GROUP_VERTEX_BUFFERS, 0, new_buffer(2 * 28 + 12));
    assert_draw(dc_plain_draw(3, 0), "", NULL);
    dc_bind(&pipeline, DC_GROUP_VERTEX_BUFFERS, 0, new_buffer(2 * 28 + 11));
    assert_draw(dc_plain_draw(3, 0), "draw.vertex-buffer-size",
                "needs 3 vertices in vertex buffer 0, whose 67 bytes hold 2");

    dc_bind(&pipeline, DC_GROUP_INDEX_BUFFER, 0, new_buffer(16));
    dc_set_index_binding(&pipeline, FORMAT(R16_UINT), 0);
    assert_draw(dc_indexed_draw(dc_plain_draw(3, 0), -5), "", NULL);
    assert_draw(dc_indexed_draw(dc_plain_draw(3, 0), 2), "draw.vertex-buffer-size",
                "needs at least 3 vertices");
}
END_TEST

START_TEST(an_index_format_that_the_driver_accepted_is_reported)
{
    start();
    dc_bind(&pipeline, DC_GROUP_INDEX_BUFFER, 0, new_buffer(16));
    dc_set_index_binding(&pipeline, FORMAT(R8_UINT), 0);
    assert_draw(dc_plain_draw(3, 0), "", NULL);
    assert_draw(dc_indexed_draw(dc_plain_draw(3, 0), 0), "draw.index-format", "Format R8_UINT");
}
END_TEST

START_TEST(a_shader_of_which_nothing_is_known_is_not_accused)
{
    start();
    bind_shader(DC_STAGE_PIXEL, "mismatched.ps_4_0");
    dc_bind(&pipeline, dc_stage_group(DC_GROUP_SHADER, DC_STAGE_GEOMETRY), 0,
            &new_record(DC_RECORD_SHADER)->base);
    assert_draw(dc_plain_draw(3, 0), "", NULL);
}
END_TEST

static const struct {
    D3D11_PRIMITIVE_TOPOLOGY topology;
    UINT max_vertices;
} limits_at_9_3[] = {
    {D3D_PRIMITIVE_TOPOLOGY_POINTLIST, 1048575},     {D3D_PRIMITIVE_TOPOLOGY_LINELIST, 2097151},
    {D3D_PRIMITIVE_TOPOLOGY_LINESTRIP, 1048576},     {D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST, 3145727},
    {D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP, 1048577},
};

START_TEST(feature_level_9_3_counts_whole_primitives)
{
    start();
    device = plain_device(FEATURE_LEVEL(9_3), 0);
    dc_set_topology(&pipeline, limits_at_9_3[_i].topology);
    assert_draw(dc_plain_draw(limits_at_9_3[_i].max_vertices, 0), "", NULL);
    assert_draw(dc_plain_draw(limits_at_9_3[_i].max_vertices + 1, 0), "draw.level-9", "1048576 primitives");
}
END_TEST

static void make_shaders(unsigned first[DC_STAGE_COUNT + 1])
{
    static const char *const names[DC_STAGE_COUNT][9] = {
        {"generated.vs_4_0", "position.vs_4_0", "colored.vs_4_0", "varyings.vs_4_0", "no-position.vs_4_0",
         "uav.vs_5_0"},
        {"triangle.hs_5_0", "uav.hs_5_0"},
        {"triangle.ds_5_0", "quad.ds_5_0", "uav.ds_5_0"},
        {"point.gs_4_0", "streams.gs_5_0", "uav.gs_5_0"},
        {"varyings.ps_4_0", "mismatched.ps_4_0", "textured.ps_4_0", "two-targets.ps_4_0", "depth.ps_4_0",
         "discard.ps_4_0", "per-sample.ps_4_1", "uav-7.ps_5_0"},
        {"reads.cs_5_0", "reads-if.cs_5_0", "writes.cs_5_0"},
    };
    const D3D11_SO_DECLARATION_ENTRY entry = {.SemanticName = "VALUE", .ComponentCount = 4};
    for (int stage = 0; stage < DC_STAGE_COUNT; stage++) {
        first[stage] = record_count;
        for (const char *const *name = names[stage]; *name; name++)
            new_shader(*name, NULL);
        for (UINT stream = 0; stage == DC_STAGE_GEOMETRY && stream < 2; stream++)
            new_shader("no-position.vs_4_0",
                       &(struct dc_stream_output_facts){&entry, 1, NULL, 0,
                                                        stream ? D3D11_SO_NO_RASTERIZED_STREAM : 0});
    }
    first[DC_STAGE_COUNT] = record_count;
}

static void make_other_records(void)
{
    const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = FORMAT(R32G32_FLOAT)},
        {"COLOR", 0, FORMAT(R16_FLOAT), 1, 0, D3D11_INPUT_PER_INSTANCE_DATA, 2},
    };
    new_layout("position.vs_4_0", elements, 1);
    new_layout("colored.vs_4_0", elements, 2);
    for (UINT size = 12; size < 200; size *= 2)
        new_buffer(size);
    const DXGI_FORMAT formats[] = {FORMAT(R8G8B8A8_UNORM), FORMAT(R16_UINT), FORMAT(R32G32B32_FLOAT)};
    for (unsigned i = 0; i <= COUNT_OF(formats); i++) {
        const DXGI_FORMAT format = formats[i % COUNT_OF(formats)];
        const DXGI_SAMPLE_DESC samples = {i < COUNT_OF(formats) ? 1 : 4,
                                          (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN};
        new_view(DC_RECORD_SHADER_RESOURCE_VIEW, D3D11_BIND_SHADER_RESOURCE, format, samples);
        new_view(DC_RECORD_UNORDERED_ACCESS_VIEW, D3D11_BIND_UNORDERED_ACCESS, format, samples);
        new_view(DC_RECORD_RENDER_TARGET_VIEW, D3D11_BIND_RENDER_TARGET, format, samples);
        new_view(DC_RECORD_DEPTH_STENCIL_VIEW, D3D11_BIND_DEPTH_STENCIL, FORMAT(D32_FLOAT), samples);
    }
    const D3D11_FILTER filters[] = {D3D11_FILTER_MIN_MAG_MIP_POINT, D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                    D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT};
    for (UINT i = 0; i < 3; i++) {
        new_record(DC_RECORD_SAMPLER)->sampler.desc.Filter = filters[i];
        new_record(DC_RECORD_DEPTH_STENCIL_STATE)->depth_stencil.desc.DepthEnable = i == 0;
        new_record(DC_RECORD_RASTERIZER_STATE)->rasterizer.desc = (D3D11_RASTERIZER_DESC1){
            .ScissorEnable = i == 0, .MultisampleEnable = i == 1, .ForcedSampleCount = i == 2 ? 4 : 0};
        new_record(DC_RECORD_BLEND_STATE)->blend.desc.RenderTarget[0] =
            (D3D11_RENDER_TARGET_BLEND_DESC1){.BlendEnable = i < 2,
                                              .LogicOpEnable = i == 2,
                                              .SrcBlend = i ? D3D11_BLEND_SRC1_ALPHA : D3D11_BLEND_ONE,
                                              .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL};
    }
}

static void change_values(uint64_t *seed)
{
    const D3D11_PRIMITIVE_TOPOLOGY topologies[] = {
        D3D_PRIMITIVE_TOPOLOGY_UNDEFINED, D3D_PRIMITIVE_TOPOLOGY_POINTLIST, D3D_PRIMITIVE_TOPOLOGY_LINELIST,
        D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST, D3D_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST};
    const UINT number = random_below(seed, 10);
    switch (random_below(seed, 6)) {
    case 0:
        dc_set_topology(&pipeline, topologies[number % COUNT_OF(topologies)]);
        break;
    case 1:
        dc_set_vertex_binding(&pipeline, number % 2, 2 * random_below(seed, 7), random_below(seed, 9));
        break;
    case 2:
        dc_set_index_binding(&pipeline, number % 2 ? FORMAT(R16_UINT) : FORMAT(R32_UINT),
                             random_below(seed, 9));
        break;
    case 3:
        dc_set_value(&pipeline, DC_GROUP_VIEWPORTS, &pipeline.viewport_count, number % 2);
        break;
    case 4:
        dc_set_value(&pipeline, DC_GROUP_SCISSORS, &pipeline.scissor_count, number % 2);
        break;
    default:
        dc_set_constant_range(&pipeline, DC_STAGE_COMPUTE, number % 2,
                              (struct dc_constant_range){number / 2, 16});
    }
}

/* One of `count` records from `first` on. */
static struct dc_record *pick_record(uint64_t *seed, enum dc_record_kind kind, unsigned first, unsigned count)
{
    struct dc_record *record = NULL;
    while (!record || record->kind != kind)
        record = &records[first + random_below(seed, count)].base;
    return record;
}

static void change_binding(uint64_t *seed, const unsigned first_shaders[DC_STAGE_COUNT + 1])
{
    const enum dc_group group = (enum dc_group)random_below(seed, DC_GROUP_TOPOLOGY);
    const struct dc_group_layout layout = dc_layout_of(group);
    const bool is_shader = group < DC_GROUP_SHADER_RESOURCES;
    const unsigned first = is_shader ? first_shaders[group] : 0;
    const unsigned count = (is_shader ? first_shaders[group + 1] : record_count) - first;
    /* The optional stages are mostly empty, as in a real program. */
    const bool is_optional =
        group >= DC_GROUP_SHADER + DC_STAGE_HULL && group <= DC_GROUP_SHADER + DC_STAGE_GEOMETRY;
    struct dc_record *record = NULL;
    if (layout.kind != DC_RECORD_QUERY && random_below(seed, 6) >= (is_optional ? 4U : 2U))
        record = pick_record(seed, layout.kind, first, count);
    const UINT slot_count = layout.count < USED_SLOTS ? layout.count : USED_SLOTS;
    dc_bind(&pipeline, group, random_below(seed, 1 + random_below(seed, slot_count)), record);
}

/* What a shortcut does, to the slots that the shaders here use most. */
static void change_material(uint64_t *seed)
{
    const UINT choice = random_below(seed, 4), slot = random_below(seed, 4) == 0;
    const enum dc_stage stage = random_below(seed, 2) ? DC_STAGE_PIXEL : DC_STAGE_COMPUTE;
    const enum dc_record_kind kind = choice ? DC_RECORD_RESOURCE : DC_RECORD_SHADER_RESOURCE_VIEW;
    const struct dc_bindable object =
        dc_bindable_of(random_below(seed, 16) ? pick_record(seed, kind, 0, record_count) : NULL);
    const UINT stride = random_below(seed, 8) ? 8 : 2 * random_below(seed, 7);
    const UINT offset = random_below(seed, 4) ? 4 * random_below(seed, 4) : random_below(seed, 9);
    if (choice == 0)
        dc_bind_view(&pipeline, &cache, stage, slot, &object);
    else if (choice == 1)
        dc_bind_constant_buffer(&pipeline, &cache, stage, slot, &object, DC_WHOLE_CONSTANT_RANGE);
    else if (choice == 2)
        dc_bind_vertex_buffer(&pipeline, &cache, slot, &object, (struct dc_vertex_binding){stride, offset});
    else
        dc_bind_index_buffer(&pipeline, &cache, &object, offset % 2 ? FORMAT(R16_UINT) : FORMAT(R32_UINT),
                             offset & ~3U);
}

/* A sink that adds up the findings, so that a call can have any number. */
static uint64_t digest;
static bool seen_rules[DC_RULE_COUNT];

static bool wants_all(const struct dc_findings *findings, enum dc_rule_id rule,
                      const struct dc_location *location)
{
    (void)findings, (void)rule, (void)location;
    return true;
}

static void add_to_digest(const struct dc_findings *findings)
{
    for (const struct dc_finding *item = findings->items; item < findings->items + findings->count; item++) {
        seen_rules[item->rule] = true;
        for (const char *letter = item->message; *letter; letter++)
            digest = digest * 31 + (uint64_t)*letter + item->rule;
    }
}

static uint64_t digest_of(struct dc_draw_cache *own_cache, uint64_t changed_groups,
                          const struct dc_draw_arguments *draw, bool trusts_limits)
{
    static const struct dc_findings_sink sink = {.wants = wants_all, .report = add_to_digest};
    struct dc_findings findings;
    dc_findings_init(&findings);
    findings.sink = &sink;
    digest = 0;
    judge(own_cache, changed_groups, draw, trusts_limits, &findings);
    add_to_digest(&findings);
    /* A note that is out of date would be counted as a repeat, although reporting it finds nothing. */
    return digest ^ (own_cache->noted_parts & (draw ? dc_parts_of_draw(draw) : DC_DISPATCH_PARTS));
}

START_TEST(a_used_cache_gives_the_findings_of_a_new_one)
{
    unsigned first_shaders[DC_STAGE_COUNT + 1], overflows = 0, rule_count = 0;
    start();
    make_shaders(first_shaders);
    make_other_records();
    uint64_t seed = 14;
    for (int call = 0; call < 20000; call++) {
        for (uint32_t changes = random_below(&seed, 3); changes; changes--)
            random_below(&seed, 5) ? change_binding(&seed, first_shaders) : change_values(&seed);
        for (uint32_t changes = random_below(&seed, 3); changes; changes--)
            change_material(&seed);
        const struct dc_draw_arguments arguments = {
            1 + random_below(&seed, 8),      random_below(&seed, 4),
            1 + random_below(&seed, 8),      random_below(&seed, 4),
            (INT)random_below(&seed, 8) - 2, .is_indexed = random_below(&seed, 2)};
        const struct dc_draw_arguments *draw = random_below(&seed, 4) ? &arguments : NULL;
        static struct dc_draw_cache new_cache;
        memset(&new_cache, 0, sizeof(new_cache));
        if (digest_of(&cache, pipeline.dirty, draw, true) !=
            digest_of(&new_cache, DC_ALL_GROUPS, draw, false))
            ck_abort_msg("they differ at call %d, after changes to the groups 0x%llx", call,
                         (unsigned long long)pipeline.dirty);
        pipeline.dirty = 0;
        overflows += cache.overflowed_parts != 0;
    }
    for (int rule = 0; rule < DC_RULE_COUNT; rule++)
        rule_count += seen_rules[rule];
    ck_assert_uint_ge(rule_count, 35);
    ck_assert_uint_gt(overflows, 0);
}
END_TEST

static bool view_needs_a_check(struct dc_record *record)
{
    const struct dc_bindable view = dc_bindable_of(record);
    pipeline.dirty = 0;
    dc_bind_view(&pipeline, &cache, DC_STAGE_PIXEL, 1, &view);
    return pipeline.dirty != 0;
}

static struct dc_record *new_shader_view(DXGI_FORMAT format, UINT samples)
{
    return new_view(DC_RECORD_SHADER_RESOURCE_VIEW, D3D11_BIND_SHADER_RESOURCE, format,
                    (DXGI_SAMPLE_DESC){samples, 0});
}

START_TEST(only_a_view_like_the_one_in_its_slot_needs_no_check)
{
    start();
    ck_assert(view_needs_a_check(new_shader_view(FORMAT(R8G8B8A8_UNORM), 4)));
    ck_assert(!view_needs_a_check(new_shader_view(FORMAT(R16G16_UNORM), 4)));
    ck_assert(view_needs_a_check(new_shader_view(FORMAT(R8G8B8A8_UNORM), 2)));
    ck_assert(view_needs_a_check(new_shader_view(FORMAT(R8G8B8A8_UINT), 2)));
    ck_assert(view_needs_a_check(NULL));
    ck_assert(view_needs_a_check(new_shader_view(FORMAT(R8G8B8A8_UINT), 2)));
}
END_TEST

START_TEST(only_a_constant_buffer_that_is_no_smaller_needs_no_check)
{
    static const struct {
        UINT size;
        bool needs_check;
    } changes[] = {{64, true}, {32, true}, {32, false}, {128, false}, {64, true}};
    start();
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const struct dc_bindable buffer = dc_bindable_of(new_buffer(changes[i].size));
        pipeline.dirty = 0;
        dc_bind_constant_buffer(&pipeline, &cache, DC_STAGE_PIXEL, 1, &buffer, DC_WHOLE_CONSTANT_RANGE);
        ck_assert_int_eq(pipeline.dirty != 0, changes[i].needs_check);
    }
}
END_TEST

START_TEST(a_format_that_can_be_loaded_may_not_have_multisampled_loads)
{
    start();
    device.format_support[FORMAT(B4G4R4A4_UNORM)] = 0;
    dc_list_format_abilities(&device);
    ck_assert(dc_bindable_of(new_shader_view(FORMAT(B4G4R4A4_UNORM), 1)).abilities & DC_USE_TYPED_LOAD);
    ck_assert(!(dc_bindable_of(new_shader_view(FORMAT(B4G4R4A4_UNORM), 4)).abilities & DC_USE_TYPED_LOAD));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, appended_elements_are_aligned_and_only_those_that_are_read_count);
    tcase_add_test(tests, an_index_format_that_the_driver_accepted_is_reported);
    tcase_add_test(tests, a_shader_of_which_nothing_is_known_is_not_accused);
    tcase_add_loop_test(tests, feature_level_9_3_counts_whole_primitives, 0, COUNT_OF(limits_at_9_3));
    tcase_add_test(tests, a_used_cache_gives_the_findings_of_a_new_one);
    tcase_add_test(tests, only_a_view_like_the_one_in_its_slot_needs_no_check);
    tcase_add_test(tests, only_a_constant_buffer_that_is_no_smaller_needs_no_check);
    tcase_add_test(tests, a_format_that_can_be_loaded_may_not_have_multisampled_loads);
}
