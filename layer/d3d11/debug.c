#include "layer/d3d11/debug.h"

#include "layer/d3d11/context.h"
#include "layer/d3d11/draws.h"
#include "layer/d3d11/live_objects.h"
#include "layer/d3d11/threads.h"
#include "layer/output/info_queue.h"
#include "layer/output/logging.h"

static struct dc_d3d11_device *device_of(ID3D11Debug *self)
{
    return (struct dc_d3d11_device *)((char *)self - offsetof(struct dc_d3d11_device, debug));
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
static HRESULT add_info_message(ID3D11Debug *self, const char *text)
{
    return ID3D11InfoQueue_AddMessage(device_of(self)->base.info_queue, D3D11_MESSAGE_CATEGORY_MISCELLANEOUS,
                                      D3D11_MESSAGE_SEVERITY_INFO, D3D11_MESSAGE_ID_UNKNOWN, text);
}

/* These setters turn on flushing or presenting after each draw, which would change what the driver gets. */
#define IGNORED_SETTER(Method, Value)                                                                        \
    static HRESULT STDMETHODCALLTYPE ignore_##Method(ID3D11Debug *self, Value value)                         \
    {                                                                                                        \
        static const char text[] = "d3dconform: ID3D11Debug::" #Method " has no effect in this layer";       \
        return value ? add_info_message(self, text) : S_OK;                                                  \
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

/* Checks what a draw or a dispatch would, apart from its arguments. A draw need not have an index buffer. */
static void validate(struct dc_d3d11_device *device, ID3D11DeviceContext *any, enum dc_method_id method,
                     const void *caller)
{
    if (!device || !any)
        return;
    ID3D11DeviceContext *wrapper = dc_context_unwrap(any) == any ? dc_context_find(any, device) : any;
    if (dc_context_unwrap(wrapper) == wrapper)
        return;
    struct dc_context *context = dc_context_from_wrapper((ID3D11DeviceContext4 *)wrapper);
    const bool is_locked = dc_context_enter(context, method, caller);
    struct dc_call call;
    dc_call_init(&call, method, &context->device->base, context);
    call.caller = caller;
    dc_check_pipeline(&call, method == DC_METHOD_ValidateContext ? DC_DRAW_PARTS : DC_DISPATCH_PARTS, NULL);
    dc_call_report(&call);
    dc_context_leave(context, method, caller, is_locked);
}

static HRESULT STDMETHODCALLTYPE validate_context(ID3D11Debug *self, ID3D11DeviceContext *context)
{
    validate(device_of(self), context, DC_METHOD_ValidateContext, CALLER_ADDRESS);
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE validate_for_dispatch(ID3D11Debug *self, ID3D11DeviceContext *context)
{
    validate(device_of(self), context, DC_METHOD_ValidateContextForDispatch, CALLER_ADDRESS);
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE report_live_objects(ID3D11Debug *self, D3D11_RLDO_FLAGS flags)
{
    dc_report_live_objects(device_of(self), flags, CALLER_ADDRESS);
    return S_OK;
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
    .ValidateContextForDispatch = validate_for_dispatch,
};

static struct dc_d3d11_device *device_for_call(ID3D11Debug *microsofts, const void *caller)
{
    return dc_d3d11_device_from_base(dc_device_for_call(dc_query(microsofts, &IID_ID3D11Device), caller));
}

/* Microsoft's ID3D11Debug knows only the driver's contexts, and what it finds does not reach the layer's
 * logs. */
DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ValidateContext, hook_ValidateContext,
                 (ID3D11Debug * self, ID3D11DeviceContext *context), (self, context))
{
    validate(device_for_call(self, caller), context, DC_METHOD_ValidateContext, caller);
    return original(self, dc_context_unwrap(context));
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ValidateContextForDispatch, hook_ValidateContextForDispatch,
                 (ID3D11Debug * self, ID3D11DeviceContext *context), (self, context))
{
    validate(device_for_call(self, caller), context, DC_METHOD_ValidateContextForDispatch, caller);
    return original(self, dc_context_unwrap(context));
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ReportLiveDeviceObjects, hook_ReportLiveDeviceObjects,
                 (ID3D11Debug * self, D3D11_RLDO_FLAGS flags), (self, flags))
{
    struct dc_d3d11_device *device = device_for_call(self, caller);
    if (device)
        dc_report_live_objects(device, flags, caller);
    return original(self, flags);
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

static uint64_t count_denials(ID3D11Device *driver)
{
    const struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_of(driver));
    if (!device)
        return 0;
    return dc_output_denials(device->base.output) +
           (device->replaced_output ? dc_output_denials(device->replaced_output) : 0);
}

void dc_serve_debug_interfaces(struct dc_d3d11_device *device)
{
    static const struct dc_revision debug[] = {DC_REVISION(ID3D11Debug)};
    static struct dc_hook *const debug_hooks[] = {&hook_ValidateContext, &hook_ValidateContextForDispatch,
                                                  &hook_ReportLiveDeviceObjects};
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
    device->base.info_queue =
        dc_info_queue_create(device->driver, dc_output_breaks(device->base.output), count_denials);
    dc_device_add_hooks(&device->base, device->driver, &query_set, "the device's QueryInterface");
}
