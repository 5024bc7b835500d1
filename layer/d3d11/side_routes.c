#include "layer/d3d11/side_routes.h"

#include "layer/d3d11/debug.h"
#include "layer/output/info_queue.h"

static void install(struct dc_output *output, void *object, const struct dc_hook_set *set, const char *name)
{
    const char *failure = dc_hook_install(object, set);
    if (failure)
        dc_output_problem(output, "cannot hook %s: %s", name, failure);
}

/* The wrapper that stands for any interface of a context, or `object` itself if there is none. */
static void *wrapper_for(void *object)
{
    ID3D11DeviceContext *context = dc_query(object, &IID_ID3D11DeviceContext);
    if (!context)
        return object;
    ID3D11Device *driver = NULL;
    ID3D11DeviceContext_GetDevice(context, &driver);
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_hook_attachment(driver);
    dc_release(driver);
    void *wrapper = device ? dc_context_find(context, device) : context;
    return wrapper == context ? object : wrapper;
}

static HRESULT STDMETHODCALLTYPE query_side(IUnknown *self, REFIID iid, void **object)
{
    const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);
    const IUnknownVtbl *driver = call.original;
    const HRESULT result = driver->QueryInterface(self, iid, object);
    if (call.by_application && SUCCEEDED(result) && dc_is_context_iid(iid))
        *object = wrapper_for(*object);
    dc_hook_leave(&call);
    return result;
}

void dc_hook_side_interfaces(struct dc_context *context, const IID *iid)
{
    static const struct dc_revision sides[] = {
        DC_REVISION(ID3DUserDefinedAnnotation), DC_REVISION(ID3D11Multithread),
        DC_REVISION(ID3D11VideoContext),        DC_REVISION(ID3D11VideoContext1),
        DC_REVISION(ID3D11VideoContext2),
    };
    static const struct dc_hook hooks[] = {DC_HOOK(IUnknownVtbl, QueryInterface, query_side)};
    static const struct dc_hook_set set = {sides, COUNT_OF(sides), hooks, COUNT_OF(hooks)};

    /* One side leads to the others, so they are hooked together. */
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (dc_same_guid(iid, sides[i].iid) && !atomic_exchange(&context->has_hooked_sides, true))
            install(context->device->output, context->driver, &set, "the context's other interfaces");
}

static HRESULT STDMETHODCALLTYPE validate_context(ID3D11Debug *self, ID3D11DeviceContext *context)
{
    const ID3D11DebugVtbl *driver = dc_hook_original(self);
    return driver->ValidateContext(self, d3dconform_driver_context(context));
}

static HRESULT STDMETHODCALLTYPE validate_for_dispatch(ID3D11Debug *self, ID3D11DeviceContext *context)
{
    const ID3D11DebugVtbl *driver = dc_hook_original(self);
    return driver->ValidateContextForDispatch(self, d3dconform_driver_context(context));
}

static void *own_interface(struct dc_d3d11_device *device, const IID *iid)
{
    if (dc_same_guid(iid, &IID_ID3D11Debug))
        return &device->debug;
    return dc_same_guid(iid, &IID_ID3D11InfoQueue) ? device->info_queue : NULL;
}

static HRESULT STDMETHODCALLTYPE query_device(IUnknown *self, REFIID iid, void **object)
{
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_hook_attachment(self);
    void *own = device && device->info_queue && object ? own_interface(device, iid) : NULL;
    if (own) {
        self->lpVtbl->AddRef(self);
        *object = own;
        return S_OK;
    }
    const IUnknownVtbl *driver = dc_hook_original(self);
    return driver->QueryInterface(self, iid, object);
}

void dc_serve_debug_interfaces(struct dc_d3d11_device *device)
{
    static const struct dc_revision debug[] = {DC_REVISION(ID3D11Debug)};
    static const struct dc_hook debug_hooks[] = {
        DC_HOOK(ID3D11DebugVtbl, ValidateContext, validate_context),
        DC_HOOK(ID3D11DebugVtbl, ValidateContextForDispatch, validate_for_dispatch),
    };
    static const struct dc_hook_set debug_set = {debug, COUNT_OF(debug), debug_hooks, COUNT_OF(debug_hooks)};
    install(device->output, device->driver, &debug_set, "ID3D11Debug");

    if (dc_query(device->driver, &IID_ID3D11InfoQueue))
        return;
    static const struct dc_hook query_hook = DC_HOOK(IUnknownVtbl, QueryInterface, query_device);
    const struct dc_hook_set query_set = {dc_d3d11_hooks.revisions, dc_d3d11_hooks.revision_count,
                                          &query_hook, 1};
    dc_debug_init(device);
    device->info_queue = dc_info_queue_create(device->driver);
    install(device->output, device->driver, &query_set, "the device's QueryInterface");
}
