/* ID3D11Debug, which engines ask for the info queue and for their leaks. */
#ifndef LAYER_D3D11_DEBUG_H
#define LAYER_D3D11_DEBUG_H

#include "layer/d3d11/device.h"

/*
 * If Microsoft's debug layer is running, lets its ID3D11Debug take wrapped contexts. Otherwise gives the
 * device an ID3D11Debug and an ID3D11InfoQueue of the layer's own, which share its identity and reference
 * count.
 */
void dc_serve_debug_interfaces(struct dc_d3d11_device *device);

#endif
