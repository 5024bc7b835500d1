/*
 * An engine that links the layer may also find the drop-in DLL beside it. Were both copies to check a device,
 * each finding would come twice, and the first would take the driver's own calls, passed on by the second,
 * for the application's. So the copy that attaches last takes the device over.
 */
#ifndef LAYER_D3D11_HANDOVER_H
#define LAYER_D3D11_HANDOVER_H

#include "layer/platform/direct3d.h"

/* Lets another copy of the layer take an attached device from this one. */
void dc_offer_handover(ID3D11Device *device);

/*
 * Has any other copy let go of `device`, and turn its wrapper in `context`, which may be NULL, back into the
 * driver's pointer. Returns whether that copy was offering an info queue.
 */
bool dc_take_over(ID3D11Device *device, ID3D11DeviceContext **context);

#endif
