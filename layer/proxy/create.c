/* The exports that create a device, to which they attach the layer. */
#include "layer/d3d11/attach.h"
#include "layer/dxgi/swap_chain.h"
#include "layer/platform/last_error.h"
#include "layer/platform/reentry.h"
#include "layer/proxy/driver.h"

#include <d3d11on12.h>

/* The arguments of D3D11CreateDeviceAndSwapChain, which include those of D3D11CreateDevice. */
struct request {
    IDXGIAdapter *adapter;
    D3D_DRIVER_TYPE type;
    HMODULE software;
    UINT flags;
    const D3D_FEATURE_LEVEL *levels;
    UINT level_count;
    UINT sdk_version;
    ID3D11Device **device;
    D3D_FEATURE_LEVEL *feature_level;
    ID3D11DeviceContext **context;
    bool names_swap_chain; /* The driver gets D3D11CreateDeviceAndSwapChain, and not D3D11CreateDevice. */
    const DXGI_SWAP_CHAIN_DESC *description;
    IDXGISwapChain **swap_chain;
    const void *caller;
};

/*
 * Windows finds a loaded DLL by name, so a driver or an overlay that wants a device of its own while the
 * application's is being made arrives here. It gets the system's, unchecked.
 */
static _Thread_local dc_reentry_guard creating;

/* Loading a DLL changes the last error. */
static dc_method find_export(dc_method (*find)(const char *name), const char *name)
{
    const struct dc_last_error saved = dc_save_last_error();
    const dc_method function = find(name);
    dc_restore_last_error(saved);
    return function;
}

static HRESULT forward(const struct request *request, UINT flags, dc_method (*find)(const char *name))
{
    const dc_method function =
        find_export(find, request->names_swap_chain ? "D3D11CreateDeviceAndSwapChain" : "D3D11CreateDevice");
    if (!function)
        return DXGI_ERROR_UNSUPPORTED;
    if (request->names_swap_chain)
        return ((PFN_D3D11_CREATE_DEVICE_AND_SWAP_CHAIN)function)(
            request->adapter, request->type, request->software, flags, request->levels, request->level_count,
            request->sdk_version, request->description, request->swap_chain, request->device,
            request->feature_level, request->context);
    return ((PFN_D3D11_CREATE_DEVICE)function)(request->adapter, request->type, request->software, flags,
                                               request->levels, request->level_count, request->sdk_version,
                                               request->device, request->feature_level, request->context);
}

/* A caller may ask for the device, the context and the swap chain in any combination. */
static void attach(ID3D11Device **device, ID3D11DeviceContext **context, IDXGISwapChain **swap_chain,
                   UINT flags)
{
    const struct d3dconform_options options = {.info_queue = flags & D3D11_CREATE_DEVICE_DEBUG};
    ID3D11Device *parent = NULL;
    if (context && *context)
        ID3D11DeviceContext_GetDevice(*context, &parent);
    else if (swap_chain && *swap_chain)
        IDXGISwapChain_GetDevice(*swap_chain, &IID_ID3D11Device, (void **)&parent);
    if (parent || (device && *device))
        dc_d3d11_attach_drop_in(device && *device ? *device : parent, context, flags, &options);
    dc_release(parent);
}

static HRESULT create(const struct request *request)
{
    HRESULT result = forward(request, request->flags, dc_driver_export);
    /* Where Microsoft's debug layer is not installed, this one stands in for it. */
    if (result == DXGI_ERROR_SDK_COMPONENT_MISSING && request->flags & D3D11_CREATE_DEVICE_DEBUG)
        result = forward(request, request->flags & ~(UINT)D3D11_CREATE_DEVICE_DEBUG, dc_driver_export);
    /* DXGI_STATUS_OCCLUDED is a success too. A swap chain is written only if one was described. */
    if (SUCCEEDED(result))
        attach(request->device, request->context, request->description ? request->swap_chain : NULL,
               request->flags);
    return result;
}

/* Takes back all that a successful call has returned. */
static void discard_outputs(const struct request *request)
{
    /* DXGI does not allow a full-screen swap chain to be released. */
    if (!request->description->Windowed)
        IDXGISwapChain_SetFullscreenState(*request->swap_chain, FALSE, NULL);
    dc_release(*request->swap_chain);
    *request->swap_chain = NULL;
    if (request->context) {
        dc_release(*request->context);
        *request->context = NULL;
    }
    if (request->device) {
        dc_release(*request->device);
        *request->device = NULL;
    }
    if (request->feature_level)
        *request->feature_level = 0;
}

/* With a reference, or NULL. A call that failed left no device, so one is made only to find out why. */
static ID3D11Device *device_to_check_against(const struct request *request, IDXGISwapChain *swap_chain)
{
    ID3D11Device *device = NULL;
    const struct request alone = {request->adapter,     request->type,    request->software,
                                  request->flags,       request->levels,  request->level_count,
                                  request->sdk_version, .device = &device};
    const HRESULT result = swap_chain
                               ? IDXGISwapChain_GetDevice(swap_chain, &IID_ID3D11Device, (void **)&device)
                               : create(&alone);
    return SUCCEEDED(result) ? device : NULL;
}

/* The description can be checked only against a device, and so only after the driver has had the call. */
static HRESULT check_swap_chain(const struct request *request, HRESULT result)
{
    const struct dc_last_error saved = dc_save_last_error();
    IDXGISwapChain *swap_chain = SUCCEEDED(result) ? *request->swap_chain : NULL;
    ID3D11Device *device = device_to_check_against(request, swap_chain);
    const HRESULT refusal =
        dc_dxgi_check_combined_creation(device, request->description, swap_chain, request->caller);
    dc_release(device);
    if (FAILED(refusal) && swap_chain)
        discard_outputs(request);
    dc_restore_last_error(saved);
    return FAILED(refusal) ? refusal : result;
}

static HRESULT serve(const struct request *request)
{
    if (!dc_guard_enter(&creating, CALLER_ADDRESS))
        return forward(request, request->flags, dc_system_export);
    HRESULT result = create(request);
    if (request->description && request->swap_chain)
        result = check_swap_chain(request, result);
    dc_guard_leave(&creating);
    return result;
}

#define EXPORT(name, Pointer, ...)                                                                           \
    HRESULT WINAPI export_##name(__VA_ARGS__);                                                               \
    _Static_assert(_Generic(export_##name, Pointer : 1, default : 0), #name " differs from its header");     \
    HRESULT WINAPI export_##name(__VA_ARGS__)

EXPORT(D3D11CreateDevice, PFN_D3D11_CREATE_DEVICE, IDXGIAdapter *adapter, D3D_DRIVER_TYPE type,
       HMODULE software, UINT flags, const D3D_FEATURE_LEVEL *levels, UINT level_count, UINT sdk_version,
       ID3D11Device **device, D3D_FEATURE_LEVEL *feature_level, ID3D11DeviceContext **context)
{
    return serve(&(struct request){adapter, type, software, flags, levels, level_count, sdk_version, device,
                                   feature_level, context, false, NULL, NULL, CALLER_ADDRESS});
}

EXPORT(D3D11CreateDeviceAndSwapChain, PFN_D3D11_CREATE_DEVICE_AND_SWAP_CHAIN, IDXGIAdapter *adapter,
       D3D_DRIVER_TYPE type, HMODULE software, UINT flags, const D3D_FEATURE_LEVEL *levels, UINT level_count,
       UINT sdk_version, const DXGI_SWAP_CHAIN_DESC *description, IDXGISwapChain **swap_chain,
       ID3D11Device **device, D3D_FEATURE_LEVEL *feature_level, ID3D11DeviceContext **context)
{
    const struct request request = {adapter,     type,        software,   flags,         levels,
                                    level_count, sdk_version, device,     feature_level, context,
                                    true,        description, swap_chain, CALLER_ADDRESS};
    return serve(&request);
}

EXPORT(D3D11On12CreateDevice, PFN_D3D11ON12_CREATE_DEVICE, IUnknown *d3d12_device, UINT flags,
       const D3D_FEATURE_LEVEL *levels, UINT level_count, IUnknown *const *queues, UINT queue_count,
       UINT node_mask, ID3D11Device **device, ID3D11DeviceContext **context, D3D_FEATURE_LEVEL *feature_level)
{
    const PFN_D3D11ON12_CREATE_DEVICE function =
        (PFN_D3D11ON12_CREATE_DEVICE)find_export(dc_driver_export, "D3D11On12CreateDevice");
    if (!function)
        return E_NOTIMPL;
    const bool is_outermost = dc_guard_enter(&creating, CALLER_ADDRESS);
    const HRESULT result = function(d3d12_device, flags, levels, level_count, queues, queue_count, node_mask,
                                    device, context, feature_level);
    if (!is_outermost)
        return result;
    dc_guard_leave(&creating);
    if (SUCCEEDED(result))
        attach(device, context, NULL, flags);
    return result;
}
