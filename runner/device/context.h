/* The immediate context. */
#ifndef RUNNER_DEVICE_CONTEXT_H
#define RUNNER_DEVICE_CONTEXT_H

#include "runner/device/bindings.h"
#include "runner/device/painter.h"

struct builtin_context {
    struct builtin_object object;
    struct builtin_painter painter;
    struct builtin_bindings bound;
    UINT64 samples_passed; /* By all draws so far. */
};

/* With one hold and no reference: the device owns it. */
struct builtin_context *builtin_context_create(struct builtin_device *device);

#endif
