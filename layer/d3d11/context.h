/*
 * The application gets a wrapper for each context, because Windows rewrites a context's vtable as it runs.
 * A wrapper has no count of its own: a reference to it is a reference to the driver's context.
 */
#ifndef LAYER_D3D11_CONTEXT_H
#define LAYER_D3D11_CONTEXT_H

#include "layer/hook/destroy_notifier.h"

struct dc_d3d11_device;

struct dc_context {
    ID3D11DeviceContext4 wrapper;
    ID3D11DeviceContext4 *driver; /* The latest revision that it has, which may be an earlier one. */
    const void *driver_identity;  /* Its IUnknown. */
    struct dc_d3d11_device *device;
    atomic_bool has_hooked_sides;
    struct dc_destroy_notifier notifier; /* Only a deferred context needs it. */
};

void dc_context_wrap(struct dc_context *context, void *driver, struct dc_d3d11_device *device);

/* The wrapper for any revision of a new deferred context. If it cannot make one, it returns `driver`. */
void *dc_context_wrap_deferred(void *driver, struct dc_d3d11_device *device);

/* The wrapper for any revision of a context of `device`, or `context` itself if there is none. */
void *dc_context_find(void *context, struct dc_d3d11_device *device);

/* The driver's pointer if `context` is a wrapper of this copy of the layer, and otherwise `context`. */
ID3D11DeviceContext *dc_context_unwrap(ID3D11DeviceContext *context);

/* Whether the wrapper stands in for the interface with this id. */
bool dc_is_context_iid(const IID *iid);

#endif
