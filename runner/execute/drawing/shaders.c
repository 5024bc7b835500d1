#include "runner/execute/drawing/shaders.h"

#include "layer/rules/facts.h"
#include "runner/base/memory.h"
#include "runner/execute/shaders/compile.h"
#include "runner/load/bytes.h"

#include <own_shaders.h>
#include <stdlib.h>

enum {
    PROGRAM_COUNT = BUILTIN_PAINT_SAMPLE_POSITION + 1,
    BUFFER_VERTICES = 3 * 1024,
};

/* The compiler of cases/shaders lacks GetSamplePosition, so the target's compiler builds this one. */
static const char position_source[] =
    "Texture2DMS<float4> samples : register(t0);"
    "float4 main(float4 position : SV_Position, nointerpolation float4 value : TEXCOORD) : SV_Target"
    "{ return float4(samples.GetSamplePosition(int(value.x)), 0, 1); }";

/* Each part is made when it is first needed, and kept with the device. */
struct pipeline {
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
    free(pipeline);
}

static struct pipeline *pipeline_of(struct device *device)
{
    if (!device->drawing.data)
        device->drawing = (struct user_data){allocate(1, sizeof(struct pipeline)), destroy_pipeline};
    return device->drawing.data;
}

static bool has_feature_level(struct execution *execution, enum builtin_paint_program program)
{
    const bool only_draws = program == BUILTIN_PAINT_COLOR;
    const D3D_FEATURE_LEVEL needed = only_draws ? D3D_FEATURE_LEVEL_10_0 : D3D_FEATURE_LEVEL_10_1;
    if (ID3D11Device_GetFeatureLevel(execution_device(execution)->d3d11) >= needed)
        return true;
    execution_skip(execution, "the runner's shader for %s needs feature level %s",
                   only_draws ? "drawing" : "Texture2DMS", dc_feature_level_name(needed));
    return false;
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
    ID3D11Device *device = execution_device(execution)->d3d11;
    const void *code = paint_vs_4_0;
    const SIZE_T size = sizeof paint_vs_4_0;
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
    return made;
}

static bool make_pixel_shader(struct execution *execution, struct pipeline *pipeline,
                              enum builtin_paint_program program)
{
    struct text code = {0};
    if (program == BUILTIN_PAINT_COLOR) {
        text_add_bytes(&code, (const char *)paint_color_ps_4_0, sizeof paint_color_ps_4_0);
    } else if (program == BUILTIN_PAINT_LOAD_SAMPLE) {
        text_add_bytes(&code, (const char *)paint_sample_ps_4_1, sizeof paint_sample_ps_4_1);
    } else {
        char *hex = compile_hlsl(execution, "GetSamplePosition.ps_4_1.hlsl", position_source);
        if (!hex)
            return false;
        add_hex(&(struct decoder){0}, NULL, hex, &code);
        free(hex);
    }
    const HRESULT result = ID3D11Device_CreatePixelShader(
        execution_device(execution)->d3d11, code.chars, code.length, NULL, &pipeline->pixel_shaders[program]);
    free(code.chars);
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

bool draw_with_shaders(struct execution *execution, ID3D11DeviceContext *context,
                       enum builtin_paint_program program, const struct builtin_paint_vertex *vertices,
                       UINT count)
{
    struct device *device = execution_device(execution);
    struct pipeline *pipeline = pipeline_of(device);
    if (!pipeline->pixel_shaders[program] && !has_feature_level(execution, program))
        return false;
    if (!pipeline->vertex_shader && !make_vertex_stage(execution, pipeline))
        return false;
    if (!pipeline->pixel_shaders[program] && !make_pixel_shader(execution, pipeline, program))
        return false;
    bind_pipeline(context, pipeline, program);

    ID3D11Resource *buffer = (ID3D11Resource *)pipeline->buffer;
    for (UINT first = 0; first < count; first += BUFFER_VERTICES) {
        const UINT batch = count - first < BUFFER_VERTICES ? count - first : BUFFER_VERTICES;
        D3D11_MAPPED_SUBRESOURCE mapped = {0};
        if (!execution_relies_on(
                execution, "Map",
                ID3D11DeviceContext_Map(context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped)))
            return false;
        memcpy(mapped.pData, vertices + first, batch * sizeof(*vertices));
        ID3D11DeviceContext_Unmap(context, buffer, 0);
        ID3D11DeviceContext_Draw(context, batch, 0);
    }
    return true;
}
