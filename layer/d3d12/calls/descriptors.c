/* Descriptor heaps, and the views that are written to them. */
#include "layer/d3d12/descriptor_heaps.h"
#include "layer/d3d12/device.h"
#include "layer/d3d12/generated/calls.h"
#include "layer/rules/d3d12_view.h"

void dc_record_d3d12_CreateDescriptorHeap(struct dc_call *call,
                                          const D3D12_DESCRIPTOR_HEAP_DESC *pDescriptorHeapDesc,
                                          void **ppvHeap, HRESULT result)
{
    if (result == S_OK && ppvHeap)
        dc_track_descriptor_heap(call->d3d12->driver, pDescriptorHeapDesc, *ppvHeap);
}

void dc_check_d3d12_CreateShaderResourceView(struct dc_call *call, ID3D12Resource *pResource,
                                             const D3D12_SHADER_RESOURCE_VIEW_DESC *pDesc,
                                             D3D12_CPU_DESCRIPTOR_HANDLE DestDescriptor)
{
    D3D12_RESOURCE_DESC storage;
    const D3D12_RESOURCE_DESC *resource = dc_d3d12_describe(pResource, &storage);
    dc_check_d3d12_view(resource, pDesc, &call->findings);
    dc_check_d3d12_view_on_pc(resource, pDesc, DestDescriptor, call->d3d12->has_castable_formats,
                              &call->findings);
    dc_check_heap_type(call->d3d12->driver, DestDescriptor, &call->findings);
}

void dc_refuse_d3d12_CreateShaderResourceView(struct dc_call *call, ID3D12Resource *pResource,
                                              const D3D12_SHADER_RESOURCE_VIEW_DESC *pDesc,
                                              D3D12_CPU_DESCRIPTOR_HANDLE DestDescriptor)
{
    D3D12_RESOURCE_DESC storage;
    dc_d3d12_write_null_view(call->d3d12->driver, dc_d3d12_describe(pResource, &storage), pDesc,
                             DestDescriptor);
}
