/* Makes the record of each new object. Functions with a suffix run later, and can add to the record. */
#include "layer/d3d11/follow.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/track.h"

/* `output` is the method's last argument, which is NULL if the program only asks whether it would succeed. */
static ALWAYS_INLINE void track_with(struct dc_call *call, enum dc_record_kind kind, const void *output,
                                     HRESULT result, const struct dc_creation_arguments *arguments)
{
    void *object = SUCCEEDED(result) && output ? *(void *const *)output : NULL;
    struct dc_record *record = object ? dc_track_created(call->d3d11, kind, object, arguments) : NULL;
    if (record)
        dc_follow_creation(call, record);
}

static void track(struct dc_call *call, enum dc_record_kind kind, const void *output, HRESULT result)
{
    track_with(call, kind, output, result, &(struct dc_creation_arguments){0});
}

/* The driver fills in a default view and an UNKNOWN format, and may have changed an invalid description. */
static ALWAYS_INLINE void track_view(struct dc_call *call, enum dc_record_kind kind, const void *output,
                                     HRESULT result, ID3D11Resource *resource)
{
    const bool is_described = !call->findings.blocks_call && call->view.format != DXGI_FORMAT_UNKNOWN;
    const struct dc_creation_arguments arguments = {.viewed = resource,
                                                    .valid_view = is_described ? &call->view : NULL};
    track_with(call, kind, output, result, &arguments);
}

KEPT_TOGETHER void dc_record_CreateBuffer(struct dc_call *call, ID3D11Buffer **ppBuffer, HRESULT result)
{
    track(call, DC_RECORD_RESOURCE, ppBuffer, result);
}

void dc_record_CreateTexture1D(struct dc_call *call, ID3D11Texture1D **ppTexture1D, HRESULT result)
{
    track(call, DC_RECORD_RESOURCE, ppTexture1D, result);
}

/* A driver that accepts an invalid description may have changed it. */
KEPT_TOGETHER void dc_record_CreateTexture2D(struct dc_call *call, const D3D11_TEXTURE2D_DESC *pDesc,
                                             ID3D11Texture2D **ppTexture2D, HRESULT result)
{
    const struct dc_creation_arguments arguments = {.valid_texture =
                                                        call->findings.blocks_call ? NULL : pDesc};
    track_with(call, DC_RECORD_RESOURCE, ppTexture2D, result, &arguments);
}

void dc_record_CreateTexture3D(struct dc_call *call, ID3D11Texture3D **ppTexture3D, HRESULT result)
{
    track(call, DC_RECORD_RESOURCE, ppTexture3D, result);
}

KEPT_TOGETHER void dc_record_CreateShaderResourceView(struct dc_call *call, ID3D11Resource *pResource,
                                                      ID3D11ShaderResourceView **ppSRView, HRESULT result)
{
    track_view(call, DC_RECORD_SHADER_RESOURCE_VIEW, ppSRView, result, pResource);
}

KEPT_TOGETHER void dc_record_CreateRenderTargetView(struct dc_call *call, ID3D11Resource *pResource,
                                                    ID3D11RenderTargetView **ppRTView, HRESULT result)
{
    track_view(call, DC_RECORD_RENDER_TARGET_VIEW, ppRTView, result, pResource);
}

KEPT_TOGETHER void dc_record_CreateDepthStencilView(struct dc_call *call, ID3D11Resource *pResource,
                                                    ID3D11DepthStencilView **ppDepthStencilView,
                                                    HRESULT result)
{
    track_view(call, DC_RECORD_DEPTH_STENCIL_VIEW, ppDepthStencilView, result, pResource);
}

KEPT_TOGETHER void dc_record_CreateUnorderedAccessView(struct dc_call *call, ID3D11Resource *pResource,
                                                       ID3D11UnorderedAccessView **ppUAView, HRESULT result)
{
    track_view(call, DC_RECORD_UNORDERED_ACCESS_VIEW, ppUAView, result, pResource);
}

void dc_record_CreateSamplerState(struct dc_call *call, ID3D11SamplerState **ppSamplerState, HRESULT result)
{
    track(call, DC_RECORD_SAMPLER, ppSamplerState, result);
}

void dc_record_CreateBlendState(struct dc_call *call, ID3D11BlendState **ppBlendState, HRESULT result)
{
    track(call, DC_RECORD_BLEND_STATE, ppBlendState, result);
}

void dc_record_CreateDepthStencilState(struct dc_call *call, ID3D11DepthStencilState **ppDepthStencilState,
                                       HRESULT result)
{
    track(call, DC_RECORD_DEPTH_STENCIL_STATE, ppDepthStencilState, result);
}

void dc_record_CreateRasterizerState(struct dc_call *call, ID3D11RasterizerState **ppRasterizerState,
                                     HRESULT result)
{
    track(call, DC_RECORD_RASTERIZER_STATE, ppRasterizerState, result);
}

void dc_record_CreateInputLayout(struct dc_call *call, ID3D11InputLayout **ppInputLayout, HRESULT result)
{
    track(call, DC_RECORD_INPUT_LAYOUT, ppInputLayout, result);
}

void dc_record_CreateShader(struct dc_call *call, ID3D11DeviceChild **ppShader, HRESULT result)
{
    track(call, DC_RECORD_SHADER, ppShader, result);
}

void dc_record_CreateGeometryShaderWithStreamOutput(struct dc_call *call, ID3D11DeviceChild **ppShader,
                                                    HRESULT result)
{
    track(call, DC_RECORD_SHADER, ppShader, result);
}

void dc_record_CreateQuery(struct dc_call *call, ID3D11Query **ppQuery, HRESULT result)
{
    track(call, DC_RECORD_QUERY, ppQuery, result);
}

void dc_record_CreatePredicate(struct dc_call *call, ID3D11Predicate **ppPredicate, HRESULT result)
{
    track(call, DC_RECORD_QUERY, ppPredicate, result);
}

void dc_record_CreateCounter(struct dc_call *call, ID3D11Counter **ppCounter, HRESULT result)
{
    track(call, DC_RECORD_QUERY, ppCounter, result);
}

void dc_record_CreateClassLinkage(struct dc_call *call, ID3D11ClassLinkage **ppLinkage, HRESULT result)
{
    track(call, DC_RECORD_CLASS_LINKAGE, ppLinkage, result);
}

void dc_record_CreateDeviceContextState(struct dc_call *call, ID3DDeviceContextState **ppContextState,
                                        HRESULT result)
{
    track(call, DC_RECORD_CONTEXT_STATE, ppContextState, result);
}

void dc_record_FinishCommandList(struct dc_call *call, ID3D11CommandList **ppCommandList, HRESULT result)
{
    track(call, DC_RECORD_COMMAND_LIST, ppCommandList, result);
}

void dc_record_CreateFence(struct dc_call *call, void **ppFence, HRESULT result)
{
    track(call, DC_RECORD_FENCE, ppFence, result);
}
