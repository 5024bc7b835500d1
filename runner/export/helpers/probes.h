/* Runs a list of inputs through a shader, with the calls of runner/execute/probe. */
#ifndef RUNNER_EXPORT_HELPERS_PROBES_H
#define RUNNER_EXPORT_HELPERS_PROBES_H

#include "runner/export/helpers/textures.h"

#include <own_shaders.h>

/* The lines hold bytes in hexadecimal, which are repeated to fill the subresource. */
static void write_texels(void *resource, UINT subresource, UINT row_pitch, UINT depth_pitch, UINT size,
                         const char *const *lines)
{
    BYTE *bytes = allocate(size, 1);
    UINT given = 0;
    for (; *lines; lines++)
        for (const char *digits = *lines; *digits; digits += 2)
            bytes[given++] = (BYTE)strtoul((char[]){digits[0], digits[1], 0}, NULL, 16);
    for (UINT i = given; i < size; i++)
        bytes[i] = bytes[i - given];
    ID3D11DeviceContext_UpdateSubresource(context, resource, subresource, NULL, bytes, row_pitch,
                                          depth_pitch);
    free(bytes);
}

/* An input, and what is accepted in each channel of its texel: values in a float format, and otherwise codes.
 */
struct probe_row {
    union {
        float values[16];
        uint32_t bits[16];
    } input;
    struct interval accepted[4];
};

struct probe_list {
    const struct probe_row *rows;
    UINT count;
    DXGI_FORMAT target_format;
    const struct format *layout;
};

static ID3D11ShaderResourceView *create_probe_inputs(struct probe_list probe)
{
    const size_t size = sizeof(probe.rows->input);
    BYTE *inputs = allocate(probe.count, size);
    for (UINT i = 0; i < probe.count; i++)
        memcpy(inputs + i * size, &probe.rows[i].input, size);
    const D3D11_BUFFER_DESC desc = {.ByteWidth = probe.count * (UINT)size,
                                    .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    const D3D11_SHADER_RESOURCE_VIEW_DESC view_desc = {.Format = DXGI_FORMAT_R32G32B32A32_UINT,
                                                       .ViewDimension = D3D11_SRV_DIMENSION_BUFFER,
                                                       .Buffer.NumElements = 4 * probe.count};
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = inputs};
    ID3D11Buffer *buffer = NULL;
    ID3D11ShaderResourceView *view = NULL;
    rely_on("CreateBuffer", ID3D11Device_CreateBuffer(device, &desc, &data, &buffer));
    rely_on("CreateShaderResourceView",
            ID3D11Device_CreateShaderResourceView(device, keep(buffer), &view_desc, &view));
    free(inputs);
    return keep(view);
}

/* It has a texel for each input, in rows of 64. */
static struct contents create_probe_target(struct probe_list probe, UINT bind_flags)
{
    static BYTE unwritten[64 * 64 * 16];
    const D3D11_SUBRESOURCE_DATA data = {memset(unwritten, 0x5a, sizeof(unwritten)), 64 * probe.layout->size,
                                         0};
    const D3D11_TEXTURE2D_DESC desc = {.Width = 64,
                                       .Height = (probe.count + 63) / 64,
                                       .MipLevels = 1,
                                       .ArraySize = 1,
                                       .Format = probe.target_format,
                                       .SampleDesc.Count = 1,
                                       .BindFlags = bind_flags};
    ID3D11Texture2D *texture = NULL;
    rely_on("CreateTexture2D", ID3D11Device_CreateTexture2D(device, &desc, &data, &texture));
    return (struct contents){
        keep(texture), staging_2d, desc.Format, probe.layout, desc.Width, desc.Height, 1, 1, 1, NULL};
}

/* An interval of NaN accepts only NaN, and one without ends accepts it too. */
static bool accepts(struct interval accepted, double number)
{
    if (isunordered(number, 0.0))
        return isunordered(accepted.low, 0.0) || (accepted.low == -INFINITY && accepted.high == INFINITY);
    return is_within(accepted, number);
}

static void judge_probe(struct probe_list probe, const struct contents *target)
{
    struct image *results = read_back(target);
    UINT wrong_count = 0;
    for (UINT i = 0; i < 4 * probe.count; i++) {
        const struct channel *channel = &probe.layout->channels[i % 4];
        if (!channel->width)
            continue;
        const struct interval accepted = probe.rows[i / 4].accepted[i % 4];
        const double number = (channel->encoding->is_float ? value_at : code_at)(results, i / 4, i % 4);
        if (!accepts(accepted, number) && wrong_count++ < 8)
            report(on_divergence, "row %u, channel %u: expected %.10g to %.10g, actual %.10g", i / 4, i % 4,
                   accepted.low, accepted.high, number);
    }
    expect(!wrong_count, "wrong channels in %u results: %u", probe.count, wrong_count);
    free_images(target, results);
}

static void probe_with_dispatch(void *shader, struct probe_list probe)
{
    ID3D11ShaderResourceView *inputs = create_probe_inputs(probe);
    const struct contents target = create_probe_target(probe, D3D11_BIND_UNORDERED_ACCESS);
    ID3D11UnorderedAccessView *view = NULL;
    rely_on("CreateUnorderedAccessView",
            ID3D11Device_CreateUnorderedAccessView(device, target.texture, NULL, &view));
    keep(view);
    ID3D11DeviceContext_CSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_CSSetShaderResources(context, 1, 1, &inputs);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &view, NULL);
    ID3D11DeviceContext_Dispatch(context, 1, target.height, 1);
    judge_probe(probe, &target);
}

static struct contents bind_probe(void *shader, struct probe_list probe)
{
    ID3D11ShaderResourceView *inputs = create_probe_inputs(probe);
    const struct contents target = create_probe_target(probe, D3D11_BIND_RENDER_TARGET);
    ID3D11RenderTargetView *view = NULL;
    ID3D11VertexShader *vertex_shader = NULL;
    rely_on("CreateRenderTargetView",
            ID3D11Device_CreateRenderTargetView(device, target.texture, NULL, &view));
    rely_on("CreateVertexShader", ID3D11Device_CreateVertexShader(device, probe_vs_4_0, sizeof(probe_vs_4_0),
                                                                  NULL, &vertex_shader));
    keep(view);
    const D3D11_VIEWPORT viewport = {.Width = 64, .Height = 64, .MaxDepth = 1};
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetInputLayout(context, NULL);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, keep(vertex_shader), NULL, 0);
    ID3D11DeviceContext_VSSetShaderResources(context, 1, 1, &inputs);
    ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_PSSetShaderResources(context, 1, 1, &inputs);
    return target;
}

static void draw_probe(struct probe_list probe, const struct contents *target)
{
    context->lpVtbl->Draw(context, 3 * probe.count, 0);
    judge_probe(probe, target);
}

static void probe_with_draw(void *shader, struct probe_list probe)
{
    const struct contents target = bind_probe(shader, probe);
    draw_probe(probe, &target);
}

static void probe_lookups(void *shader, struct probe_list probe, ID3D11ShaderResourceView *view,
                          ID3D11SamplerState *sampler)
{
    const struct contents target = bind_probe(shader, probe);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
    draw_probe(probe, &target);
}

#endif
