/* The Direct3D calls of a probe. runner/export/helpers/probes.h makes the same ones. */
#include "runner/execute/contents/contents.h"
#include "runner/execute/probe/probe.h"

#include <own_shaders.h>

struct probe_objects {
    ID3D11Buffer *inputs;
    ID3D11ShaderResourceView *input_view;
    ID3D11Resource *target;
    ID3D11RenderTargetView *target_view;
    ID3D11UnorderedAccessView *unordered_view;
    ID3D11VertexShader *vertex_shader;
};

static bool write_texels(struct execution *execution, const struct probe *probe)
{
    const struct texture_bytes *texels = &probe->texels;
    ID3D11Resource *resource = view_record(probe->view)->resource->com;
    if (texels->description.dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        ID3D11DeviceContext_UpdateSubresource(execution_device(execution)->context, resource, 0, NULL,
                                              texels->subresources[0], 0, 0);
        return true;
    }
    for (UINT i = 0; i < subresource_count(&texels->description); i++)
        if (!write_subresource(execution, resource, i, texels->subresources[i]))
            return false;
    return true;
}

static bool create_inputs(struct execution *execution, const struct probe *probe,
                          struct probe_objects *objects)
{
    ID3D11Device *device = execution_device(execution)->d3d11;
    const D3D11_BUFFER_DESC desc = {.ByteWidth = probe->count * (UINT)sizeof(*probe->inputs),
                                    .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    const D3D11_SHADER_RESOURCE_VIEW_DESC view = {DXGI_FORMAT_R32G32B32A32_UINT, D3D11_SRV_DIMENSION_BUFFER,
                                                  .Buffer.NumElements =
                                                      probe->count * PROBE_INPUT_VALUES / 4};
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = probe->inputs};
    return execution_relies_on(execution, "CreateBuffer",
                               ID3D11Device_CreateBuffer(device, &desc, &data, &objects->inputs)) &&
           execution_relies_on(execution, "CreateShaderResourceView",
                               ID3D11Device_CreateShaderResourceView(
                                   device, (ID3D11Resource *)objects->inputs, &view, &objects->input_view));
}

/* It starts with bytes that no correct result is likely to have, so that a lost draw cannot pass for zeros.
 */
static bool create_target(struct execution *execution, const struct probe *probe, UINT bind_flags,
                          struct probe_objects *objects)
{
    static uint8_t unwritten[MAX_PROBE_INPUTS * MAX_TEXEL_SIZE];
    const UINT pitch = PROBE_WIDTH * (UINT)texel_size(probe->format);
    const D3D11_SUBRESOURCE_DATA data = {memset(unwritten, 0x5a, (size_t)pitch * probe_rows(probe)), pitch,
                                         0};
    const D3D11_TEXTURE2D_DESC desc = {
        PROBE_WIDTH,           probe_rows(probe),      1, 1, probe->target_format,
        .SampleDesc.Count = 1, .BindFlags = bind_flags};
    return execution_relies_on(execution, "CreateTexture2D",
                               ID3D11Device_CreateTexture2D(execution_device(execution)->d3d11, &desc, &data,
                                                            (ID3D11Texture2D **)&objects->target));
}

static bool dispatch(struct execution *execution, const struct probe *probe, struct probe_objects *objects)
{
    const struct device *device = execution_device(execution);
    if (!create_target(execution, probe, D3D11_BIND_UNORDERED_ACCESS, objects) ||
        !execution_relies_on(execution, "CreateUnorderedAccessView",
                             ID3D11Device_CreateUnorderedAccessView(device->d3d11, objects->target, NULL,
                                                                    &objects->unordered_view)))
        return false;
    ID3D11DeviceContext_CSSetShader(device->context, probe->shader->com, NULL, 0);
    ID3D11DeviceContext_CSSetShaderResources(device->context, PROBE_INPUT_SLOT, 1, &objects->input_view);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(device->context, 0, 1, &objects->unordered_view, NULL);
    ID3D11DeviceContext_Dispatch(device->context, 1, probe_rows(probe), 1);
    return true;
}

static bool draw(struct execution *execution, const struct probe *probe, struct probe_objects *objects)
{
    ID3D11Device *device = execution_device(execution)->d3d11;
    ID3D11DeviceContext *context = execution_device(execution)->context;
    if (!create_target(execution, probe, D3D11_BIND_RENDER_TARGET, objects) ||
        !execution_relies_on(
            execution, "CreateRenderTargetView",
            ID3D11Device_CreateRenderTargetView(device, objects->target, NULL, &objects->target_view)) ||
        !execution_relies_on(execution, "CreateVertexShader",
                             ID3D11Device_CreateVertexShader(device, probe_vs_4_0, sizeof probe_vs_4_0, NULL,
                                                             &objects->vertex_shader)))
        return false;
    const D3D11_VIEWPORT viewport = {.Width = PROBE_WIDTH, .Height = PROBE_WIDTH, .MaxDepth = 1};
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &objects->target_view, NULL);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetInputLayout(context, NULL);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, objects->vertex_shader, NULL, 0);
    ID3D11DeviceContext_VSSetShaderResources(context, PROBE_INPUT_SLOT, 1, &objects->input_view);
    ID3D11DeviceContext_PSSetShader(context, probe->shader->com, NULL, 0);
    ID3D11DeviceContext_PSSetShaderResources(context, PROBE_INPUT_SLOT, 1, &objects->input_view);
    if (probe->binds_view) {
        ID3D11ShaderResourceView *view = probe->view ? probe->view->com : NULL;
        ID3D11SamplerState *sampler = probe->sampler ? probe->sampler->com : NULL;
        ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
        ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
    }
    ID3D11DeviceContext_Draw(context, 3 * probe->count, 0);
    return true;
}

bool submit_probe(struct execution *execution, const struct probe *probe, struct texture_bytes *results)
{
    if (execution_device(execution)->request.feature_level < D3D_FEATURE_LEVEL_10_0) {
        execution_reject(execution, "a probe needs feature level 10_0");
        return false;
    }
    if (!can_move_texels(execution))
        return false;
    struct probe_objects objects = {0};
    execution_enter_driver(execution);
    const bool is_read =
        (!probe->writes_texels || write_texels(execution, probe)) &&
        create_inputs(execution, probe, &objects) &&
        (probe->shader->kind == &compute_shader_kind ? dispatch : draw)(execution, probe, &objects) &&
        read_texture(execution, objects.target, results);
    dc_release(objects.vertex_shader);
    dc_release(objects.unordered_view);
    dc_release(objects.target_view);
    dc_release(objects.target);
    dc_release(objects.input_view);
    dc_release(objects.inputs);
    execution_leave_driver(execution);
    return is_read;
}
