/* The interfaces beside a context or device through which a context pointer can come out or go back in. */
#ifndef LAYER_D3D11_SIDE_ROUTES_H
#define LAYER_D3D11_SIDE_ROUTES_H

#include "layer/d3d11/device.h"

/*
 * The application has just got interface `iid` of the context. An annotation, a video context or
 * ID3D11Multithread stays the driver's object, but its own QueryInterface will lead to the wrapper.
 */
void dc_hook_side_interfaces(struct dc_context *context, const IID *iid);

/* Lets a debug layer's ID3D11Debug take wrappers. Without one, offers an ID3D11Debug and an info queue. */
void dc_serve_debug_interfaces(struct dc_d3d11_device *device);

#endif
