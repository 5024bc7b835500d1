/* An ID3D11Debug for a device that has none. Engines ask it for the info queue, and for their leaks. */
#ifndef LAYER_D3D11_DEBUG_H
#define LAYER_D3D11_DEBUG_H

#include "layer/d3d11/device.h"

/* Sets up `device->debug`, which shares the device's identity and count, and answers in its info queue. */
void dc_debug_init(struct dc_d3d11_device *device);

#endif
