#include "layer/proxy/driver.h"

#include "layer/output/output.h"
#include "layer/output/settings.h"
#include "layer/platform/language.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    LONGEST_PATH = 2048
};

static const WCHAR in_folder[] = L"\\d3d11.dll";

/* `path` is a DLL, or a folder with d3d11.dll in it. */
static HMODULE load(const WCHAR *path, const char *description, const char *consequence)
{
    WCHAR full[LONGEST_PATH + COUNT_OF(in_folder)] = {0};
    GetFullPathNameW(path, LONGEST_PATH, full, NULL);
    const DWORD attributes = GetFileAttributesW(full);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
        wcsncat(full, in_folder, COUNT_OF(in_folder));

    /* The flag has the DLL's own folder searched for what it imports. */
    HMODULE module = LoadLibraryExW(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    char reason[DC_SYSTEM_ERROR_SIZE] = "it does not export D3D11CreateDevice";
    if (!module)
        dc_describe_system_error(reason);
    else if ((uintptr_t)module == dc_module_range((uintptr_t)load).start)
        memcpy(reason, "it is the layer itself", sizeof("it is the layer itself"));
    else if (GetProcAddress(module, "D3D11CreateDevice"))
        return module;

    struct dc_output *output = dc_output_open(NULL);
    dc_output_problem(output, "cannot use \"%.400s\" as the driver: %s. %s", description, reason,
                      consequence);
    if (output)
        dc_output_close(output);
    return NULL;
}

static BOOL CALLBACK load_system(INIT_ONCE *once, void *module, void **unused)
{
    (void)once, (void)unused;
    WCHAR folder[MAX_PATH] = {0};
    GetSystemDirectoryW(folder, COUNT_OF(folder));
    *(HMODULE *)module = load(folder, "the system's d3d11.dll", "Name another in D3DCONFORM_DRIVER.");
    return TRUE;
}

static BOOL CALLBACK load_named(INIT_ONCE *once, void *module, void **unused)
{
    (void)once, (void)unused;
    char *name = dc_setting("D3DCONFORM_DRIVER");
    WCHAR *path = name ? dc_widen(name) : NULL;
    if (path)
        *(HMODULE *)module =
            load(path, name, "Ignoring D3DCONFORM_DRIVER, and using the system's d3d11.dll.");
    free(path);
    free(name);
    return TRUE;
}

dc_method dc_system_export(const char *name)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static HMODULE module;
    InitOnceExecuteOnce(&once, load_system, &module, NULL);
    return module ? (dc_method)GetProcAddress(module, name) : NULL;
}

dc_method dc_driver_export(const char *name)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static HMODULE module;
    InitOnceExecuteOnce(&once, load_named, &module, NULL);
    const dc_method function = module ? (dc_method)GetProcAddress(module, name) : NULL;
    return function ? function : dc_system_export(name);
}
