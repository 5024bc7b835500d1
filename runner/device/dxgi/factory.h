/* The way from a device to its factory: IDXGIDevice, IDXGIAdapter and IDXGIFactory2. */
#ifndef RUNNER_DEVICE_DXGI_FACTORY_H
#define RUNNER_DEVICE_DXGI_FACTORY_H

#include "runner/device/device.h"

/* The device's QueryInterface. Its IDXGIDevice is a tear-off. */
HRESULT builtin_query_device(ID3D11Device5 *iface, REFIID iid, void **out);

#endif
