/* CreateMinMipShaderResourceViewX on a PC device. */
#include "layer/d3d12/abi.h"
#include "layer/d3d12/descriptor_heaps.h"
#include "layer/d3d12/device.h"
#include "layer/hook/call.h"
#include "layer/rules/d3d12_view.h"
#include "layer/rules/minmip.h"

/*
 * Only a reserved resource has no heap to describe. Microsoft's debug layer has an error message for that
 * question, and would blame a correct application, so the question is not asked there.
 */
static enum d3dconform_reserved is_reserved(ID3D12Device *device, ID3D12Resource *resource)
{
    if (!resource || dc_query(device, &IID_ID3D12DebugDevice))
        return D3DCONFORM_RESERVED_UNKNOWN;
    D3D12_HEAP_PROPERTIES properties;
    D3D12_HEAP_FLAGS flags;
    const HRESULT result = ID3D12Resource_GetHeapProperties(resource, &properties, &flags);
    if (SUCCEEDED(result))
        return D3DCONFORM_RESERVED_NO;
    return result == E_INVALIDARG ? D3DCONFORM_RESERVED_YES : D3DCONFORM_RESERVED_UNKNOWN;
}

struct d3dconform_minmip_descriptor
d3dconform_create_minmip_view(ID3D12Device *device, ID3D12Resource *pTargetedResource,
                              const D3D12_RESOURCE_DESC *pTargetedResourceDesc,
                              ID3D12Resource *pMinMipResource, const D3D12_SHADER_RESOURCE_VIEW_DESC *pDesc,
                              D3D12_CPU_DESCRIPTOR_HANDLE DestDescriptor)
{
    if (!device) {
        dc_output_problem(NULL, "cannot create a MinMip view: the device is NULL");
        return (struct d3dconform_minmip_descriptor){.is_null = true};
    }
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_CreateMinMipShaderResourceViewX, dc_device_of(device), NULL);
    call.caller = CALLER_ADDRESS;
    const struct dc_location location = {.objects = {pMinMipResource, pTargetedResource}};
    call.findings.location = &location;

    D3D12_RESOURCE_DESC target;
    D3D12_RESOURCE_DESC map;
    const struct d3dconform_minmip_call facts = {
        .target_resource = dc_d3d12_describe(pTargetedResource, &target),
        .target_desc = pTargetedResourceDesc,
        .map = dc_d3d12_describe(pMinMipResource, &map),
        .view = pDesc,
        .target_is_reserved = is_reserved(device, pTargetedResource),
    };
    dc_check_minmip(&facts, &call.findings);
    /* An unattached device may have been given castable formats unseen. */
    dc_check_d3d12_view_on_pc(facts.map, pDesc, DestDescriptor,
                              !call.d3d12 || call.d3d12->has_castable_formats, &call.findings);
    dc_check_heap_type(device, DestDescriptor, &call.findings);

    if (!dc_call_allows(&call)) {
        dc_d3d12_write_null_view(device, facts.map, pDesc, DestDescriptor);
        return (struct d3dconform_minmip_descriptor){.is_null = true};
    }
    dc_d3d12_write_view(device, pMinMipResource, pDesc, DestDescriptor);

    struct d3dconform_minmip_descriptor descriptor = dc_minmip_descriptor(&facts);
    descriptor.valid = !call.findings.blocks_call;
    return descriptor;
}
