/* The Direct3D 11 device. Like any driver it trusts its caller: the layer above it refuses invalid calls. */
#ifndef RUNNER_DEVICE_DEVICE_H
#define RUNNER_DEVICE_DEVICE_H

#include "runner/device/object.h"

struct builtin_device {
    struct builtin_object object;
    D3D_FEATURE_LEVEL feature_level;
    UINT flags;
    struct builtin_context *context;
};

#endif
