/*
 * An engine that links the layer may also find the drop-in DLL beside it. Were both copies to check a device,
 * each finding would come twice. So the first copy keeps the device, and a later one hands its calls over.
 */
#ifndef LAYER_D3D11_HANDOVER_H
#define LAYER_D3D11_HANDOVER_H

#include "d3dconform.h"
#include "layer/platform/direct3d.h"

/* Lets other copies of the layer find that this one has the device. */
void dc_offer_handover(ID3D11Device *device);

/* False unless another copy has the device, and has taken the call. */
bool dc_hand_over(ID3D11Device *device, ID3D11DeviceContext **context,
                  const struct d3dconform_options *options);

/* Makes a copy of version 0.1.0 stop checking the device. Returns whether it was offering an info queue. */
bool dc_detach_version_0_1(ID3D11Device *device, ID3D11DeviceContext **context);

#endif
