/* State objects, which are nothing but their descriptions. */
#ifndef LAYER_LLVMPIPE_STATE_H
#define LAYER_LLVMPIPE_STATE_H

#include "layer/llvmpipe/device.h"

struct dc_state {
    struct dc_object object;
    union {
        D3D11_BLEND_DESC blend;
        D3D11_DEPTH_STENCIL_DESC depth;
        D3D11_RASTERIZER_DESC rasterizer;
        D3D11_SAMPLER_DESC sampler;
    } desc;
};

HRESULT dc_blend_state_create(struct dc_device *device, const void *desc, void *out);
HRESULT dc_depth_state_create(struct dc_device *device, const void *desc, void *out);
HRESULT dc_rasterizer_state_create(struct dc_device *device, const void *desc, void *out);
HRESULT dc_sampler_state_create(struct dc_device *device, const void *desc, void *out);

#endif
