/* Makes and finds the wrappers that the application gets in place of the driver's contexts. */
#ifndef LAYER_D3D11_CONTEXT_H
#define LAYER_D3D11_CONTEXT_H

#include "layer/d3d11/device.h"

/* Wraps the device's immediate context. Its deferred contexts get the same `vtable`. */
void dc_context_wrap_immediate(struct dc_d3d11_device *device, const ID3D11DeviceContext4Vtbl *vtable);

/* The wrapper for any revision of a new deferred context. If it cannot make one, it returns `driver`. */
void *dc_context_wrap_deferred(void *driver, struct dc_d3d11_device *device);

/* The wrapper for any revision of a context of `device`, or `context` itself if there is none. */
void *dc_context_find(void *context, struct dc_d3d11_device *device);

/* The driver's pointer if `context` is a wrapper of this copy of the layer, and otherwise `context`. */
ID3D11DeviceContext *dc_context_unwrap(ID3D11DeviceContext *context);

/* Whether the wrapper stands in for the interface with this id. */
bool dc_is_context_iid(const IID *iid);

#endif
