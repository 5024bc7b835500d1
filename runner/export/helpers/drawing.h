/* Draws shapes with the shaders and calls of runner/execute/drawing, and compares the pipeline's state. */
#ifndef RUNNER_EXPORT_HELPERS_DRAWING_H
#define RUNNER_EXPORT_HELPERS_DRAWING_H

#include "runner/export/helpers/verdict.h"

#include <d3dcompiler.h>
#include <own_shaders.h>

struct shader {
    D3D_FEATURE_LEVEL feature_level;
    const void *code;
    SIZE_T size;
    void *object; /* Created on first use. */
};

static struct shader passing_shader = {D3D_FEATURE_LEVEL_10_0, paint_vs_4_0, sizeof(paint_vs_4_0), NULL};

static struct shader color_shader = {D3D_FEATURE_LEVEL_10_0, paint_color_ps_4_0, sizeof(paint_color_ps_4_0),
                                     NULL};

static struct shader loading_shader = {D3D_FEATURE_LEVEL_10_1, paint_sample_ps_4_1,
                                       sizeof(paint_sample_ps_4_1), NULL};

static struct shader *position_shader(void)
{
    static const char source[] =
        "Texture2DMS<float4> samples : register(t0);"
        "float4 main(float4 position : SV_Position, nointerpolation float4 value : TEXCOORD) : SV_Target"
        "{ return float4(samples.GetSamplePosition(int(value.x)), 0, 1); }";
    static struct shader shader = {D3D_FEATURE_LEVEL_10_1, NULL, 0, NULL};
    ID3DBlob *code = NULL;
    if (FAILED(D3DCompile(source, strlen(source), NULL, NULL, NULL, "main", "ps_4_1", 0, 0, &code, NULL)))
        skip("this d3dcompiler_47.dll cannot build the shader");
    keep(code);
    shader.code = ID3D10Blob_GetBufferPointer(code);
    shader.size = ID3D10Blob_GetBufferSize(code);
    return &shader;
}

struct vertex {
    float position[4], value[4];
};

/* The triangles that wait to be drawn. */
static struct vertex batch[3 * 1024];
static UINT batch_size;
static D3D11_VIEWPORT batch_viewport;
static ID3D11Buffer *batch_buffer;
static ID3D11InputLayout *batch_layout;

static void create_vertex_stage(void)
{
    const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {.SemanticName = "POSITION", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT},
        {.SemanticName = "TEXCOORD", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT, .AlignedByteOffset = 16},
    };
    const D3D11_BUFFER_DESC desc = {.ByteWidth = sizeof(batch),
                                    .Usage = D3D11_USAGE_DYNAMIC,
                                    .BindFlags = D3D11_BIND_VERTEX_BUFFER,
                                    .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    const void *code = passing_shader.code;
    const SIZE_T size = passing_shader.size;
    ID3D11VertexShader *created = NULL;
    rely_on("CreateBuffer", ID3D11Device_CreateBuffer(device, &desc, NULL, &batch_buffer));
    rely_on("CreateInputLayout",
            ID3D11Device_CreateInputLayout(device, elements, 2, code, size, &batch_layout));
    rely_on("CreateVertexShader", ID3D11Device_CreateVertexShader(device, code, size, NULL, &created));
    passing_shader.object = keep(created);
    keep(batch_buffer);
    keep(batch_layout);
}

/* Binds only what is not bound, so that a second draw shows whether the driver has kept that state. */
static void begin_shapes(struct shader *shader)
{
    UINT viewport_count = 1;
    batch_viewport = (D3D11_VIEWPORT){0};
    ID3D11DeviceContext_RSGetViewports(context, &viewport_count, &batch_viewport);
    if (!(batch_viewport.Width > 0 && batch_viewport.Height > 0))
        return;
    if (ID3D11Device_GetFeatureLevel(device) < shader->feature_level)
        skip("the shader needs a higher feature level");
    if (!passing_shader.object)
        create_vertex_stage();
    ID3D11VertexShader *vertex_shader = NULL;
    ID3D11PixelShader *pixel_shader = NULL;
    if (!shader->object) {
        rely_on("CreatePixelShader",
                ID3D11Device_CreatePixelShader(device, shader->code, shader->size, NULL, &pixel_shader));
        shader->object = keep(pixel_shader);
    }

    ID3D11DeviceContext_VSGetShader(context, &vertex_shader, NULL, NULL);
    if (vertex_shader != passing_shader.object) {
        const UINT stride = sizeof(struct vertex), offset = 0;
        ID3D11DeviceContext_IASetInputLayout(context, batch_layout);
        ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &batch_buffer, &stride, &offset);
        ID3D11DeviceContext_VSSetShader(context, passing_shader.object, NULL, 0);
    }
    release(vertex_shader);
    ID3D11DeviceContext_PSGetShader(context, &pixel_shader, NULL, NULL);
    if (pixel_shader != shader->object)
        ID3D11DeviceContext_PSSetShader(context, shader->object, NULL, 0);
    release(pixel_shader);
}

static void draw_shapes(void)
{
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    ID3D11Resource *buffer = (ID3D11Resource *)batch_buffer;
    if (batch_size) {
        rely_on("Map", ID3D11DeviceContext_Map(context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
        memcpy(mapped.pData, batch, batch_size * sizeof(*batch));
        ID3D11DeviceContext_Unmap(context, buffer, 0);
        ID3D11DeviceContext_Draw(context, batch_size, 0);
    }
    batch_size = 0;
}

/* In pixels from the viewport's top left corner. Direct3D draws nothing without a viewport. */
static void add_triangle(const float value[4], const float corners[3][2])
{
    if (batch_size == sizeof(batch) / sizeof(*batch))
        draw_shapes();
    for (int i = 0; i < 3 && batch_viewport.Width > 0 && batch_viewport.Height > 0; i++)
        batch[batch_size++] = (struct vertex){{2 * corners[i][0] / batch_viewport.Width - 1,
                                               1 - 2 * corners[i][1] / batch_viewport.Height, 0, 1},
                                              {value[0], value[1], value[2], value[3]}};
}

static void add_rectangle(const float value[4], float left, float top, float right, float bottom)
{
    add_triangle(value, (const float[3][2]){{left, top}, {right, top}, {right, bottom}});
    add_triangle(value, (const float[3][2]){{left, top}, {right, bottom}, {left, bottom}});
}

/* Replaces all that was bound. */
static void bind_only(ID3D11RenderTargetView *view, UINT width, UINT height)
{
    const D3D11_RASTERIZER_DESC desc = {.FillMode = D3D11_FILL_SOLID,
                                        .CullMode = D3D11_CULL_NONE,
                                        .DepthClipEnable = TRUE,
                                        .MultisampleEnable = TRUE};
    const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = (float)height, .MaxDepth = 1};
    ID3D11RasterizerState *state = NULL;
    rely_on("CreateRasterizerState", ID3D11Device_CreateRasterizerState(device, &desc, &state));
    ID3D11DeviceContext_ClearState(context);
    ID3D11DeviceContext_RSSetState(context, state);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    release(state);
}

/* The objects are only compared, so it keeps no reference. */
struct snapshot {
    ID3D11InputLayout *input_layout;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    ID3D11VertexShader *vertex_shader;
    ID3D11GeometryShader *geometry_shader;
    ID3D11PixelShader *pixel_shader;
    ID3D11ShaderResourceView *resources[8];
    ID3D11SamplerState *samplers[8];
    ID3D11Buffer *constant_buffers[8];
    ID3D11RasterizerState *rasterizer_state;
    UINT viewport_count, scissor_count;
    D3D11_VIEWPORT viewports[16];
    D3D11_RECT scissors[16];
    ID3D11RenderTargetView *targets[8];
    ID3D11DepthStencilView *depth_target;
    ID3D11BlendState *blend_state;
    FLOAT blend_factor[4];
    UINT sample_mask, stencil_reference;
    ID3D11DepthStencilState *depth_state;
};

static struct snapshot take_snapshot(void)
{
    struct snapshot now = {.viewport_count = 16, .scissor_count = 16};
    ID3D11DeviceContext_IAGetInputLayout(context, &now.input_layout);
    ID3D11DeviceContext_IAGetPrimitiveTopology(context, &now.topology);
    ID3D11DeviceContext_VSGetShader(context, &now.vertex_shader, NULL, NULL);
    ID3D11DeviceContext_GSGetShader(context, &now.geometry_shader, NULL, NULL);
    ID3D11DeviceContext_PSGetShader(context, &now.pixel_shader, NULL, NULL);
    ID3D11DeviceContext_PSGetShaderResources(context, 0, 8, now.resources);
    ID3D11DeviceContext_PSGetSamplers(context, 0, 8, now.samplers);
    ID3D11DeviceContext_PSGetConstantBuffers(context, 0, 8, now.constant_buffers);
    ID3D11DeviceContext_RSGetState(context, &now.rasterizer_state);
    ID3D11DeviceContext_RSGetViewports(context, &now.viewport_count, now.viewports);
    ID3D11DeviceContext_RSGetScissorRects(context, &now.scissor_count, now.scissors);
    ID3D11DeviceContext_OMGetRenderTargets(context, 8, now.targets, &now.depth_target);
    ID3D11DeviceContext_OMGetBlendState(context, &now.blend_state, now.blend_factor, &now.sample_mask);
    ID3D11DeviceContext_OMGetDepthStencilState(context, &now.depth_state, &now.stencil_reference);

    void *const singles[8] = {now.input_layout,     now.vertex_shader, now.geometry_shader, now.pixel_shader,
                              now.rasterizer_state, now.depth_target,  now.blend_state,     now.depth_state};
    for (int i = 0; i < 8; i++) {
        release(singles[i]);
        release(now.resources[i]);
        release(now.samplers[i]);
        release(now.constant_buffers[i]);
        release(now.targets[i]);
    }
    return now;
}

static void expect_same(const char *name, const void *before, const void *after, size_t size)
{
    const bool is_same = memcmp(before, after, size) == 0;
    expect(is_same, "%s: expected unchanged, actual %s", name, is_same ? "unchanged" : "changed");
}

#define EXPECT_SAME(member) expect_same(#member, &before->member, &after.member, sizeof(after.member))

static void check_still_bound(const struct snapshot *before)
{
    const struct snapshot after = take_snapshot();
    EXPECT_SAME(input_layout);
    EXPECT_SAME(topology);
    EXPECT_SAME(vertex_shader);
    EXPECT_SAME(geometry_shader);
    EXPECT_SAME(pixel_shader);
    EXPECT_SAME(resources);
    EXPECT_SAME(samplers);
    EXPECT_SAME(constant_buffers);
    EXPECT_SAME(rasterizer_state);
    EXPECT_SAME(viewport_count);
    EXPECT_SAME(viewports);
    EXPECT_SAME(scissor_count);
    EXPECT_SAME(scissors);
    EXPECT_SAME(targets);
    EXPECT_SAME(depth_target);
    EXPECT_SAME(blend_state);
    EXPECT_SAME(blend_factor);
    EXPECT_SAME(sample_mask);
    EXPECT_SAME(depth_state);
    EXPECT_SAME(stencil_reference);
}

#endif
