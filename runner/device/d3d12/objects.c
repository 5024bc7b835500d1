#include "runner/device/d3d12/objects.h"

#include <wchar.h>

HRESULT builtin_d3d12_set_name(void *object, const WCHAR *name)
{
    const size_t size = name ? (wcslen(name) + 1) * sizeof(*name) : 0;
    return builtin_object_set_data(object, &WKPDID_D3DDebugObjectNameW, (UINT)size, name);
}
