/* What the layer keeps for a Direct3D 12 device, and its own calls to the driver. */
#ifndef LAYER_D3D12_DEVICE_H
#define LAYER_D3D12_DEVICE_H

#include "layer/hook/device.h"
#include "layer/rules/d3d12_resource.h"

struct dc_d3d12_device {
    struct dc_device base;
    ID3D12Device *driver;
    struct dc_d3d12_device_facts facts;
    atomic_bool has_castable_formats; /* Some resource was created with a list of them. */
};

/* CheckFeatureSupport and CreateShaderResourceView, past the layer's own hooks. */
HRESULT dc_d3d12_check_feature(ID3D12Device *device, D3D12_FEATURE feature, void *data, UINT size);
void dc_d3d12_write_view(ID3D12Device *device, ID3D12Resource *resource,
                         const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                         D3D12_CPU_DESCRIPTOR_HANDLE destination);

/* The quality query, as the application sees it. */
HRESULT dc_d3d12_query_quality(const struct dc_d3d12_device *device,
                               D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query);

/* Enforce mode: stands in for a view that was not allowed. The descriptions may be NULL. */
void dc_d3d12_write_null_view(ID3D12Device *device, const D3D12_RESOURCE_DESC *resource,
                              const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                              D3D12_CPU_DESCRIPTOR_HANDLE destination);

#endif
