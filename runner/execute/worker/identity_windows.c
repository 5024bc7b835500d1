/* Names the library, adapter, driver version and backend behind a device. */
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/worker/backend_windows.h"
#include "runner/execute/worker/digests_windows.h"
#include "runner/execute/worker/driver.h"
#include "runner/execute/worker/system_windows.h"

#include <stdlib.h>

/* Wine's ntdll exports it, and no header declares it. */
const char *CDECL wine_get_version(void);

/* Asks the device for its adapter if possible, since a request for WARP may be given another. */
static IDXGIAdapter *adapter_of(const struct driver *driver, const struct device *device)
{
    IDXGIAdapter *adapter = NULL;
    IDXGIDevice *dxgi = NULL;
    if (device->d3d11 &&
        SUCCEEDED(ID3D11Device_QueryInterface(device->d3d11, &IID_IDXGIDevice, (void **)&dxgi)))
        IDXGIDevice_GetAdapter(dxgi, &adapter);
    dc_release(dxgi);
    if (!adapter && (adapter = driver->adapter))
        IDXGIAdapter_AddRef(adapter);
    return adapter;
}

/* Wine's DXGI gives an adapter that it does not know the name of a well-known card. */
static char *describe_adapter(IDXGIAdapter *adapter)
{
    char *name = adapter_name(adapter);
    char *description =
        format_string("%s%s", name, is_part_of_wine(GetModuleHandleW(L"dxgi.dll")) ? " (Wine's name)" : "");
    free(name);
    return description;
}

/* Under Wine, the version that DXGI gives is made up. */
static char *describe_version(const struct driver *driver, IDXGIAdapter *adapter)
{
    __typeof__(wine_get_version) *wine_version = IMPORTED(GetModuleHandleW(L"ntdll.dll"), wine_get_version);
    if (wine_version && is_part_of_wine(driver->library.handle))
        return format_string("%s of Wine %s", driver->api == API_D3D11 ? "wined3d" : "vkd3d", wine_version());
    if (wine_version)
        return format_string("on Wine %s", wine_version());
    LARGE_INTEGER version;
    if (!adapter || FAILED(IDXGIAdapter_CheckInterfaceSupport(adapter, &IID_IDXGIDevice, &version)))
        return copy_string("unknown version");
    return format_string("%u.%u.%u.%u", HIWORD(version.HighPart), LOWORD(version.HighPart),
                         HIWORD(version.LowPart), LOWORD(version.LowPart));
}

static void add_owned_string(cJSON *object, const char *key, char *value)
{
    if (value)
        cJSON_AddStringToObject(object, key, value);
    free(value);
}

void driver_prepare_to_identify(void)
{
    watch_backend();
}

cJSON *driver_identify(const struct driver *driver, const struct device *device)
{
    IDXGIAdapter *adapter = adapter_of(driver, device);
    cJSON *identity = cJSON_CreateObject();
    add_owned_string(identity, "library", module_path(driver->library.handle));
    add_owned_string(identity, "adapter", describe_adapter(adapter));
    add_owned_string(identity, "version", describe_version(driver, adapter));
    add_owned_string(identity, "backend", describe_backend());
    cJSON_AddItemToObject(identity, "files", digest_libraries(driver));
    dc_release(adapter);
    return identity;
}
