/* Deferred contexts. Each can record on a thread of its own, since recording changes no other object. */
#ifndef RUNNER_DEVICE_DEFERRED_H
#define RUNNER_DEVICE_DEFERRED_H

#include "runner/device/device.h"

HRESULT builtin_create_deferred_context(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext **out);
HRESULT builtin_create_deferred_context1(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext1 **out);
HRESULT builtin_create_deferred_context2(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext2 **out);
HRESULT builtin_create_deferred_context3(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext3 **out);

#endif
