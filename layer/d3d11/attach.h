/* Starts checking a Direct3D 11 device. d3dconform.h has the public form. */
#ifndef LAYER_D3D11_ATTACH_H
#define LAYER_D3D11_ATTACH_H

#include "d3dconform.h"
#include "layer/platform/direct3d.h"

/*
 * d3dconform_attach_d3d11 for the drop-in DLL, whose options an engine may later replace with its own.
 * `flags` are those that the program passed, since Wine's GetCreationFlags always gives 0.
 */
bool dc_d3d11_attach_drop_in(ID3D11Device *device, ID3D11DeviceContext **context, UINT flags,
                             const struct d3dconform_options *options);

#endif
