/* Applies d3dconform_options to a Direct3D 11 device. */
#ifndef LAYER_D3D11_OPTIONS_H
#define LAYER_D3D11_OPTIONS_H

#include "layer/d3d11/device.h"

/* Sets up what depends on the options, once the device has its output. `options` may be NULL. */
void dc_d3d11_apply_options(struct dc_d3d11_device *device, const struct d3dconform_options *options);

/* Writes the line that confirms that the layer is active, with the options in force. */
void dc_d3d11_announce(struct dc_d3d11_device *device);

/* d3dconform_attach_d3d11 for a device that is attached already: only the drop-in DLL's options are replaced.
 */
void dc_d3d11_attach_again(struct dc_d3d11_device *device, ID3D11DeviceContext **context,
                           const struct d3dconform_options *options);

#endif
