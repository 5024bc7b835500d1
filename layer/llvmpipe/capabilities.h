/* What the device says it can do. Shares nothing with the layer's tables, which check it. */
#ifndef LAYER_LLVMPIPE_CAPABILITIES_H
#define LAYER_LLVMPIPE_CAPABILITIES_H

#include "layer/llvmpipe/device.h"

HRESULT dc_device_check_format(const struct dc_device *device, DXGI_FORMAT id, UINT *support);
HRESULT dc_device_check_samples(const struct dc_device *device, DXGI_FORMAT id, UINT count, UINT *levels);
HRESULT dc_device_check_feature(const struct dc_device *device, D3D11_FEATURE feature, void *data, UINT size);

#endif
