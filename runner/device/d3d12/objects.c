#include "runner/device/d3d12/objects.h"

#include <wchar.h>

HRESULT builtin_d3d12_set_name(void *object, const WCHAR *name)
{
    const size_t size = name ? (wcslen(name) + 1) * sizeof(*name) : 0;
    return builtin_object_set_data(object, &WKPDID_D3DDebugObjectNameW, (UINT)size, name);
}

HRESULT builtin_d3d12_get_device(void *object, REFIID iid, void **device)
{
    return builtin_object_query(((struct builtin_object *)object)->device, iid, device);
}

HRESULT builtin_d3d12_return(void *object, REFIID iid, void **out)
{
    const HRESULT result = out ? builtin_object_query(object, iid, out) : S_FALSE;
    builtin_object_release(object);
    return result;
}
