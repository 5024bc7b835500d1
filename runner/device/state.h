/* State objects, which are nothing but their descriptions. */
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
};

HRESULT builtin_blend_state_create(struct builtin_device *device, const void *desc, void *out);
HRESULT builtin_depth_state_create(struct builtin_device *device, const void *desc, void *out);
HRESULT builtin_rasterizer_state_create(struct builtin_device *device, const void *desc, void *out);
HRESULT builtin_sampler_state_create(struct builtin_device *device, const void *desc, void *out);

#endif
