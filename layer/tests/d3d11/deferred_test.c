/* The rules that depend on the type of a context. */
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <stdio.h>

static struct engine engine;
static ID3D11DeviceContext1 *immediate, *deferred;
static bool enforces;
static char heard[256];

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    const size_t used = strlen(heard);
    snprintf(heard + used, sizeof(heard) - used, "%s", finding->rule);
}

static void start(int mode)
{
    const struct d3dconform_options options = {(enum d3dconform_mode)mode, hear, .callback_only = true};
    engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    immediate = dc_query(engine.context, &IID_ID3D11DeviceContext1);
    ID3D11Device1 *device = dc_query(engine.device, &IID_ID3D11Device1);
    ck_assert_int_eq(ID3D11Device1_CreateDeferredContext1(device, 0, &deferred), S_OK);
    enforces = mode == D3DCONFORM_MODE_ENFORCE;
}

static void stop(void)
{
    dc_release(deferred);
    ck_assert_uint_eq(stop_engine(engine), 0);
}

/* `rule` is "" for a valid call. */
#define assert_call(call, rule)                                                                              \
    do {                                                                                                     \
        heard[0] = '\0';                                                                                     \
        const unsigned calls_before = mock_calls(engine.device);                                             \
        call;                                                                                                \
        ck_assert_str_eq(heard, rule);                                                                       \
        ck_assert_uint_eq(mock_calls(engine.device) - calls_before, !(enforces && (rule)[0]));               \
    } while (0)

static ID3D11Resource *create_buffer(D3D11_USAGE usage, UINT bind_flags, UINT cpu_access)
{
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = 16, .Usage = usage, .BindFlags = bind_flags, .CPUAccessFlags = cpu_access};
    ID3D11Buffer *buffer = NULL;
    ck_assert_int_eq(ID3D11Device_CreateBuffer(engine.device, &desc, NULL, &buffer), S_OK);
    return (ID3D11Resource *)buffer;
}

START_TEST(a_deferred_context_maps_only_dynamic_resources)
{
    start(_i);
    ID3D11Resource *dynamic =
        create_buffer(D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE);
    ID3D11Resource *staging = create_buffer(D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ);
    D3D11_MAPPED_SUBRESOURCE mapped = {.pData = &mapped};
    assert_call(ID3D11DeviceContext1_Map(deferred, dynamic, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped), "");
    assert_call(ID3D11DeviceContext1_Unmap(deferred, dynamic, 0), "");
    assert_call(ID3D11DeviceContext1_Map(immediate, staging, 0, D3D11_MAP_READ, 0, &mapped), "");
    assert_call(ID3D11DeviceContext1_Unmap(immediate, staging, 0), "");

    HRESULT result;
    assert_call(result = ID3D11DeviceContext1_Map(deferred, staging, 0, D3D11_MAP_READ, 0, &mapped),
                "map.deferred");
    ck_assert(!enforces || (result == E_INVALIDARG && !mapped.pData));
    dc_release(dynamic);
    dc_release(staging);
    stop();
}
END_TEST

START_TEST(only_a_deferred_context_finishes_a_command_list)
{
    start(_i);
    assert_call(ID3D11DeviceContext1_FinishCommandList(deferred, FALSE, NULL), "");
    HRESULT result;
    ID3D11CommandList *list = (void *)&result;
    assert_call(result = ID3D11DeviceContext1_FinishCommandList(immediate, FALSE, &list),
                "deferred.finish-immediate");
    ck_assert(!enforces || (result == DXGI_ERROR_INVALID_CALL && !list));
    stop();
}
END_TEST

START_TEST(only_the_immediate_context_swaps_its_state)
{
    start(_i);
    ID3DDeviceContextState *previous = (void *)&previous;
    assert_call(ID3D11DeviceContext1_SwapDeviceContextState(immediate, NULL, NULL), "");
    assert_call(ID3D11DeviceContext1_SwapDeviceContextState(deferred, NULL, &previous),
                "deferred.state-swap");
    ck_assert_int_eq(previous == NULL, enforces);
    stop();
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *in_both_modes[] = {a_deferred_context_maps_only_dynamic_resources,
                                    only_a_deferred_context_finishes_a_command_list,
                                    only_the_immediate_context_swaps_its_state};
    for (size_t i = 0; i < COUNT_OF(in_both_modes); i++)
        tcase_add_loop_test(tests, in_both_modes[i], D3DCONFORM_MODE_REPORT, D3DCONFORM_MODE_ENFORCE + 1);
}
