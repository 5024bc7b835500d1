/* Dispatches and indirect draws. */
#ifndef RUNNER_DEVICE_DISPATCH_H
#define RUNNER_DEVICE_DISPATCH_H

#include "runner/device/context.h"

void builtin_dispatch(ID3D11DeviceContext4 *iface, UINT x, UINT y, UINT z);
void builtin_dispatch_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset);
void builtin_draw_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset);

#endif
