#include "runner/execute/wide_windows.h"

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
