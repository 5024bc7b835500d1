/* The Direct3D 11 device. Like any driver it trusts its caller: the layer above it refuses invalid calls. */
#ifndef LAYER_LLVMPIPE_DEVICE_H
#define LAYER_LLVMPIPE_DEVICE_H

#include "layer/llvmpipe/object.h"

struct dc_device {
    struct dc_object object;
    D3D_FEATURE_LEVEL level;
    UINT flags;
    struct dc_context *context;
};

#endif
