/*
 * A context's side interfaces are ID3DUserDefinedAnnotation, ID3D11Multithread and the video contexts. They
 * stay the driver's objects, so their QueryInterface is hooked to give the wrapper and not the driver's
 * context.
 */
#ifndef LAYER_D3D11_SIDE_INTERFACES_H
#define LAYER_D3D11_SIDE_INTERFACES_H

#include "layer/d3d11/device.h"

/* Call it when the application has got interface `iid` of the context. */
void dc_hook_side_interfaces(struct dc_context *context, const IID *iid);

#endif
