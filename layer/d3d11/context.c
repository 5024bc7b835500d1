#include "layer/d3d11/context.h"

#include "layer/d3d11/annotations.h"
#include "layer/d3d11/track.h"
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

/* The same for every device. It is handed in because its thunks lead back to this file. */
static _Atomic(const ID3D11DeviceContext4Vtbl *) wrapper_vtable;

static void wrap(struct dc_context *context, void *driver, struct dc_d3d11_device *device)
{
    context->wrapper.lpVtbl = wrapper_vtable;
    context->device = device;
    context->driver_identity = dc_query(driver, &IID_IUnknown);
    for (size_t i = 0; i < COUNT_OF(revisions) && !context->driver; i++)
        context->driver = dc_query(driver, revisions[i]);
    context->has_revision_1 = dc_query(driver, &IID_ID3D11DeviceContext1) != NULL;
    dc_clear_pipeline(&context->pipeline);
    dc_register_pipeline(&context->pipeline);
}

void dc_context_wrap_immediate(struct dc_d3d11_device *device, const ID3D11DeviceContext4Vtbl *vtable)
{
    wrapper_vtable = vtable;
    ID3D11DeviceContext *immediate = NULL;
    ID3D11Device_GetImmediateContext(device->driver, &immediate);
    wrap(&device->immediate, immediate, device);
    dc_release(immediate);
}

static struct dc_context *context_of(struct dc_destroy_notifier *notifier)
{
    return (struct dc_context *)((char *)notifier - offsetof(struct dc_context, notifier));
}

static void free_deferred(struct dc_destroy_notifier *notifier)
{
    struct dc_context *context = context_of(notifier);
    dc_forget_annotations(context);
    dc_unregister_pipeline(&context->pipeline);
    dc_free_uses(&context->uses);
    free(context);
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
    if (context && dc_notify_on_destroy(&context->notifier, device, driver, DC_ID3D11DEVICECHILD)) {
        wrap(context, driver, device);
        dc_track_created(device, DC_RECORD_DEFERRED_CONTEXT, driver, &(struct dc_creation_arguments){0});
    } else {
        free(context);
        context = NULL;
        dc_output_problem(device->base.output,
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
    if (!context || (const void *)context->lpVtbl != wrapper_vtable)
        return context;
    return (ID3D11DeviceContext *)dc_context_from_wrapper((ID3D11DeviceContext4 *)context)->driver;
}
