/* d3d11.dll or d3d12.dll, from the system or from the user's folder, on a DXGI adapter. */
#include "runner/execute/worker/driver.h"

#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/execute/worker/system_windows.h"

#include <stdlib.h>

/* With backslashes, which LoadLibrary needs if it is to look for a DLL's imports beside it. */
static char *library_path(const char *folder, const char *name)
{
    WCHAR wide[MAX_PATH] = L"";
    GetSystemDirectoryW(wide, COUNT_OF(wide));
    char *system_folder = from_wide(wide);
    char *path = format_string("%s\\%s.dll", folder ? folder : system_folder, name);
    for (char *slash = path; (slash = strchr(slash, '/'));)
        *slash = '\\';
    free(system_folder);
    return path;
}

static bool folder_has(const char *folder, const char *name)
{
    char *path = library_path(folder, name);
    const bool found = path_exists(path);
    free(path);
    return found;
}

static bool load_library(const char *folder, const char *name, uv_lib_t *library, struct error *error)
{
    char *path = library_path(folder, name);
    bool ok = uv_dlopen(path, library) == 0;
    if (!ok) {
        const char *cause = uv_dlerror(library);
        set_error(error, "cannot load %s, which must be a 64-bit DLL whose imports can all be found: %.*s",
                  path, (int)strcspn(cause, "\r\n"), cause);
    } else if (folder) {
        char *loaded = module_path(library->handle);
        if (is_part_of_wine(library->handle))
            ok = set_error(
                error,
                "%s was not loaded: Wine used its own %s.dll. It does so for a DLL that is marked as "
                "part of Wine, that it cannot load, or that WINEDLLOVERRIDES does not make native",
                path, name);
        else if (!same_name(loaded, path))
            ok = set_error(error, "%s was not loaded: the system used %s", path, loaded);
        free(loaded);
    }
    free(path);
    return ok;
}

static bool find_named_adapter(struct driver *driver, IDXGIFactory1 *factory, const char *wanted,
                               struct error *error)
{
    struct path_list names = {0};
    for (IDXGIAdapter *adapter;
         SUCCEEDED(IDXGIFactory1_EnumAdapters(factory, (UINT)names.count, &adapter));) {
        *APPEND(names.paths, names.count) = adapter_name(adapter);
        dc_release(adapter);
    }
    size_t chosen = 0;
    const bool found = choose_adapter(wanted, (const char *const *)names.paths, names.count, &chosen, error);
    path_list_free(&names);
    if (!found)
        return false;
    if (FAILED(IDXGIFactory1_EnumAdapters(factory, (UINT)chosen, &driver->adapter)))
        return set_error(error, "adapter %zu has gone", chosen);
    return true;
}

static bool find_warp_adapter(struct driver *driver, IDXGIFactory1 *factory, struct error *error)
{
    IDXGIFactory4 *newer = NULL;
    HRESULT result = IDXGIFactory1_QueryInterface(factory, &IID_IDXGIFactory4, (void **)&newer);
    if (SUCCEEDED(result))
        result = IDXGIFactory4_EnumWarpAdapter(newer, &IID_IDXGIAdapter, (void **)&driver->adapter);
    dc_release(newer);
    if (FAILED(result))
        return set_error(error, "there is no WARP adapter (0x%08lX)", (unsigned long)result);
    return true;
}

static bool find_adapter(struct driver *driver, HMODULE dxgi, const struct driver_choice *choice,
                         struct error *error)
{
    IDXGIFactory1 *factory = NULL;
    if (!IMPORTED(dxgi, CreateDXGIFactory1))
        return set_error(error, "dxgi.dll does not export CreateDXGIFactory1");
    const HRESULT result = IMPORTED(dxgi, CreateDXGIFactory1)(&IID_IDXGIFactory1, (void **)&factory);
    if (FAILED(result))
        return set_error(error, "CreateDXGIFactory1 returned 0x%08lX", (unsigned long)result);
    const bool found =
        choice->warp ? find_warp_adapter(driver, factory, error)
                     : find_named_adapter(driver, factory, choice->adapter ? choice->adapter : "0", error);
    dc_release(factory);
    return found;
}

bool driver_load(struct driver *driver, enum api api, const struct driver_choice *choice, struct error *error)
{
    *driver = (struct driver){.api = api, .type = D3D_DRIVER_TYPE_UNKNOWN};
    uv_lib_t dxgi;
    const char *dxgi_folder = choice->folder && folder_has(choice->folder, "dxgi") ? choice->folder : NULL;
    if (!load_library(dxgi_folder, "dxgi", &dxgi, error) ||
        !load_library(choice->folder, api_name(api), &driver->library, error))
        return false;
    if (choice->warp && api == API_D3D11) {
        driver->type = D3D_DRIVER_TYPE_WARP;
        return true;
    }
    return find_adapter(driver, dxgi.handle, choice, error);
}
