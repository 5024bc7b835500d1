/*
 * Finds objects that belong to another device. The generator puts these checks in the thunk of every method
 * that takes an object.
 *
 * Thunks look only while the layer is attached to more than one device.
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

/* NULL unless the object says that it belongs to an attached device. */
struct dc_d3d11_device *dc_owner_of(ID3D11DeviceChild *object);

/* Each of `objects` is NULL or an ID3D11DeviceChild. `objects` may be NULL. */
void dc_check_owners(struct dc_call *call, const char *parameter, const void *objects, UINT count);

#endif
