/* Case files, read with a small vocabulary of the test's own. */
#include "layer/api/generated/constant_sets.h"
#include "layer/tests/harness/harness.h"
#include "runner/base/files.h"
#include "runner/base/text.h"
#include "runner/load/case_file.h"
#include "runner/load/matrix/tables.h"
#include "runner/load/step.h"
#include "runner/load/step_text.h"

#include "runner/base/json.h"

#include <stdlib.h>

struct size {
    uint32_t Width;
    uint16_t Levels;
};

struct make_arguments {
    struct size desc;
    bool has_desc;
    uint32_t Bind;
    DXGI_FORMAT Format;
    float color[2];
    unsigned color_count;
    double weight;
    BOOL enable;
    uint32_t mode;
};

struct use_arguments {
    struct object *thing;
};

static const struct object_kind wide_kind = {"a resource", NULL};
static const struct object_kind thing_kind = {"a thing", &wide_kind};
static const struct dc_constant modes[] = {{"slow", 1}, {"fast", 2}, {0}};
static const struct dc_constants mode_constants = {.items = modes};
static const struct field size_fields[] = {
    {NAMED(struct size, Width), .required = true}, {NAMED(struct size, Levels), .default_value = 1}, {0}};
static const struct field real = {ELEMENT(float), .kind = FIELD_REAL};
static const struct field make_fields[] = {
    {NAMED(struct make_arguments, desc), .kind = FIELD_STRUCT, .fields = size_fields, .nullable = true,
     .default_value = 1, .count_at = MEMBER(struct make_arguments, has_desc)},
    {NAMED(struct make_arguments, Bind), .kind = FIELD_FLAGS, .constants = &dc_d3d11_bind_flag_constants},
    {NAMED(struct make_arguments, Format), .kind = FIELD_FORMAT},
    {NAMED(struct make_arguments, color), .kind = FIELD_LIST, .element = &real, .min = 1,
     .count_at = MEMBER(struct make_arguments, color_count)},
    {NAMED(struct make_arguments, weight), .kind = FIELD_REAL, .default_value = 0.5},
    {NAMED(struct make_arguments, enable), .kind = FIELD_BOOL},
    {NAMED(struct make_arguments, mode), .kind = FIELD_WORD, .constants = &mode_constants},
    {0},
};
static const struct field use_fields[] = {
    {.name = "use",
     .at = MEMBER(struct use_arguments, thing),
     .kind = FIELD_OBJECT,
     .object_kind = &wide_kind},
    {0},
};

static bool refuse_huge(const struct step *step, struct error *error)
{
    return ((const struct make_arguments *)step->arguments)->desc.Width != 99999 ||
           set_error(error, "too huge");
}

static const struct step_type make_step = {
    CALL_STEP("Make"),    .fields = make_fields,   .arguments_size = sizeof(struct make_arguments),
    .makes = &thing_kind, .returns_hresult = true, .validate = refuse_huge};
static const struct step_type ask_step = {CALL_STEP("Ask"), .makes = &answer_kind};
static const struct step_type twelve_step = {CALL_STEP("Twelve"), .api = API_D3D12};
static const struct step_type use_step = {
    .verb = "use", .fields = use_fields, .arguments_size = sizeof(struct use_arguments)};
static const struct step_type *const first_group[] = {&make_step, &ask_step, NULL};
static const struct step_type *const second_group[] = {&twelve_step, &use_step, NULL};
static const struct step_type *const *const groups[] = {first_group, second_group, NULL};
static const struct vocabulary vocabulary = {groups};

static struct suite suite;
static struct error error;

/* The tests write JSON with ' for ". */
static char *with_double_quotes(const char *json)
{
    char *text = format_string("%s", json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return text;
}

static void write_json(const char *path, const char *json)
{
    char *text = with_double_quotes(json);
    write_test_file(path, "%s", text);
    free(text);
}

#define TABLE(name, values)                                                                                  \
    "'" name "': {'about': '', 'basis': 'documented', 'source': '', 'values': " values "}"

static bool load(const char *json)
{
    ck_assert(make_folder("spec", &error));
    write_json("spec/t.json", "{" TABLE("small", "[1, 2]") "," TABLE("for-9_1", "[]") "," TABLE(
                                  "for-11_0", "['@small', 3]") "," TABLE("loop", "['@loop']") "}");
    write_json("c.json", json);
    suite_free(&suite);
    cJSON *tables = tables_load("spec", &error);
    ck_assert_msg(tables, "%s", error.message);
    cJSON *file = read_json_file("c.json", 16, &error);
    struct loader loader = {.suite = &suite, .vocabulary = &vocabulary, .tables = tables};
    const bool ok = file && load_case_file(&loader, "c.json", file, &error);
    cJSON_Delete(file);
    cJSON_Delete(tables);
    return ok;
}

#define STEPS(steps) "{'name': 'a.b', 'steps': [\n" steps "]}"
#define MAKE(keys) STEPS("{'call': 'Make', " keys "}")
#define MATRIX(axes, width)                                                                                  \
    "{'name': 'a.b', 'matrix': {" axes "},\n'steps': [{'call': 'Make', 'desc': {'Width': " width "}}]}"
#define TEN "[0,1,2,3,4,5,6,7,8,9]"

static const struct {
    const char *json;
    const char *message;
} mistakes[] = {
    {"", "c.json:1:1: the file is empty"},
    {"{'name': 'a',\n}", "c.json:1:13: JSON allows no comma before a closing bracket"},
    {"[1,\n]", "JSON allows no comma"},
    {"{\n// why\n}", "c.json:2:1: JSON has no comments"},
    {"{'name': 'a'", "the file ends before its JSON does"},
    {"{'name': 'a' 'steps': []}", "c.json:1:14: not valid JSON"},
    {"{'name': 'a',\n'Name': 'b'}", "c.json:2: the key \"Name\" is already on line 1"},
    {"{'name': 'a\\u0000b'}", "cannot hold \\u0000"},
    {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]", "deeper than the limit of 32"},
    {"7", "expected a case, or a list"},
    {"{'cases': []}", "expected a case, or a list"},
    {"{'cases': [], 'abuot': ''}", "unknown key \"abuot\"; did you mean \"about\"?"},
    {"[7]", "case: must be an object, not a number"},
    {"{'name': 'a.b'}", "the key \"steps\" is missing"},
    {"{'name': 7, 'steps': []}", "name: must be a string, not a number"},
    {"{'name': 'a,b', 'steps': []}", "cannot hold a comma"},
    {"{'name': '', 'matrix': {'a': [1]}, 'steps': []}", "must start with its family"},
    {"{'name': '=a', 'steps': []}", "must start with its family"},
    {"{'name': 'a\\nb', 'steps': []}", "control character"},
    {"{'name': 'a', 'device': {'level': '11.0'}, 'steps': []}",
     "device.level: unknown constant \"11.0\"; did you mean \"11_0\"?"},
    {"{'name': 'a', 'device': {'api': 'd3d12', 'level': '10_0'}, 'steps': []}",
     "Direct3D 12 has no feature level 10_0"},
    {STEPS(""), "at least one step"},
    {STEPS("7"), "c.json:2: case a.b, step 1: a step must be an object"},
    {STEPS("{'cal': 'Make'}"), "no key says what the step does; did you mean \"call\"?"},
    {STEPS("{'call': 7}"), "needs a name under \"call\""},
    {STEPS("{'call': 'Mkae'}"), "unknown call \"Mkae\"; did you mean \"Make\"?"},
    {STEPS("{'call': 'Twelve'}"), "needs a device with \"api\": \"d3d12\""},
    {STEPS("{'call': 'Ask', 'returns': 'S_OK'}"), "unknown key \"returns\""},
    {STEPS("{'call': 'Make', 'as': 'thing'},\n{'use': 'thnig'}"),
     "c.json:3: case a.b, step 2, use: no earlier step makes a resource called \"thnig\"; did you mean "
     "\"thing\"?"},
    {STEPS("{'call': 'Ask', 'as': 'q'}, {'use': 'q'}"), "\"q\" is a query's answer, not a resource"},
    {STEPS("{'call': 'Ask', 'as': 'q'}, {'call': 'Ask', 'as': 'Q'}"), "already makes \"Q\""},
    {STEPS("{'call': 'Ask', 'as': 'q'}, {'call': 'Make', 'Bind': 'q.first'}"),
     "has \".levels\" and \".last\""},
    {MAKE("'Bind': 'q.last'"), "no earlier step makes a query's answer"},
    {MAKE("'desc': {\n'Widht': 1}"),
     "c.json:3: case a.b, step 1, desc: unknown key \"Widht\"; did you mean \"Width\"?"},
    {MAKE("'desc': {}"), "the key \"Width\" is missing"},
    {MAKE("'desc': {'Width': 1.5}"), "desc.Width: must be a whole number"},
    {MAKE("'desc': {'Width': 'wide'}"), "must be a number, not \"wide\""},
    {MAKE("'desc': {'Width': true}"), "must be a number, not a boolean"},
    {MAKE("'desc': {'Width': 1, 'Levels': 65536}"), "must be from 0 to 65535, not 65536"},
    {MAKE("'desc': {'Width': 99999}"), "step 1: too huge"},
    {MAKE("'Bind': ['RENDERTARGET']"), "did you mean \"RENDER_TARGET\"?"},
    {MAKE("'Format': 'R8G8B8A8_UNROM'"),
     "unknown format \"R8G8B8A8_UNROM\"; did you mean \"R8G8B8A8_UNORM\"?"},
    {MAKE("'mode': 1"), "must be a name such as \"slow\""},
    {MAKE("'color': [1, 2, 3]"), "at most 2 items, not 3"},
    {MAKE("'color': [1, 'x']"), "color[1]: must be a number"},
    {MAKE("'weight': 1e60"), "too large for a float"},
    {MAKE("'enable': 1"), "must be true or false"},
    {MAKE("'rule': 'mips.viewformat'"), "did you mean \"mips.view-format\"?"},
    {MAKE("'findings': ['api.valid-call']"), "the layer never raises"},
    {MAKE("'returns': {'one_of': []}"), "at least 1 items"},
    {MAKE("'returns': {'one_of': ['S_OK'], 'or': 1}"), "must be the only key"},
    {MATRIX("'size': [1]", "'$szie'"),
     "c.json:2: case a.b.1: no earlier axis of the matrix is called \"szie\"; did you mean \"size\"?"},
    {MATRIX("'size': [1]", "'$size-2'"), "must be just"},
    {MATRIX("'size': [{'name': 'x', 'w': 1}]", "'$size.h'"), "has no member \"h\""},
    {MATRIX("'size': [1, 'x']", "'$size'"), "c.json:1: case a.b.x, step 1, desc.Width: must be a number"},
    {MATRIX("'size': [[1]]", "1"), "matrix.size: this value cannot show in a case's name"},
    {MATRIX("'size': 1", "1"), "must be a list or a \"@table\""},
    {MATRIX("'size': []", "1"), "no combination"},
    {MATRIX("'size': '@smal'", "1"), "unknown table \"smal\"; did you mean \"small\"?"},
    {MATRIX("'size': '@loop'", "1"), "does a table include itself?"},
    {MATRIX("'a': [{'name': 'x', 'l': []}], 'b': '@for-$a.l'", "1"),
     "a list cannot be part of a table's name"},
    {MATRIX("'a':" TEN ",'b':" TEN ",'c':" TEN ",'d':" TEN ",'e':" TEN ",'f':" TEN ",'g':" TEN ",'h':" TEN
            ",'i':" TEN,
            "1"),
     "more than the limit of 500000 combinations"},
    {MATRIX("'a':[1],'b':[1],'c':[1],'d':[1],'e':[1],'f':[1],'g':[1],'h':[1],'i':[1],'j':[1],'k':[1],'l':[1],"
            "'m':[1]",
            "1"),
     "limit of 12 axes"},
};

START_TEST(a_mistake_is_named_with_its_place)
{
    ck_assert(!load(mistakes[_i].json));
    assert_contains(error.message, mistakes[_i].message);
}
END_TEST

START_TEST(fields_reach_their_struct)
{
    static struct scope scope = {
        .count = 1, .objects = {{.name = "q", .kind = &answer_kind, .exists = true, .answer = 3}}};
    char *text =
        with_double_quotes("[{'CALL': 'make', 'as': 't', 'desc': {'width': 'q.last', 'Levels': -1}, "
                           "'Format': 'dxgi_format_r8_uint', 'enable': true,"
                           "  'Bind': ['D3D11_BIND_RENDER_TARGET', ['shader_resource', '0x100']], 'color': "
                           "[0.25], 'mode': 'Fast',"
                           "  'returns': {'one_of': ['E_FAIL', 'FAILED']}, 'findings': ['mips.view-format']},"
                           " {'call': 'Make'}]");
    cJSON *json = cJSON_Parse(text);
    struct decoder decoder = {.scope = &scope};
    struct step step;
    ck_assert_msg(step_decode(&decoder, &vocabulary, API_D3D11, json->child, &step), "%s",
                  decoder.cause.message);
    const struct make_arguments *given = step.arguments;
    ck_assert(given->has_desc && given->desc.Width == 2 && given->desc.Levels == 0xffff);
    ck_assert(given->Format == DXGI_FORMAT_R8_UINT && given->enable == TRUE && given->mode == 2);
    ck_assert_uint_eq(given->Bind, D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE | 0x100);
    ck_assert(given->color_count == 1 && given->color[0] == 0.25F);
    ck_assert(step.return_count == 2 && step.returns[0] == (uint32_t)E_FAIL);
    ck_assert_str_eq(step.rule->id, "mips.view-format");
    ck_assert_ptr_eq(step.made, scope_find(&scope, "T"));
    free_allocations(&step.allocations);

    ck_assert(step_decode(&decoder, &vocabulary, API_D3D11, json->child->next, &step));
    const struct make_arguments *defaults = step.arguments;
    ck_assert(!defaults->has_desc && defaults->desc.Levels == 1 && defaults->weight == 0.5);
    ck_assert_str_eq(step.rule->id, "api.valid-call");
    free_allocations(&step.allocations);
    cJSON_Delete(json);
    free(text);
}
END_TEST

START_TEST(axes_may_depend_on_earlier_ones)
{
    ck_assert_msg(
        load("{'name': 'A.b', 'about': '$5', 'judges': 'layer', 'device': {'level': '$level'},"
             " 'matrix': {'level': ['9_1', '11_0'], 'size': '@for-$level', 'kind': [{'name': 'RT', 'bind': "
             "['RENDER_TARGET']}]},"
             " 'steps': [{'call': 'Make', 'as': '$kind', 'about': '@home', 'desc': {'Width': '$size'}, "
             "'Bind': '$kind.bind',"
             "            'findings': ['mips.view-format']}, {'use': 'rt', 'rule': 'mips.resource-flags'}]}"),
        "%s", error.message);
    ck_assert_uint_eq(suite.count, 3);
    const struct test_case *last = &suite.cases[2];
    ck_assert_str_eq(last->name, "a.b.11_0.3.rt");
    ck_assert(last->judges_layer && last->device.feature_level == D3D_FEATURE_LEVEL_11_0);
    ck_assert_str_eq(cJSON_GetObjectItem(last->parameters, "size")->valuestring, "3");
    ck_assert_int_eq(last->rule_use[DC_RULE_MIPS_VIEW_FORMAT], RULE_RAISED);
    ck_assert_int_eq(last->rule_use[DC_RULE_MIPS_RESOURCE_FLAGS], RULE_PASSED);
    ck_assert_int_eq(last->rule_use[DC_RULE_API_VALID_CALL], RULE_UNUSED);

    cJSON *calls = describe_steps(last->steps);
    ck_assert_str_eq(calls->child->valuestring, "RT = Make(desc: {Width: 3}, Bind: [RENDER_TARGET])");
    ck_assert_str_eq(calls->child->next->valuestring, "use rt");
    cJSON_Delete(calls);
}
END_TEST

/* Case number n of any matrix has the digits of n, in the axes' own bases, in its name and its steps. */
START_TEST(a_matrix_is_the_product_of_its_axes)
{
    uint64_t seed = (uint64_t)_i;
    const unsigned axis_count = 1 + random_below(&seed, 4);
    unsigned lengths[4];
    size_t product = 1;
    struct text json = {0};
    text_add(&json, "{'name': 'p', 'matrix': {");
    for (unsigned axis = 0; axis < axis_count; axis++) {
        lengths[axis] = 1 + random_below(&seed, 5);
        product *= lengths[axis];
        text_format(&json, "%s'a%u': [%.*s]", axis ? "," : "", axis, (int)(2 * lengths[axis] - 1),
                    "0,1,2,3,4");
    }
    const unsigned used = random_below(&seed, axis_count);
    text_format(&json, "}, 'steps': [{'call': 'Make', 'Bind': '$a%u'}]}", used);
    ck_assert_msg(load(json.chars), "%s", error.message);
    free(json.chars);

    ck_assert_uint_eq(suite.count, product);
    for (size_t n = 0; n < product; n++) {
        const struct test_case *test_case = &suite.cases[n];
        ck_assert_uint_eq(strlen(test_case->name), 1 + 2 * axis_count);
        size_t rest = n;
        for (unsigned axis = axis_count; axis-- > 0; rest /= lengths[axis])
            ck_assert_int_eq(test_case->name[2 + 2 * axis] - '0', (int)(rest % lengths[axis]));
        ck_assert_int_eq(strchr(test_case->steps, '}')[-1], test_case->name[2 + 2 * used]);
    }
}
END_TEST

START_TEST(a_matrix_of_large_cases_is_refused_at_its_first)
{
    char *json =
        format_string("{'name': 'a', 'matrix': {'a':" TEN ",'b':" TEN ",'c':" TEN ",'d':" TEN ",'e':" TEN "},"
                      " 'steps': [{'call': 'Ask', 'about': '%*s'}]}",
                      10000, "");
    ck_assert(!load(json));
    assert_contains(error.message, "limit of 512 MiB");
    ck_assert_uint_eq(suite.count, 1);
    free(json);
}
END_TEST

static bool load_paths(const char *path)
{
    suite_free(&suite);
    return suite_load(&suite, &path, 1, &vocabulary, &error);
}

START_TEST(a_folder_gives_its_cases_in_order)
{
    ck_assert(make_folder("cases/deep", &error));
    ck_assert(make_folder("cases/.hidden", &error));
    ck_assert(make_folder("empty", &error));
    ck_assert(!load_paths("empty"));
    assert_contains(error.message, "empty: this folder has no *.json file");
    ck_assert(!load_paths("absent.json"));
    assert_contains(error.message, "absent.json: cannot read it: no such file");

    write_json("cases/a.JSON", "[{'name': 'z', 'steps': [{'call': 'Ask'}]}]");
    write_json("cases/deep/b.json", "{'$schema': '', 'cases': [\n" STEPS("{'call': 'Ask'}") "]}");
    write_json("cases/case.schema.json", "{}");
    write_json("cases/.hidden/c.json", "{}");
    ck_assert_msg(load_paths("cases/"), "%s", error.message);
    ck_assert_uint_eq(suite.count, 2);
    ck_assert_str_eq(suite.cases[0].file, "cases/deep/b.json");
    ck_assert_int_eq(suite.cases[0].line, 2);
    ck_assert_ptr_eq(suite_find(&suite, "z"), &suite.cases[1]);
    ck_assert_ptr_null(suite_find(&suite, "a"));

    write_json("cases/e.json", "{'name': 'A.B', 'steps': [{'call': 'Ask'}]}");
    ck_assert(!load_paths("cases"));
    assert_contains(error.message, "duplicate case name \"a.b\"");
    assert_contains(error.message, "cases/deep/b.json:2");
    assert_contains(error.message, "cases/e.json:1");

    write_json("twice.json", MATRIX("'a': [1, 1]", "1"));
    ck_assert(!load_paths("twice.json"));
    assert_contains(error.message, "gives the name \"a.b.1\" twice");
}
END_TEST

START_TEST(a_table_needs_its_source)
{
    ck_assert(make_folder("spec", &error));
    write_json("spec/a.json", "{\n't': {'about': '', 'basis': 'observed', 'values': []}}");
    ck_assert_ptr_null(tables_load("spec", &error));
    ck_assert_str_eq(error.message, "spec/a.json:2: t: the key \"source\" is missing");
    write_json("spec/a.json", "{" TABLE("t", "[]") "}");
    write_json("spec/b.json", "{" TABLE("t", "[]") "}");
    ck_assert_ptr_null(tables_load("spec", &error));
    assert_contains(error.message, "another file has a table of this name");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mistake_is_named_with_its_place, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, fields_reach_their_struct);
    tcase_add_test(tests, axes_may_depend_on_earlier_ones);
    tcase_add_loop_test(tests, a_matrix_is_the_product_of_its_axes, 0, 20);
    tcase_add_test(tests, a_matrix_of_large_cases_is_refused_at_its_first);
    tcase_add_test(tests, a_folder_gives_its_cases_in_order);
    tcase_add_test(tests, a_table_needs_its_source);
}
