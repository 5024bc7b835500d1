#include "runner/tests/message_ids/device_calls.h"

#include "layer/platform/language.h"
#include "layer/state/life.h"
#include "layer/tests/mock/engine.h"

#include <stdlib.h>

enum {
    LOWERED_LIMIT = 4
};

/* With this, the linker leaves out the layer's table, as a million views would take a gigabyte under ASan. */
const unsigned dc_object_limits[DC_UNLIMITED] = {LOWERED_LIMIT, LOWERED_LIMIT, LOWERED_LIMIT, LOWERED_LIMIT,
                                                 LOWERED_LIMIT};

static void ask_wrongly(ID3D11Device *device)
{
    UINT answer = 0;
    ID3D11Device_CheckFeatureSupport(device, D3D11_FEATURE_DOUBLES, NULL, sizeof(answer));
    ID3D11Device_CheckFeatureSupport(device, (D3D11_FEATURE)99, &answer, sizeof(answer));
    ID3D11Device_SetExceptionMode(device, 2);

    const D3D11_COUNTER_DESC well_known = {0}, absent = {.Counter = D3D11_COUNTER_DEVICE_DEPENDENT_0 + 2};
    const D3D11_COUNTER_DESC *const counters[] = {NULL, &well_known, &absent};
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        ID3D11Device_CreateCounter(device, counters[i], NULL);
        ID3D11Device_CheckCounter(device, counters[i], NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    }
}

/* The arguments are those before the output. */
#define CREATE_TOO_MANY(Method, ...)                                                                         \
    do {                                                                                                     \
        void *objects[LOWERED_LIMIT + 1];                                                                    \
        for (size_t i = 0; i < COUNT_OF(objects); i++)                                                       \
            ID3D11Device_##Method(device, __VA_ARGS__, (void *)&objects[i]);                                 \
        for (size_t i = 0; i < COUNT_OF(objects); i++)                                                       \
            dc_release(objects[i]);                                                                          \
    } while (0)

static void create_too_many(ID3D11Device *device)
{
    ID3D11Resource *texture = NULL;
    ID3D11Device_CreateTexture2D(device, &plain_texture, NULL, (void *)&texture);
    CREATE_TOO_MANY(CreateShaderResourceView, texture, NULL);
    CREATE_TOO_MANY(CreateRenderTargetView, texture, NULL);
    CREATE_TOO_MANY(CreateDepthStencilView, texture, NULL);
    CREATE_TOO_MANY(CreateUnorderedAccessView, texture, NULL);
    CREATE_TOO_MANY(CreateSamplerState, NULL);
    CREATE_TOO_MANY(CreateBlendState, NULL);
    CREATE_TOO_MANY(CreateDepthStencilState, NULL);
    CREATE_TOO_MANY(CreateRasterizerState, NULL);
    dc_release(texture);
}

#define CREATE(Method, ...) ID3D11Device1_##Method(device, __VA_ARGS__, (void *)&objects[count++])

/* The mock accepts any description, and report mode lets each through. */
static void leak_one_of_each(ID3D11Device1 *device)
{
    void *objects[32];
    size_t count = 0;
    CREATE(CreateTexture2D, &plain_texture, NULL);
    CREATE(CreateDeferredContext, 0);
    ID3D11DeviceContext_FinishCommandList((ID3D11DeviceContext *)objects[1], FALSE,
                                          (void *)&objects[count++]);
    CREATE(CreateBuffer, &(D3D11_BUFFER_DESC){0}, NULL);
    CREATE(CreateTexture1D, &(D3D11_TEXTURE1D_DESC){0}, NULL);
    CREATE(CreateTexture3D, &(D3D11_TEXTURE3D_DESC){0}, NULL);
    CREATE(CreateShaderResourceView, objects[0], NULL);
    CREATE(CreateRenderTargetView, objects[0], NULL);
    CREATE(CreateDepthStencilView, objects[0], NULL);
    CREATE(CreateUnorderedAccessView, objects[0], NULL);
    CREATE(CreateSamplerState, NULL);
    CREATE(CreateBlendState, NULL);
    CREATE(CreateDepthStencilState, NULL);
    CREATE(CreateRasterizerState, NULL);
    CREATE(CreateCounter, NULL);
    CREATE(CreateVertexShader, NULL, 0, NULL);
    CREATE(CreateHullShader, NULL, 0, NULL);
    CREATE(CreateDomainShader, NULL, 0, NULL);
    CREATE(CreateGeometryShader, NULL, 0, NULL);
    CREATE(CreatePixelShader, NULL, 0, NULL);
    CREATE(CreateComputeShader, NULL, 0, NULL);
    CREATE(CreateGeometryShaderWithStreamOutput, NULL, 0, NULL, 0, NULL, 0, 0, NULL);
    CREATE(CreateInputLayout, NULL, 0, NULL, 0);
    CREATE(CreateQuery, &(D3D11_QUERY_DESC){0});
    CREATE(CreatePredicate, &(D3D11_QUERY_DESC){0});
    CREATE(CreateDeviceContextState, 0, NULL, 0, D3D11_SDK_VERSION, &IID_ID3D11Device, NULL);
    ID3D11Debug *debug = dc_query(device, &IID_ID3D11Debug);
    ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL);
    while (count > 0)
        dc_release(objects[--count]);
}

static void *flush(void *context)
{
    ID3D11DeviceContext_Flush((ID3D11DeviceContext *)context);
    return NULL;
}

/* A callback runs during its call, so the other thread's call overlaps that one. */
static void intrude(const struct d3dconform_finding *finding, void *engine)
{
    pthread_t thread;
    if (strcmp(finding->rule, "mips.null-view") != 0)
        return;
    if (pthread_create(&thread, NULL, flush, ((struct engine *)engine)->context) != 0)
        abort();
    pthread_join(thread, NULL);
}

void make_device_mistakes(void)
{
    struct engine engine;
    const struct d3dconform_options options = {.callback = intrude, .user = &engine, .callback_only = true};
    engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    ask_wrongly(engine.device);
    create_too_many(engine.device);
    leak_one_of_each(dc_query(engine.device, &IID_ID3D11Device1));
    ID3D11DeviceContext_GenerateMips(engine.context, NULL);
    stop_engine(engine);
}
