/*
 * The mistakes of draws and dispatches. They are recorded on a deferred context and never executed, because
 * the layer lets every draw through, and some of these crash a driver.
 */
#include "layer/tests/windows/mistakes.h"

static ID3D11DeviceContext *deferred;

static void use_vertex_shader(const char *name)
{
    const struct bytecode code = read_shader(name);
    ID3D11VertexShader *shader = NULL;
    REQUIRE(ID3D11Device_CreateVertexShader(device, code.words, code.size, NULL, &shader));
    ID3D11DeviceContext_VSSetShader(deferred, shader, NULL, 0);
}

static void use_pixel_shader(const char *name)
{
    const struct bytecode code = read_shader(name);
    ID3D11PixelShader *shader = NULL;
    REQUIRE(ID3D11Device_CreatePixelShader(device, code.words, code.size, NULL, &shader));
    ID3D11DeviceContext_PSSetShader(deferred, shader, NULL, 0);
}

static void use_targets(UINT count, ID3D11DepthStencilView *depth)
{
    ID3D11RenderTargetView *views[2] = {NULL};
    for (UINT i = 0; i < count; i++)
        REQUIRE(ID3D11Device_CreateRenderTargetView(
            device, new_texture(one_mip(4, 4, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET), NULL),
            NULL, &views[i]));
    ID3D11DeviceContext_OMSetRenderTargets(deferred, count, views, depth);
}

/* Sets up a valid draw. */
static void begin(void)
{
    if (!deferred)
        REQUIRE(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    ID3D11DeviceContext_ClearState(deferred);
    ID3D11DeviceContext_IASetPrimitiveTopology(deferred, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_RSSetViewports(deferred, 1, (&(D3D11_VIEWPORT){0, 0, 4, 4, 0, 1}));
    use_vertex_shader("generated.vs_4_0.dxbc");
    use_pixel_shader("white.ps_4_0.dxbc");
    use_targets(1, NULL);
}

static void draw(void)
{
    ID3D11DeviceContext_Draw(deferred, 3, 0);
}

void no_target_after_mode_change(bool is_wrong)
{
    begin();
    use_targets(is_wrong ? 0 : 1, NULL);
    draw();
}

void depth_pass_with_color_shader(bool is_wrong)
{
    ID3D11Resource *texture =
        new_texture(one_mip(4, 4, DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL), NULL);
    ID3D11DepthStencilView *depth = NULL;
    REQUIRE(ID3D11Device_CreateDepthStencilView(device, texture, NULL, &depth));
    begin();
    use_targets(0, depth);
    if (!is_wrong)
        ID3D11DeviceContext_PSSetShader(deferred, NULL, NULL, 0);
    draw();
}

void second_target_missing(bool is_wrong)
{
    begin();
    use_pixel_shader("two-targets.ps_4_0.dxbc");
    use_targets(is_wrong ? 1 : 2, NULL);
    draw();
}

void no_vertex_shader(bool is_wrong)
{
    begin();
    if (is_wrong)
        ID3D11DeviceContext_VSSetShader(deferred, NULL, NULL, 0);
    draw();
}

void no_viewport(bool is_wrong)
{
    begin();
    if (is_wrong)
        ID3D11DeviceContext_RSSetViewports(deferred, 0, NULL);
    draw();
}

static void begin_with_three_vertices(void)
{
    const D3D11_INPUT_ELEMENT_DESC element = {"POSITION", .Format = DXGI_FORMAT_R32G32B32_FLOAT};
    const struct bytecode code = read_shader("position.vs_4_0.dxbc");
    const UINT stride = 3 * sizeof(float), offset = 0;
    ID3D11Buffer *vertices =
        new_buffer((D3D11_BUFFER_DESC){3 * stride, .BindFlags = D3D11_BIND_VERTEX_BUFFER});
    ID3D11InputLayout *layout = NULL;
    REQUIRE(ID3D11Device_CreateInputLayout(device, &element, 1, code.words, code.size, &layout));
    begin();
    use_vertex_shader("position.vs_4_0.dxbc");
    ID3D11DeviceContext_IASetInputLayout(deferred, layout);
    ID3D11DeviceContext_IASetVertexBuffers(deferred, 0, 1, &vertices, &stride, &offset);
}

void no_input_layout(bool is_wrong)
{
    begin_with_three_vertices();
    if (is_wrong)
        ID3D11DeviceContext_IASetInputLayout(deferred, NULL);
    draw();
}

void six_of_three_vertices(bool is_wrong)
{
    begin_with_three_vertices();
    ID3D11DeviceContext_Draw(deferred, is_wrong ? 6 : 3, 0);
}

void six_of_three_indices(bool is_wrong)
{
    ID3D11Buffer *indices =
        new_buffer((D3D11_BUFFER_DESC){3 * sizeof(UINT), .BindFlags = D3D11_BIND_INDEX_BUFFER});
    begin_with_three_vertices();
    ID3D11DeviceContext_IASetIndexBuffer(deferred, indices, DXGI_FORMAT_R32_UINT, 0);
    ID3D11DeviceContext_DrawIndexed(deferred, is_wrong ? 6 : 3, 0, 0);
}

void semantic_that_is_not_provided(bool is_wrong)
{
    begin();
    use_vertex_shader("varyings.vs_4_0.dxbc");
    use_pixel_shader(is_wrong ? "mismatched.ps_4_0.dxbc" : "varyings.ps_4_0.dxbc");
    draw();
}

void inputs_in_other_registers(bool is_wrong)
{
    begin();
    use_vertex_shader("varyings.vs_4_0.dxbc");
    use_pixel_shader(is_wrong ? "reordered.ps_4_0.dxbc" : "varyings.ps_4_0.dxbc");
    draw();
}

static void use_input(void *resource)
{
    ID3D11ShaderResourceView *view = NULL;
    if (resource)
        REQUIRE(ID3D11Device_CreateShaderResourceView(device, resource, NULL, &view));
    ID3D11DeviceContext_PSSetShaderResources(deferred, 0, 1, &view);
}

static ID3D11Resource *new_image(UINT samples)
{
    D3D11_TEXTURE2D_DESC desc =
        one_mip(4, 4, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET);
    desc.SampleDesc.Count = samples;
    return new_texture(desc, NULL);
}

static void use_sampler(D3D11_FILTER filter)
{
    const D3D11_TEXTURE_ADDRESS_MODE wrap = D3D11_TEXTURE_ADDRESS_WRAP;
    const D3D11_SAMPLER_DESC desc = {filter, wrap, wrap, wrap, .ComparisonFunc = D3D11_COMPARISON_LESS};
    ID3D11SamplerState *sampler = NULL;
    REQUIRE(ID3D11Device_CreateSamplerState(device, &desc, &sampler));
    ID3D11DeviceContext_PSSetSamplers(deferred, 0, 1, &sampler);
}

static void use_constants(UINT size)
{
    ID3D11Buffer *buffer = new_buffer((D3D11_BUFFER_DESC){size, .BindFlags = D3D11_BIND_CONSTANT_BUFFER});
    ID3D11DeviceContext_PSSetConstantBuffers(deferred, 0, 1, &buffer);
}

static void begin_with_texture(bool has_sampler)
{
    begin();
    use_pixel_shader("textured.ps_4_0.dxbc");
    use_constants(64);
    use_input(new_image(1));
    if (has_sampler)
        use_sampler(D3D11_FILTER_MIN_MAG_MIP_LINEAR);
}

void no_sampler(bool is_wrong)
{
    begin_with_texture(!is_wrong);
    draw();
}

void no_sampler_or_texture(bool is_wrong)
{
    begin_with_texture(!is_wrong);
    if (is_wrong)
        use_input(NULL);
    draw();
}

void short_constant_buffer(bool is_wrong)
{
    begin_with_texture(true);
    use_constants(is_wrong ? 48 : 64);
    draw();
}

void multisampled_view_for_texture2d(bool is_wrong)
{
    begin_with_texture(true);
    use_input(new_image(is_wrong ? 4 : 1));
    draw();
}

void comparison_sampler_for_sample(bool is_wrong)
{
    begin_with_texture(true);
    use_sampler(is_wrong ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT : D3D11_FILTER_MIN_MAG_MIP_POINT);
    draw();
}

void stale_texture_for_structured_buffer(bool is_wrong)
{
    begin_with_texture(true);
    use_pixel_shader("optional-buffer.ps_5_0.dxbc");
    if (!is_wrong)
        use_input(new_buffer((D3D11_BUFFER_DESC){16, .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                                 .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
                                                 .StructureByteStride = 16}));
    draw();
}

void unorm_uav_declared_as_float(bool is_wrong)
{
    const DXGI_FORMAT format = is_wrong ? DXGI_FORMAT_R8G8B8A8_UNORM : DXGI_FORMAT_R16G16B16A16_FLOAT;
    const struct bytecode code = read_shader("store.cs_5_0.dxbc");
    ID3D11ComputeShader *shader = NULL;
    ID3D11UnorderedAccessView *view = NULL;
    REQUIRE(ID3D11Device_CreateComputeShader(device, code.words, code.size, NULL, &shader));
    REQUIRE(ID3D11Device_CreateUnorderedAccessView(
        device, new_texture(one_mip(4, 4, format, D3D11_BIND_UNORDERED_ACCESS), NULL), NULL, &view));
    begin();
    ID3D11DeviceContext_CSSetShader(deferred, shader, NULL, 0);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(deferred, 0, 1, &view, NULL);
    ID3D11DeviceContext_Dispatch(deferred, 1, 1, 1);
}
