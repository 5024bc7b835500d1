#include "layer/dxgi/attach.h"

#include "layer/dxgi/generated/thunks.h"

/* With a reference, or NULL for a device that has no DXGI. */
static IDXGIFactory *factory_of(ID3D11Device *device)
{
    IDXGIDevice *dxgi_device = NULL;
    IDXGIAdapter *adapter = NULL;
    IDXGIFactory *factory = NULL;
    const bool is_found =
        SUCCEEDED(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice, (void **)&dxgi_device)) &&
        SUCCEEDED(IDXGIDevice_GetAdapter(dxgi_device, &adapter)) &&
        SUCCEEDED(IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory, (void **)&factory));
    dc_release(adapter);
    dc_release(dxgi_device);
    return is_found ? factory : NULL;
}

void dc_dxgi_hook_factories(struct dc_d3d11_device *device, const void *application)
{
    IDXGIFactory *factory = factory_of(device->driver);
    if (!factory)
        return;
    /* Overlays have no reason to hook this method. */
    device->dxgi_code = dc_separate_module((uintptr_t)factory->lpVtbl->SetPrivateDataInterface, application);
    dc_device_add_hooks(&device->base, factory, &dc_dxgi_factory_hooks, "the DXGI factory");
    dc_device_add_hooks(&device->base, factory, &dc_dxgi_media_factory_hooks, "the DXGI media factory");
    dc_release(factory);
}

/* DXGI implements some methods with others, such as CreateSwapChain with CreateSwapChainForHwnd. */
static struct dc_device *device_for_call(const void *driver, const void *caller)
{
    struct dc_device *device = dc_device_for_call(driver, caller);
    return device && !dc_range_holds(dc_d3d11_device_from_base(device)->dxgi_code, (uintptr_t)caller) ? device
                                                                                                      : NULL;
}

struct dc_device *dc_dxgi_device_for_creation(IUnknown *device, const void *caller)
{
    return device && caller ? device_for_call(dc_query(device, &IID_ID3D11Device), caller) : NULL;
}

struct dc_device *dc_dxgi_device_for_swap_chain(IDXGISwapChain4 *swap_chain, const void *caller)
{
    ID3D11Device *driver = NULL;
    if (!caller || FAILED(IDXGISwapChain4_GetDevice(swap_chain, &IID_ID3D11Device, (void **)&driver)))
        return NULL;
    /* The swap chain keeps its device alive. */
    dc_release(driver);
    return device_for_call(driver, caller);
}
