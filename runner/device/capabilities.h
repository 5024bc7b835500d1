/* What the device says it can do. Shares nothing with the layer's tables, which check it. */
#ifndef RUNNER_DEVICE_CAPABILITIES_H
#define RUNNER_DEVICE_CAPABILITIES_H

#include "runner/device/device.h"

HRESULT builtin_check_format_support(ID3D11Device5 *iface, DXGI_FORMAT id, UINT *support);
HRESULT builtin_check_quality_levels(ID3D11Device5 *iface, DXGI_FORMAT id, UINT count, UINT *quality_levels);
HRESULT builtin_check_quality_levels1(ID3D11Device5 *iface, DXGI_FORMAT id, UINT count, UINT flags,
                                      UINT *quality_levels);
HRESULT builtin_check_feature_support(ID3D11Device5 *iface, D3D11_FEATURE feature, void *data, UINT size);

/* The first of the feature levels that the device offers, or 0. `feature_levels` may be NULL. */
D3D_FEATURE_LEVEL builtin_choose_feature_level(const D3D_FEATURE_LEVEL *feature_levels, UINT count);

/* False at feature level 10_0, where the device acts as the runtime does when it emulates command lists. */
bool builtin_has_driver_command_lists(const struct builtin_device *device);

#endif
