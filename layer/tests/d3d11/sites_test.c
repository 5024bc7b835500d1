/* Where a finding came from, how its repeats are told apart, and how it is suppressed. */
#include "layer/d3d11/device.h"
#include "layer/hook/call.h"
#include "layer/hook/events.h"
#include "layer/state/record_table.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <cJSON.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* More than the layer examines in full, so that most of them take the short cut. */
enum {
    OFTEN = 10000
};

static struct engine engine;
static cJSON *lines;

static void start(const char *suppressions, struct d3dconform_options options)
{
    if (suppressions) {
        write_test_file("known", "%s", suppressions);
        setenv("D3DCONFORM_SUPPRESS", "known", 1);
    }
    options.json_path = "json";
    options.log_path = "log";
    options.quiet = true;
    engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
}

static void stop(void)
{
    stop_engine(engine);
    lines = cJSON_CreateArray();
    for (const char *text = read_test_file("json"); *text; text++)
        ck_assert(cJSON_AddItemToArray(lines, cJSON_ParseWithOpts(text, &text, false)));
}

/* The line of a type with that index, or NULL. */
static const cJSON *line_of(const char *type, unsigned index)
{
    for (const cJSON *line = lines->child; line; line = line->next)
        if (strcmp(cJSON_GetObjectItem(line, "type")->valuestring, type) == 0 && index-- == 0)
            return line;
    return NULL;
}

/* A member as JSON. It lasts until the next call but one. */
static const char *member(const cJSON *line, const char *key)
{
    static char texts[2][8192];
    static unsigned turn;
    char *text = texts[turn++ % 2];
    ck_assert(cJSON_PrintPreallocated(cJSON_GetObjectItem(line, key), text, sizeof(texts[0]), false));
    return text;
}

/* Adds up the counts of the lines whose member `key` contains `part`. */
static unsigned total(const char *key, const char *part)
{
    unsigned sum = 0;
    for (const cJSON *line = lines->child; line; line = line->next)
        if (cJSON_HasObjectItem(line, "count") && cJSON_HasObjectItem(line, key) &&
            strstr(member(line, key), part))
            sum += (unsigned)cJSON_GetObjectItem(line, "count")->valuedouble;
    return sum;
}

static void assert_summary(unsigned errors, unsigned suppressed)
{
    ck_assert_uint_eq((unsigned)cJSON_GetObjectItem(line_of("summary", 0), "errors")->valuedouble, errors);
    ck_assert_uint_eq((unsigned)cJSON_GetObjectItem(line_of("summary", 0), "suppressed")->valuedouble,
                      suppressed);
    ck_assert_uint_eq(total("rule", "mips."), errors);
}

static ID3D11ShaderResourceView *bad_view(const char *name)
{
    return create_view(engine.device, DXGI_FORMAT_R8G8B8A8_UINT, name);
}

/* Like an engine's wrapper function, this has one call site. The compiler must not unroll its loop. */
__attribute__((noinline)) static void mistake(ID3D11ShaderResourceView *view, unsigned times)
{
    for (volatile unsigned i = 0; i < times; i++)
        ID3D11DeviceContext_GenerateMips(engine.context, view);
}

static void mistake_on_new_object(const char *name, unsigned times)
{
    ID3D11ShaderResourceView *view = bad_view(name);
    mistake(view, times);
    dc_release(view);
}

static void begin_event(const WCHAR *label)
{
    ID3DUserDefinedAnnotation *annotation = dc_query(engine.context, &IID_ID3DUserDefinedAnnotation);
    ck_assert_int_eq(ID3DUserDefinedAnnotation_BeginEvent(annotation, label), -1);
}

static void end_event(void)
{
    ID3DUserDefinedAnnotation *annotation = dc_query(engine.context, &IID_ID3DUserDefinedAnnotation);
    ID3DUserDefinedAnnotation_EndEvent(annotation);
}

START_TEST(a_finding_has_its_site_stack_events_frame_thread_and_objects)
{
    start(NULL, (struct d3dconform_options){0});
    dc_device_of(engine.device)->frame = 7;
    end_event();
    begin_event(L"Shadows \u00e9");
    begin_event(L"closed");
    end_event();
    ID3D11DeviceContext2_BeginEventInt((ID3D11DeviceContext2 *)engine.context, L"Cascade", 0);
    mistake_on_new_object(NULL, 1);
    ID3D11DeviceContext2_EndEvent((ID3D11DeviceContext2 *)engine.context);
    mistake_on_new_object("terrain", 1);
    stop();

    const cJSON *finding = line_of("finding", 0);
    assert_contains(member(finding, "site"), "\"layer.d3d11.sites+0x");
    assert_contains(member(finding, "stack"), member(finding, "site"));
    ck_assert_int_gt(cJSON_GetArraySize(cJSON_GetObjectItem(finding, "stack")), 1);
    assert_contains(member(finding, "modules"), "/tests/layer.d3d11.sites\",\"build\":\"");
    ck_assert_str_eq(member(finding, "events"), "[\"Shadows \u00e9\",\"Cascade\"]");
    ck_assert_str_eq(member(finding, "frame"), "7");
    ck_assert(cJSON_GetObjectItem(finding, "thread")->valuedouble == (double)dc_thread_id());
    ck_assert_str_eq(member(finding, "object"), "\"\"");
    ck_assert_str_eq(member(finding, "objects"),
                     "[{\"name\":\"\",\"description\":\"Texture2D 16x16 R8G8B8A8_UINT\"}]");
    ck_assert_str_eq(member(line_of("finding", 1), "events"), "[\"Shadows \u00e9\"]");
    assert_contains(read_test_file("log"), "GenerateMips on Texture2D 16x16 R8G8B8A8_UINT: ");
    assert_contains(read_test_file("log"), ", in Shadows \u00e9 > Cascade]\n");
}
END_TEST

START_TEST(each_context_has_its_own_events)
{
    start(NULL, (struct d3dconform_options){0});
    ID3D11DeviceContext *immediate = engine.context;
    begin_event(L"immediate");
    for (int i = 0; i < 2; i++) {
        ID3D11Device_CreateDeferredContext(engine.device, 0, &engine.context);
        begin_event(L"deferred");
        mistake_on_new_object(NULL, 1);
        dc_release(engine.context);
    }
    engine.context = immediate;
    mistake_on_new_object(NULL, 1);
    stop();
    ck_assert_uint_eq(total("events", "[\"deferred\"]"), 2);
    ck_assert_uint_eq(total("events", "[\"immediate\"]"), 1);
}
END_TEST

START_TEST(events_past_the_limits_are_cut_and_still_balance)
{
    WCHAR label[1000] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(label); i++)
        label[i] = L'\n';
    start(NULL, (struct d3dconform_options){0});
    begin_event(NULL);
    for (int i = 0; i < 100; i++)
        begin_event(label);
    mistake_on_new_object(NULL, 1);
    for (int i = 0; i < 100; i++)
        end_event();
    mistake_on_new_object(NULL, 1);
    stop();
    ck_assert_int_eq(cJSON_GetArraySize(cJSON_GetObjectItem(line_of("finding", 0), "events")), DC_MAX_EVENTS);
    ck_assert_str_eq(member(line_of("finding", 1), "events"), "[\"\"]");
    assert_contains(read_test_file("log"), "\nd3dconform: summary");
}
END_TEST

START_TEST(a_second_site_object_or_event_shows_however_often_the_first_repeats)
{
    start(NULL, (struct d3dconform_options){.repeat_limit = 1});
    ID3D11ShaderResourceView *views[] = {bad_view(NULL), bad_view(NULL)};
    /* One loop makes all of these calls, so they have the same stack. */
    for (volatile int turn = 0; turn < 3; turn++) {
        if (turn == 2)
            begin_event(L"late");
        mistake(views[turn == 1], turn == 0 ? OFTEN : 1);
    }
    ID3D11DeviceContext_GenerateMips(engine.context, views[0]);
    dc_release(views[0]);
    dc_release(views[1]);
    stop();

    ck_assert(line_of("finding", 3) && !line_of("finding", 4));
    ck_assert_str_eq(member(line_of("finding", 0), "site"), member(line_of("finding", 2), "site"));
    ck_assert_str_ne(member(line_of("finding", 0), "site"), member(line_of("finding", 3), "site"));
    ck_assert_str_eq(member(line_of("repeats", 0), "stack"), member(line_of("finding", 0), "stack"));
    assert_summary(OFTEN + 3, 0);
}
END_TEST

START_TEST(endless_objects_and_events_fill_only_their_own_branch)
{
    start(NULL, (struct d3dconform_options){0});
    ID3D11ShaderResourceView *lasting = bad_view("lasting");
    for (unsigned i = 0; i < OFTEN; i++) {
        char name[16];
        snprintf(name, sizeof(name), "%u", i);
        begin_event((const WCHAR[]){(WCHAR)(L'0' + i), 0});
        mistake_on_new_object(name, 1);
        mistake(lasting, 1);
        end_event();
    }
    mistake_on_new_object("second bug", 1);
    dc_release(lasting);
    stop();
    ck_assert_uint_eq(total("object", "second bug"), 1);
    ck_assert_int_lt(cJSON_GetArraySize(lines), 70);
    assert_summary(2 * OFTEN + 1, 0);
}
END_TEST

/* A check that asks before it confirms a finding. Returns whether it had to confirm it. */
static bool check_again(const struct dc_location *location)
{
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_Draw, dc_device_of(engine.device), (struct dc_context *)engine.context);
    call.caller = &engine;
    const bool is_settled = dc_findings_settle(&call.findings, DC_RULE_MIPS_VIEW_FORMAT, location);
    /* Adding a settled finding must not count it again. */
    dc_findings_add_at(&call.findings, DC_RULE_MIPS_VIEW_FORMAT, location, "bad");
    ck_assert(call.findings.blocks_call);
    dc_call_report(&call);
    return !is_settled;
}

START_TEST(repeats_and_suppressed_findings_are_settled_without_a_message)
{
    const char *const suppressions[] = {NULL, "mips object=old", "mips call=Draw"};
    start(suppressions[_i], (struct d3dconform_options){0});
    ID3D11ShaderResourceView *view = bad_view("old");
    unsigned confirmed = 0;
    for (int i = 0; i < OFTEN; i++)
        confirmed += check_again(&(struct dc_location){.objects = {view}});
    ck_assert_uint_lt(confirmed, 100);

    dc_release(view);
    stop();
    assert_summary(_i ? 0 : OFTEN, _i ? OFTEN : 0);
}
END_TEST

static void count_finding(const struct d3dconform_finding *finding, void *count)
{
    (void)finding;
    ++*(unsigned *)count;
}

static const struct {
    const char *file;
    unsigned
        suppressed_turns; /* Of: "ui atlas" in UI, "ui atlas" outside it, and an unnamed texture in UI. */
} files[] = {
    {"mips.view-format object=\"UI *\"", 2},
    {"mips object=\"Texture2D 16x16 *\"", 3},
    {"* event=ui", 2},
    {"* event=ui object=ui*", 1},
    {"mips.* module=layer.d3d11.sites", 3},
    {"mips module=other.dll\nmips.null-view\nmips call=Draw\nmips object=ui", 0},
    {"mips function=mistake\nmips.view-format sites=9", 0},
};

START_TEST(a_suppression_silences_only_what_it_matches)
{
    unsigned heard = 0;
    start(files[_i].file, (struct d3dconform_options){.callback = count_finding, .user = &heard});
    ID3D11ShaderResourceView *views[] = {bad_view("ui atlas"), bad_view(NULL)};
    for (volatile int turn = 0; turn < 3; turn++) {
        if (turn != 1)
            begin_event(L"UI");
        mistake(views[turn == 2], 100);
        end_event();
    }
    dc_release(views[0]);
    dc_release(views[1]);
    stop();
    assert_summary(300 - 100 * files[_i].suppressed_turns, 100 * files[_i].suppressed_turns);
    ck_assert_uint_eq(heard, 300 - 100 * files[_i].suppressed_turns);
    ck_assert_ptr_null(line_of("problem", 0));
}
END_TEST

/* AddressSanitizer never reuses an address, so the view gets a new record instead, as a new object would. */
START_TEST(a_new_object_at_an_old_address_is_not_taken_for_the_old_one)
{
    start("mips object=old", (struct d3dconform_options){0});
    ID3D11ShaderResourceView *view = bad_view(NULL);
    for (volatile int turn = 0; turn < 2; turn++) {
        ID3D11ShaderResourceView_SetPrivateData(view, &WKPDID_D3DDebugObjectName, 3, turn ? "new" : "old");
        dc_find_record(view)->serial += 1000;
        mistake(view, turn ? 1 : 100);
    }
    dc_release(view);
    stop();
    assert_summary(1, 100);
}
END_TEST

START_TEST(an_object_that_is_renamed_does_not_stay_suppressed)
{
    start("mips object=old", (struct d3dconform_options){0});
    ID3D11ShaderResourceView *view = bad_view(NULL);
    for (volatile int turn = 0; turn < 2; turn++) {
        ID3D11ShaderResourceView_SetPrivateData(view, &WKPDID_D3DDebugObjectName, 3, turn ? "new" : "old");
        mistake(view, OFTEN);
    }
    dc_release(view);
    stop();
    ck_assert_uint_gt(total("objects", "new"), OFTEN / 2);
}
END_TEST

START_TEST(bad_and_unused_lines_are_reported_and_the_others_apply)
{
    start("mips.nosuch\n\nmips object\nmips.view-format\nmsaa event=x\n", (struct d3dconform_options){0});
    mistake_on_new_object(NULL, 2);
    stop();
    const char *log = read_test_file("log");
    assert_contains(log, "known:1: \"mips.nosuch\" is not a rule");
    assert_contains(log, "known:3: \"object\" is not of the form");
    assert_contains(log, "known:4 suppressed 2 findings");
    assert_contains(log, "known: lines 1, 5 matched nothing");
    ck_assert_uint_eq(total("rule", "layer.problem"), 2);
}
END_TEST

START_TEST(a_file_that_cannot_be_read_is_a_problem)
{
    setenv("D3DCONFORM_SUPPRESS", (const char *[]){"absent", ".", "/dev/zero"}[_i], 1);
    start(NULL, (struct d3dconform_options){0});
    stop();
    ck_assert_uint_eq(total("message", "which D3DCONFORM_SUPPRESS names"), 1);
}
END_TEST

START_TEST(an_id_is_suppressed_for_as_long_as_the_program_denies_it)
{
    start(NULL, (struct d3dconform_options){.info_queue = true});
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    D3D11_MESSAGE_ID id = D3D11_MESSAGE_ID_DEVICE_GENERATEMIPS_RESOURCE_INVALID;
    D3D11_INFO_QUEUE_FILTER filter = {.DenyList = {.NumIDs = 1, .pIDList = &id}};
    ID3D11ShaderResourceView *view = bad_view(NULL);
    for (volatile int turn = 0; turn < 4; turn++) {
        if (turn % 2)
            ID3D11InfoQueue_PopStorageFilter(queue);
        else
            ID3D11InfoQueue_PushStorageFilter(queue, &filter);
        mistake(view, turn % 2 ? 100 : 1000);
    }
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesDeniedByStorageFilter(queue), 2000);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 200);
    dc_release(view);
    stop();
    assert_summary(200, 2000);
}
END_TEST

__attribute__((noinline)) static void draw(unsigned times)
{
    for (volatile unsigned i = 0; i < times; i++)
        ID3D11DeviceContext_Draw(engine.context, 3, 0);
}

static bool draw_takes_shortcut(void)
{
    return dc_context_from_wrapper((void *)engine.context)->draw_repeats.output != NULL;
}

/* Nothing is bound, so each draw lacks a vertex shader and a topology until one is set. */
START_TEST(the_shortcut_of_a_draw_counts_each_repeat_in_its_own_tally)
{
    start(NULL, (struct d3dconform_options){.mute = _i ? "draw.no-vertex-shader" : NULL});
    for (volatile int turn = 0; turn < 3; turn++) {
        if (turn == 1)
            begin_event(L"UI");
        if (turn == 2)
            ID3D11DeviceContext_IASetPrimitiveTopology(engine.context, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
        /* The last turn ends before the next full examination, when the mock would deny the topology. */
        draw(turn == 2 ? 100 : OFTEN);
    }
    ck_assert(draw_takes_shortcut());
    stop();
    ck_assert_uint_eq(total("rule", "draw.no-vertex-shader"), _i ? 0 : 2 * OFTEN + 100);
    ck_assert_uint_eq(total("rule", "draw.no-topology"), UINTMAX_C(2) * OFTEN);
    ck_assert_uint_eq(total("events", "UI"), _i ? OFTEN : 2 * OFTEN + 100);
}
END_TEST

START_TEST(the_shortcut_of_a_draw_counts_an_id_only_while_it_is_denied)
{
    start(NULL, (struct d3dconform_options){.info_queue = true, .mute = "draw.no-topology"});
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    D3D11_MESSAGE_ID id = D3D11_MESSAGE_ID_DEVICE_DRAW_VERTEX_SHADER_NOT_SET;
    D3D11_INFO_QUEUE_FILTER filter = {.DenyList = {.NumIDs = 1, .pIDList = &id}};
    for (volatile int turn = 0; turn < 4; turn++) {
        if (turn % 2)
            ID3D11InfoQueue_PopStorageFilter(queue);
        else
            ID3D11InfoQueue_PushStorageFilter(queue, &filter);
        draw(turn % 2 ? 100 : 1000);
        ck_assert(draw_takes_shortcut());
    }
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesDeniedByStorageFilter(queue), 2000);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 200);
    stop();
    ck_assert_uint_eq(total("rule", "draw.no-vertex-shader"), 200);
}
END_TEST

static unsigned stored_with(ID3D11InfoQueue *queue, const char *part)
{
    unsigned count = 0;
    for (UINT64 i = 0; i < ID3D11InfoQueue_GetNumStoredMessages(queue); i++) {
        D3D11_MESSAGE message[64];
        SIZE_T size = sizeof(message);
        ck_assert_int_eq(ID3D11InfoQueue_GetMessage(queue, i, message, &size), S_OK);
        count += strstr(message->pDescription, part) != NULL;
    }
    return count;
}

START_TEST(the_info_queue_gets_the_repeats_that_the_shortcut_has_counted)
{
    start(NULL, (struct d3dconform_options){.info_queue = true});
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    ID3D11InfoQueue_SetMessageCountLimit(queue, 100);
    draw(OFTEN);
    ck_assert(draw_takes_shortcut());
    ID3D11InfoQueue_AddApplicationMessage(queue, D3D11_MESSAGE_SEVERITY_INFO, "the frame's end");
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesAllowedByStorageFilter(queue), 2 * OFTEN + 1);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesDiscardedByMessageCountLimit(queue), 2 * OFTEN + 1 - 100);
    ck_assert_uint_eq(stored_with(queue, "no-vertex-shader"), 49);
    ck_assert_uint_eq(stored_with(queue, "no-topology"), 50);
    ck_assert_uint_eq(stored_with(queue, "the frame's end"), 1);

    /* A filter applies to the repeats that come while it is in force. */
    D3D11_MESSAGE_SEVERITY severities[] = {D3D11_MESSAGE_SEVERITY_ERROR, D3D11_MESSAGE_SEVERITY_WARNING};
    D3D11_INFO_QUEUE_FILTER filter = {.DenyList = {.NumSeverities = 2, .pSeverityList = severities}};
    ID3D11InfoQueue_SetMessageCountLimit(queue, OFTEN);
    ID3D11InfoQueue_ClearStoredMessages(queue);
    for (volatile int turn = 0; turn < 2; turn++) {
        draw(200);
        if (turn == 0)
            ID3D11InfoQueue_PushStorageFilter(queue, &filter);
    }
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 400);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesDeniedByStorageFilter(queue), 400);
    stop();
}
END_TEST

START_TEST(a_repeat_in_the_info_queue_never_names_another_object)
{
    start(NULL, (struct d3dconform_options){.info_queue = true});
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    ID3D11ShaderResourceView *views[100];
    for (unsigned i = 0; i < COUNT_OF(views); i++) {
        char name[16];
        snprintf(name, sizeof(name), "tile %u", i);
        views[i] = bad_view(name);
    }
    /* Every view has a turn. Then the 91st has another. */
    for (volatile unsigned turn = 0; turn <= COUNT_OF(views); turn++) {
        ID3D11InfoQueue_ClearStoredMessages(queue);
        mistake(views[turn < COUNT_OF(views) ? turn : 90], 5);
    }
    ck_assert_uint_eq(stored_with(queue, "details are left out"), 5);
    ck_assert_uint_eq(stored_with(queue, "tile"), 0);
    for (size_t i = 0; i < COUNT_OF(views); i++)
        dc_release(views[i]);
    stop();
}
END_TEST

static volatile sig_atomic_t breakpoints;

static void count_breakpoint(int number)
{
    (void)number;
    breakpoints++;
}

START_TEST(a_new_breakpoint_stops_at_each_repeat)
{
    start(NULL, (struct d3dconform_options){
                    .info_queue = true, .break_on_error = true, .mute = "draw.no-topology"});
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = count_breakpoint}, NULL);
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    for (volatile int turn = 0; turn < 4; turn++) {
        ID3D11InfoQueue_SetBreakOnID(queue, D3D11_MESSAGE_ID_DEVICE_DRAW_VERTEX_SHADER_NOT_SET,
                                     turn % 2 != 0);
        breakpoints = 0;
        draw(200);
        ck_assert_int_eq(draw_takes_shortcut(), turn % 2 == 0);
        if (turn > 0)
            ck_assert_int_eq(breakpoints, turn % 2 ? 200 : 0);
    }
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 800);
    stop();
}
END_TEST

START_TEST(a_second_caller_of_a_wrapper_shows_however_often_the_first_repeats)
{
    start(NULL, (struct d3dconform_options){.repeat_limit = 1, .mute = "draw.no-vertex-shader"});
    ID3D11ShaderResourceView *view = bad_view(NULL);
    /* The two calls of each wrapper have the same site, objects and depth of stack. */
    mistake(view, OFTEN);
    mistake(view, 1);
    draw(OFTEN);
    draw(1);
    dc_release(view);
    stop();
    ck_assert(line_of("finding", 3) && !line_of("finding", 4));
    for (unsigned i = 0; i < 4; i++) {
        char *stack = cJSON_PrintUnformatted(cJSON_GetObjectItem(line_of("finding", i), "stack"));
        ck_assert_uint_eq(total("stack", stack), i % 2 ? 1 : OFTEN);
        free(stack);
    }
}
END_TEST

START_TEST(the_shortcut_of_a_view_counts_each_hazard_until_the_output_is_gone)
{
    start(NULL, (struct d3dconform_options){0});
    const D3D11_BUFFER_DESC desc = {16, .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_STREAM_OUTPUT};
    const D3D11_SHADER_RESOURCE_VIEW_DESC elements = {DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_BUFFER,
                                                      .Buffer.NumElements = 4};
    ID3D11Buffer *buffer = NULL;
    ID3D11ShaderResourceView *view = NULL;
    ID3D11Device_CreateBuffer(engine.device, &desc, NULL, &buffer);
    ID3D11Device_CreateShaderResourceView(engine.device, (ID3D11Resource *)buffer, &elements, &view);
    const struct dc_context *context = dc_context_from_wrapper((void *)engine.context);
    for (volatile UINT turn = 0; turn < 2; turn++) {
        ID3D11DeviceContext_SOSetTargets(engine.context, 1 - turn, &buffer, NULL);
        for (volatile unsigned i = 0; i < OFTEN; i++)
            ID3D11DeviceContext_VSSetShaderResources(engine.context, 0, 1, &view);
        ck_assert_int_eq(dc_bound(&context->pipeline, DC_GROUP_SHADER_RESOURCES, 0) != NULL, turn);
    }
    ck_assert_ptr_nonnull(context->hazard_repeats[0].output);
    dc_release(view);
    dc_release(buffer);
    stop();
    ck_assert_uint_eq(total("rule", "hazard.input"), OFTEN);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_finding_has_its_site_stack_events_frame_thread_and_objects);
    tcase_add_test(tests, each_context_has_its_own_events);
    tcase_add_test(tests, events_past_the_limits_are_cut_and_still_balance);
    tcase_add_test(tests, a_second_site_object_or_event_shows_however_often_the_first_repeats);
    tcase_add_test(tests, endless_objects_and_events_fill_only_their_own_branch);
    tcase_add_loop_test(tests, repeats_and_suppressed_findings_are_settled_without_a_message, 0, 3);
    tcase_add_loop_test(tests, a_suppression_silences_only_what_it_matches, 0, COUNT_OF(files));
    tcase_add_loop_test(tests, the_shortcut_of_a_draw_counts_each_repeat_in_its_own_tally, 0, 2);
    tcase_add_test(tests, the_info_queue_gets_the_repeats_that_the_shortcut_has_counted);
    tcase_add_test(tests, a_repeat_in_the_info_queue_never_names_another_object);
    tcase_add_test(tests, a_new_breakpoint_stops_at_each_repeat);
    tcase_add_test(tests, the_shortcut_of_a_draw_counts_an_id_only_while_it_is_denied);
    tcase_add_test(tests, a_second_caller_of_a_wrapper_shows_however_often_the_first_repeats);
    tcase_add_test(tests, the_shortcut_of_a_view_counts_each_hazard_until_the_output_is_gone);
    tcase_add_test(tests, a_new_object_at_an_old_address_is_not_taken_for_the_old_one);
    tcase_add_test(tests, an_object_that_is_renamed_does_not_stay_suppressed);
    tcase_add_test(tests, bad_and_unused_lines_are_reported_and_the_others_apply);
    tcase_add_loop_test(tests, a_file_that_cannot_be_read_is_a_problem, 0, 3);
    tcase_add_test(tests, an_id_is_suppressed_for_as_long_as_the_program_denies_it);
}
