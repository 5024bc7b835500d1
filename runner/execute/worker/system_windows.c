#include "runner/execute/worker/system_windows.h"

#include "layer/platform/language.h"
#include "runner/base/memory.h"

char *from_wide(const WCHAR *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = allocate((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

char *module_path(HMODULE module)
{
    WCHAR path[4096] = L"";
    GetModuleFileNameW(module, path, COUNT_OF(path) - 1);
    return from_wide(path);
}

/* Wine marks its own DLLs after the DOS header, and loads its installed copy in place of any so marked. */
bool is_part_of_wine(HMODULE module)
{
    static const char mark[] = "Wine builtin DLL";
    return memcmp((const char *)module + sizeof(IMAGE_DOS_HEADER), mark, sizeof(mark)) == 0;
}

char *adapter_name(IDXGIAdapter *adapter)
{
    DXGI_ADAPTER_DESC description;
    if (!adapter || FAILED(IDXGIAdapter_GetDesc(adapter, &description)))
        return copy_string("unknown adapter");
    return from_wide(description.Description);
}
