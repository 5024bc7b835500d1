/*
 * Hooks a device's own vtable slots in place, so that the device keeps its identity on every route to it.
 * A vtable belongs to a class, so the hooks also run for devices that were never attached, and stay for good.
 *
 *     static HRESULT STDMETHODCALLTYPE create_thing(IDevice *device, ...)
 *     {
 *         const struct dc_hooked_call call = dc_hook_enter(device, CALLER_ADDRESS);
 *         const IDeviceVtbl *driver = call.original;
 *         const bool allowed = !call.attachment || check(call.attachment, ...);
 *         const HRESULT result = allowed ? driver->CreateThing(device, ...) : E_INVALIDARG;
 *         dc_hook_leave(&call);
 *         return result;
 *     }
 */
#ifndef LAYER_HOOK_HOOK_H
#define LAYER_HOOK_HOOK_H

#include "layer/hook/lifeline.h"
#include "layer/platform/language.h"
#include "layer/platform/system.h"

struct dc_hook {
    size_t slot;
    dc_method replacement;
};

/* The comparison, which never runs, has the compiler check the function's type against the header. */
#define DC_HOOK(Vtable, Method, function)                                                                    \
    {                                                                                                        \
        offsetof(Vtable, Method) / sizeof(dc_method) + 0 * sizeof(((Vtable *)0)->Method == (function)),      \
            (dc_method)(function)                                                                            \
    }

struct dc_revision {
    const IID *iid;
    size_t slot_count;
};

#define DC_REVISION(Interface)                                                                               \
    {                                                                                                        \
        &IID_##Interface, sizeof(Interface##Vtbl) / sizeof(dc_method)                                        \
    }

/* Each hook goes into the vtable of each revision that the object has and that is long enough. */
struct dc_hook_set {
    const struct dc_revision *revisions;
    size_t revision_count;
    const struct dc_hook *hooks;
    size_t hook_count;
};

/* The first member of the layer's state for one device. */
struct dc_attachment {
    struct dc_lifeline lifeline;
    void (*destroy)(struct dc_attachment *attachment); /* Called as the device ends. Must not call it. */
};

/*
 * Installs the hooks and ties `attachment`, whose `destroy` is set, to the device. Takes no reference.
 * Returns NULL, or why it failed; `attachment` is then still the caller's.
 */
const char *dc_hook_attach(void *device, const struct dc_hook_set *set, dc_private_data_setter setter,
                           struct dc_attachment *attachment);

/* The hooks only forward for the device from now on. `destroy` is still called as it ends. */
void dc_hook_detach(const struct dc_attachment *attachment);

/* NULL if `device` is not attached. */
struct dc_attachment *dc_hook_attachment(const void *device);

/* Only installs hooks. Returns NULL, or why it failed. */
const char *dc_hook_install(void *object, const struct dc_hook_set *set);

struct dc_hooked_call {
    const void *original; /* A vtable that has the driver's methods in the hooked slots, and no others. */
    bool by_application;  /* Not made by the driver itself, nor from within another hook. */
    struct dc_attachment *attachment; /* NULL unless by_application and the object is an attached device. */
};

/* Neither locks nor allocates. `caller` is the hook's CALLER_ADDRESS. */
struct dc_hooked_call dc_hook_enter(const void *object, const void *caller);
void dc_hook_leave(const struct dc_hooked_call *call);

/* Between these two, calls count as the application's again, as those of its callback must. */
bool dc_hook_pause(void);
void dc_hook_resume(bool was_inside);

/* `original` alone, with which the layer asks the driver a question without meeting its own hook. */
const void *dc_hook_original(const void *object);

#endif
