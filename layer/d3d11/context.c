#include "layer/d3d11/context.h"

#include "layer/d3d11/context_checks.h"
#include "layer/d3d11/device.h"
#include "layer/d3d11/parameters.h"
#include "layer/d3d11/side_routes.h"
#include "layer/platform/last_error.h"

#include <stdlib.h>

/* Latest first. */
static const IID *const revisions[] = {&IID_ID3D11DeviceContext4, &IID_ID3D11DeviceContext3,
                                       &IID_ID3D11DeviceContext2, &IID_ID3D11DeviceContext1,
                                       &IID_ID3D11DeviceContext};

bool dc_is_context_iid(const IID *iid)
{
    for (size_t i = 0; i < COUNT_OF(revisions); i++)
        if (dc_same_guid(iid, revisions[i]))
            return true;
    return dc_same_guid(iid, &IID_IUnknown) || dc_same_guid(iid, &IID_ID3D11DeviceChild);
}

static HRESULT STDMETHODCALLTYPE query_interface(ID3D11DeviceContext4 *self, REFIID iid, void **object)
{
    struct dc_context *context = (struct dc_context *)self;
    const HRESULT result = ID3D11DeviceContext4_QueryInterface(context->driver, iid, object);
    if (FAILED(result))
        return result;
    if (dc_is_context_iid(iid))
        *object = self;
    else
        dc_hook_side_interfaces(context, iid);
    return result;
}

static void STDMETHODCALLTYPE swap_state(ID3D11DeviceContext4 *self, ID3DDeviceContextState *state,
                                         ID3DDeviceContextState **previous)
{
    const struct dc_context *context = (struct dc_context *)self;
    ID3D11DeviceContext4_SwapDeviceContextState(context->driver, state, previous);
    if (context == &context->device->immediate)
        dc_d3d11_read_feature_level(context->device);
}

/* Each forwarder reads the driver's vtable afresh, and compiles to a jump. */
#define FORWARDER(Result, give_back, ...)                                                                    \
    static Result STDMETHODCALLTYPE JOIN(forward_, NAME_OF(__VA_ARGS__))(ID3D11DeviceContext4 *              \
                                                                         self PARAMETERS_OF(__VA_ARGS__))    \
    {                                                                                                        \
        ID3D11DeviceContext4 *driver = ((struct dc_context *)self)->driver;                                  \
        give_back driver->lpVtbl->NAME_OF(__VA_ARGS__)(driver ARGUMENTS_OF(__VA_ARGS__));                    \
    }
#define PROCEDURE(...) FORWARDER(void, , __VA_ARGS__)
#define FUNCTION(Result, ...) FORWARDER(Result, return, __VA_ARGS__)
#define OWN(name, function)
#include "layer/d3d11/context_methods.def"
#undef OWN
#undef FUNCTION
#undef PROCEDURE

#define PROCEDURE(...) OWN(NAME_OF(__VA_ARGS__), JOIN(forward_, NAME_OF(__VA_ARGS__)))
#define FUNCTION(Result, ...) PROCEDURE(__VA_ARGS__)

/* The compiler checks each name and type here. */
static const ID3D11DeviceContext4Vtbl wrapper_vtable = {
#define OWN(name, function) .name = (function),
#include "layer/d3d11/context_methods.def"
#undef OWN
};

/* A method that is listed twice would be a duplicate member, and one that is missing changes the size. */
struct listed_methods {
#define OWN(name, function) dc_method name;
#include "layer/d3d11/context_methods.def"
#undef OWN
};
_Static_assert(sizeof(struct listed_methods) == sizeof(wrapper_vtable), "a context method is not listed");

void dc_context_wrap(struct dc_context *context, void *driver, struct dc_d3d11_device *device)
{
    context->wrapper.lpVtbl = &wrapper_vtable;
    context->device = device;
    context->driver_identity = dc_query(driver, &IID_IUnknown);
    for (size_t i = 0; i < COUNT_OF(revisions) && !context->driver; i++)
        context->driver = dc_query(driver, revisions[i]);
}

static struct dc_context *context_of(struct dc_destroy_notifier *notifier)
{
    return (struct dc_context *)((char *)notifier - offsetof(struct dc_context, notifier));
}

static void free_deferred(struct dc_destroy_notifier *notifier)
{
    free(context_of(notifier));
}

static HRESULT set_private_data(void *object, const GUID *guid, IUnknown *data)
{
    ID3D11DeviceChild *child = object;
    return ID3D11DeviceChild_SetPrivateDataInterface(child, guid, data);
}

void *dc_context_wrap_deferred(void *driver, struct dc_d3d11_device *device)
{
    /* A driver that jumps from one revision's method to another's sends a new context through two hooks. */
    if (dc_context_unwrap(driver) != driver)
        return driver;

    const struct dc_last_error saved = dc_save_last_error();
    struct dc_context *context = calloc(1, sizeof(*context));
    if (context)
        context->notifier.notify = free_deferred;
    if (context && dc_notify_on_destroy(&context->notifier, device, driver, set_private_data)) {
        dc_context_wrap(context, driver, device);
    } else {
        free(context);
        context = NULL;
        dc_output_problem(device->output,
                          "cannot keep track of a deferred context, so its calls are not checked");
    }
    dc_restore_last_error(saved);
    return context ? (void *)&context->wrapper : driver;
}

void *dc_context_find(void *context, struct dc_d3d11_device *device)
{
    if (dc_query(context, &IID_IUnknown) == device->immediate.driver_identity)
        return &device->immediate.wrapper;

    ID3D11DeviceChild *child = context;
    const GUID guid = dc_notifier_key(device);
    struct dc_destroy_notifier *notifier = NULL;
    UINT size = sizeof(notifier);
    if (FAILED(ID3D11DeviceChild_GetPrivateData(child, &guid, &size, &notifier)) || !notifier)
        return context;
    dc_release(notifier); /* The context still holds it. */
    return &context_of(notifier)->wrapper;
}

ID3D11DeviceContext *dc_context_unwrap(ID3D11DeviceContext *context)
{
    if (!context || (const void *)context->lpVtbl != &wrapper_vtable)
        return context;
    return (ID3D11DeviceContext *)((struct dc_context *)context)->driver;
}
