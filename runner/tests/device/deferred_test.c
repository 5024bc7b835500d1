/* The built-in device's deferred contexts, command lists and context states. */
#include "runner/device/painter.h"
#include "runner/tests/device/fixture.h"

#include <pthread.h>

enum {
    WORDS = 4,
    THREADS = 4,
};

static ID3D11Resource *create_buffer(D3D11_USAGE usage)
{
    static const UINT zeros[WORDS];
    const D3D11_BUFFER_DESC desc = {.ByteWidth = sizeof zeros,
                                    .Usage = usage,
                                    .BindFlags = usage == D3D11_USAGE_STAGING ? 0 : D3D11_BIND_VERTEX_BUFFER,
                                    .CPUAccessFlags = usage == D3D11_USAGE_STAGING   ? D3D11_CPU_ACCESS_READ
                                                      : usage == D3D11_USAGE_DYNAMIC ? D3D11_CPU_ACCESS_WRITE
                                                                                     : 0};
    ID3D11Buffer *buffer;
    ck_assert_int_eq(
        ID3D11Device_CreateBuffer(device, &desc, &(D3D11_SUBRESOURCE_DATA){.pSysMem = zeros}, &buffer), S_OK);
    return (ID3D11Resource *)buffer;
}

static UINT word_of(ID3D11Resource *buffer, UINT index)
{
    ID3D11Resource *staging = create_buffer(D3D11_USAGE_STAGING);
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_CopyResource(context, staging, buffer);
    ck_assert_int_eq(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped), S_OK);
    const UINT word = ((const UINT *)mapped.pData)[index];
    ID3D11DeviceContext_Unmap(context, staging, 0);
    dc_release(staging);
    return word;
}

static void update_word(ID3D11DeviceContext *on, ID3D11Resource *buffer, UINT index, const UINT *data)
{
    const D3D11_BOX box = {.left = 4 * index, .right = 4 * index + 4, .bottom = 1, .back = 1};
    ID3D11DeviceContext_UpdateSubresource(on, buffer, 0, &box, data, 0, 0);
}

static ID3D11DeviceContext *create_deferred(void)
{
    ID3D11DeviceContext *deferred;
    ck_assert_int_eq(ID3D11Device_CreateDeferredContext(device, 0, &deferred), S_OK);
    return deferred;
}

static void finish_and_execute(ID3D11DeviceContext *deferred, ID3D11DeviceContext *on, BOOL restores_state)
{
    ID3D11CommandList *list;
    ck_assert_int_eq(ID3D11DeviceContext_FinishCommandList(deferred, restores_state, &list), S_OK);
    ID3D11DeviceContext_ExecuteCommandList(on, list, restores_state);
    dc_release(list);
}

static bool has_index_buffer(ID3D11DeviceContext *on)
{
    ID3D11Buffer *buffer;
    ID3D11DeviceContext_IAGetIndexBuffer(on, &buffer, NULL, NULL);
    dc_release(buffer);
    return buffer != NULL;
}

/* The buffer then lives only as long as something holds it. */
static void bind_new_index_buffer(ID3D11DeviceContext *on)
{
    ID3D11Resource *buffer = create_buffer(D3D11_USAGE_DEFAULT);
    ID3D11DeviceContext_IASetIndexBuffer(on, (ID3D11Buffer *)buffer, DXGI_FORMAT_R16_UINT, 0);
    dc_release(buffer);
}

START_TEST(a_nested_list_keeps_its_data_and_runs_when_executed)
{
    ID3D11DeviceContext *inner = create_deferred(), *outer = create_deferred();
    ID3D11Resource *source = create_buffer(D3D11_USAGE_DEFAULT), *target = create_buffer(D3D11_USAGE_DEFAULT);
    UINT data = 7;
    update_word(inner, source, 2, &data);
    data = 8;
    finish_and_execute(inner, outer, FALSE);
    ID3D11DeviceContext_CopyResource(outer, target, source);
    dc_release(source);
    dc_release(inner);
    ck_assert_uint_eq(word_of(target, 2), 0);
    finish_and_execute(outer, context, FALSE);
    ck_assert_uint_eq(word_of(target, 2), 7);
    dc_release(target);
    dc_release(outer);
}
END_TEST

START_TEST(state_is_restored_or_cleared)
{
    const BOOL restores_state = _i != 0;
    ID3D11DeviceContext *deferred = create_deferred();
    bind_new_index_buffer(context);
    ck_assert(!has_index_buffer(deferred));
    bind_new_index_buffer(deferred);
    ID3D11DeviceContext_Dispatch(deferred, 1, 1, 1);
    finish_and_execute(deferred, context, restores_state);
    ck_assert_int_eq(has_index_buffer(deferred), restores_state);
    ck_assert_int_eq(has_index_buffer(context), restores_state);
    dc_release(deferred);
}
END_TEST

static HRESULT map_word(ID3D11DeviceContext *on, ID3D11Resource *buffer, D3D11_MAP type, UINT index,
                        UINT word)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    const HRESULT result = ID3D11DeviceContext_Map(on, buffer, 0, type, 0, &mapped);
    if (SUCCEEDED(result)) {
        ((UINT *)mapped.pData)[index] = word;
        ID3D11DeviceContext_Unmap(on, buffer, 0);
    }
    return result;
}

START_TEST(each_discard_starts_a_new_version_of_a_buffer)
{
    ID3D11DeviceContext *deferred = create_deferred();
    ID3D11Resource *dynamic = create_buffer(D3D11_USAGE_DYNAMIC), *copy = create_buffer(D3D11_USAGE_DEFAULT);
    ck_assert(FAILED(map_word(deferred, dynamic, D3D11_MAP_WRITE_NO_OVERWRITE, 0, 1)));
    ck_assert_int_eq(map_word(deferred, dynamic, D3D11_MAP_WRITE_DISCARD, 0, 2), S_OK);
    ck_assert_int_eq(map_word(deferred, dynamic, D3D11_MAP_WRITE_NO_OVERWRITE, 1, 3), S_OK);
    ID3D11DeviceContext_CopyResource(deferred, copy, dynamic);
    ck_assert_int_eq(map_word(deferred, dynamic, D3D11_MAP_WRITE_DISCARD, 0, 4), S_OK);
    finish_and_execute(deferred, context, FALSE);
    ck_assert_uint_eq(word_of(copy, 0), 2);
    ck_assert_uint_eq(word_of(copy, 1), 3);
    ck_assert_uint_eq(word_of(dynamic, 0), 4);
    dc_release(copy);
    dc_release(dynamic);
    dc_release(deferred);
}
END_TEST

START_TEST(the_offset_quirk_comes_with_emulated_command_lists)
{
    close_device();
    ck_assert_int_eq(create_device(_i ? D3D_FEATURE_LEVEL_10_0 : D3D_FEATURE_LEVEL_10_1), S_OK);
    D3D11_FEATURE_DATA_THREADING threading;
    ck_assert_int_eq(
        ID3D11Device_CheckFeatureSupport(device, D3D11_FEATURE_THREADING, &threading, sizeof threading),
        S_OK);
    ck_assert_int_eq(threading.DriverCommandLists, !_i);
    ID3D11DeviceContext *deferred = create_deferred();
    ID3D11Resource *buffer = create_buffer(D3D11_USAGE_DEFAULT);
    update_word(deferred, buffer, 2, (const UINT[WORDS]){10, 11, 12, 13});
    finish_and_execute(deferred, context, FALSE);
    ck_assert_uint_eq(word_of(buffer, 2), threading.DriverCommandLists ? 10 : 12);
    dc_release(buffer);
    dc_release(deferred);
}
END_TEST

START_TEST(a_list_draws_with_its_own_state_and_ends_its_queries)
{
    static const struct builtin_paint_vertex triangle[] = {
        {.position = {-1, 1, 0, 1}}, {.position = {3, 1, 0, 1}}, {.position = {-1, -3, 0, 1}}};
    const D3D11_TEXTURE2D_DESC desc = {
        4, 4, 1, 1, DXGI_FORMAT_R8_UNORM, {1, 0}, .BindFlags = D3D11_BIND_RENDER_TARGET};
    ID3D11Texture2D *texture;
    ID3D11RenderTargetView *target;
    ID3D11Query *query;
    ck_assert_int_eq(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture), S_OK);
    ck_assert_int_eq(ID3D11Device_CreateRenderTargetView(device, (void *)texture, NULL, &target), S_OK);
    ck_assert_int_eq(
        ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = D3D11_QUERY_OCCLUSION}, &query), S_OK);
    ID3D11DeviceContext *deferred = create_deferred();
    struct builtin_painter *painter = dc_query(deferred, &builtin_painter_iid);
    ID3D11DeviceContext_OMSetRenderTargets(deferred, 1, &target, NULL);
    dc_release(target);
    dc_release(texture);
    ID3D11DeviceContext_Begin(deferred, (void *)query);
    for (int width = 1; width <= 2; width++) {
        const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = 3};
        ID3D11DeviceContext_RSSetViewports(deferred, 1, &viewport);
        painter->lpVtbl->Draw(painter, BUILTIN_PAINT_COLOR, triangle, COUNT_OF(triangle));
    }
    UINT64 samples = 0;
    ck_assert_int_eq(ID3D11DeviceContext_GetData(deferred, (void *)query, &samples, sizeof samples, 0),
                     DXGI_ERROR_INVALID_CALL);
    finish_and_execute(deferred, context, FALSE);
    ck_assert_int_eq(ID3D11DeviceContext_GetData(context, (void *)query, &samples, sizeof samples, 0), S_OK);
    ck_assert_uint_eq(samples, 3 + 6);
    dc_release(query);
    dc_release(deferred);
}
END_TEST

struct recording {
    ID3D11Resource *buffer;
    UINT index;
    ID3D11CommandList *list;
};

static void *record_updates(void *argument)
{
    struct recording *recording = argument;
    ID3D11DeviceContext *deferred;
    ID3D11Device_CreateDeferredContext(device, 0, &deferred);
    for (UINT word = 0; word <= 1000 + recording->index; word++)
        update_word(deferred, recording->buffer, recording->index, &word);
    ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &recording->list);
    dc_release(deferred);
    return NULL;
}

START_TEST(threads_record_for_one_resource_at_once)
{
    ID3D11Resource *buffer = create_buffer(D3D11_USAGE_DEFAULT);
    pthread_t threads[THREADS];
    struct recording recordings[THREADS];
    for (UINT i = 0; i < THREADS; i++) {
        recordings[i] = (struct recording){.buffer = buffer, .index = i};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, record_updates, &recordings[i]), 0);
    }
    for (UINT i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        ID3D11DeviceContext_ExecuteCommandList(context, recordings[i].list, FALSE);
        dc_release(recordings[i].list);
        ck_assert_uint_eq(word_of(buffer, i), 1000 + i);
    }
    dc_release(buffer);
}
END_TEST

START_TEST(a_context_state_keeps_bindings_and_a_feature_level)
{
    ID3D11Device1 *device1 = dc_query(device, &IID_ID3D11Device1);
    ID3D11DeviceContext1 *context1 = dc_query(context, &IID_ID3D11DeviceContext1);
    ID3DDeviceContextState *state, *original, *previous;
    ck_assert_int_eq(
        ID3D11Device1_CreateDeviceContextState(device1, 0, &(D3D_FEATURE_LEVEL){D3D_FEATURE_LEVEL_9_3}, 1,
                                               D3D11_SDK_VERSION, &IID_ID3D11Device1, NULL, &state),
        S_OK);
    bind_new_index_buffer(context);
    ID3D11DeviceContext1_SwapDeviceContextState(context1, state, &original);
    ck_assert(!has_index_buffer(context));
    ck_assert_int_eq(ID3D11Device_GetFeatureLevel(device), D3D_FEATURE_LEVEL_9_3);
    ID3D11DeviceContext1_SwapDeviceContextState(context1, original, &previous);
    ck_assert_ptr_eq(previous, state);
    ck_assert_int_eq(ID3D11Device_GetFeatureLevel(device), D3D_FEATURE_LEVEL_11_0);
    dc_release(previous);
    ID3D11DeviceContext1_SwapDeviceContextState(context1, original, NULL);
    ck_assert(has_index_buffer(context));
    dc_release(original);
    dc_release(state);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_device, close_device);
    tcase_add_test(tests, a_nested_list_keeps_its_data_and_runs_when_executed);
    tcase_add_loop_test(tests, state_is_restored_or_cleared, 0, 2);
    tcase_add_test(tests, each_discard_starts_a_new_version_of_a_buffer);
    tcase_add_loop_test(tests, the_offset_quirk_comes_with_emulated_command_lists, 0, 2);
    tcase_add_test(tests, a_list_draws_with_its_own_state_and_ends_its_queries);
    tcase_add_test(tests, threads_record_for_one_resource_at_once);
    tcase_add_test(tests, a_context_state_keeps_bindings_and_a_feature_level);
}
