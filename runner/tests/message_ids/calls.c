/* Makes, on a mock device, the mistakes that no case makes. Then prints every row of the table of ids. */
#include "layer/platform/language.h"
#include "layer/tests/mock/engine.h"
#include "runner/tests/message_ids/binding_calls.h"
#include "runner/tests/message_ids/device_calls.h"
#include "runner/tests/message_ids/draw_calls.h"
#include "runner/tests/message_ids/record.h"

static void pass_null_descriptions(struct engine engine)
{
    ID3D11Device_CreateBuffer(engine.device, NULL, NULL, NULL);
    ID3D11Device_CreateTexture1D(engine.device, NULL, NULL, NULL);
    ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, NULL);
    ID3D11Device_CreateTexture3D(engine.device, NULL, NULL, NULL);
}

static void pass_null_objects(struct engine engine)
{
    ID3D11DeviceContext_GenerateMips(engine.context, NULL);
}

/* The cases make these mistakes with 2D textures only, and each dimension has ids of its own. */
static void create_1d_and_3d_textures(struct engine engine)
{
    const DXGI_FORMAT color = DXGI_FORMAT_R8G8B8A8_UNORM;
    const UINT sampled = D3D11_BIND_SHADER_RESOURCE;
    const UINT target = D3D11_BIND_RENDER_TARGET;
    const D3D11_TEXTURE1D_DESC mistakes[] = {
        {8, 1, 1, DXGI_FORMAT_R9G9B9E5_SHAREDEXP, .BindFlags = sampled | target,
         .MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS},
        {8, 1, 1, color, .BindFlags = D3D11_BIND_CONSTANT_BUFFER},
        {7, 1, 1, DXGI_FORMAT_YUY2, .BindFlags = sampled},
        {7, 1, 1, DXGI_FORMAT_BC1_UNORM, .BindFlags = sampled},
        {8, 1, 1, DXGI_FORMAT_R9G9B9E5_SHAREDEXP, .BindFlags = target},
        {8, 1, 1, color, D3D11_USAGE_STAGING, .CPUAccessFlags = 0},
        {8, 1, 1, color, D3D11_USAGE_STAGING, sampled, .CPUAccessFlags = D3D11_CPU_ACCESS_READ},
        {8, 2, 1, color, D3D11_USAGE_DYNAMIC, sampled, .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE},
        {8, 1, 1, color, .BindFlags = target, .MiscFlags = D3D11_RESOURCE_MISC_GDI_COMPATIBLE},
        {8, 1, 1, color, .MiscFlags = D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX},
    };
    for (const D3D11_TEXTURE1D_DESC *desc = mistakes; desc < mistakes + COUNT_OF(mistakes); desc++) {
        const D3D11_TEXTURE3D_DESC volume = {desc->Width,
                                             8,
                                             8,
                                             desc->MipLevels,
                                             desc->Format,
                                             desc->Usage,
                                             desc->BindFlags,
                                             desc->CPUAccessFlags,
                                             desc->MiscFlags};
        ID3D11Device_CreateTexture1D(engine.device, desc, NULL, NULL);
        ID3D11Device_CreateTexture3D(engine.device, &volume, NULL, NULL);
    }
}

static void create_unbindable_textures_at_9_3(struct engine engine)
{
    mock_swap_state(engine.device, engine.context, D3D_FEATURE_LEVEL_9_3);
    const D3D11_TEXTURE1D_DESC line = {8, 1, 1, .Format = DXGI_FORMAT_R8G8B8A8_UNORM};
    const D3D11_TEXTURE3D_DESC volume = {8, 8, 8, 1, .Format = DXGI_FORMAT_R8G8B8A8_UNORM};
    ID3D11Device_CreateTexture1D(engine.device, &line, NULL, NULL);
    ID3D11Device_CreateTexture3D(engine.device, &volume, NULL, NULL);
    mock_swap_state(engine.device, engine.context, D3D_FEATURE_LEVEL_11_0);
}

static void misuse_a_deferred_context(void)
{
    const struct d3dconform_options options = {.mode = D3DCONFORM_MODE_ENFORCE, .callback_only = true};
    const struct engine engine = start_engine((struct mock_options){.revision = 1}, &options);
    ID3D11Device1 *device = dc_query(engine.device, &IID_ID3D11Device1);
    ID3D11DeviceContext1 *deferred = NULL;
    ID3D11Texture2D *texture = NULL;
    ID3D11Device1_CreateDeferredContext1(device, 0, &deferred);
    ID3D11Device1_CreateTexture2D(device, &plain_texture, NULL, &texture);
    ID3D11DeviceContext1_Map(deferred, (ID3D11Resource *)texture, 0, D3D11_MAP_READ, 0, NULL);
    ID3D11DeviceContext1_SwapDeviceContextState(deferred, NULL, NULL);
    dc_release(texture);
    dc_release(deferred);
    stop_engine(engine);
}

int main(void)
{
    const struct d3dconform_options options = {.mode = D3DCONFORM_MODE_ENFORCE, .callback_only = true};
    const struct engine engine =
        start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    pass_null_descriptions(engine);
    pass_null_objects(engine);
    create_1d_and_3d_textures(engine);
    create_unbindable_textures_at_9_3(engine);
    stop_engine(engine);
    make_binding_mistakes(&options);
    misuse_a_deferred_context();
    make_draw_mistakes();
    make_device_mistakes();

    for (const struct dc_message_id *row = dc_message_ids; row->id != D3D11_MESSAGE_ID_UNKNOWN; row++)
        print_row(stdout, row);
    return 0;
}
