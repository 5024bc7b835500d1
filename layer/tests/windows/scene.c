#include "layer/tests/windows/scene.h"

#include <d3dcompiler.h>
#include <stdio.h>
#include <stdlib.h>

void require(HRESULT result, const char *call)
{
    if (SUCCEEDED(result))
        return;
    fprintf(stderr, "%s gave 0x%08lx\n", call, (unsigned long)result);
    exit(2);
}

DXGI_SWAP_CHAIN_DESC describe_swap_chain(UINT samples)
{
    return (DXGI_SWAP_CHAIN_DESC){
        .BufferDesc = {SCENE_SIZE, SCENE_SIZE, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc = {samples, 0},
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT | DXGI_USAGE_SHADER_INPUT,
        .BufferCount = 1,
        .OutputWindow = CreateWindowW(L"static", L"d3dconform", WS_POPUP | WS_VISIBLE, 0, 0, SCENE_SIZE,
                                      SCENE_SIZE, NULL, NULL, NULL, NULL),
        .Windowed = TRUE,
    };
}

D3D11_TEXTURE2D_DESC describe_texture(DXGI_FORMAT format)
{
    return (D3D11_TEXTURE2D_DESC){
        .Width = SCENE_SIZE,
        .Height = SCENE_SIZE,
        .ArraySize = 1,
        .Format = format,
        .SampleDesc = {1, 0},
        .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
        .MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS,
    };
}

ID3DBlob *compile_shader(const char *source, const char *profile)
{
    ID3DBlob *code = NULL;
    REQUIRE(D3DCompile(source, strlen(source), NULL, NULL, NULL, "main", profile, 0, 0, &code, NULL));
    return code;
}

#define BYTES_OF(blob) ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob)

struct scene create_scene(ID3D11Device *device)
{
    struct scene scene;
    ID3DBlob *vertex_code = compile_shader(
        "float4 shift; float4 main(float4 corner : POSITION) : SV_Position { return corner + shift; }",
        "vs_4_0");
    ID3DBlob *pixel_code = compile_shader(
        "float4 main(float4 place : SV_Position) : SV_Target { return place / 64; }", "ps_4_0");
    const D3D11_INPUT_ELEMENT_DESC corner = {"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT};
    REQUIRE(device->lpVtbl->CreateVertexShader(device, BYTES_OF(vertex_code), NULL, &scene.vertex_shader));
    REQUIRE(device->lpVtbl->CreatePixelShader(device, BYTES_OF(pixel_code), NULL, &scene.pixel_shader));
    REQUIRE(device->lpVtbl->CreateInputLayout(device, &corner, 1, BYTES_OF(vertex_code), &scene.layout));
    dc_release(pixel_code);
    dc_release(vertex_code);

    static const float corners[] = {-1, -1, -1, -0.9F, -0.9F, -1};
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = corners};
    const D3D11_BUFFER_DESC vertices = {sizeof(corners), .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    const D3D11_BUFFER_DESC constants = {4 * sizeof(float), .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    REQUIRE(ID3D11Device_CreateBuffer(device, &vertices, &data, &scene.vertices));
    REQUIRE(ID3D11Device_CreateBuffer(device, &constants, NULL, &scene.constants));
    return scene;
}

void release_scene(const struct scene *scene)
{
    dc_release(scene->vertex_shader);
    dc_release(scene->pixel_shader);
    dc_release(scene->layout);
    dc_release(scene->vertices);
    dc_release(scene->constants);
}

void draw_scene(const struct scene *scene, ID3D11DeviceContext *context, ID3D11RenderTargetView *target,
                unsigned triangles)
{
    static const float background[4] = {0.25F, 0.5F, 0.75F, 1};
    static const D3D11_VIEWPORT viewport = {0, 0, SCENE_SIZE, SCENE_SIZE, 0, 1};
    ID3D11DeviceContext_ClearRenderTargetView(context, target, background);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetInputLayout(context, scene->layout);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, scene->vertex_shader, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, scene->pixel_shader, NULL, 0);

    const UINT stride = 2 * sizeof(float);
    const UINT offset = 0;
    for (unsigned i = 0; i < triangles; i++) {
        const float shift[4] = {(float)(i % 19) / 10, (float)(i % 17) / 10, 0, 0};
        ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)scene->constants, 0, NULL, shift, 0,
                                              0);
        ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &scene->constants);
        ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &scene->vertices, &stride, &offset);
        ID3D11DeviceContext_Draw(context, 3, 0);
    }
}

void wait_for_context(ID3D11DeviceContext *context)
{
    const D3D11_QUERY_DESC desc = {D3D11_QUERY_EVENT, 0};
    ID3D11Device *device = NULL;
    ID3D11Asynchronous *event = NULL;
    ID3D11DeviceContext_GetDevice(context, &device);
    REQUIRE(ID3D11Device_CreateQuery(device, &desc, (void *)&event));
    ID3D11DeviceContext_End(context, event);
    while (ID3D11DeviceContext_GetData(context, event, NULL, 0, 0) == S_FALSE)
        SwitchToThread();
    dc_release(event);
    dc_release(device);
}

void print_messages(ID3D11Device *device)
{
    ID3D11InfoQueue *queue = dc_query(device, &IID_ID3D11InfoQueue);
    if (!queue)
        return;
    for (UINT64 i = 0; i < ID3D11InfoQueue_GetNumStoredMessages(queue); i++) {
        D3D11_MESSAGE message[64];
        SIZE_T size = sizeof(message);
        REQUIRE(ID3D11InfoQueue_GetMessage(queue, i, message, &size));
        printf(" %.*s", (int)strcspn(message->pDescription, ":"), message->pDescription);
    }
    ID3D11InfoQueue_ClearStoredMessages(queue);
}
