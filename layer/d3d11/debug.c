#include "layer/d3d11/debug.h"

#include "layer/d3d11/context.h"
#include "layer/output/info_queue.h"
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

/* Never a warning or a failure, because engines stop when their debug code meets one. */
static HRESULT add_info_message(const ID3D11Debug *self, D3D11_MESSAGE_ID id, const char *text)
{
    return ID3D11InfoQueue_AddMessage(device_of(self)->base.info_queue, D3D11_MESSAGE_CATEGORY_MISCELLANEOUS,
                                      D3D11_MESSAGE_SEVERITY_INFO, id, text);
}

/* These setters turn on flushing or presenting after each draw, which would change what the driver gets. */
#define IGNORED_SETTER(Method, Value)                                                                        \
    static HRESULT STDMETHODCALLTYPE ignore_##Method(ID3D11Debug *self, Value value)                         \
    {                                                                                                        \
        static const char text[] = "d3dconform: ID3D11Debug::" #Method " has no effect in this layer";       \
        return value ? add_info_message(self, D3D11_MESSAGE_ID_UNKNOWN, text) : S_OK;                        \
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

/* The layer keeps no list of objects, but each live object holds a reference to the device. */
static HRESULT STDMETHODCALLTYPE report_live_objects(ID3D11Debug *self, D3D11_RLDO_FLAGS flags)
{
    (void)flags;
    add_reference(self);
    struct dc_line line = {0};
    dc_line_print(&line,
                  "d3dconform: the device's reference count is %lu, this ID3D11Debug included. "
                  "Live objects add to it; the layer does not list them.",
                  (unsigned long)release(self));
    return add_info_message(self, D3D11_MESSAGE_ID_LIVE_DEVICE, line.text);
}

static const ID3D11DebugVtbl debug_vtable = {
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

/* Microsoft's ID3D11Debug knows only the driver's contexts. */
DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ValidateContext, hook_ValidateContext,
                 (ID3D11Debug * self, ID3D11DeviceContext *context), (self, context))
{
    (void)caller;
    return original(self, dc_context_unwrap(context));
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ValidateContextForDispatch, hook_ValidateContextForDispatch,
                 (ID3D11Debug * self, ID3D11DeviceContext *context), (self, context))
{
    (void)caller;
    return original(self, dc_context_unwrap(context));
}

static void *own_interface(struct dc_d3d11_device *device, const IID *iid)
{
    if (dc_same_guid(iid, &IID_ID3D11Debug))
        return &device->debug;
    return dc_same_guid(iid, &IID_ID3D11InfoQueue) ? device->base.info_queue : NULL;
}

DC_FUNCTION_HOOK(HRESULT, IUnknown, QueryInterface, query_device,
                 (IUnknown * self, REFIID iid, void **object), (self, iid, object))
{
    (void)caller;
    struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_of(self));
    void *own = device && device->base.info_queue && object ? own_interface(device, iid) : NULL;
    if (own) {
        self->lpVtbl->AddRef(self);
        *object = own;
        return S_OK;
    }
    return original(self, iid, object);
}

void dc_serve_debug_interfaces(struct dc_d3d11_device *device)
{
    static const struct dc_revision debug[] = {DC_REVISION(ID3D11Debug)};
    static struct dc_hook *const debug_hooks[] = {&hook_ValidateContext, &hook_ValidateContextForDispatch};
    static const struct dc_hook_set debug_set = {debug, COUNT_OF(debug), debug_hooks, COUNT_OF(debug_hooks)};
    if (device->base.info_queue)
        return;
    dc_device_add_hooks(&device->base, device->driver, &debug_set, "ID3D11Debug");

    if (dc_query(device->driver, &IID_ID3D11InfoQueue))
        return;
    const struct dc_hook_set *device_set = device->base.type->hooks;
    static struct dc_hook *const query_hook = &query_device;
    const struct dc_hook_set query_set = {device_set->revisions, device_set->revision_count, &query_hook, 1};
    device->debug.lpVtbl = &debug_vtable;
    device->base.info_queue = dc_info_queue_create(device->driver, dc_output_breaks(device->base.output));
    dc_device_add_hooks(&device->base, device->driver, &query_set, "the device's QueryInterface");
}
