#include "runner/device/dxgi/factory.h"

#include "runner/device/dxgi/swap_chain.h"
#include "runner/device/generated/d3d11_slots.h"

static void *device_of(void *object)
{
    return ((struct builtin_object *)object)->device;
}

/* These objects have no state, so each request gets a new one. */
static HRESULT create_as(const struct builtin_class *class, void *device, REFIID iid, void **out)
{
    return out ? builtin_object_return_as(builtin_object_create(class, device), iid, out) : E_INVALIDARG;
}

static const IDXGIFactory2Vtbl factory_vtable = {
    DEFAULT_SLOTS_IDXGIFactory2,
    .CreateSwapChain = builtin_create_swap_chain,
    .CreateSwapChainForHwnd = builtin_create_swap_chain_for_hwnd,
    .CreateSwapChainForComposition = builtin_create_swap_chain_for_composition,
};

static HRESULT get_factory(IDXGIAdapter *iface, REFIID iid, void **out)
{
    static const struct builtin_class class = {
        .vtable = &factory_vtable,
        .size = sizeof(struct builtin_object),
        .iids = {&IID_IDXGIObject, &IID_IDXGIFactory, &IID_IDXGIFactory1, &IID_IDXGIFactory2},
    };
    return create_as(&class, device_of(iface), iid, out);
}

static const IDXGIAdapterVtbl adapter_vtable = {DEFAULT_SLOTS_IDXGIAdapter, .GetParent = get_factory};

static HRESULT get_adapter(IDXGIDevice *iface, IDXGIAdapter **out)
{
    static const struct builtin_class class = {
        .vtable = &adapter_vtable,
        .size = sizeof(struct builtin_object),
        .iids = {&IID_IDXGIObject, &IID_IDXGIAdapter},
    };
    return create_as(&class, device_of(iface), &IID_IDXGIAdapter, (void **)out);
}

static HRESULT query_tear_off(IDXGIDevice *iface, REFIID iid, void **out)
{
    return builtin_object_query_device(iface, iid, out);
}

static const IDXGIDeviceVtbl dxgi_device_vtable = {
    DEFAULT_SLOTS_IDXGIDevice,
    .QueryInterface = query_tear_off,
    .GetAdapter = get_adapter,
};

HRESULT builtin_query_device(ID3D11Device5 *iface, REFIID iid, void **out)
{
    static const struct builtin_class class = {
        .vtable = &dxgi_device_vtable, .size = sizeof(struct builtin_object), .iids = {&IID_IDXGIDevice}};
    return dc_same_guid(iid, &IID_IDXGIDevice) ? create_as(&class, iface, iid, out)
                                               : builtin_object_query(iface, iid, out);
}
