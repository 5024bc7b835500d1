/* The list of live objects, on request and at exit, and the device's limits on objects. */
#include "layer/d3d11/generated/calls.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static struct engine engine;
static ID3D11Debug *debug;

static void start_with(d3dconform_callback callback)
{
    const struct d3dconform_options options = {
        .callback = callback, .json_path = "log", .quiet = true, .info_queue = true};
    engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    debug = dc_query(engine.device, &IID_ID3D11Debug);
}

static unsigned lines_with(const char *part)
{
    unsigned count = 0;
    for (const char *text = read_test_file("log"); text && (text = strstr(text, part));
         text = strchr(text, '\n'))
        count++;
    return count;
}

static ID3D11Buffer *create_buffer(const char *name)
{
    const D3D11_BUFFER_DESC desc = {48, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    ID3D11Buffer *buffer = NULL;
    if (FAILED(ID3D11Device_CreateBuffer(engine.device, &desc, NULL, &buffer)))
        abort();
    set_name(buffer, name);
    return buffer;
}

START_TEST(a_report_gives_each_objects_type_latest_name_and_description)
{
    start_with(NULL);
    ID3D11Buffer *buffer = create_buffer("quad");
    set_name(buffer, "a longer name");
    ID3D11ShaderResourceView *view = create_view(engine.device, plain_texture.Format, "grass");
    static const WCHAR wide[] = {'w', 0xe9};
    ID3D11ShaderResourceView_SetPrivateData(view, &WKPDID_D3DDebugObjectNameW, sizeof(wide), wide);
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred);
    set_name(deferred, "loader");
    dc_release(create_buffer("gone"));
    ck_assert_uint_eq(lines_with("\"finding\""), 0);

    ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_SUMMARY);
    ck_assert_uint_eq(lines_with("live.object"), 0);
    ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL);
    const char *log = read_test_file("log");
    assert_contains(log, "1 ShaderResourceView, 1 DeviceContext");
    assert_contains(log, "Buffer of 48 bytes \\\"a longer name\\\", DEFAULT, BindFlags VERTEX_BUFFER");
    assert_contains(log,
                    "ShaderResourceView \\\"w\xc3\xa9\\\" of Texture2D 16x16 R8G8B8A8_UNORM \\\"grass\\\"");
    assert_contains(log, "DeviceContext \\\"loader\\\"");
    assert_lacks(log, "gone");
    dc_release(deferred);
    dc_release(view);
    dc_release(buffer);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(a_report_is_whole_however_many_objects_one_line_created)
{
    start_with(NULL);
    ID3D11Buffer *buffers[500];
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffers[i] = create_buffer("alike");
    ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL);
    ck_assert_uint_eq(lines_with("live.object"), COUNT_OF(buffers));
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        dc_release(buffers[i]);
    stop_engine(engine);
}
END_TEST

static atomic_bool is_done;

static void *create_and_release(void *unused)
{
    while (!is_done)
        dc_release(create_buffer("streamed"));
    return unused;
}

START_TEST(another_thread_may_release_objects_during_a_report)
{
    const struct d3dconform_options options = {.callback_only = true, .info_queue = true};
    engine = start_engine((struct mock_options){0}, &options);
    debug = dc_query(engine.device, &IID_ID3D11Debug);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, create_and_release, NULL), 0);
    for (unsigned i = 0; i < 3000; i++)
        ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL);
    is_done = true;
    pthread_join(thread, NULL);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

static void refuse_to_be_called(const struct d3dconform_finding *finding, void *user)
{
    (void)finding, (void)user;
    abort();
}

static ID3D11Buffer *leaked[30];

/* The buffers' vtables are taken away, as if the driver had been unloaded. */
static void exit_with_leaks(size_t count)
{
    start_with(refuse_to_be_called);
    for (size_t i = 0; i < count; i++) {
        leaked[i] = create_buffer(i == 0 ? "first leak" : "later");
        leaked[i]->lpVtbl = NULL;
    }
    if (count == 0)
        stop_engine(engine);
    exit(EXIT_SUCCESS);
}

START_TEST(objects_alive_at_exit_are_logged_as_info_before_the_summary)
{
    static const size_t counts[] = {0, 1, COUNT_OF(leaked)};
    static const unsigned lines[] = {0, 2, 21};
    const pid_t child = fork();
    if (child == 0)
        exit_with_leaks(counts[_i]);
    int status = -1;
    waitpid(child, &status, 0);
    ck_assert_int_eq(status, 0);
    ck_assert_uint_eq(lines_with("live.at-exit"), lines[_i]);
    ck_assert_uint_eq(lines_with("first leak"), _i != 0);
    char totals[64];
    snprintf(totals, sizeof(totals), "\"errors\":0,\"warnings\":0,\"info\":%u,", lines[_i]);
    assert_contains(read_test_file("log"), totals);
}
END_TEST

static ID3D11RasterizerState *create_state(void)
{
    const D3D11_RASTERIZER_DESC desc = {.FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE};
    ID3D11RasterizerState *state = NULL;
    ID3D11Device_CreateRasterizerState(engine.device, &desc, &state);
    return state;
}

START_TEST(only_states_that_are_held_count_towards_the_limit)
{
    static ID3D11RasterizerState *states[D3D11_REQ_RASTERIZER_OBJECT_COUNT_PER_DEVICE];
    start_with(NULL);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        dc_release(create_state());
        states[i] = create_state();
    }
    ck_assert_uint_eq(lines_with("device.object-limit"), 0);

    const struct engine first = engine;
    start_with(NULL);
    dc_release(create_state());
    stop_engine(engine);
    ck_assert_uint_eq(lines_with("device.object-limit"), 0);

    engine = first;
    /* A real driver gives a state that it has already for an equal description. */
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_CreateRasterizerState, dc_device_of(engine.device), NULL);
    dc_record_CreateRasterizerState(&call, &states[0], S_OK);
    ck_assert_uint_eq(call.findings.count, 0);

    dc_release(create_state());
    assert_contains(read_test_file("log"), "holds 4097 different states");
    for (size_t i = 0; i < COUNT_OF(states); i++)
        dc_release(states[i]);
    stop_engine(engine);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_report_gives_each_objects_type_latest_name_and_description);
    tcase_add_test(tests, a_report_is_whole_however_many_objects_one_line_created);
    tcase_add_test(tests, another_thread_may_release_objects_during_a_report);
    tcase_add_loop_test(tests, objects_alive_at_exit_are_logged_as_info_before_the_summary, 0, 3);
    tcase_add_test(tests, only_states_that_are_held_count_towards_the_limit);
}
