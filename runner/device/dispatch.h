/*
 * Draws and dispatches. The device runs no shader, so these only mark what a shader could have written as
 * unknown. Whatever then gives unknown contents to the application calls builtin_read_unknown().
 */
#ifndef RUNNER_DEVICE_DISPATCH_H
#define RUNNER_DEVICE_DISPATCH_H

#include "runner/device/context.h"

void builtin_dispatch(ID3D11DeviceContext4 *iface, UINT x, UINT y, UINT z);
void builtin_dispatch_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset);
void builtin_draw(ID3D11DeviceContext4 *iface, UINT count, UINT first);
void builtin_draw_indexed(ID3D11DeviceContext4 *iface, UINT count, UINT first, INT base);
void builtin_draw_instanced(ID3D11DeviceContext4 *iface, UINT count, UINT instances, UINT first,
                            UINT first_instance);
void builtin_draw_indexed_instanced(ID3D11DeviceContext4 *iface, UINT count, UINT instances, UINT first,
                                    INT base, UINT first_instance);
void builtin_draw_auto(ID3D11DeviceContext4 *iface);
void builtin_draw_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset);

/* Has the runner skip the case, with the one reason that all cases with shaders share. */
void builtin_read_unknown(void *object);

#endif
