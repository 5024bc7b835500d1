/* The clears and the discards. */
#ifndef RUNNER_DEVICE_CLEAR_H
#define RUNNER_DEVICE_CLEAR_H

#include "runner/device/context.h"

void builtin_clear_target(ID3D11DeviceContext4 *iface, ID3D11RenderTargetView *view_iface,
                          const FLOAT color[4]);
void builtin_clear_depth(ID3D11DeviceContext4 *iface, ID3D11DepthStencilView *view_iface, UINT flags,
                         FLOAT depth, UINT8 stencil);
void builtin_clear_unordered_uint(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view_iface,
                                  const UINT values[4]);
void builtin_clear_unordered_float(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view_iface,
                                   const FLOAT values[4]);
void builtin_clear_view(ID3D11DeviceContext4 *iface, ID3D11View *view_iface, const FLOAT color[4],
                        const D3D11_RECT *rects, UINT rect_count);

void builtin_discard_resource(ID3D11DeviceContext4 *iface, ID3D11Resource *resource);
void builtin_discard_view(ID3D11DeviceContext4 *iface, ID3D11View *view);
void builtin_discard_view1(ID3D11DeviceContext4 *iface, ID3D11View *view, const D3D11_RECT *rects,
                           UINT rect_count);

#endif
