#include "layer/d3d11/threads.h"

#include "layer/hook/call.h"

bool dc_context_enter_slowly(struct dc_context *context, enum dc_method_id method, const void *caller)
{
    ID3D11Multithread *protection = context->threads.protection;
    if (protection) {
        /* A call that began as the protection was turned on may have left a user. */
        if (context->threads.user)
            context->threads.user = 0;
        ID3D11Multithread_Enter(protection);
        context->threads.held_lock = protection;
        return true;
    }
    context->threads.first_method = method;
    context->threads.first_caller = caller;
    context->threads.user = dc_thread_token();
    return false;
}

void dc_context_leave_slowly(struct dc_context *context, enum dc_method_id method, const void *caller,
                             bool is_locked)
{
    if (is_locked) {
        ID3D11Multithread *held_lock = context->threads.held_lock;
        ID3D11Multithread_Leave(held_lock);
        return;
    }
    if (!context->threads.user || context->threads.protection)
        return;
    struct dc_call call;
    dc_call_init(&call, method, &context->device->base, context);
    call.caller = caller;
    const struct dc_location location = {.objects = {context->driver}};
    if (dc_findings_settle(&call.findings, DC_RULE_CONTEXT_TWO_THREADS, &location))
        return;
    dc_findings_add_at(&call.findings, DC_RULE_CONTEXT_TWO_THREADS, &location,
                       "Another thread called %s on the %s context during this call, from %s; only one "
                       "thread at a time may use a context",
                       dc_methods[context->threads.first_method].name,
                       dc_context_is_deferred(context) ? "deferred" : "immediate",
                       dc_site_text(context->threads.first_caller).text);
    dc_call_report(&call);
}

/* ID3D10Multithread has the same id and methods, and the device offers it for its immediate context. */
static struct dc_context *protected_by(ID3D11Multithread *multithread)
{
    ID3D11Device *driver = dc_query(multithread, &IID_ID3D11Device);
    ID3D11DeviceContext *context = driver ? NULL : dc_query(multithread, &IID_ID3D11DeviceContext);
    if (context && ID3D11DeviceContext_GetType(context) == D3D11_DEVICE_CONTEXT_IMMEDIATE) {
        ID3D11DeviceContext_GetDevice(context, &driver);
        dc_release(driver);
    }
    struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_of(driver));
    return device ? &device->immediate : NULL;
}

static void begin_protection(struct dc_context *context, ID3D11Multithread *multithread)
{
    context->threads.protection = multithread;
    context->threads.user = 0;
}

/* Leave does nothing once the protection is off, so the calls that hold the lock must end first. */
static void end_protection(struct dc_context *context)
{
    ID3D11Multithread *protection = atomic_exchange(&context->threads.protection, NULL);
    if (protection) {
        ID3D11Multithread_Enter(protection);
        ID3D11Multithread_Leave(protection);
    }
}

DC_FUNCTION_HOOK(BOOL, ID3D11Multithread, SetMultithreadProtected, set_protected,
                 (ID3D11Multithread * self, BOOL is_protected), (self, is_protected))
{
    struct dc_context *context = caller ? protected_by(self) : NULL;
    if (context && !is_protected)
        end_protection(context);
    const BOOL was_protected = original(self, is_protected);
    if (context && is_protected)
        begin_protection(context, self);
    return was_protected;
}

/* Wine always answers TRUE, and a program that hears so has no reason to turn the protection on. */
DC_FUNCTION_HOOK(BOOL, ID3D11Multithread, GetMultithreadProtected, get_protected, (ID3D11Multithread * self),
                 (self))
{
    const BOOL is_protected = original(self);
    struct dc_context *context = caller && is_protected ? protected_by(self) : NULL;
    if (context)
        begin_protection(context, self);
    return is_protected;
}

void dc_watch_multithread_protection(struct dc_d3d11_device *device, bool is_new)
{
    static const struct dc_revision revisions[] = {DC_REVISION(ID3D11Multithread)};
    static struct dc_hook *const hooks[] = {&set_protected, &get_protected};
    static const struct dc_hook_set set = {revisions, COUNT_OF(revisions), hooks, COUNT_OF(hooks)};

    /* A new device is unprotected, whatever Wine says. Nothing records whether one for video is. */
    const bool may_be_protected = !is_new || device->creation_flags & D3D11_CREATE_DEVICE_VIDEO_SUPPORT;
    void *const owners[] = {device->driver, device->immediate.driver};
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        dc_device_add_hooks(&device->base, owners[i], &set, "ID3D11Multithread");
        ID3D11Multithread *multithread = dc_query(owners[i], &IID_ID3D11Multithread);
        if (may_be_protected && multithread && ID3D11Multithread_GetMultithreadProtected(multithread))
            begin_protection(&device->immediate, multithread);
    }
}
