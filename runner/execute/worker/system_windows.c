#include "runner/execute/worker/system_windows.h"

#include "layer/platform/language.h"
#include "layer/platform/wide_text.h"
#include "runner/base/memory.h"

char *from_wide(const WCHAR *wide)
{
    return exit_if_null(dc_narrow(wide));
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
