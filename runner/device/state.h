/* State objects, which hold only their descriptions. */
#ifndef RUNNER_DEVICE_STATE_H
#define RUNNER_DEVICE_STATE_H

#include "runner/device/device.h"

struct builtin_state {
    struct builtin_object object;
    union {
        D3D11_BLEND_DESC blend;
        D3D11_DEPTH_STENCIL_DESC depth;
        D3D11_RASTERIZER_DESC rasterizer;
        D3D11_SAMPLER_DESC sampler;
    } desc;
    /* What later revisions of the descriptions add. */
    struct {
        BOOL is_enabled;
        D3D11_LOGIC_OP operation;
    } logic[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT];
    UINT forced_sample_count;
    D3D11_CONSERVATIVE_RASTERIZATION_MODE conservative_raster;
};

HRESULT builtin_create_blend_state(ID3D11Device5 *iface, const D3D11_BLEND_DESC *desc,
                                   ID3D11BlendState **out);
HRESULT builtin_create_blend_state1(ID3D11Device5 *iface, const D3D11_BLEND_DESC1 *desc,
                                    ID3D11BlendState1 **out);
HRESULT builtin_create_depth_state(ID3D11Device5 *iface, const D3D11_DEPTH_STENCIL_DESC *desc,
                                   ID3D11DepthStencilState **out);
HRESULT builtin_create_rasterizer_state(ID3D11Device5 *iface, const D3D11_RASTERIZER_DESC *desc,
                                        ID3D11RasterizerState **out);
HRESULT builtin_create_rasterizer_state1(ID3D11Device5 *iface, const D3D11_RASTERIZER_DESC1 *desc,
                                         ID3D11RasterizerState1 **out);
HRESULT builtin_create_rasterizer_state2(ID3D11Device5 *iface, const D3D11_RASTERIZER_DESC2 *desc,
                                         ID3D11RasterizerState2 **out);
HRESULT builtin_create_sampler_state(ID3D11Device5 *iface, const D3D11_SAMPLER_DESC *desc,
                                     ID3D11SamplerState **out);

#endif
