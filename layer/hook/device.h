/* What the layer keeps for a device of any API, and how a hook finds it from any of the device's pointers. */
#ifndef LAYER_HOOK_DEVICE_H
#define LAYER_HOOK_DEVICE_H

#include "layer/hook/destroy_notifier.h"
#include "layer/hook/hook.h"
#include "layer/output/output.h"

struct dc_context;
struct dc_device;
struct dc_events;

enum {
    DC_DESCRIPTION_SIZE = 96
};

struct dc_device_type {
    int api_version; /* 11 or 12 */
    size_t size;     /* Of the API's own struct, whose first member is a struct dc_device. */
    const struct dc_hook_set *hooks;
    enum dc_base_interface device_base;
    enum dc_base_interface child_base;
    /* Frees what the API's own members hold. It must not call the driver. May be NULL. */
    void (*clean_up)(struct dc_device *device);
    /* Writes an object's type, size and format. Returns the resource if it is a view, without a reference. */
    void *(*describe_object)(void *object, char description[DC_DESCRIPTION_SIZE]);
    /* These two are NULL for an API whose objects and contexts the layer does not track. They take no lock.
     */
    uint64_t (*serial_of)(
        const void *object); /* Unlike its address, it is never reused. 0 if it is unknown. */
    struct dc_events *(*events_of)(struct dc_context *context);
};

/* The atomic members change when an engine's options replace those of the drop-in DLL. */
struct dc_device {
    struct dc_destroy_notifier notifier;
    const struct dc_device_type *type;
    struct dc_address_range driver_code; /* Calls from here are the driver's own. */
    _Atomic(struct dc_output *) output;
    atomic_bool enforces;
    _Atomic(ID3D11InfoQueue *) info_queue; /* NULL unless the layer stands in for the debug layer's. */
    atomic_uint_least64_t frame;           /* How many frames the device has presented. */
};

/*
 * The first half of attaching: opens the output and installs the hooks. The result belongs to `driver`, which
 * frees it as it is destroyed, so no reference is taken. Returns NULL after reporting why it failed. `driver`
 * may be NULL, and `application` is an address in the code that asked to attach.
 */
struct dc_device *dc_device_create(const struct dc_device_type *type, void *driver,
                                   const struct d3dconform_options *options, const void *application);

/*
 * The second half, which starts the checks. Other threads may use `device` at once, so it must be complete.
 * Returns `device`, or that of a thread which attached at the same time and came first, or NULL after
 * reporting a failure.
 */
struct dc_device *dc_device_publish(struct dc_device *device, void *driver);

/*
 * The code of the module that holds `address`. Empty if that module also holds the layer or `application`, as
 * an address then does not tell who is calling.
 */
struct dc_address_range dc_separate_module(uintptr_t address, const void *application);

/* Hooks an object that belongs with the device. A failure is reported as "cannot hook `what`". */
void dc_device_add_hooks(const struct dc_device *device, void *object, const struct dc_hook_set *set,
                         const char *what);

/* Stops the checks. `device` still lasts until the driver's device is destroyed. */
void dc_device_withdraw(const struct dc_device *device);

/*
 * One interface pointer of an attached device. Hooks read the list without the lock, so entries are added
 * only at the head and never freed. One whose pointer is NULL is free for reuse.
 */
struct dc_device_pointer {
    struct dc_device_pointer *next;
    _Atomic(const void *) pointer;
    struct dc_device *device;
};

/* It is here only so that the search can be inline. */
extern _Atomic(struct dc_device_pointer *) dc_device_pointers;

/* NULL if `driver` is not attached. Neither locks nor allocates. */
static ALWAYS_INLINE struct dc_device *dc_device_of(const void *driver)
{
    for (struct dc_device_pointer *entry = dc_device_pointers; driver && entry; entry = entry->next)
        if (entry->pointer == driver)
            return entry->device;
    return NULL;
}

/* The same for a hook, but also NULL for the driver's own calls and for a call that was checked already. */
static ALWAYS_INLINE struct dc_device *dc_device_for_call(const void *driver, const void *caller)
{
    struct dc_device *device = caller ? dc_device_of(driver) : NULL;
    return device && !dc_range_holds(device->driver_code, (uintptr_t)caller) ? device : NULL;
}

#endif
