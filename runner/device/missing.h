/*
 * How the built-in device tells the runner that a call needed a method or feature that it lacks. The call
 * does nothing, or returns E_NOTIMPL, and the device keeps the name of what was missing as its private data,
 * under this key. The runner looks there after each step, and skips the case.
 */
#ifndef RUNNER_DEVICE_MISSING_H
#define RUNNER_DEVICE_MISSING_H

#include "layer/platform/direct3d.h"

static const GUID builtin_missing_key = {
    0x2b7e94c1, 0x53d0, 0x4a6f, {0x9c, 0x18, 0xe4, 0x6a, 0x0b, 0x73, 0xd5, 0x2f}};

/* The private data. It names the first thing that was missing since the data was last removed. */
struct builtin_missing_name {
    char text[128]; /* "ID3D11DeviceContext::Dispatch", or "drawing with a stencil test". */
};

#endif
