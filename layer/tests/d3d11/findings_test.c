/* A finding's parameter and objects, on their way from a check to each output. */
#include "layer/hook/call.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <stdio.h>

static char heard[8192];

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    const size_t used = strlen(heard);
    snprintf(heard + used, sizeof(heard) - used, "%s(%s);", finding->parameter, finding->object);
}

static struct engine start(struct d3dconform_options options)
{
    options.callback = hear;
    options.quiet = true;
    return start_engine((struct mock_options){0}, &options);
}

static ID3D11RenderTargetView *create_target(ID3D11Device *device, UINT samples, const char *name)
{
    const D3D11_TEXTURE2D_DESC desc = {
        4, 4, 1, 1, plain_texture.Format, {samples, 0}, .BindFlags = D3D11_BIND_RENDER_TARGET};
    ID3D11Texture2D *texture = NULL;
    ID3D11RenderTargetView *view = NULL;
    ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture);
    ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)texture, NULL, &view);
    ID3D11RenderTargetView_SetPrivateData(view, &WKPDID_D3DDebugObjectName, (UINT)strlen(name), name);
    dc_release(texture);
    return view;
}

START_TEST(every_output_gets_every_bad_slot)
{
    const struct engine engine =
        start((struct d3dconform_options){.log_path = "log", .json_path = "json", .info_queue = true});
    ID3D11RenderTargetView *views[] = {
        create_target(engine.device, 4, "a"), create_target(engine.device, 4, "b"),
        create_target(engine.device, 1, "c"), NULL, create_target(engine.device, 1, "d")};
    ID3D11DeviceContext_OMSetRenderTargets(engine.context, COUNT_OF(views), views, NULL);

    ck_assert_str_eq(heard, "ppRenderTargetViews[2](a, c);ppRenderTargetViews[4](a, d);");
    assert_contains(read_test_file("log"), " (at ppRenderTargetViews[2]). ");
    assert_contains(read_test_file("json"), "\"object\":\"a, d\",\"parameter\":\"ppRenderTargetViews[4]\"");
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 2);
    D3D11_MESSAGE message[64];
    SIZE_T size = sizeof(message);
    ck_assert_int_eq(ID3D11InfoQueue_GetMessage(queue, 1, message, &size), S_OK);
    assert_contains(message->pDescription, " (at ppRenderTargetViews[4]). ");
    ck_assert_int_eq(message->Category, D3D11_MESSAGE_CATEGORY_STATE_SETTING);

    for (size_t i = 0; i < COUNT_OF(views); i++)
        dc_release(views[i]);
    stop_engine(engine);
}
END_TEST

START_TEST(a_call_may_have_more_findings_than_its_list_holds)
{
    const struct engine engine = start((struct d3dconform_options){.json_path = "json", .repeat_limit = 1});
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_PSSetShaderResources, dc_device_of(engine.device), NULL);
    char expected[sizeof(heard)] = "";
    for (unsigned slot = 0; slot < D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT; slot++) {
        dc_findings_add_at(&call.findings, DC_RULE_MIPS_NULL_VIEW, DC_ELEMENT("pp[].x", slot), "bad");
        dc_findings_add_at(&call.findings, DC_RULE_MIPS_NULL_VIEW, DC_ELEMENT("pp[].x", slot), "bad again");
        const size_t used = strlen(expected);
        snprintf(expected + used, sizeof(expected) - used, "pp[%u].x();", slot);
    }
    ck_assert(dc_call_allows(&call));
    ck_assert_str_eq(heard, expected);
    /* The same message about another slot is not a repeat. */
    assert_contains(read_test_file("json"), "\"parameter\":\"pp[1].x\"");
    stop_engine(engine);
}
END_TEST

START_TEST(a_muted_rule_is_enforced_and_never_formatted)
{
    const struct engine engine =
        start((struct d3dconform_options){.mode = D3DCONFORM_MODE_ENFORCE, .mute = "texture"});
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_CreateTexture2D, dc_device_of(engine.device), NULL);
    int formatted = 0;
    dc_findings_add(&call.findings, DC_RULE_TEXTURE_NULL_DESC, "x%n", &formatted);
    ck_assert_int_eq(formatted, 0);

    ID3D11Texture2D *texture = (void *)&texture;
    ck_assert_int_eq(ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, &texture), E_INVALIDARG);
    ck_assert_ptr_null(texture);
    ck_assert_uint_eq(mock_calls(engine.device), 0);
    ck_assert_str_eq(heard, "");
    stop_engine(engine);
}
END_TEST

START_TEST(a_refused_call_gets_the_result_of_the_first_rule_that_stops_it)
{
    const struct engine engine = start((struct d3dconform_options){.mode = D3DCONFORM_MODE_ENFORCE});
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_D3D11CreateDeviceAndSwapChain, dc_device_of(engine.device), NULL);
    dc_findings_add(&call.findings, DC_RULE_PORTABILITY_SAMPLE_COUNT, "only a warning");
    ck_assert(dc_call_allows(&call));
    dc_findings_add(&call.findings, DC_RULE_MSAA_FLIP_MODEL, "first");
    dc_findings_add(&call.findings, DC_RULE_TEXTURE_NULL_DESC, "second");
    ck_assert(!dc_call_allows(&call));
    ck_assert_int_eq(dc_call_refusal(&call), DXGI_ERROR_INVALID_CALL);
    stop_engine(engine);
}
END_TEST

/* The two structs as the header of version 0.1.0 declares them. */
struct finding_0_1 {
    const char *rule;
    enum d3dconform_severity severity;
    const char *call, *object, *message, *consequence, *fix;
};

struct options_0_1 {
    enum d3dconform_mode mode;
    d3dconform_callback callback;
    void *user;
    bool callback_only;
    unsigned portability_level;
    const char *log_path, *json_path;
    bool quiet, info_queue;
    const char *mute;
    enum d3dconform_severity least_severity;
    unsigned repeat_limit;
    bool break_on_error;
};

static void hear_as_0_1(const struct d3dconform_finding *finding, void *count)
{
    struct finding_0_1 old;
    memcpy(&old, finding, sizeof(old));
    ck_assert_str_eq(old.rule, "mips.view-format");
    ck_assert_int_eq(old.severity, D3DCONFORM_SEVERITY_ERROR);
    ck_assert_str_eq(old.call, "ID3D11DeviceContext::GenerateMips");
    ck_assert_str_eq(old.object, "terrain");
    assert_contains(old.message, "R8G8B8A8_UINT");
    ck_assert_str_eq(old.consequence, "the call will do nothing");
    ck_assert_str_eq(old.fix, dc_rule_named(old.rule)->fix);
    ++*(unsigned *)count;
}

/* AddressSanitizer would see a read past the end of the old options. */
START_TEST(a_program_built_against_the_header_of_0_1_is_understood)
{
    unsigned count = 0;
    const struct options_0_1 options = {.mode = D3DCONFORM_MODE_ENFORCE,
                                        .callback = hear_as_0_1,
                                        .user = &count,
                                        .log_path = "log",
                                        .quiet = true,
                                        .mute = "mips.null-view",
                                        .repeat_limit = 1};
    const struct engine engine = start_engine((struct mock_options){0}, (const void *)&options);
    ID3D11DeviceContext_GenerateMips(engine.context, NULL);
    generate_integer_mips(engine, "terrain", 2);
    ck_assert_uint_eq(count, 2);
    assert_contains(read_test_file("log"), "enforce mode");
    assert_contains(read_test_file("log"), "repeat limit of 1");
    stop_engine(engine);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_output_gets_every_bad_slot);
    tcase_add_test(tests, a_call_may_have_more_findings_than_its_list_holds);
    tcase_add_test(tests, a_muted_rule_is_enforced_and_never_formatted);
    tcase_add_test(tests, a_refused_call_gets_the_result_of_the_first_rule_that_stops_it);
    tcase_add_test(tests, a_program_built_against_the_header_of_0_1_is_understood);
}
