#include "layer/hook/device.h"

#include "layer/output/info_queue.h"
#include "layer/platform/last_error.h"

#include <stdlib.h>

enum {
    MAX_REVISIONS = 32 /* More than any Direct3D interface has. */
};

static dc_lock lock = DC_UNLOCKED;
_Atomic(struct dc_device_pointer *) dc_device_pointers;

static bool add_pointer(const void *pointer, struct dc_device *device)
{
    struct dc_device_pointer *entry = dc_device_pointers;
    while (entry && entry->pointer)
        entry = entry->next;
    if (!entry) {
        entry = calloc(1, sizeof(*entry));
        if (!entry)
            return false;
        entry->next = dc_device_pointers;
        dc_device_pointers = entry;
    }
    entry->device = device;
    entry->pointer = pointer;
    return true;
}

static void remove_pointers(const struct dc_device *device)
{
    for (struct dc_device_pointer *entry = dc_device_pointers; entry; entry = entry->next)
        if (entry->device == device)
            entry->pointer = NULL;
}

void dc_device_withdraw(const struct dc_device *device)
{
    dc_acquire(&lock);
    remove_pointers(device);
    dc_unlock(&lock);
}

static void destroy_device(struct dc_destroy_notifier *notifier)
{
    struct dc_device *device = (struct dc_device *)notifier;
    dc_device_withdraw(device);
    if (device->type->clean_up)
        device->type->clean_up(device);
    dc_info_queue_destroy(device->info_queue);
    dc_output_close(device->output);
    free(device);
}

struct dc_address_range dc_separate_module(uintptr_t address, const void *application)
{
    const struct dc_address_range code = dc_module_range(address);
    const bool is_shared =
        dc_range_holds(code, (uintptr_t)dc_separate_module) || dc_range_holds(code, (uintptr_t)application);
    return is_shared ? (struct dc_address_range){0} : code;
}

/* The code of the driver's module, found from a method that overlays have no reason to hook. */
static struct dc_address_range find_driver_code(const struct dc_device_type *type, const void *driver,
                                                const void *application)
{
    const size_t slot = type->device_base == DC_ID3D11DEVICE
                            ? DC_SLOT_OF(ID3D11Device, SetPrivateDataInterface)
                            : DC_SLOT_OF(ID3D12Object, SetPrivateDataInterface);
    return dc_separate_module((uintptr_t)dc_hook_bypass(type->hooks, driver, slot), application);
}

static void report_failure(const struct dc_device_type *type, struct dc_output *output, const char *cause)
{
    dc_output_problem(output, "cannot attach to the Direct3D %d device, so nothing is checked: %s",
                      type->api_version, cause);
}

/* Installs the hooks, and hands `device` to the driver. Returns NULL, or why it failed. */
static const char *bind_to_driver(struct dc_device *device, void *driver)
{
    const char *failure = dc_hook_install(driver, device->type->hooks);
    device->notifier.notify = destroy_device;
    if (!failure && !dc_notify_on_destroy(&device->notifier, device, driver, device->type->device_base))
        failure = "the device does not keep private data";
    return failure;
}

struct dc_device *dc_device_create(const struct dc_device_type *type, void *driver,
                                   const struct d3dconform_options *options, const void *application)
{
    struct dc_output *output = dc_output_open(options);
    if (!output)
        return NULL;
    struct dc_device *device = calloc(1, type->size);
    const char *failure = "out of memory";
    if (!driver) {
        failure = type->api_version == 11 ? "it is NULL or not an ID3D11Device"
                                          : "it is NULL or not an ID3D12Device";
    } else if (device) {
        device->type = type;
        device->driver_code = find_driver_code(type, driver, application);
        device->output = output;
        device->enforces = dc_output_enforces(output);
        failure = bind_to_driver(device, driver);
    }
    if (failure) {
        report_failure(type, output, failure);
        dc_output_close(output);
        free(device);
        return NULL;
    }
    return device;
}

struct dc_device *dc_device_publish(struct dc_device *device, void *driver)
{
    const struct dc_hook_set *set = device->type->hooks;
    /* The driver is asked first, so that none of its code runs under the lock. */
    const void *pointers[MAX_REVISIONS] = {driver};
    size_t count = 1;
    for (size_t i = 0; i < set->revision_count && count < MAX_REVISIONS; i++)
        pointers[count++] = dc_query(driver, set->revisions[i].iid);

    dc_acquire(&lock);
    struct dc_device *first = dc_device_of(driver);
    bool added = true;
    /* `driver` itself goes in last, so that whoever finds it attached can use any revision. */
    while (!first && added && count-- > 0)
        if (pointers[count] && (count == 0 || pointers[count] != driver) && !dc_device_of(pointers[count]))
            added = add_pointer(pointers[count], device);
    if (!added)
        remove_pointers(device);
    dc_unlock(&lock);
    if (!added) {
        report_failure(device->type, device->output, "out of memory");
        return NULL;
    }
    return first ? first : device;
}

void dc_device_add_hooks(const struct dc_device *device, void *object, const struct dc_hook_set *set,
                         const char *what)
{
    const struct dc_last_error saved = dc_save_last_error();
    const char *failure = dc_hook_install(object, set);
    if (failure)
        dc_output_problem(device->output, "cannot hook %s: %s", what, failure);
    dc_restore_last_error(saved);
}
