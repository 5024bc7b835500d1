/*
 * Hooks DXGI's factories and swap chains for a Direct3D 11 device. All factories share a vtable, as do all
 * swap chains of one kind, so each call is traced to its device and is only forwarded if that is not
 * attached.
 */
#ifndef LAYER_DXGI_ATTACH_H
#define LAYER_DXGI_ATTACH_H

#include "layer/d3d11/device.h"

/* Call it before the device is published. `application` is an address in the code that asked to attach. */
void dc_dxgi_hook_factories(struct dc_d3d11_device *device, const void *application);

/* The device of a factory's call or a swap chain's. NULL if the call is only to be forwarded. */
struct dc_device *dc_dxgi_device_for_creation(IUnknown *device, const void *caller);
struct dc_device *dc_dxgi_device_for_swap_chain(IDXGISwapChain4 *swap_chain, const void *caller);

#endif
