/* What the device says it can do. Shares nothing with the layer's tables, which check it. */
#ifndef RUNNER_DEVICE_CAPABILITIES_H
#define RUNNER_DEVICE_CAPABILITIES_H

#include "runner/device/device.h"

HRESULT builtin_device_check_format(const struct builtin_device *device, DXGI_FORMAT id, UINT *support);
HRESULT builtin_device_check_samples(const struct builtin_device *device, DXGI_FORMAT id, UINT count,
                                     UINT *levels);
HRESULT builtin_device_check_feature(const struct builtin_device *device, D3D11_FEATURE feature, void *data,
                                     UINT size);

#endif
