/*
 * The built-in Direct3D 12 device, but removed by an invalid view as on Windows. Beneath enforce mode it sees
 * only the null descriptor that stands in for that view, so this is its trigger. A Direct3D 12 device is one
 * to a process, so the removal lasts as long as the process does.
 */
#include "layer/platform/direct3d.h"
#include "runner/device/llvmpipe.h"

#include <dlfcn.h>

static const ID3D12DeviceVtbl *original;
static bool removed;

static void *real(const char *name)
{
    return dlsym(dlopen(REAL_DRIVER, RTLD_NOW), name);
}

static void create_view(ID3D12Device *device, ID3D12Resource *resource,
                        const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    removed |= !resource;
    original->CreateShaderResourceView(device, resource, view, destination);
}

static HRESULT get_removed_reason(ID3D12Device *device)
{
    return removed ? DXGI_ERROR_INVALID_CALL : original->GetDeviceRemovedReason(device);
}

BUILTIN_EXPORT HRESULT WINAPI D3D12CreateDevice(IUnknown *pAdapter, D3D_FEATURE_LEVEL MinimumFeatureLevel,
                                                REFIID riid, void **ppDevice)
{
    static ID3D12DeviceVtbl vtable;
    if (removed)
        return DXGI_ERROR_DEVICE_REMOVED;
    const PFN_D3D12_CREATE_DEVICE create = __extension__(PFN_D3D12_CREATE_DEVICE) real("D3D12CreateDevice");
    const HRESULT result = create(pAdapter, MinimumFeatureLevel, riid, ppDevice);
    if (result != S_OK)
        return result;

    ID3D12Device *device = *ppDevice;
    if (!original) {
        original = device->lpVtbl;
        vtable = *original;
        vtable.CreateShaderResourceView = create_view;
        vtable.GetDeviceRemovedReason = get_removed_reason;
    }
    device->lpVtbl = &vtable;
    return S_OK;
}

const struct dc_llvmpipe_description *dc_llvmpipe_describe(void)
{
    return (__extension__(dc_llvmpipe_describe_function *) real("dc_llvmpipe_describe"))();
}
