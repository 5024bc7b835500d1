/* The mistakes with Set calls, queries and contexts that no case can make, or that would crash a real driver.
 */
#include "layer/platform/language.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <stdio.h>

static char heard[2048];

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    const size_t used = strlen(heard);
    snprintf(heard + used, sizeof(heard) - used, "%s %s;", finding->rule, finding->parameter);
}

static struct engine start(UINT creation_flags)
{
    const struct d3dconform_options options = {D3DCONFORM_MODE_ENFORCE, hear, .callback_only = true};
    return start_engine(
        (struct mock_options){.revision = MOCK_LATEST_REVISION, .creation_flags = creation_flags}, &options);
}

enum fate {
    STOPPED,
    FORWARDED
};

#define assert_call(call, expected, fate)                                                                    \
    do {                                                                                                     \
        heard[0] = '\0';                                                                                     \
        const unsigned calls_before = mock_calls(engine.device);                                             \
        call;                                                                                                \
        ck_assert_str_eq(heard, expected);                                                                   \
        ck_assert_uint_eq(mock_calls(engine.device) - calls_before, fate);                                   \
    } while (0)
#define CONTEXT(Method, ...) engine.context->lpVtbl->Method(engine.context, __VA_ARGS__)

static ID3D11Buffer *create_buffer(ID3D11Device *device, UINT bind_flags)
{
    ID3D11Buffer *buffer = NULL;
    const D3D11_BUFFER_DESC desc = {.ByteWidth = 256, .BindFlags = bind_flags};
    ck_assert_int_eq(ID3D11Device_CreateBuffer(device, &desc, NULL, &buffer), S_OK);
    return buffer;
}

static void *create_query(ID3D11Device *device, D3D11_QUERY type)
{
    ID3D11Query *query = NULL;
    ck_assert_int_eq(ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = type}, &query), S_OK);
    return query;
}

/* The array has one item, so AddressSanitizer fails the test if the layer believes a bad count. */
START_TEST(a_range_must_end_by_the_last_slot)
{
    const struct engine engine = start(0), second = start(0);
    void *one[1] = {NULL};
    void *array = one;
    const UINT zero = 0;
#define assert_last_slot(Method, last, parameter, ...)                                                       \
    assert_call(CONTEXT(Method, last, 1, __VA_ARGS__), "", FORWARDED);                                       \
    assert_call(CONTEXT(Method, last, 2, __VA_ARGS__), "binding.slot-range " parameter ";", STOPPED);        \
    assert_call(CONTEXT(Method, UINT32_MAX, 2, __VA_ARGS__), "binding.slot-range " parameter ";", STOPPED);  \
    assert_call(CONTEXT(Method, 1, UINT32_MAX, __VA_ARGS__), "binding.slot-range " parameter ";", STOPPED)
    assert_last_slot(PSSetShaderResources, 127, "NumViews", array);
    assert_last_slot(CSSetSamplers, 15, "NumSamplers", array);
    assert_last_slot(GSSetConstantBuffers, 13, "NumBuffers", array);
    assert_last_slot(IASetVertexBuffers, 31, "NumBuffers", array, &zero, &zero);
    assert_call(CONTEXT(CSSetUnorderedAccessViews, 63, 2, array, NULL), "binding.slot-range NumUAVs;",
                STOPPED);
    assert_call(CONTEXT(OMSetRenderTargets, 9, array, NULL), "binding.slot-range NumViews;", STOPPED);
    assert_call(CONTEXT(SOSetTargets, 5, array, NULL), "binding.slot-range NumBuffers;", STOPPED);
    assert_call(CONTEXT(RSSetScissorRects, 17, array), "binding.slot-range NumRects;", STOPPED);
    assert_call(CONTEXT(PSGetSamplers, 15, 1, array), "", FORWARDED);
    void *got[2] = {heard, heard};
    UINT strides[2] = {1, 1};
    assert_call(CONTEXT(PSGetSamplers, 16, 1, (void *)got), "binding.get-range NumSamplers;", STOPPED);
    ck_assert(!got[0] && got[1]);
    assert_call(CONTEXT(IAGetVertexBuffers, 31, 2, (void *)got, strides, NULL),
                "binding.get-range NumBuffers;", STOPPED);
    ck_assert(!got[1] && strides[0] == 0 && strides[1] == 0);
    stop_engine(second);
    stop_engine(engine);
}
END_TEST

START_TEST(a_count_needs_its_arrays)
{
    const struct engine engine = start(0);
    ID3D11Buffer *no_buffer = NULL;
    assert_call(CONTEXT(PSSetShaderResources, 0, 1, NULL), "binding.null-array ppShaderResourceViews;",
                STOPPED);
    assert_call(CONTEXT(RSSetViewports, 1, NULL), "binding.null-array pViewports;", STOPPED);
    assert_call(CONTEXT(IASetVertexBuffers, 0, 1, &no_buffer, NULL, NULL),
                "binding.null-array pStrides;binding.null-array pOffsets;", STOPPED);
    assert_call(CONTEXT(OMSetRenderTargets, 1, NULL, NULL), "", FORWARDED);
    assert_call(CONTEXT(SOSetTargets, 1, &no_buffer, NULL), "", FORWARDED);
    stop_engine(engine);
}
END_TEST

START_TEST(every_bad_slot_is_reported)
{
    const struct engine engine = start(0);
    ID3D11Buffer *good = create_buffer(engine.device, D3D11_BIND_VERTEX_BUFFER);
    ID3D11Buffer *bad = create_buffer(engine.device, D3D11_BIND_INDEX_BUFFER);
    ID3D11Buffer *const buffers[] = {bad, good, NULL, bad};
    const UINT strides[] = {0, 4096, 4096, 0}, offsets[] = {0, 0, 4096, 4096};
    assert_call(CONTEXT(IASetVertexBuffers, 3, 4, buffers, strides, offsets),
                "binding.bind-flag ppVertexBuffers[0];binding.stride pStrides[1];"
                "binding.bind-flag ppVertexBuffers[3];binding.offset-range pOffsets[3];",
                STOPPED);
    dc_release(good);
    dc_release(bad);
    stop_engine(engine);
}
END_TEST

START_TEST(queries_are_objects_of_the_right_type)
{
    const struct engine engine = start(0);
    assert_call(CONTEXT(Begin, NULL), "query.null pAsync;", STOPPED);
    assert_call(CONTEXT(End, NULL), "query.null pAsync;", STOPPED);
    assert_call(ck_assert_int_eq(CONTEXT(GetData, NULL, NULL, 0, 0), E_INVALIDARG), "query.null pAsync;",
                STOPPED);

    void *query = create_query(engine.device, D3D11_QUERY_OCCLUSION);
    void *predicate = create_query(engine.device, D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM3);
    assert_call(CONTEXT(SetPredication, query, TRUE), "query.not-a-predicate pPredicate;", STOPPED);
    assert_call(CONTEXT(SetPredication, predicate, TRUE), "", FORWARDED);

    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred);
    assert_call(
        ck_assert_int_eq(ID3D11DeviceContext_GetData(deferred, query, NULL, 0, 0), DXGI_ERROR_INVALID_CALL),
        "query.deferred-read ;", STOPPED);
    CONTEXT(Begin, query);
    CONTEXT(End, query);
    assert_call(CONTEXT(GetData, query, NULL, 0, 0), "", FORWARDED);
    assert_call(CONTEXT(GetData, query, NULL, sizeof(UINT64), 0), "query.data-size DataSize;", STOPPED);
    dc_release(deferred);
    dc_release(predicate);
    dc_release(query);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(a_single_threaded_device_limits_its_contexts)
{
    const struct engine engine = start(D3D11_CREATE_DEVICE_SINGLETHREADED);
    ID3D11DeviceContext *deferred = engine.context;
    HRESULT result;
    assert_call(result = ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred),
                "context.single-threaded ;", STOPPED);
    ck_assert_int_eq(result, DXGI_ERROR_INVALID_CALL);
    ck_assert_ptr_null(deferred);

    D3D_FEATURE_LEVEL wanted = D3D_FEATURE_LEVEL_11_0, chosen = wanted;
    assert_call(ID3D11Device1_CreateDeviceContextState((ID3D11Device1 *)engine.device, 0, &wanted, 1,
                                                       D3D11_SDK_VERSION, &IID_ID3D11DeviceContext, &chosen,
                                                       NULL),
                "context.state-argument Flags;context.state-argument EmulatedInterface;", STOPPED);
    ck_assert_int_eq(chosen, 0);
    stop_engine(engine);
}
END_TEST

START_TEST(objects_of_another_device_are_reported)
{
    const struct engine engine = start(0), other = start(0);
    ID3D11Buffer *own = create_buffer(engine.device, D3D11_BIND_CONSTANT_BUFFER);
    ID3D11Buffer *foreign = create_buffer(other.device, D3D11_BIND_CONSTANT_BUFFER);
    ID3D11Buffer *const buffers[] = {own, foreign, NULL, foreign};
    assert_call(CONTEXT(VSSetConstantBuffers, 0, 4, buffers),
                "context.foreign-binding ppConstantBuffers[1];context.foreign-binding ppConstantBuffers[3];",
                FORWARDED);
    assert_call(CONTEXT(CopyResource, (ID3D11Resource *)own, (ID3D11Resource *)foreign),
                "context.foreign-object pSrcResource;", STOPPED);
    /* This method has no other check. */
    assert_call(CONTEXT(RSSetState, (void *)foreign), "context.foreign-binding pRasterizerState;", FORWARDED);

    ID3D11Texture2D *texture = NULL;
    ID3D11Device_CreateTexture2D(other.device, &plain_texture, NULL, &texture);
    assert_call(ID3D11Device_CreateShaderResourceView(engine.device, (ID3D11Resource *)texture, NULL, NULL),
                "context.foreign-object pResource;", STOPPED);
    dc_release(texture);
    dc_release(foreign);
    dc_release(own);
    ck_assert_uint_eq(stop_engine(other), 0);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(every_route_to_one_device_is_that_device)
{
    const struct engine engine = start(0), other = start(0);
    ID3D11Device *later = dc_query(engine.device, &IID_ID3D11Device5);
    ck_assert_ptr_ne(later, engine.device);
    ID3D11Texture2D *texture = NULL;
    ID3D11Device_CreateTexture2D(engine.device, &plain_texture, NULL, &texture);
    assert_call(ID3D11Device_CreateShaderResourceView(later, (ID3D11Resource *)texture, NULL, NULL), "",
                FORWARDED);

    ID3D11Buffer *buffer = create_buffer(later, D3D11_BIND_CONSTANT_BUFFER);
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device_CreateDeferredContext(later, 0, &deferred);
    assert_call(ID3D11DeviceContext_PSSetConstantBuffers(deferred, 0, 1, &buffer), "", FORWARDED);

    /* The layer cannot tell a device that it does not know from an overlay's wrapper of this one. */
    ID3D11Device *unknown = mock_create((struct mock_options){0});
    ID3D11Buffer *wrapped = create_buffer(unknown, D3D11_BIND_CONSTANT_BUFFER);
    assert_call(CONTEXT(PSSetConstantBuffers, 0, 1, &wrapped), "", FORWARDED);

    char not_an_object;
    void *junk = &not_an_object;
    assert_call(CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews,
                        D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, junk, junk, 0, 0, NULL, NULL),
                "", FORWARDED);
    assert_call(CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, 0, NULL, NULL, 0,
                        D3D11_KEEP_UNORDERED_ACCESS_VIEWS, junk, junk),
                "", FORWARDED);
    void *const objects[] = {wrapped, unknown, deferred, buffer, texture};
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        dc_release(objects[i]);
    stop_engine(other);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_range_must_end_by_the_last_slot);
    tcase_add_test(tests, a_count_needs_its_arrays);
    tcase_add_test(tests, every_bad_slot_is_reported);
    tcase_add_test(tests, queries_are_objects_of_the_right_type);
    tcase_add_test(tests, a_single_threaded_device_limits_its_contexts);
    tcase_add_test(tests, objects_of_another_device_are_reported);
    tcase_add_test(tests, every_route_to_one_device_is_that_device);
}
