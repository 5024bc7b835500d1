#include "layer/tests/pipeline/random_bindings.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 8,
    MIPS = 2,
    SLICES = 2,
    ELEMENTS = 256
};

UINT pick_below(struct program *program, UINT limit)
{
    program->seed = program->seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (UINT)(program->seed >> 33) % limit;
}

void *pick_object(struct program *program, enum object_kind kind)
{
    const UINT index = pick_below(program, CHOICES + 2);
    return index < CHOICES ? program->objects[kind][index] : NULL;
}

struct bytecode {
    UINT words[1024];
    size_t size;
};

static struct bytecode read_shader(const struct program *program, enum dc_stage stage)
{
    static const char *const names[DC_STAGE_COUNT] = {"position.vs_4_0", "triangle.hs_5_0", "triangle.ds_5_0",
                                                      "point.gs_4_0",    "white.ps_4_0",    "empty.cs_5_0"};
    char path[4096];
    snprintf(path, sizeof(path), "%s/%s.dxbc", program->shader_folder, names[stage]);
    struct bytecode code = {0};
    FILE *file = fopen(path, "rb");
    if (file) {
        code.size = fread(code.words, 1, sizeof(code.words), file);
        fclose(file);
    }
    return code;
}

static HRESULT create_shader(const struct program *program, enum dc_stage stage, void *shader)
{
    const struct bytecode code = read_shader(program, stage);
    ID3D11Device1 *device = program->device;
    switch (stage) {
    case DC_STAGE_VERTEX:
        return ID3D11Device1_CreateVertexShader(device, code.words, code.size, NULL, shader);
    case DC_STAGE_HULL:
        return ID3D11Device1_CreateHullShader(device, code.words, code.size, NULL, shader);
    case DC_STAGE_DOMAIN:
        return ID3D11Device1_CreateDomainShader(device, code.words, code.size, NULL, shader);
    case DC_STAGE_GEOMETRY:
        return ID3D11Device1_CreateGeometryShader(device, code.words, code.size, NULL, shader);
    case DC_STAGE_PIXEL:
        return ID3D11Device1_CreatePixelShader(device, code.words, code.size, NULL, shader);
    default:
        return ID3D11Device1_CreateComputeShader(device, code.words, code.size, NULL, shader);
    }
}

static HRESULT create_texture(const struct program *program, DXGI_FORMAT format, UINT flags, void *texture)
{
    const D3D11_TEXTURE2D_DESC desc = {
        WIDTH, WIDTH, MIPS, SLICES, format, {1, 0}, .BindFlags = flags | D3D11_BIND_SHADER_RESOURCE};
    return ID3D11Device1_CreateTexture2D(program->device, &desc, NULL, texture);
}

static HRESULT create_buffer(const struct program *program, UINT flags, void *buffer)
{
    const D3D11_BUFFER_DESC desc = {ELEMENTS * sizeof(float), .BindFlags = flags};
    return ID3D11Device1_CreateBuffer(program->device, &desc, NULL, buffer);
}

/* A buffer with an even index can have UAVs, and one with an odd index can take stream output. */
static UINT buffer_flags(UINT index)
{
    return D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER | D3D11_BIND_SHADER_RESOURCE |
           (index % 2 ? D3D11_BIND_STREAM_OUTPUT : D3D11_BIND_UNORDERED_ACCESS);
}

/* Views use only a few of the resources. */
static void *pick_resource(struct program *program, enum object_kind kind)
{
    return program->objects[kind][pick_below(program, 3)];
}

static HRESULT create_input_view(struct program *program, void *view)
{
    const enum object_kind kind = (enum object_kind)(TEXTURE + pick_below(program, 3));
    const UINT mip = pick_below(program, MIPS), slice = pick_below(program, SLICES);
    const UINT count = pick_below(program, 2) ? 1 : DC_THE_REST;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                            .Texture2DArray = {mip, count, slice, count}};
    if (kind == DEPTH_TEXTURE)
        desc.Format =
            pick_below(program, 2) ? DXGI_FORMAT_R24_UNORM_X8_TYPELESS : DXGI_FORMAT_X24_TYPELESS_G8_UINT;
    if (kind == BUFFER)
        desc = (D3D11_SHADER_RESOURCE_VIEW_DESC){
            DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_BUFFER,
            .Buffer = {.FirstElement = slice * ELEMENTS / 2, .NumElements = ELEMENTS / 2}};
    return ID3D11Device1_CreateShaderResourceView(program->device, pick_resource(program, kind), &desc, view);
}

/* Most outputs have mip 0, since targets of different sizes cannot be bound together. */
static HRESULT create_output_view(struct program *program, enum object_kind kind, void *view)
{
    const UINT mip = pick_below(program, 8) == 0, slice = pick_below(program, SLICES);
    const UINT choice = pick_below(program, 4);
    ID3D11Device1 *device = program->device;
    if (kind == TARGET_VIEW) {
        const D3D11_RENDER_TARGET_VIEW_DESC desc = {DXGI_FORMAT_R32_FLOAT, D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                                    .Texture2DArray = {mip, slice, 1}};
        return ID3D11Device1_CreateRenderTargetView(device, pick_resource(program, TEXTURE), &desc, view);
    }
    if (kind == DEPTH_VIEW) {
        const D3D11_DEPTH_STENCIL_VIEW_DESC desc = {DXGI_FORMAT_D24_UNORM_S8_UINT,
                                                    D3D11_DSV_DIMENSION_TEXTURE2DARRAY, choice,
                                                    .Texture2DArray = {mip, slice, 1}};
        return ID3D11Device1_CreateDepthStencilView(device, pick_resource(program, DEPTH_TEXTURE), &desc,
                                                    view);
    }
    const D3D11_UNORDERED_ACCESS_VIEW_DESC of_texture = {
        DXGI_FORMAT_R32_FLOAT, D3D11_UAV_DIMENSION_TEXTURE2DARRAY, .Texture2DArray = {mip, slice, 1}};
    const D3D11_UNORDERED_ACCESS_VIEW_DESC of_buffer = {DXGI_FORMAT_R32_FLOAT, D3D11_UAV_DIMENSION_BUFFER,
                                                        .Buffer = {slice * ELEMENTS / 2, ELEMENTS / 2, 0}};
    if (choice % 2)
        return ID3D11Device1_CreateUnorderedAccessView(device, pick_resource(program, TEXTURE), &of_texture,
                                                       view);
    return ID3D11Device1_CreateUnorderedAccessView(device, program->objects[BUFFER][choice], &of_buffer,
                                                   view);
}

/* Few descriptions are possible, so the driver often returns a state that exists already. */
static HRESULT create_state(struct program *program, enum object_kind kind, void *state)
{
    const UINT choice = pick_below(program, 4);
    const D3D11_TEXTURE_ADDRESS_MODE mode = (D3D11_TEXTURE_ADDRESS_MODE)(1 + choice);
    const D3D11_SAMPLER_DESC sampler = {
        .AddressU = mode, mode, mode, .ComparisonFunc = D3D11_COMPARISON_NEVER};
    const D3D11_BLEND_DESC blend = {.RenderTarget[0].RenderTargetWriteMask = (UINT8)choice};
    const D3D11_DEPTH_STENCIL_DESC depth = {TRUE, .DepthFunc = (D3D11_COMPARISON_FUNC)(1 + choice)};
    const D3D11_RASTERIZER_DESC rasterizer = {D3D11_FILL_SOLID, D3D11_CULL_NONE, .DepthBias = (INT)choice};
    ID3D11Device1 *device = program->device;
    return kind == SAMPLER       ? ID3D11Device1_CreateSamplerState(device, &sampler, state)
           : kind == BLEND_STATE ? ID3D11Device1_CreateBlendState(device, &blend, state)
           : kind == DEPTH_STATE ? ID3D11Device1_CreateDepthStencilState(device, &depth, state)
                                 : ID3D11Device1_CreateRasterizerState(device, &rasterizer, state);
}

static HRESULT create_layout(const struct program *program, void *layout)
{
    const struct bytecode code = read_shader(program, DC_STAGE_VERTEX);
    const D3D11_INPUT_ELEMENT_DESC element = {"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT};
    return ID3D11Device1_CreateInputLayout(program->device, &element, 1, code.words, code.size, layout);
}

static HRESULT create_object(struct program *program, enum object_kind kind, UINT index, void *object)
{
    const D3D11_QUERY_DESC predicate = {D3D11_QUERY_OCCLUSION_PREDICATE, 0};
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    switch (kind) {
    case TEXTURE:
        return create_texture(program, DXGI_FORMAT_R32_FLOAT,
                              D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS, object);
    case DEPTH_TEXTURE:
        return create_texture(program, DXGI_FORMAT_R24G8_TYPELESS, D3D11_BIND_DEPTH_STENCIL, object);
    case BUFFER:
        return create_buffer(program, buffer_flags(index), object);
    case CONSTANT_BUFFER:
        return create_buffer(program, D3D11_BIND_CONSTANT_BUFFER, object);
    case INPUT_VIEW:
        return create_input_view(program, object);
    case TARGET_VIEW:
    case DEPTH_VIEW:
    case UNORDERED_VIEW:
        return create_output_view(program, kind, object);
    case SAMPLER:
    case BLEND_STATE:
    case DEPTH_STATE:
    case RASTERIZER_STATE:
        return create_state(program, kind, object);
    case LAYOUT:
        return create_layout(program, object);
    case PREDICATE:
        return ID3D11Device1_CreatePredicate(program->device, &predicate, object);
    case CONTEXT_STATE:
        return ID3D11Device1_CreateDeviceContextState(program->device, 0, &feature_level, 1,
                                                      D3D11_SDK_VERSION, &IID_ID3D11Device1, NULL, object);
    default:
        return create_shader(program, (enum dc_stage)(kind - SHADER), object);
    }
}

void replace_object(struct program *program, enum object_kind kind, UINT index)
{
    void **object = &program->objects[kind][index];
    dc_release(*object);
    const HRESULT result = create_object(program, kind, index, object);
    if (FAILED(result)) {
        printf("cannot create an object of kind %d: 0x%08x\n", kind, (unsigned)result);
        exit(2);
    }
}
