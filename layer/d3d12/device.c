#include "layer/d3d12/device.h"

#include "d3dconform_d3d12.h"
#include "layer/hook/debug_name.h"

#include <stdlib.h>

static HRESULT get_private_data(void *object, const GUID *guid, UINT *size, void *data)
{
    ID3D12Resource *resource = object;
    return ID3D12Resource_GetPrivateData(resource, guid, size, data);
}

bool dc_d3d12_allows(const struct dc_d3d12_device *device, const char *call, ID3D12Resource *first,
                     ID3D12Resource *second, const struct dc_findings *findings)
{
    if (findings->count == 0)
        return true;
    struct dc_debug_names names = {0};
    dc_add_debug_name(&names, first, get_private_data);
    dc_add_debug_name(&names, second, get_private_data);
    if (!device)
        return !dc_report_without_device(call, names.text, findings) || !findings->blocks_call;
    const bool was_inside = dc_hook_pause();
    dc_output_report(device->output, call, names.text, findings);
    dc_hook_resume(was_inside);
    return !findings->blocks_call || !dc_output_enforces(device->output);
}

HRESULT dc_d3d12_query_quality(const struct dc_d3d12_device *device,
                               D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query)
{
    const ID3D12DeviceVtbl *original = dc_hook_original(device->driver);
    const HRESULT result = original->CheckFeatureSupport(
        device->driver, D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, query, sizeof(*query));
    return dc_output_enforces(device->output) ? dc_permitted_d3d12_quality_levels(query, result) : result;
}

void dc_d3d12_write_null_view(ID3D12Device *device, const D3D12_RESOURCE_DESC *resource,
                              const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                              D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    const D3D12_SHADER_RESOURCE_VIEW_DESC null_view = dc_d3d12_null_view(resource, view);
    if (destination.ptr)
        ID3D12Device_CreateShaderResourceView(device, NULL, &null_view, destination);
}

/* A runtime that does not know a query lacks its feature, so a failure leaves the right answer. */
static struct dc_d3d12_device_facts read_facts(ID3D12Device *driver)
{
    D3D12_FEATURE_DATA_D3D12_OPTIONS options = {0};
    D3D12_FEATURE_DATA_D3D12_OPTIONS14 options14 = {0};
    ID3D12Device_CheckFeatureSupport(driver, D3D12_FEATURE_D3D12_OPTIONS, &options, sizeof(options));
    ID3D12Device_CheckFeatureSupport(driver, D3D12_FEATURE_D3D12_OPTIONS14, &options14, sizeof(options14));
    return (struct dc_d3d12_device_facts){options.TiledResourcesTier,
                                          options14.WriteableMSAATexturesSupported,
                                          options.StandardSwizzle64KBSupported};
}

static void destroy(struct dc_attachment *attachment)
{
    struct dc_d3d12_device *device = (struct dc_d3d12_device *)attachment;
    dc_output_close(device->output);
    free(device);
}

static HRESULT set_private_data(void *object, const GUID *guid, IUnknown *data)
{
    ID3D12Device *device = object;
    return ID3D12Device_SetPrivateDataInterface(device, guid, data);
}

/* Returns NULL, or why it failed. */
static const char *start(ID3D12Device *driver, struct dc_output *output)
{
    struct dc_d3d12_device *device = calloc(1, sizeof(*device));
    if (!device)
        return "out of memory";
    device->attachment.destroy = destroy;
    device->driver = driver;
    device->output = output;
    device->facts = read_facts(driver);
    const char *failure = dc_hook_attach(driver, &dc_d3d12_hooks, set_private_data, &device->attachment);
    if (failure)
        free(device);
    return failure;
}

bool d3dconform_attach_d3d12(ID3D12Device *device, const struct d3dconform_options *options)
{
    if (device && dc_hook_attachment(device))
        return true;
    struct dc_output *output = dc_output_open(options);
    if (!output)
        return false;

    const char *failure = device ? start(device, output) : "it is NULL";
    if (failure) {
        dc_output_problem(output, "cannot attach to the Direct3D 12 device, so nothing is checked: %s",
                          failure);
        dc_output_close(output);
        return false;
    }
    dc_output_announce(output, "Direct3D 12");
    return true;
}
