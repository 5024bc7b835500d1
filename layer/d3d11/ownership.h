/*
 * Finds objects that belong to another device. The generator puts these checks in the thunk of every method
 * that takes an object.
 *
 * Asking an object for its device costs two atomic operations on a count that all threads share, so thunks
 * ask only while the layer is attached to more than one device.
 */
#ifndef LAYER_D3D11_OWNERSHIP_H
#define LAYER_D3D11_OWNERSHIP_H

#include "layer/hook/call.h"

/* The devices that the layer is attached to. */
extern atomic_uint dc_d3d11_device_count;

static inline bool dc_has_several_devices(void)
{
    return atomic_load_explicit(&dc_d3d11_device_count, memory_order_relaxed) > 1;
}

/* Each of `objects` is NULL or an ID3D11DeviceChild. `objects` may be NULL. */
void dc_check_owners(struct dc_call *call, const char *parameter, const void *objects, UINT count);

#endif
