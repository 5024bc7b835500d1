#include "runner/tests/message_ids/draw_calls.h"

#include "d3dconform.h"
#include "layer/platform/direct3d.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static ID3D11Resource *new_texture(ID3D11Device *device, DXGI_FORMAT format, UINT samples, UINT bind_flags)
{
    const D3D11_TEXTURE2D_DESC desc = {4, 4, 1, 1, format, {samples, 0}, .BindFlags = bind_flags};
    ID3D11Texture2D *texture = NULL;
    require(SUCCEEDED(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture)));
    return (ID3D11Resource *)texture;
}

static void bind_input(ID3D11Device *device, ID3D11DeviceContext *context, UINT slot, DXGI_FORMAT format,
                       UINT samples)
{
    ID3D11Resource *texture = new_texture(device, format, samples, D3D11_BIND_SHADER_RESOURCE);
    ID3D11ShaderResourceView *view = NULL;
    require(SUCCEEDED(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view)));
    ID3D11DeviceContext_CSSetShaderResources(context, slot, 1, &view);
    dc_release(view);
    dc_release(texture);
}

struct bytecode {
    char bytes[8192];
    size_t size;
};

static struct bytecode read_shader(const char *path)
{
    struct bytecode code;
    FILE *file = fopen(path, "rb");
    require(file);
    code.size = fread(code.bytes, 1, sizeof(code.bytes), file);
    fclose(file);
    return code;
}

static void dispatch(ID3D11Device *device, ID3D11DeviceContext *context, const char *path)
{
    const struct bytecode code = read_shader(path);
    ID3D11ComputeShader *shader = NULL;
    require(SUCCEEDED(ID3D11Device_CreateComputeShader(device, code.bytes, code.size, NULL, &shader)));
    ID3D11DeviceContext_CSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_Dispatch(context, 1, 1, 1);
    dc_release(shader);
}

static void use_formats_without_support(ID3D11Device *device, ID3D11DeviceContext *context)
{
    bind_input(device, context, 7, DXGI_FORMAT_R8G8B8A8_TYPELESS, 1);
    bind_input(device, context, 8, DXGI_FORMAT_R8G8B8A8_TYPELESS, 4);
    dispatch(device, context, SOURCE_DIR "/cases/shaders/reads.cs_5_0.dxbc");
    dispatch(device, context, SOURCE_DIR "/cases/shaders/reads-if.cs_5_0.dxbc");

    ID3D11Resource *texture =
        new_texture(device, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 1, D3D11_BIND_UNORDERED_ACCESS);
    ID3D11UnorderedAccessView *view = NULL;
    require(SUCCEEDED(ID3D11Device_CreateUnorderedAccessView(device, texture, NULL, &view)));
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 6, 1, &view, NULL);
    dispatch(device, context, SOURCE_DIR "/cases/shaders/writes.cs_5_0.dxbc");
    dispatch(device, context, SOURCE_DIR "/cases/shaders/writes-if.cs_5_0.dxbc");
    dc_release(view);
    dc_release(texture);
}

void make_draw_mistakes(void)
{
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    ID3D11Device *device = NULL;
    ID3D11DeviceContext *context = NULL;
    require(SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &feature_level, 1,
                                        D3D11_SDK_VERSION, &device, NULL, &context)));
    require(d3dconform_attach_d3d11(device, &context, &(struct d3dconform_options){.callback_only = true}));
    use_formats_without_support(device, context);
    ID3D11DeviceContext_ClearState(context);
    dc_release(context);
    dc_release(device);
}
