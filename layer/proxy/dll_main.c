/* What the drop-in DLL must do before the program runs. */
#include "layer/output/log_paths.h"
#include "layer/platform/language.h"
#include "layer/proxy/driver.h"
#include "layer/proxy/system_layout.h"

#include <stdlib.h>
#include <wchar.h>

static void set_variable(const char *entry)
{
    WCHAR *name = dc_widen(entry);
    WCHAR *equals = name ? wcschr(name, L'=') : NULL;
    if (equals) {
        *equals = L'\0';
        SetEnvironmentVariableW(name, equals + 1);
    }
    free(name);
}

/* A parent can give its child an environment without the variables, and the findings would then be lost. */
static void apply_settings_file(void)
{
    static const WCHAR name[] = L"\\" DC_SETTINGS_FILE;
    WCHAR path[MAX_PATH + COUNT_OF(name)] = {0};
    GetSystemDirectoryW(path, MAX_PATH);
    wcsncat(path, name, COUNT_OF(name));
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return;
    DWORD size = GetFileSize(file, NULL);
    char *entries = calloc((size_t)size + 1, 1);
    if (entries && ReadFile(file, entries, size, &size, NULL))
        for (const char *entry = entries; entry < entries + size; entry += strlen(entry) + 1)
            set_variable(entry);
    free(entries);
    CloseHandle(file);
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved);

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
    (void)module, (void)reserved;
    if (reason != DLL_PROCESS_ATTACH)
        return TRUE;
    if (dc_replaces_system_dll())
        apply_settings_file();
    /* Games often change to their own directory before they make a device. */
    dc_resolve_log_settings();
    return TRUE;
}
