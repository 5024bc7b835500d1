#include "layer/proxy/driver.h"

#include "layer/output/environment.h"
#include "layer/output/line.h"
#include "layer/output/output.h"
#include "layer/platform/language.h"
#include "layer/proxy/system_layout.h"

#include <stdlib.h>
#include <wchar.h>

enum {
    MAX_PATH_LENGTH = 2048
};

static const WCHAR in_folder[] = L"\\d3d11.dll";

/* `path` is a DLL, or a folder with d3d11.dll in it. */
static HMODULE load(const WCHAR *path, const char *description, const char *consequence)
{
    WCHAR full[MAX_PATH_LENGTH + COUNT_OF(in_folder)] = {0};
    GetFullPathNameW(path, MAX_PATH_LENGTH, full, NULL);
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

    dc_output_problem(NULL, "cannot use \"%.400s\" as the driver: %s. %s", description, reason, consequence);
    return NULL;
}

bool dc_replaces_system_dll(void)
{
    WCHAR path[MAX_PATH + COUNT_OF(in_folder)] = {0};
    GetSystemDirectoryW(path, MAX_PATH);
    wcsncat(path, in_folder, COUNT_OF(in_folder));
    return (uintptr_t)GetModuleHandleW(path) == dc_module_range((uintptr_t)load).start;
}

static BOOL CALLBACK load_system(INIT_ONCE *once, void *module, void **unused)
{
    (void)once, (void)unused;
    static const WCHAR original[] = L"\\" DC_ORIGINAL_FOLDER;
    WCHAR folder[MAX_PATH + COUNT_OF(original)] = {0};
    GetSystemDirectoryW(folder, MAX_PATH);
    if (dc_replaces_system_dll())
        wcsncat(folder, original, COUNT_OF(original));
    *(HMODULE *)module = load(folder, "the system's d3d11.dll", "Name another in D3DCONFORM_DRIVER.");
    return TRUE;
}

/* To be freed. NULL unless `name` is relative and the layer's own folder has it. */
static WCHAR *find_beside_layer(const char *name)
{
    char *layer = dc_module_path((uintptr_t)load);
    const char *file = layer ? strrchr(layer, '\\') : NULL;
    const bool is_relative = name[0] != '\\' && name[0] != '/' && !strchr(name, ':');
    WCHAR *path = NULL;
    if (file && is_relative) {
        struct dc_line joined = {0};
        dc_line_print(&joined, "%.*s\\%s", (int)(file - layer), layer, name);
        path = dc_widen(joined.text);
    }
    free(layer);
    if (path && GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES)
        return path;
    free(path);
    return NULL;
}

static BOOL CALLBACK load_named(INIT_ONCE *once, void *module, void **unused)
{
    (void)once, (void)unused;
    char *name = dc_setting("D3DCONFORM_DRIVER");
    if (!name)
        return TRUE;
    WCHAR *path = find_beside_layer(name);
    if (path || (path = dc_widen(name)))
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
    /* The other exports do not decide which driver the program runs on. */
    if (module && !function && strstr(name, "D3D11") && strstr(name, "CreateDevice"))
        dc_output_problem(
            NULL, "the DLL in D3DCONFORM_DRIVER does not export %s. Using the system's d3d11.dll.", name);
    return function ? function : dc_system_export(name);
}
