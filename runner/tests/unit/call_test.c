/* How the keys of a generated call become its arguments. */
#include "layer/tests/harness/harness.h"
#include "runner/base/text.h"
#include "runner/execute/calls/call.h"
#include "runner/execute/generated/d3d11_fields.h"
#include "runner/execute/steps.h"
#include "runner/load/decode.h"

#include <math.h>
#include <stdlib.h>

static struct scope scope;
static struct decoder decoder;
static struct step step;
static cJSON *json;

static void forget_step(void)
{
    free_allocations(&step.allocations);
    cJSON_Delete(json);
    json = NULL;
}

static bool decode(const char *text)
{
    forget_step();
    scope = (struct scope){.count = 2,
                           .objects = {{.name = "buffer", .kind = &buffer_kind, .exists = true},
                                       {.name = "target", .kind = &render_target_kind, .exists = true}}};
    decoder = (struct decoder){.scope = &scope};
    json = cJSON_Parse(text);
    ck_assert_msg(json, "not JSON: %s", text);
    return step_decode(&decoder, &all_steps, API_D3D11, json, &step) &&
           step.type->validate(&step, &decoder.cause);
}

#define assert_decodes(text) ck_assert_msg(decode(text), "%s", decoder.cause.message)

static const struct argument *argument(const char *name)
{
    const struct field *field = find_field(step.type->fields, name);
    ck_assert_ptr_nonnull(field);
    return &((const struct call *)step.arguments)->arguments[field - step.type->fields];
}

START_TEST(a_count_is_the_length_of_its_array_unless_it_is_given)
{
    assert_decodes("{\"call\": \"IASetVertexBuffers\", \"ppVertexBuffers\": [\"buffer\", null, \"buffer\"]}");
    ck_assert_uint_eq(argument("NumBuffers")->number, 3);
    struct object *const *buffers = argument("ppVertexBuffers")->items;
    ck_assert(buffers[0] == &scope.objects[0] && !buffers[1] && buffers[2] == &scope.objects[0]);
    ck_assert_ptr_null(argument("pStrides")->items);

    assert_decodes("{\"call\": \"IASetVertexBuffers\", \"NumBuffers\": 40, \"ppVertexBuffers\": \"buffer\"}");
    ck_assert_uint_eq(argument("NumBuffers")->number, 40);
    ck_assert_uint_eq(argument("ppVertexBuffers")->count, 1);
}
END_TEST

START_TEST(numbers_can_be_negative_or_not_finite)
{
    assert_decodes("{\"call\": \"DrawIndexed\", \"BaseVertexLocation\": -2147483648}");
    ck_assert_int_eq((INT)argument("BaseVertexLocation")->number, INT32_MIN);

    assert_decodes(
        "{\"call\": \"RSSetViewports\", \"pViewports\": [{\"Width\": \"NaN\", \"Height\": \"-infinity\"}]}");
    const D3D11_VIEWPORT *viewport = argument("pViewports")->items;
    ck_assert(isnan(viewport->Width) && viewport->Height == -INFINITY && viewport->MaxDepth == 1);
}
END_TEST

START_TEST(the_first_item_may_stand_in_for_its_array)
{
    assert_decodes("{\"call\": \"RSSetScissorRects\", \"left\": -3, \"right\": 5, \"bottom\": 7}");
    ck_assert_uint_eq(argument("NumRects")->number, 1);
    ck_assert_mem_eq(argument("pRects")->items, (&(D3D11_RECT){-3, 0, 5, 7}), sizeof(D3D11_RECT));

    assert_decodes("{\"call\": \"CreateBlendState\", \"desc\": {\"AlphaToCoverageEnable\": true, "
                   "\"DestBlend\": \"ONE\"}}");
    const D3D11_BLEND_DESC *desc = argument("desc")->items;
    ck_assert(desc->AlphaToCoverageEnable);
    ck_assert_int_eq(desc->RenderTarget[0].DestBlend, D3D11_BLEND_ONE);
    ck_assert_int_eq(desc->RenderTarget[0].DestBlendAlpha, D3D11_BLEND_ONE);
    ck_assert_int_eq(desc->RenderTarget[7].DestBlendAlpha, D3D11_BLEND_ZERO);
}
END_TEST

START_TEST(items_that_a_struct_leaves_out_get_their_defaults)
{
    assert_decodes(
        "{\"call\": \"CreateBlendState1\", \"desc\": {\"RenderTarget\": [{}, {\"SrcBlendAlpha\": 0}]}}");
    const D3D11_BLEND_DESC1 *desc = argument("desc")->items;
    ck_assert_int_eq(desc->RenderTarget[0].SrcBlendAlpha, D3D11_BLEND_ONE);
    ck_assert_int_eq(desc->RenderTarget[1].SrcBlendAlpha, 0);
    ck_assert_int_eq(desc->RenderTarget[2].RenderTargetWriteMask, D3D11_COLOR_WRITE_ENABLE_ALL);

    assert_decodes("{\"call\": \"CreateDepthStencilState\"}");
    const D3D11_DEPTH_STENCIL_DESC *depth = argument("desc")->items;
    ck_assert_int_eq(depth->BackFace.StencilFunc, D3D11_COMPARISON_ALWAYS);
    assert_decodes("{\"call\": \"CreateDepthStencilState\", \"desc\": null}");
    ck_assert_ptr_null(argument("desc")->items);
}
END_TEST

/* Adds a piece of random data in one of its notations, and the bytes that it stands for. */
static void add_random_piece(uint64_t *seed, struct text *text, struct text *bytes)
{
    static const char *const keys[] = {"hex", "uint8", "int16", "uint32", "float"};
    static const size_t sizes[] = {1, 1, 2, 4, 4};
    const uint32_t form = random_below(seed, COUNT_OF(keys));
    text_format(text, "{\"%s\": %s", keys[form], form == 0 ? "\"" : "[");
    for (uint32_t i = 0, count = random_below(seed, 6); i < count; i++) {
        int32_t number = (int32_t)random_below(seed, 256);
        number = form == 2 ? number - 300 : form == 3 ? number * 65537 : number;
        if (form == 0)
            text_format(text, "%02X%s", (unsigned)number, random_below(seed, 2) ? " " : "");
        else
            text_format(text, "%s%d", i ? ", " : "", (int)number);
        const float real = (float)number;
        text_add_bytes(bytes, form == 4 ? (const char *)&real : (const char *)&number, sizes[form]);
    }
    text_add(text, form == 0 ? "\"}" : "]}");
}

START_TEST(data_is_its_pieces_in_order)
{
    uint64_t seed = 11;
    for (unsigned round = 0; round < 200; round++) {
        struct text text = {0}, bytes = {0};
        text_add(&text, "{\"call\": \"CreatePixelShader\", \"pShaderBytecode\": [{\"hex\": \"44\"}");
        text_add(&bytes, "D");
        for (uint32_t i = random_below(&seed, 5); i > 0; i--) {
            text_add(&text, ", ");
            add_random_piece(&seed, &text, &bytes);
        }
        text_add(&text, "]}");
        assert_decodes(text.chars);
        ck_assert_uint_eq(argument("BytecodeLength")->number, bytes.length);
        ck_assert_mem_eq(argument("pShaderBytecode")->items, bytes.chars, bytes.length);
        free(text.chars);
        free(bytes.chars);
    }
}
END_TEST

static const struct {
    const char *step, *place, *cause;
} refusals[] = {
    {"\"DrawIndexed\", \"BaseVertexLocation\": -2147483649", ".BaseVertexLocation", "from -2147483648 up"},
    {"\"Draw\", \"VertexCount\": -2", ".VertexCount", "from 0 up"},
    {"\"DiscardView\", \"view\": \"buffer\"", ".view", "is a buffer, not a view"},
    {"\"DiscardView\", \"view\": \"target\", \"pResourceView\": \"target\"", "", "two names for one key"},
    {"\"CopyResource\", \"source\": \"buffer\"", "", "the key \"destination\" is missing"},
    {"\"ClearRenderTargetView\", \"view\": \"target\", \"color\": [1]", ".color", "at least 4 items"},
    {"\"RSSetViewports\", \"Widht\": 4, \"Height\": 4", "", "did you mean \"Width\""},
    {"\"RSSetViewports\", \"pViewports\": [], \"Width\": 4", "", "unknown key \"Width\""},
    {"\"RSSetViewports\", \"NumViewports\": 5000", "",
     "pViewports would be 5000 long, and the limit is 4096"},
    {"\"PSGetSamplers\", \"NumSamplers\": 1, \"state\": [null, null]", "",
     "expects 2 items, but the call asks for 1"},
    {"\"CreatePixelShader\", \"pShaderBytecode\": {\"hex\": \"44 5\"}", ".pShaderBytecode",
     "digits at character 4"},
    {"\"CreatePixelShader\", \"pShaderBytecode\": [{\"uint8\": [1, 256]}]", ".pShaderBytecode[0].uint8[1]",
     "to 255"},
    {"\"CreatePixelShader\", \"pShaderBytecode\": [1, 2]", ".pShaderBytecode[0]", "objects with one key"},
    {"\"CreateBuffer\", \"desc\": {\"ByteWidth\": 4}, \"initial_data\": [{}, {}]", "", "has 2 entries"},
    {"\"CreateBuffer\", \"desc\": {\"ByteWidth\": 4}, \"initial_data\": \"zeroes\"", ".initial_data",
     "\"zeros\""},
    {"\"CreateBuffer\", \"desc\": {\"ByteWidth\": 300000000}", "", "the buffer would take 287 MiB"},
};

START_TEST(a_mistake_is_refused_with_its_place_and_cause)
{
    char *text = format_string("{\"call\": %s}", refusals[_i].step);
    ck_assert(!decode(text));
    ck_assert_str_eq(decoder.place.message, refusals[_i].place);
    assert_contains(decoder.cause.message, refusals[_i].cause);
    free(text);
}
END_TEST

/* A parameter past the end of `arguments`, or a name that two keys share, would go unnoticed until it was
 * used. */
START_TEST(every_call_has_room_and_distinct_keys)
{
    for (const struct step_type *const *type = d3d11_call_steps; *type; type++) {
        ck_assert_uint_le(((const struct call_type *)*type)->parameter_count, MAX_PARAMETERS);
        for (const struct field *field = (*type)->fields; field->name; field++) {
            ck_assert_ptr_eq(find_field((*type)->fields, field->name), field);
            ck_assert_msg(!field->alias || find_field((*type)->fields, field->alias) == field,
                          "%s has two \"%s\"", (*type)->name, field->alias);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, forget_step);
    tcase_add_test(tests, a_count_is_the_length_of_its_array_unless_it_is_given);
    tcase_add_test(tests, numbers_can_be_negative_or_not_finite);
    tcase_add_test(tests, the_first_item_may_stand_in_for_its_array);
    tcase_add_test(tests, items_that_a_struct_leaves_out_get_their_defaults);
    tcase_add_test(tests, data_is_its_pieces_in_order);
    tcase_add_loop_test(tests, a_mistake_is_refused_with_its_place_and_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, every_call_has_room_and_distinct_keys);
}
