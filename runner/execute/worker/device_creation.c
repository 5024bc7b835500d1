#include "runner/execute/worker/device_creation.h"

#include "layer/include/d3dconform_d3d12.h"
#include "runner/base/memory.h"
#include "runner/execute/execution.h"

#include <stdlib.h>

static HRESULT create_d3d11(const struct driver *driver, void (*entry)(void), struct device *device)
{
    device->create_d3d11 = (PFN_D3D11_CREATE_DEVICE)entry;
    device->adapter = driver->adapter;
    device->driver_type = driver->type;
    return device->create_d3d11(driver->adapter, driver->type, NULL, 0, &device->request.feature_level, 1,
                                D3D11_SDK_VERSION, &device->d3d11, NULL, &device->context);
}

static HRESULT create_d3d12(const struct driver *driver, void (*entry)(void), struct device *device)
{
    return ((PFN_D3D12_CREATE_DEVICE)entry)((IUnknown *)driver->adapter, device->request.feature_level,
                                            &IID_ID3D12Device, (void **)&device->d3d12);
}

static const struct {
    const char *entry_name;
    HRESULT (*create)(const struct driver *driver, void (*entry)(void), struct device *device);
} creators[API_COUNT] = {
    [API_D3D11] = {"D3D11CreateDevice", create_d3d11},
    [API_D3D12] = {"D3D12CreateDevice", create_d3d12},
};

static struct device *create_without_layer(const struct driver *driver, const struct device_request *request,
                                           struct error *error)
{
    const char *entry_name = creators[driver->api].entry_name;
    uv_lib_t library = {.handle = driver->library.handle};
    void (*entry)(void) = NULL;
    if (uv_dlsym(&library, entry_name, (void **)&entry) != 0) {
        set_error(error, "the library does not export %s", entry_name);
        library.handle = NULL; /* So that only the message is freed. */
        uv_dlclose(&library);
        return NULL;
    }
    struct device *device = allocate(1, sizeof(*device));
    device->request = *request;
    const HRESULT result = creators[driver->api].create(driver, entry, device);
    if (SUCCEEDED(result) && (device->context || device->d3d12))
        return device;
    set_error(error, "%s returned 0x%08X and no device at feature level %s", entry_name, (unsigned)result,
              dc_feature_level_name(request->feature_level));
    free(device);
    return NULL;
}

struct device *device_create(const struct driver *driver, const struct device_request *request,
                             enum d3dconform_mode mode, struct error *error)
{
    struct device *device = create_without_layer(driver, request, error);
    if (!device)
        return NULL;
    device->mode = mode;
    device->is_built_in = driver->is_built_in;
    const struct d3dconform_options options = layer_options_for(device);
    if (device->d3d12 ? d3dconform_attach_d3d12(device->d3d12, &options)
                      : d3dconform_attach_d3d11(device->d3d11, &device->context, &options))
        return device;
    set_error(error, "the layer could not attach to the device");
    device_destroy(device);
    return NULL;
}

void device_destroy(struct device *device)
{
    if (device->drawing.destroy)
        device->drawing.destroy(device->drawing.data);
    dc_release(device->context);
    dc_release(device->d3d11);
    dc_release(device->d3d12);
    free(device);
}

D3D_FEATURE_LEVEL highest_feature_level(const struct driver *driver)
{
    static const D3D_FEATURE_LEVEL feature_levels[] = {
        D3D_FEATURE_LEVEL_12_1, D3D_FEATURE_LEVEL_12_0, D3D_FEATURE_LEVEL_11_1,
        D3D_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_0,
        D3D_FEATURE_LEVEL_9_3,  D3D_FEATURE_LEVEL_9_2,  D3D_FEATURE_LEVEL_9_1,
    };
    for (size_t i = 0; i < COUNT_OF(feature_levels); i++) {
        struct error ignored;
        const struct device_request request = {.api = driver->api, .feature_level = feature_levels[i]};
        struct device *device = create_without_layer(driver, &request, &ignored);
        if (device) {
            device_destroy(device);
            return feature_levels[i];
        }
    }
    return 0;
}
