#include "runner/tests/message_ids/binding_calls.h"

#include "layer/tests/mock/engine.h"

static void pass_bad_ranges(struct engine engine)
{
    ID3D11DeviceContext *context = engine.context;
    void *no_object = NULL;
    void *array = &no_object;
    UINT zero = 0;
    ID3D11DeviceContext_IASetVertexBuffers(context, 32, 1, array, &zero, &zero);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 64, 1, array, NULL);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(context, 0, NULL, NULL, 64, 1, array, NULL);
    ID3D11DeviceContext_RSGetViewports(context, &zero, array);
    ID3D11DeviceContext_RSGetScissorRects(context, &zero, array);

    mock_swap_state(engine.device, context, D3D_FEATURE_LEVEL_9_3);
    ID3D11DeviceContext_VSSetSamplers(context, 16, 1, array);
    ID3D11DeviceContext_PSSetSamplers(context, 16, 1, array);
}

static void misuse_queries(struct engine engine)
{
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred);
    ID3D11DeviceContext_GetData(deferred, NULL, NULL, 0, 0);
    dc_release(deferred);
}

static void create_contexts(ID3D11Device *single_threaded)
{
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    ID3D11Device_CreateDeferredContext(single_threaded, 0, NULL);
    ID3D11Device1_CreateDeviceContextState((ID3D11Device1 *)single_threaded, 0, &feature_level, 1,
                                           D3D11_SDK_VERSION, &IID_IUnknown, NULL, NULL);
}

/* The id depends on the number of the parameter. The mock's views all have the same methods. */
static void pass_foreign_objects(ID3D11DeviceContext *context, ID3D11Device *other)
{
    void *view = create_view(other, plain_texture.Format, NULL);
    void *views = &view;
    ID3D11Resource *texture = NULL;
    ID3D11View_GetResource((ID3D11View *)view, &texture);
    ID3D11DeviceContext_CopyResource(context, texture, texture);
    ID3D11DeviceContext_ResolveSubresource(context, texture, 0, texture, 0, plain_texture.Format);
    ID3D11DeviceContext_CopySubresourceRegion(context, texture, 1, 0, 0, 0, texture, 2, NULL);
    ID3D11DeviceContext_RSSetState(context, view);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, views, NULL);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, views);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(context, 0, NULL, NULL, 0, 1, views, NULL);
    dc_release(texture);
    dc_release(view);
}

/* Windows refuses a constant buffer that can be written, so only report mode gets this far. */
static void bind_written_constant_buffer(void)
{
    const struct d3dconform_options options = {.callback_only = true};
    const struct engine engine = start_engine((struct mock_options){0}, &options);
    const D3D11_BUFFER_DESC desc = {16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER | D3D11_BIND_STREAM_OUTPUT};
    ID3D11Buffer *buffer = NULL;
    ID3D11Device_CreateBuffer(engine.device, &desc, NULL, &buffer);
    ID3D11DeviceContext_SOSetTargets(engine.context, 1, &buffer, NULL);
    ID3D11DeviceContext_VSSetConstantBuffers(engine.context, 0, 1, &buffer);
    ID3D11DeviceContext_HSSetConstantBuffers(engine.context, 0, 1, &buffer);
    ID3D11DeviceContext_DSSetConstantBuffers(engine.context, 0, 1, &buffer);
    ID3D11DeviceContext_GSSetConstantBuffers(engine.context, 0, 1, &buffer);
    ID3D11DeviceContext_PSSetConstantBuffers(engine.context, 0, 1, &buffer);
    ID3D11DeviceContext_CSSetConstantBuffers(engine.context, 0, 1, &buffer);
    dc_release(buffer);
    stop_engine(engine);
}

void make_binding_mistakes(const struct d3dconform_options *options)
{
    bind_written_constant_buffer();
    struct mock_options mock = {.revision = MOCK_LATEST_REVISION};
    const struct engine engine = start_engine(mock, options);
    mock.creation_flags = D3D11_CREATE_DEVICE_SINGLETHREADED;
    const struct engine other = start_engine(mock, options);
    create_contexts(other.device);
    pass_foreign_objects(engine.context, other.device);
    stop_engine(other);
    misuse_queries(engine);
    pass_bad_ranges(engine);
    stop_engine(engine);
}
