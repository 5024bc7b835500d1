#include "runner/execute/drawing/shaders.h"

#include "layer/rules/facts.h"
#include "runner/base/memory.h"

#include <d3dcompiler.h>
#include <stdlib.h>

enum {
    PROGRAM_COUNT = BUILTIN_PAINT_SAMPLE_POSITION + 1,
    BUFFER_VERTICES = 3 * 1024,
};

/* Without interpolation a value stays exact across its triangle. */
#define VARYINGS                                                                                             \
    "struct varyings { float4 position : SV_Position; nointerpolation float4 value : TEXCOORD; };"
#define PIXEL_MAIN "float4 main(varyings pixel) : SV_Target"
#define SAMPLES "Texture2DMS<float4> samples : register(t0);"

struct source {
    const char *purpose;
    const char *profile;
    D3D_FEATURE_LEVEL feature_level;
    const char *text;
};

/* clang-format off */
static const struct source vertex_source = {
    "drawing", "vs_4_0", D3D_FEATURE_LEVEL_10_0,
    VARYINGS "void main(float4 position : POSITION, float4 value : TEXCOORD, out varyings result)"
             "{ result.position = position; result.value = value; }"};

static const struct source pixel_sources[PROGRAM_COUNT] = {
    [BUILTIN_PAINT_COLOR] = {
        "drawing", "ps_4_0", D3D_FEATURE_LEVEL_10_0,
        VARYINGS PIXEL_MAIN "{ return pixel.value; }"},
    [BUILTIN_PAINT_LOAD_SAMPLE] = {
        "Texture2DMS.Load", "ps_4_1", D3D_FEATURE_LEVEL_10_1,
        VARYINGS SAMPLES PIXEL_MAIN "{ return samples.Load(int2(pixel.position.xy), int(pixel.value.x)); }"},
    [BUILTIN_PAINT_SAMPLE_POSITION] = {
        "Texture2DMS.GetSamplePosition", "ps_4_1", D3D_FEATURE_LEVEL_10_1,
        VARYINGS SAMPLES PIXEL_MAIN "{ return float4(samples.GetSamplePosition(int(pixel.value.x)), 0, 1); }"},
};
/* clang-format on */

/* Each part is made when it is first needed, and kept with the device. */
struct pipeline {
    HMODULE compiler;
    ID3D11VertexShader *vertex_shader;
    ID3D11InputLayout *layout;
    ID3D11Buffer *buffer;
    ID3D11PixelShader *pixel_shaders[PROGRAM_COUNT];
};

static void destroy_pipeline(void *data)
{
    struct pipeline *pipeline = data;
    for (size_t i = 0; i < PROGRAM_COUNT; i++)
        dc_release(pipeline->pixel_shaders[i]);
    dc_release(pipeline->buffer);
    dc_release(pipeline->layout);
    dc_release(pipeline->vertex_shader);
    if (pipeline->compiler)
        FreeLibrary(pipeline->compiler);
    free(pipeline);
}

static struct pipeline *pipeline_of(struct device *device)
{
    if (!device->drawing.data) {
        struct pipeline *pipeline = allocate(1, sizeof(*pipeline));
        pipeline->compiler = LoadLibraryW(L"d3dcompiler_47.dll");
        device->drawing = (struct user_data){pipeline, destroy_pipeline};
    }
    return device->drawing.data;
}

/* NULL, with the case skipped, if the compiler is missing or the shader cannot be had. */
static ID3DBlob *compile(struct execution *execution, const struct pipeline *pipeline,
                         const struct source *source)
{
    const FARPROC entry = pipeline->compiler ? GetProcAddress(pipeline->compiler, "D3DCompile") : NULL;
    if (!entry) {
        execution_skip(execution, "drawing needs d3dcompiler_47.dll, which did not load");
        return NULL;
    }
    if (ID3D11Device_GetFeatureLevel(execution_device(execution)->d3d11) < source->feature_level) {
        execution_skip(execution, "the runner's shader for %s needs feature level %s", source->purpose,
                       dc_feature_level_name(source->feature_level));
        return NULL;
    }

    const pD3DCompile d3d_compile = (pD3DCompile)(void (*)(void))entry;
    ID3DBlob *code = NULL;
    if (SUCCEEDED(d3d_compile(source->text, strlen(source->text), NULL, NULL, NULL, "main", source->profile,
                              0, 0, &code, NULL)))
        return code;
    execution_skip(execution, "this d3dcompiler_47.dll cannot build the shader for %s", source->purpose);
    return NULL;
}

static bool make_vertex_stage(struct execution *execution, struct pipeline *pipeline)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
         .AlignedByteOffset = offsetof(struct builtin_paint_vertex, position)},
        {"TEXCOORD", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
         .AlignedByteOffset = offsetof(struct builtin_paint_vertex, value)},
    };
    static const D3D11_BUFFER_DESC buffer = {.ByteWidth =
                                                 BUFFER_VERTICES * sizeof(struct builtin_paint_vertex),
                                             .Usage = D3D11_USAGE_DYNAMIC,
                                             .BindFlags = D3D11_BIND_VERTEX_BUFFER,
                                             .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    ID3DBlob *blob = compile(execution, pipeline, &vertex_source);
    if (!blob)
        return false;

    ID3D11Device *device = execution_device(execution)->d3d11;
    const void *code = ID3D10Blob_GetBufferPointer(blob);
    const SIZE_T size = ID3D10Blob_GetBufferSize(blob);
    bool made = true;
    if (!pipeline->buffer)
        made = execution_relies_on(execution, "CreateBuffer",
                                   ID3D11Device_CreateBuffer(device, &buffer, NULL, &pipeline->buffer));
    if (made && !pipeline->layout)
        made = execution_relies_on(execution, "CreateInputLayout",
                                   ID3D11Device_CreateInputLayout(device, elements, COUNT_OF(elements), code,
                                                                  size, &pipeline->layout));
    if (made)
        made = execution_relies_on(
            execution, "CreateVertexShader",
            ID3D11Device_CreateVertexShader(device, code, size, NULL, &pipeline->vertex_shader));
    dc_release(blob);
    return made;
}

static bool make_pixel_shader(struct execution *execution, struct pipeline *pipeline,
                              enum builtin_paint_program program)
{
    ID3DBlob *blob = compile(execution, pipeline, &pixel_sources[program]);
    if (!blob)
        return false;
    const HRESULT result = ID3D11Device_CreatePixelShader(
        execution_device(execution)->d3d11, ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob),
        NULL, &pipeline->pixel_shaders[program]);
    dc_release(blob);
    return execution_relies_on(execution, "CreatePixelShader", result);
}

/* Skips what is already bound, so that a second draw shows whether the driver has kept that state. */
static void bind_pipeline(ID3D11DeviceContext *context, const struct pipeline *pipeline,
                          enum builtin_paint_program program)
{
    ID3D11VertexShader *vertex_shader = NULL;
    ID3D11DeviceContext_VSGetShader(context, &vertex_shader, NULL, NULL);
    if (vertex_shader != pipeline->vertex_shader) {
        const UINT stride = sizeof(struct builtin_paint_vertex), offset = 0;
        ID3D11DeviceContext_IASetInputLayout(context, pipeline->layout);
        ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &pipeline->buffer, &stride, &offset);
        ID3D11DeviceContext_VSSetShader(context, pipeline->vertex_shader, NULL, 0);
    }
    dc_release(vertex_shader);

    ID3D11PixelShader *pixel_shader = NULL;
    ID3D11DeviceContext_PSGetShader(context, &pixel_shader, NULL, NULL);
    if (pixel_shader != pipeline->pixel_shaders[program])
        ID3D11DeviceContext_PSSetShader(context, pipeline->pixel_shaders[program], NULL, 0);
    dc_release(pixel_shader);
}

bool draw_with_shaders(struct execution *execution, enum builtin_paint_program program,
                       const struct builtin_paint_vertex *vertices, UINT count)
{
    struct device *device = execution_device(execution);
    struct pipeline *pipeline = pipeline_of(device);
    if (!pipeline->vertex_shader && !make_vertex_stage(execution, pipeline))
        return false;
    if (!pipeline->pixel_shaders[program] && !make_pixel_shader(execution, pipeline, program))
        return false;
    bind_pipeline(device->context, pipeline, program);

    ID3D11Resource *buffer = (ID3D11Resource *)pipeline->buffer;
    for (UINT first = 0; first < count; first += BUFFER_VERTICES) {
        const UINT batch = count - first < BUFFER_VERTICES ? count - first : BUFFER_VERTICES;
        D3D11_MAPPED_SUBRESOURCE mapped = {0};
        if (!execution_relies_on(
                execution, "Map",
                ID3D11DeviceContext_Map(device->context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped)))
            return false;
        memcpy(mapped.pData, vertices + first, batch * sizeof(*vertices));
        ID3D11DeviceContext_Unmap(device->context, buffer, 0);
        ID3D11DeviceContext_Draw(device->context, batch, 0);
    }
    return true;
}
