/* An engine's existing debug code, against the layer's ID3D11InfoQueue. */
#include "layer/output/message_ids.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct d3dconform_options quiet = {.quiet = true, .mute = "mips.null-view"};
static struct engine engine;
static ID3D11InfoQueue *queue;

static void start(void)
{
    engine = start_engine(
        (struct mock_options){MOCK_LATEST_REVISION, .creation_flags = D3D11_CREATE_DEVICE_DEBUG}, &quiet);
    ck_assert_int_eq(ID3D11Device_QueryInterface(engine.device, &IID_ID3D11InfoQueue, (void **)&queue), S_OK);
    ID3D11InfoQueue_SetMuteDebugOutput(queue, TRUE);
}

static void stop(void)
{
    ck_assert_uint_eq(stop_engine(engine), 1);
    ck_assert_uint_eq(ID3D11InfoQueue_Release(queue), 0);
}

/* It lasts until the next call. */
static const D3D11_MESSAGE *message_at(UINT64 index)
{
    static D3D11_MESSAGE *message;
    SIZE_T size = 0;
    ck_assert_int_eq(ID3D11InfoQueue_GetMessage(queue, index, NULL, &size), S_FALSE);
    message = realloc(message, size);
    SIZE_T too_small = size - 1;
    ck_assert_int_eq(ID3D11InfoQueue_GetMessage(queue, index, message, &too_small), E_INVALIDARG);
    ck_assert_int_eq(ID3D11InfoQueue_GetMessage(queue, index, message, &size), S_OK);
    ck_assert_uint_eq(message->DescriptionByteLength, strlen(message->pDescription) + 1);
    return message;
}

static void add(D3D11_MESSAGE_SEVERITY severity, int id)
{
    ID3D11InfoQueue_AddMessage(queue, D3D11_MESSAGE_CATEGORY_MISCELLANEOUS, severity, (D3D11_MESSAGE_ID)id,
                               "text");
}

START_TEST(it_is_part_of_the_device_and_only_there_when_asked_for)
{
    ck_assert_ptr_eq(dc_query(queue, &IID_IUnknown), engine.device);
    ck_assert_ptr_eq(dc_query(queue, &IID_ID3D11InfoQueue), queue);
    ck_assert_ptr_eq(dc_query(dc_query(queue, &IID_ID3D11Device5), &IID_ID3D11InfoQueue), queue);
    for (int asked = 0; asked <= 1; asked++) {
        const struct d3dconform_options options = {.quiet = true, .info_queue = asked};
        const struct engine other =
            start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
        ck_assert_int_eq(dc_query(other.device, &IID_ID3D11InfoQueue) != NULL, asked);
        ck_assert_int_eq(dc_query(other.device, &IID_ID3D11Debug) != NULL, asked);
        stop_engine(other);
    }
}
END_TEST

START_TEST(an_engine_finds_it_through_id3d11debug_and_asks_for_leaks)
{
    ID3D11Debug *debug = NULL;
    ck_assert_int_eq(ID3D11Device_QueryInterface(engine.device, &IID_ID3D11Debug, (void **)&debug), S_OK);
    ck_assert_ptr_eq(dc_query(debug, &IID_ID3D11InfoQueue), queue);
    ck_assert_ptr_eq(dc_query(queue, &IID_ID3D11Debug), debug);
    ck_assert_ptr_eq(dc_query(debug, &IID_IUnknown), engine.device);
    ck_assert_int_eq(ID3D11Debug_ValidateContext(debug, engine.context), S_OK);
    ck_assert_int_eq(message_at(0)->ID, D3D11_MESSAGE_ID_DEVICE_DRAW_VERTEX_SHADER_NOT_SET);
    ID3D11InfoQueue_ClearStoredMessages(queue);
    ck_assert_int_eq(ID3D11Debug_ValidateContextForDispatch(debug, engine.context), S_OK);
    assert_contains(message_at(0)->pDescription, "ValidateContextForDispatch: no compute shader");
    ID3D11InfoQueue_ClearStoredMessages(queue);
    ck_assert_int_eq(ID3D11Debug_SetFeatureMask(debug, D3D11_DEBUG_FEATURE_FLUSH_PER_RENDER_OP), S_OK);
    ck_assert_uint_eq(ID3D11Debug_GetFeatureMask(debug), 0);
    assert_contains(message_at(0)->pDescription, "SetFeatureMask has no effect");

    ID3D11ShaderResourceView *leaked = create_view(engine.device, plain_texture.Format, NULL);
    ck_assert_int_eq(ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL), S_OK);
    ck_assert_int_eq(message_at(1)->ID, D3D11_MESSAGE_ID_LIVE_DEVICE);
    assert_contains(message_at(1)->pDescription, "reference count is 4");
    ck_assert_int_eq(message_at(3)->ID, D3D11_MESSAGE_ID_LIVE_TEXTURE2D);
    ck_assert_int_eq(message_at(4)->ID, D3D11_MESSAGE_ID_LIVE_SHADERRESOURCEVIEW);
    dc_release(leaked);

    /* An engine that breaks on warnings, and has no leak, must get through its own shutdown. */
    ID3D11InfoQueue_SetBreakOnSeverity(queue, D3D11_MESSAGE_SEVERITY_WARNING, TRUE);
    ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL);
    assert_contains(message_at(5)->pDescription, "reference count is 3");
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 7);
    dc_release(debug);
}
END_TEST

START_TEST(findings_carry_microsofts_ids)
{
    generate_integer_mips(engine, "terrain", 1);
    ID3D11DeviceContext_GenerateMips(engine.context, NULL);
    ID3D11Device_CreateTexture1D(engine.device, NULL, NULL, NULL);
    ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, NULL);
    ID3D11Device_CreateTexture3D(engine.device, NULL, NULL, NULL);

    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 4);
    const D3D11_MESSAGE *message = message_at(0);
    ck_assert_int_eq(message->ID, D3D11_MESSAGE_ID_DEVICE_GENERATEMIPS_RESOURCE_INVALID);
    ck_assert_int_eq(message->Severity, D3D11_MESSAGE_SEVERITY_ERROR);
    assert_contains(message->pDescription,
                    "mips.view-format: ID3D11DeviceContext::GenerateMips on \"terrain\"");
    ck_assert_int_eq(message_at(1)->ID, D3D11_MESSAGE_ID_CREATETEXTURE1D_NULLDESC);
    ck_assert_int_eq(message_at(2)->ID, D3D11_MESSAGE_ID_CREATETEXTURE2D_NULLDESC);
    ck_assert_int_eq(message_at(3)->ID, D3D11_MESSAGE_ID_CREATETEXTURE3D_NULLDESC);
    ck_assert_int_eq(message_at(3)->Category, D3D11_MESSAGE_CATEGORY_STATE_CREATION);

    ID3D11InfoQueue_ClearStoredMessages(queue);
    SIZE_T size = 0;
    ck_assert_int_eq(ID3D11InfoQueue_GetMessage(queue, 0, NULL, &size), E_INVALIDARG);
}
END_TEST

/* 92 and 126 are in logs of Microsoft's debug layer. The others go by the names in its header. */
static const struct {
    enum dc_rule_id rule;
    enum dc_method_id method;
    D3D_FEATURE_LEVEL feature_level;
    int id;
} known_ids[] = {
    {DC_RULE_TEXTURE_FORMAT_BINDING, DC_METHOD_CreateTexture2D, D3D_FEATURE_LEVEL_11_0, 92},
    {DC_RULE_TEXTURE_FORMAT_BINDING, DC_METHOD_CreateTexture3D1, D3D_FEATURE_LEVEL_11_0, 109},
    {DC_RULE_VIEW_FEATURE_LEVEL, DC_METHOD_CreateShaderResourceView, D3D_FEATURE_LEVEL_10_0, 126},
    {DC_RULE_BUFFER_FEATURE_LEVEL, DC_METHOD_CreateBuffer, D3D_FEATURE_LEVEL_9_3,
     D3D11_MESSAGE_ID_CREATERESOURCE_ONLY_VB_IB_FOR_BUFFERS},
    {DC_RULE_MSAA_VIEW_DIMENSION, DC_METHOD_CreateShaderResourceView, D3D_FEATURE_LEVEL_11_0, 126},
    {DC_RULE_MSAA_VIEW_DIMENSION, DC_METHOD_CreateDepthStencilView, D3D_FEATURE_LEVEL_11_0, 143},
    {DC_RULE_TEXTURE_TYPE_LEVEL, DC_METHOD_CreateTexture1D, D3D_FEATURE_LEVEL_9_1, 1048587},
    {DC_RULE_TEXTURE_TYPE_LEVEL, DC_METHOD_CreateTexture2D, D3D_FEATURE_LEVEL_9_1, 1048585},
    {DC_RULE_TEXTURE_TYPE_LEVEL, DC_METHOD_CreateTexture2D, D3D_FEATURE_LEVEL_10_0, 101},
    {DC_RULE_MIPS_SINGLE_LEVEL, DC_METHOD_GenerateMips, D3D_FEATURE_LEVEL_11_0, 0},
};

START_TEST(an_id_depends_on_rule_method_and_feature_level)
{
    const struct dc_message_id *row =
        dc_find_message_id(known_ids[_i].rule, known_ids[_i].method, NULL, known_ids[_i].feature_level);
    ck_assert_int_eq(row->id, known_ids[_i].id);
}
END_TEST

START_TEST(a_limit_of_minus_one_keeps_every_message)
{
    ID3D11InfoQueue_SetMessageCountLimit(queue, (UINT64)-1);
    for (int i = 0; i <= D3D11_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT; i++)
        add(D3D11_MESSAGE_SEVERITY_INFO, i);
    ck_assert_int_eq(message_at(0)->ID, 0);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesDiscardedByMessageCountLimit(queue), 0);
}
END_TEST

START_TEST(new_messages_push_old_ones_out)
{
    ck_assert_uint_eq(ID3D11InfoQueue_GetMessageCountLimit(queue),
                      D3D11_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT);
    uint64_t seed = 3;
    int added = 0;
    int stored = 0;
    for (int round = 0; round < 100; round++) {
        const int limit = (int)random_below(&seed, 1 + 2 * (uint32_t)round);
        ID3D11InfoQueue_SetMessageCountLimit(queue, (UINT64)limit);
        for (uint32_t left = random_below(&seed, 60); left > 0; left--, stored++)
            add(D3D11_MESSAGE_SEVERITY_INFO, added++);
        stored = stored < limit ? stored : limit;
        ck_assert_int_eq((int)ID3D11InfoQueue_GetNumStoredMessages(queue), stored);
        ck_assert_int_eq((int)ID3D11InfoQueue_GetNumMessagesDiscardedByMessageCountLimit(queue),
                         added - stored);
        for (int i = 0; i < stored; i++)
            ck_assert_int_eq(message_at((UINT64)i)->ID, added - stored + i);
    }
}
END_TEST

START_TEST(storage_filters_stack)
{
    D3D11_MESSAGE_ID ids[] = {7, 8};
    D3D11_MESSAGE_SEVERITY errors = D3D11_MESSAGE_SEVERITY_ERROR;
    D3D11_INFO_QUEUE_FILTER deny_ids = {.DenyList = {.NumIDs = 2, .pIDList = ids}};
    D3D11_INFO_QUEUE_FILTER only_errors = {.AllowList = {.NumSeverities = 1, .pSeverityList = &errors}};
    ck_assert_int_eq(ID3D11InfoQueue_PushStorageFilter(queue, &deny_ids), S_OK);
    ids[0] = 9; /* The queue has its own copy. */
    ID3D11InfoQueue_PushCopyOfStorageFilter(queue);
    ID3D11InfoQueue_AddStorageFilterEntries(queue, &only_errors);
    add(D3D11_MESSAGE_SEVERITY_ERROR, 7);
    add(D3D11_MESSAGE_SEVERITY_WARNING, 9);
    add(D3D11_MESSAGE_SEVERITY_ERROR, 9);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesDeniedByStorageFilter(queue), 2);

    SIZE_T size = 0;
    ID3D11InfoQueue_GetStorageFilter(queue, NULL, &size);
    D3D11_INFO_QUEUE_FILTER *copy = malloc(size);
    ck_assert_int_eq(ID3D11InfoQueue_GetStorageFilter(queue, copy, &size), S_OK);
    ck_assert(copy->AllowList.NumSeverities == 1 && copy->AllowList.pSeverityList[0] == errors);
    ck_assert(copy->DenyList.NumIDs == 2 && copy->DenyList.pIDList[1] == 8);
    free(copy);

    ID3D11InfoQueue_PopStorageFilter(queue);
    add(D3D11_MESSAGE_SEVERITY_WARNING, 9);
    add(D3D11_MESSAGE_SEVERITY_WARNING, 8);
    ID3D11InfoQueue_PushEmptyStorageFilter(queue);
    add(D3D11_MESSAGE_SEVERITY_WARNING, 8);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumMessagesAllowedByStorageFilter(queue), 3);

    deny_ids.DenyList.pIDList = NULL;
    ck_assert_int_eq(ID3D11InfoQueue_PushStorageFilter(queue, &deny_ids), E_INVALIDARG);
    ck_assert_uint_eq(ID3D11InfoQueue_GetStorageFilterStackSize(queue), 3);
    ck_assert_uint_eq(ID3D11InfoQueue_GetRetrievalFilterStackSize(queue), 1);
}
END_TEST

START_TEST(a_retrieval_filter_hides_what_is_stored)
{
    add(D3D11_MESSAGE_SEVERITY_INFO, 1);
    ID3D11InfoQueue_AddApplicationMessage(queue, D3D11_MESSAGE_SEVERITY_INFO, "mine");
    D3D11_MESSAGE_CATEGORY category = D3D11_MESSAGE_CATEGORY_MISCELLANEOUS;
    D3D11_INFO_QUEUE_FILTER filter = {.DenyList = {.NumCategories = 1, .pCategoryList = &category}};
    ID3D11InfoQueue_AddRetrievalFilterEntries(queue, &filter);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(queue), 1);
    ck_assert_str_eq(message_at(0)->pDescription, "mine");
    ID3D11InfoQueue_ClearRetrievalFilter(queue);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(queue), 2);
}
END_TEST

static void break_on_errors_and_id_5(void)
{
    ID3D11InfoQueue_SetBreakOnSeverity(queue, D3D11_MESSAGE_SEVERITY_ERROR, TRUE);
    ID3D11InfoQueue_SetBreakOnID(queue, 5, TRUE);
    generate_integer_mips(engine, NULL, 1);
    add(D3D11_MESSAGE_SEVERITY_INFO, 5);
    add(D3D11_MESSAGE_SEVERITY_INFO, 6);
    ID3D11InfoQueue_SetBreakOnSeverity(queue, D3D11_MESSAGE_SEVERITY_ERROR, FALSE);
    generate_integer_mips(engine, NULL, 1);
}

START_TEST(without_a_debugger_it_does_not_break)
{
    break_on_errors_and_id_5();
    ck_assert(ID3D11InfoQueue_GetBreakOnID(queue, 5) && !ID3D11InfoQueue_GetBreakOnCategory(queue, 5));
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 4);
}
END_TEST

START_TEST(under_a_debugger_it_breaks_where_the_engine_asks)
{
    const pid_t child = fork();
    if (child == 0) {
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
        break_on_errors_and_id_5();
        _exit(0);
    }
    int breaks = 0;
    for (int status; waitpid(child, &status, 0) == child && WIFSTOPPED(status);
         ptrace(PTRACE_CONT, child, NULL, NULL))
        breaks += WSTOPSIG(status) == SIGTRAP;
    ck_assert_int_eq(breaks, 2);
}
END_TEST

static volatile sig_atomic_t has_broken;

static void note_break(int number)
{
    (void)number;
    has_broken = true;
}

START_TEST(the_break_setting_needs_no_debugger)
{
    stop();
    setenv("D3DCONFORM_BREAK", "1", 1);
    start();
    signal(SIGTRAP, note_break);
    ID3D11InfoQueue_SetBreakOnID(queue, 5, TRUE);
    add(D3D11_MESSAGE_SEVERITY_INFO, 5);
    ck_assert(has_broken);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, it_is_part_of_the_device_and_only_there_when_asked_for);
    tcase_add_test(tests, an_engine_finds_it_through_id3d11debug_and_asks_for_leaks);
    tcase_add_test(tests, findings_carry_microsofts_ids);
    tcase_add_test(tests, new_messages_push_old_ones_out);
    tcase_add_test(tests, storage_filters_stack);
    tcase_add_test(tests, a_retrieval_filter_hides_what_is_stored);
    tcase_add_loop_test(tests, an_id_depends_on_rule_method_and_feature_level, 0, COUNT_OF(known_ids));
    tcase_add_test(tests, a_limit_of_minus_one_keeps_every_message);
    tcase_add_test(tests, without_a_debugger_it_does_not_break);
    tcase_add_test(tests, under_a_debugger_it_breaks_where_the_engine_asks);
    tcase_add_test(tests, the_break_setting_needs_no_debugger);
}
