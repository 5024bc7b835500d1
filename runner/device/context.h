/* The immediate context, and what deferred contexts share with it. */
#ifndef RUNNER_DEVICE_CONTEXT_H
#define RUNNER_DEVICE_CONTEXT_H

#include "runner/device/bindings.h"
#include "runner/device/painter.h"

#include <stddef.h>

struct builtin_context {
    struct builtin_object object;
    struct builtin_painter painter;
    struct builtin_bindings bound;
    UINT64 samples_passed; /* By all draws so far. */
    UINT64 unknown_draws;  /* Those of them whose samples the device could not count. */
    void *state;           /* The held context state object in use. NULL until the first swap. */
};

#define BUILTIN_CONTEXT_IIDS                                                                                 \
    &IID_ID3D11DeviceChild, &IID_ID3D11DeviceContext, &IID_ID3D11DeviceContext1, &IID_ID3D11DeviceContext2,  \
        &IID_ID3D11DeviceContext3, &IID_ID3D11DeviceContext4

/* The immediate context's methods. */
extern const ID3D11DeviceContext4Vtbl builtin_context_vtable;
extern const struct builtin_painter_vtable builtin_painter_vtable;

static inline struct builtin_context *builtin_context_from(ID3D11DeviceContext4 *iface)
{
    return (struct builtin_context *)iface;
}

static inline struct builtin_context *builtin_context_of_painter(struct builtin_painter *painter)
{
    return (struct builtin_context *)((char *)painter - offsetof(struct builtin_context, painter));
}

/* The new context has one hold, which is the device's, and no reference. */
struct builtin_context *builtin_context_create(struct builtin_device *device);

#endif
