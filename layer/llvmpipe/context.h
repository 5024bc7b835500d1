/* The immediate context. */
#ifndef LAYER_LLVMPIPE_CONTEXT_H
#define LAYER_LLVMPIPE_CONTEXT_H

#include "layer/llvmpipe/bindings.h"
#include "layer/llvmpipe/painter.h"

struct dc_context {
    struct dc_object object;
    struct dc_painter painter;
    struct dc_bindings bound;
    UINT64 samples_passed; /* By all draws so far. */
};

/* With one hold and no reference: the device owns it. */
struct dc_context *dc_context_create(struct dc_device *device);

#endif
