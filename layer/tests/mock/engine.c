#include "layer/tests/mock/engine.h"

#include <stdlib.h>

const D3D11_TEXTURE2D_DESC plain_texture = {
    .Width = 16,
    .Height = 16,
    .MipLevels = 5,
    .ArraySize = 1,
    .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
    .SampleDesc = {1, 0},
    .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
    .MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS,
};

struct engine start_engine(struct mock_options mock, const struct d3dconform_options *options)
{
    struct engine engine = {mock_create(mock), NULL};
    ID3D11Device_GetImmediateContext(engine.device, &engine.context);
    if (!d3dconform_attach_d3d11(engine.device, &engine.context, options))
        abort();
    return engine;
}

ULONG stop_engine(struct engine engine)
{
    ID3D11DeviceContext_Release(engine.context);
    return ID3D11Device_Release(engine.device);
}

ID3D11ShaderResourceView *create_view(ID3D11Device *device, DXGI_FORMAT format, const char *name)
{
    D3D11_TEXTURE2D_DESC texture_desc = plain_texture;
    texture_desc.Format = format;
    const D3D11_SHADER_RESOURCE_VIEW_DESC view_desc = {format, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                       .Texture2D = {0, plain_texture.MipLevels}};
    ID3D11Texture2D *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    if (FAILED(ID3D11Device_CreateTexture2D(device, &texture_desc, NULL, &texture)) ||
        FAILED(ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, &view_desc, &view)))
        abort();
    if (name)
        ID3D11Texture2D_SetPrivateData(texture, &WKPDID_D3DDebugObjectName, (UINT)strlen(name), name);
    dc_release(texture);
    return view;
}

void generate_integer_mips(struct engine engine, const char *name, unsigned times)
{
    ID3D11ShaderResourceView *view = create_view(engine.device, DXGI_FORMAT_R8G8B8A8_UINT, name);
    for (unsigned i = 0; i < times; i++)
        ID3D11DeviceContext_GenerateMips(engine.context, view);
    dc_release(view);
}
