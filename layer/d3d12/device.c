#include "layer/d3d12/device.h"

#include "d3dconform_d3d12.h"
#include "layer/d3d12/descriptor_heaps.h"
#include "layer/hook/debug_name.h"
#include "layer/platform/last_error.h"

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
    const struct dc_last_error saved = dc_save_last_error();
    struct dc_debug_names names = {0};
    dc_add_debug_name(&names, first, get_private_data);
    dc_add_debug_name(&names, second, get_private_data);
    if (device)
        dc_output_report(device->output, call, names.text, findings);
    const bool enforces =
        device ? dc_output_enforces(device->output) : dc_report_without_device(call, names.text, findings);
    dc_restore_last_error(saved);
    return !(enforces && findings->blocks_call);
}

HRESULT dc_d3d12_query_quality(const struct dc_d3d12_device *device,
                               D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query)
{
    const HRESULT result = dc_d3d12_check_feature(device->driver, D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS,
                                                  query, sizeof(*query));
    return dc_output_enforces(device->output) ? dc_permitted_d3d12_quality_levels(query, result) : result;
}

void dc_d3d12_write_null_view(ID3D12Device *device, const D3D12_RESOURCE_DESC *resource,
                              const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                              D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    const D3D12_SHADER_RESOURCE_VIEW_DESC null_view = dc_d3d12_null_view(resource, view);
    if (destination.ptr && !dc_wrong_heap_type(device, destination))
        dc_d3d12_write_view(device, NULL, &null_view, destination);
}

/* Only what every runtime knows: a debug layer would charge a failed query to the program. */
static struct dc_d3d12_device_facts read_facts(ID3D12Device *driver)
{
    D3D12_FEATURE_DATA_D3D12_OPTIONS options = {0};
    ID3D12Device_CheckFeatureSupport(driver, D3D12_FEATURE_D3D12_OPTIONS, &options, sizeof(options));
    return (struct dc_d3d12_device_facts){.tiled_tier = options.TiledResourcesTier,
                                          .has_standard_swizzle = options.StandardSwizzle64KBSupported};
}

static void destroy(struct dc_layer_state *state)
{
    struct dc_d3d12_device *device = (struct dc_d3d12_device *)state;
    dc_output_close(device->output);
    free(device);
}

static HRESULT set_private_data(void *object, const GUID *guid, IUnknown *data)
{
    ID3D12Device *device = object;
    return ID3D12Device_SetPrivateDataInterface(device, guid, data);
}

static void report_failure(struct dc_output *output, const char *cause)
{
    dc_output_problem(output, "cannot attach to the Direct3D 12 device, so nothing is checked: %s", cause);
}

/* `driver` may be NULL. */
static bool start(ID3D12Device *driver, const struct d3dconform_options *options, const void *caller)
{
    struct dc_output *output = dc_output_open(options);
    if (!output)
        return false;
    struct dc_d3d12_device *device = driver ? calloc(1, sizeof(*device)) : NULL;
    const char *failure = !driver ? "it is NULL or not an ID3D12Device"
                          : !device
                              ? "out of memory"
                              : dc_state_bind(&device->state, driver, &dc_d3d12_hooks, set_private_data);
    if (failure) {
        report_failure(output, failure);
        dc_output_close(output);
        free(device);
        return false;
    }

    device->state.destroy = destroy;
    device->state.driver_code = dc_driver_code((dc_method)driver->lpVtbl->SetPrivateDataInterface, caller);
    device->driver = driver;
    device->output = output;
    device->facts = read_facts(driver);

    const struct dc_layer_state *published = dc_state_publish(&device->state, driver, &dc_d3d12_hooks);
    if (published == &device->state)
        dc_output_announce(output, "Direct3D 12", driver);
    else if (!published)
        report_failure(output, "out of memory");
    return published != NULL;
}

bool d3dconform_attach_d3d12(ID3D12Device *device, const struct d3dconform_options *options)
{
    const struct dc_last_error saved = dc_save_last_error();
    ID3D12Device *driver = device ? dc_query(device, &IID_ID3D12Device) : NULL;
    const bool is_attached = dc_state_of(driver) || start(driver, options, CALLER_ADDRESS);
    dc_restore_last_error(saved);
    return is_attached;
}
