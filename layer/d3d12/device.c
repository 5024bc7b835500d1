#include "layer/d3d12/device.h"

#include "layer/d3d12/descriptor_heaps.h"
#include "layer/d3d12/generated/thunks.h"

typedef HRESULT(STDMETHODCALLTYPE *check_feature_method)(ID3D12Device *, D3D12_FEATURE, void *, UINT);
typedef void(STDMETHODCALLTYPE *write_view_method)(ID3D12Device *, ID3D12Resource *,
                                                   const D3D12_SHADER_RESOURCE_VIEW_DESC *,
                                                   D3D12_CPU_DESCRIPTOR_HANDLE);

HRESULT dc_d3d12_check_feature(ID3D12Device *device, D3D12_FEATURE feature, void *data, UINT size)
{
    const dc_method original =
        dc_hook_bypass(&dc_d3d12_device_hooks, device, DC_SLOT_OF(ID3D12Device, CheckFeatureSupport));
    return ((check_feature_method)original)(device, feature, data, size);
}

void dc_d3d12_write_view(ID3D12Device *device, ID3D12Resource *resource,
                         const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    const dc_method original =
        dc_hook_bypass(&dc_d3d12_device_hooks, device, DC_SLOT_OF(ID3D12Device, CreateShaderResourceView));
    ((write_view_method)original)(device, resource, view, destination);
}

HRESULT dc_d3d12_query_quality(const struct dc_d3d12_device *device,
                               D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query)
{
    const HRESULT result = dc_d3d12_check_feature(device->driver, D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS,
                                                  query, sizeof(*query));
    return device->base.enforces ? dc_permitted_d3d12_quality_levels(query, result) : result;
}

void dc_d3d12_write_null_view(ID3D12Device *device, const D3D12_RESOURCE_DESC *resource,
                              const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                              D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    const D3D12_SHADER_RESOURCE_VIEW_DESC null_view = dc_d3d12_null_view(resource, view);
    if (destination.ptr && !dc_wrong_heap_type(device, destination))
        dc_d3d12_write_view(device, NULL, &null_view, destination);
}
