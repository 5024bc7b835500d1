#include "layer/d3d11/side_routes.h"

#include "layer/d3d11/debug.h"
#include "layer/output/info_queue.h"
#include "layer/platform/last_error.h"

static void install(struct dc_output *output, void *object, const struct dc_hook_set *set, const char *name)
{
    const struct dc_last_error saved = dc_save_last_error();
    const char *failure = dc_hook_install(object, set);
    if (failure)
        dc_output_problem(output, "cannot hook %s: %s", name, failure);
    dc_restore_last_error(saved);
}

/* The wrapper for the driver's context `object`, or NULL if the call is not to be given one. */
static struct dc_context *wrapper_for(void *object, const void *caller)
{
    ID3D11Device *driver = NULL;
    ID3D11DeviceChild_GetDevice((ID3D11DeviceChild *)object, &driver);
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_state_for_call(driver, caller);
    dc_release(driver);
    void *wrapper = device ? dc_context_find(object, device) : object;
    return wrapper == object ? NULL : wrapper;
}

DC_FUNCTION_HOOK(HRESULT, IUnknown, QueryInterface, query_side, (IUnknown * self, REFIID iid, void **object),
                 (self, iid, object))
{
    const HRESULT result = original(self, iid, object);
    void *context = NULL;
    if (FAILED(result) || !dc_is_context_iid(iid) ||
        FAILED(original(self, &IID_ID3D11DeviceContext, &context)))
        return result;
    struct dc_context *wrapper = wrapper_for(context, caller);
    dc_release(context);
    /* A side interface may have an identity of its own, which it then keeps. */
    if (wrapper && (!dc_same_guid(iid, &IID_IUnknown) || *object == wrapper->driver_identity))
        *object = wrapper;
    return result;
}

void dc_hook_side_interfaces(struct dc_context *context, const IID *iid)
{
    static const struct dc_revision sides[] = {
        DC_REVISION(ID3DUserDefinedAnnotation), DC_REVISION(ID3D11Multithread),
        DC_REVISION(ID3D11VideoContext),        DC_REVISION(ID3D11VideoContext1),
        DC_REVISION(ID3D11VideoContext2),
    };
    static struct dc_hook *const hooks[] = {&query_side};
    static const struct dc_hook_set set = {sides, COUNT_OF(sides), hooks, COUNT_OF(hooks)};

    /* One side leads to the others, so they are hooked together. */
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (dc_same_guid(iid, sides[i].iid) && !context->has_hooked_sides) {
            install(context->device->output, context->driver, &set, "the context's other interfaces");
            context->has_hooked_sides = true;
        }
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ValidateContext, validate_context,
                 (ID3D11Debug * self, ID3D11DeviceContext *context), (self, context))
{
    (void)caller;
    return original(self, dc_context_unwrap(context));
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Debug, ValidateContextForDispatch, validate_for_dispatch,
                 (ID3D11Debug * self, ID3D11DeviceContext *context), (self, context))
{
    (void)caller;
    return original(self, dc_context_unwrap(context));
}

static void *own_interface(struct dc_d3d11_device *device, const IID *iid)
{
    if (dc_same_guid(iid, &IID_ID3D11Debug))
        return &device->debug;
    return dc_same_guid(iid, &IID_ID3D11InfoQueue) ? device->info_queue : NULL;
}

DC_FUNCTION_HOOK(HRESULT, IUnknown, QueryInterface, query_device,
                 (IUnknown * self, REFIID iid, void **object), (self, iid, object))
{
    (void)caller;
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_state_of(self);
    void *own = device && device->info_queue && object ? own_interface(device, iid) : NULL;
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
    static struct dc_hook *const debug_hooks[] = {&validate_context, &validate_for_dispatch};
    static const struct dc_hook_set debug_set = {debug, COUNT_OF(debug), debug_hooks, COUNT_OF(debug_hooks)};
    if (device->info_queue)
        return;
    install(device->output, device->driver, &debug_set, "ID3D11Debug");

    if (dc_query(device->driver, &IID_ID3D11InfoQueue))
        return;
    static struct dc_hook *const query_hook = &query_device;
    const struct dc_hook_set query_set = {dc_d3d11_hooks.revisions, dc_d3d11_hooks.revision_count,
                                          &query_hook, 1};
    dc_debug_init(device);
    device->info_queue = dc_info_queue_create(device->driver, dc_output_breaks(device->output));
    install(device->output, device->driver, &query_set, "the device's QueryInterface");
}
