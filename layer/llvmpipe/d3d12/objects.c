#include "layer/llvmpipe/d3d12/objects.h"

#include <wchar.h>

HRESULT dc_d3d12_set_name(void *object, const WCHAR *name)
{
    const size_t size = name ? (wcslen(name) + 1) * sizeof(*name) : 0;
    return dc_object_set_data(object, &WKPDID_D3DDebugObjectNameW, (UINT)size, name);
}

HRESULT dc_d3d12_get_device(void *object, REFIID iid, void **device)
{
    return dc_object_query(((struct dc_object *)object)->device, iid, device);
}

HRESULT dc_d3d12_return(void *object, REFIID iid, void **out)
{
    const HRESULT result = out ? dc_object_query(object, iid, out) : S_FALSE;
    dc_object_release(object);
    return result;
}
