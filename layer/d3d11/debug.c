#include "layer/d3d11/debug.h"

#include "layer/output/line.h"

static const struct dc_d3d11_device *device_of(const ID3D11Debug *self)
{
    return (const struct dc_d3d11_device *)((const char *)self - offsetof(struct dc_d3d11_device, debug));
}

static HRESULT STDMETHODCALLTYPE query_interface(ID3D11Debug *self, REFIID iid, void **object)
{
    return ID3D11Device_QueryInterface(device_of(self)->driver, iid, object);
}

static ULONG STDMETHODCALLTYPE add_reference(ID3D11Debug *self)
{
    return ID3D11Device_AddRef(device_of(self)->driver);
}

static ULONG STDMETHODCALLTYPE release(ID3D11Debug *self)
{
    return ID3D11Device_Release(device_of(self)->driver);
}

/* Only as information, and with success: engines stop at a warning or a failure from their debug code. */
static HRESULT tell(const ID3D11Debug *self, D3D11_MESSAGE_ID id, const char *text)
{
    return ID3D11InfoQueue_AddMessage(device_of(self)->info_queue, D3D11_MESSAGE_CATEGORY_MISCELLANEOUS,
                                      D3D11_MESSAGE_SEVERITY_INFO, id, text);
}

/* These three turn on flushing or presenting after each draw, which would change what the driver gets. */
#define IGNORED_SETTER(Method, Value)                                                                        \
    static HRESULT STDMETHODCALLTYPE ignore_##Method(ID3D11Debug *self, Value value)                         \
    {                                                                                                        \
        static const char text[] = "d3dconform: ID3D11Debug::" #Method " has no effect in this layer";       \
        return value ? tell(self, D3D11_MESSAGE_ID_UNKNOWN, text) : S_OK;                                    \
    }
IGNORED_SETTER(SetFeatureMask, UINT)
IGNORED_SETTER(SetPresentPerRenderOpDelay, UINT)
IGNORED_SETTER(SetSwapChain, IDXGISwapChain *)

static UINT STDMETHODCALLTYPE get_zero(ID3D11Debug *self)
{
    (void)self;
    return 0;
}

static HRESULT STDMETHODCALLTYPE get_no_swap_chain(ID3D11Debug *self, IDXGISwapChain **swap_chain)
{
    (void)self;
    if (!swap_chain)
        return E_INVALIDARG;
    *swap_chain = NULL;
    return S_OK;
}

/* Each rule is checked as its call is made, so nothing is left to find. */
static HRESULT STDMETHODCALLTYPE validate_context(ID3D11Debug *self, ID3D11DeviceContext *context)
{
    (void)self, (void)context;
    return S_OK;
}

/* The layer keeps no list of objects, but one that the application still holds counts on its device. */
static HRESULT STDMETHODCALLTYPE report_live_objects(ID3D11Debug *self, D3D11_RLDO_FLAGS flags)
{
    (void)flags;
    add_reference(self);
    struct dc_line line = {0};
    dc_line_print(&line,
                  "d3dconform: the device's reference count is %lu, this ID3D11Debug included. "
                  "Live objects add to it; the layer does not list them.",
                  (unsigned long)release(self));
    return tell(self, D3D11_MESSAGE_ID_LIVE_DEVICE, line.text);
}

void dc_debug_init(struct dc_d3d11_device *device)
{
    static const ID3D11DebugVtbl vtable = {
        .QueryInterface = query_interface,
        .AddRef = add_reference,
        .Release = release,
        .SetFeatureMask = ignore_SetFeatureMask,
        .GetFeatureMask = get_zero,
        .SetPresentPerRenderOpDelay = ignore_SetPresentPerRenderOpDelay,
        .GetPresentPerRenderOpDelay = get_zero,
        .SetSwapChain = ignore_SetSwapChain,
        .GetSwapChain = get_no_swap_chain,
        .ValidateContext = validate_context,
        .ReportLiveDeviceObjects = report_live_objects,
        .ValidateContextForDispatch = validate_context,
    };
    device->debug.lpVtbl = &vtable;
}
