/*
 * The Direct3D 11 device. It checks what its own memory safety needs: pointers, ranges and slot numbers.
 * Whether a call is otherwise valid is for the layer to judge.
 */
#ifndef RUNNER_DEVICE_DEVICE_H
#define RUNNER_DEVICE_DEVICE_H

#include "runner/device/object.h"

struct builtin_device {
    struct builtin_object object;
    D3D_FEATURE_LEVEL feature_level;
    UINT flags;
    UINT exception_mode; /* The device has no internal errors to raise. */
    struct builtin_context *context;
};

static inline struct builtin_device *builtin_device_from(ID3D11Device5 *iface)
{
    return (struct builtin_device *)iface;
}

#endif
