#include "runner/device/state.h"

#include "layer/platform/language.h"
#include "runner/device/generated/d3d11_slots.h"

/* The members that every revision of a description has. */
#define TARGET_BLEND_MEMBERS(from)                                                                           \
    .BlendEnable = (from).BlendEnable, .SrcBlend = (from).SrcBlend, .DestBlend = (from).DestBlend,           \
    .BlendOp = (from).BlendOp, .SrcBlendAlpha = (from).SrcBlendAlpha,                                        \
    .DestBlendAlpha = (from).DestBlendAlpha, .BlendOpAlpha = (from).BlendOpAlpha,                            \
    .RenderTargetWriteMask = (from).RenderTargetWriteMask
#define BLEND_MEMBERS(from)                                                                                  \
    .AlphaToCoverageEnable = (from).AlphaToCoverageEnable,                                                   \
    .IndependentBlendEnable = (from).IndependentBlendEnable
#define RASTERIZER_MEMBERS(from)                                                                             \
    .FillMode = (from).FillMode, .CullMode = (from).CullMode,                                                \
    .FrontCounterClockwise = (from).FrontCounterClockwise, .DepthBias = (from).DepthBias,                    \
    .DepthBiasClamp = (from).DepthBiasClamp, .SlopeScaledDepthBias = (from).SlopeScaledDepthBias,            \
    .DepthClipEnable = (from).DepthClipEnable, .ScissorEnable = (from).ScissorEnable,                        \
    .MultisampleEnable = (from).MultisampleEnable, .AntialiasedLineEnable = (from).AntialiasedLineEnable

static struct builtin_state *state_from(void *iface)
{
    return iface;
}

static HRESULT create_state(ID3D11Device5 *device, const struct builtin_class *class, const void *desc,
                            size_t size, void *out)
{
    if (!desc)
        return builtin_object_refuse(out);
    struct builtin_state *self = builtin_object_create(class, device);
    memcpy(&self->desc, desc, size);
    return builtin_object_return(self, out);
}

static void get_blend_desc(ID3D11BlendState1 *iface, D3D11_BLEND_DESC *desc)
{
    *desc = state_from(iface)->desc.blend;
}

static void get_blend_desc1(ID3D11BlendState1 *iface, D3D11_BLEND_DESC1 *desc)
{
    const struct builtin_state *self = state_from(iface);
    *desc = (D3D11_BLEND_DESC1){BLEND_MEMBERS(self->desc.blend)};
    for (size_t i = 0; i < COUNT_OF(desc->RenderTarget); i++)
        desc->RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC1){
            TARGET_BLEND_MEMBERS(self->desc.blend.RenderTarget[i]),
            .LogicOpEnable = self->logic[i].is_enabled,
            .LogicOp = self->logic[i].is_enabled ? self->logic[i].operation : D3D11_LOGIC_OP_NOOP};
}

HRESULT builtin_create_blend_state(ID3D11Device5 *iface, const D3D11_BLEND_DESC *desc, ID3D11BlendState **out)
{
    static const ID3D11BlendState1Vtbl vtable = {DEFAULT_SLOTS_ID3D11BlendState1, .GetDesc = get_blend_desc,
                                                 .GetDesc1 = get_blend_desc1};
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_state),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11BlendState, &IID_ID3D11BlendState1},
    };
    return create_state(iface, &class, desc, sizeof *desc, out);
}

HRESULT builtin_create_blend_state1(ID3D11Device5 *iface, const D3D11_BLEND_DESC1 *desc,
                                    ID3D11BlendState1 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    D3D11_BLEND_DESC first_revision = {BLEND_MEMBERS(*desc)};
    for (size_t i = 0; i < COUNT_OF(desc->RenderTarget); i++)
        first_revision.RenderTarget[i] =
            (D3D11_RENDER_TARGET_BLEND_DESC){TARGET_BLEND_MEMBERS(desc->RenderTarget[i])};
    const HRESULT result = builtin_create_blend_state(iface, &first_revision, (ID3D11BlendState **)out);
    for (size_t i = 0; result == S_OK && i < COUNT_OF(desc->RenderTarget); i++) {
        state_from(*out)->logic[i].is_enabled = desc->RenderTarget[i].LogicOpEnable;
        state_from(*out)->logic[i].operation = desc->RenderTarget[i].LogicOp;
    }
    return result;
}

static void get_depth_desc(ID3D11DepthStencilState *iface, D3D11_DEPTH_STENCIL_DESC *desc)
{
    *desc = state_from(iface)->desc.depth;
}

HRESULT builtin_create_depth_state(ID3D11Device5 *iface, const D3D11_DEPTH_STENCIL_DESC *desc,
                                   ID3D11DepthStencilState **out)
{
    static const ID3D11DepthStencilStateVtbl vtable = {DEFAULT_SLOTS_ID3D11DepthStencilState,
                                                       .GetDesc = get_depth_desc};
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_state),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11DepthStencilState},
    };
    return create_state(iface, &class, desc, sizeof *desc, out);
}

static void get_rasterizer_desc(ID3D11RasterizerState2 *iface, D3D11_RASTERIZER_DESC *desc)
{
    *desc = state_from(iface)->desc.rasterizer;
}

static void get_rasterizer_desc1(ID3D11RasterizerState2 *iface, D3D11_RASTERIZER_DESC1 *desc)
{
    *desc = (D3D11_RASTERIZER_DESC1){RASTERIZER_MEMBERS(state_from(iface)->desc.rasterizer),
                                     .ForcedSampleCount = state_from(iface)->forced_sample_count};
}

static void get_rasterizer_desc2(ID3D11RasterizerState2 *iface, D3D11_RASTERIZER_DESC2 *desc)
{
    *desc = (D3D11_RASTERIZER_DESC2){RASTERIZER_MEMBERS(state_from(iface)->desc.rasterizer),
                                     .ForcedSampleCount = state_from(iface)->forced_sample_count,
                                     .ConservativeRaster = state_from(iface)->conservative_raster};
}

HRESULT builtin_create_rasterizer_state(ID3D11Device5 *iface, const D3D11_RASTERIZER_DESC *desc,
                                        ID3D11RasterizerState **out)
{
    static const ID3D11RasterizerState2Vtbl vtable = {
        DEFAULT_SLOTS_ID3D11RasterizerState2,
        .GetDesc = get_rasterizer_desc,
        .GetDesc1 = get_rasterizer_desc1,
        .GetDesc2 = get_rasterizer_desc2,
    };
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_state),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11RasterizerState, &IID_ID3D11RasterizerState1,
                 &IID_ID3D11RasterizerState2},
    };
    return create_state(iface, &class, desc, sizeof *desc, out);
}

HRESULT builtin_create_rasterizer_state1(ID3D11Device5 *iface, const D3D11_RASTERIZER_DESC1 *desc,
                                         ID3D11RasterizerState1 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    const D3D11_RASTERIZER_DESC first_revision = {RASTERIZER_MEMBERS(*desc)};
    const HRESULT result =
        builtin_create_rasterizer_state(iface, &first_revision, (ID3D11RasterizerState **)out);
    if (result == S_OK)
        state_from(*out)->forced_sample_count = desc->ForcedSampleCount;
    return result;
}

HRESULT builtin_create_rasterizer_state2(ID3D11Device5 *iface, const D3D11_RASTERIZER_DESC2 *desc,
                                         ID3D11RasterizerState2 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    const D3D11_RASTERIZER_DESC1 previous_revision = {RASTERIZER_MEMBERS(*desc),
                                                      .ForcedSampleCount = desc->ForcedSampleCount};
    const HRESULT result =
        builtin_create_rasterizer_state1(iface, &previous_revision, (ID3D11RasterizerState1 **)out);
    if (result == S_OK)
        state_from(*out)->conservative_raster = desc->ConservativeRaster;
    return result;
}

static void get_sampler_desc(ID3D11SamplerState *iface, D3D11_SAMPLER_DESC *desc)
{
    *desc = state_from(iface)->desc.sampler;
}

HRESULT builtin_create_sampler_state(ID3D11Device5 *iface, const D3D11_SAMPLER_DESC *desc,
                                     ID3D11SamplerState **out)
{
    static const ID3D11SamplerStateVtbl vtable = {DEFAULT_SLOTS_ID3D11SamplerState,
                                                  .GetDesc = get_sampler_desc};
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_state),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11SamplerState},
    };
    return create_state(iface, &class, desc, sizeof *desc, out);
}
