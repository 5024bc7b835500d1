#include "layer/hook/layer_state.h"

#include <stdlib.h>

enum {
    MAX_REVISIONS = 32 /* More than any Direct3D interface has. */
};

/*
 * One interface pointer of an attached device. Hooks read the list without the lock, so entries are added
 * only at the head and never freed. One whose pointer is NULL is free for reuse.
 */
struct device_pointer {
    struct device_pointer *next;
    _Atomic(const void *) pointer;
    struct dc_layer_state *state;
};

static dc_lock lock = DC_UNLOCKED;
static _Atomic(struct device_pointer *) device_pointers;

struct dc_layer_state *dc_state_of(const void *device)
{
    for (struct device_pointer *entry = device_pointers; device && entry; entry = entry->next)
        if (entry->pointer == device)
            return entry->state;
    return NULL;
}

static bool add_pointer(const void *pointer, struct dc_layer_state *state)
{
    struct device_pointer *entry = device_pointers;
    while (entry && entry->pointer)
        entry = entry->next;
    if (!entry) {
        entry = calloc(1, sizeof(*entry));
        if (!entry)
            return false;
        entry->next = device_pointers;
        device_pointers = entry;
    }
    entry->state = state;
    entry->pointer = pointer;
    return true;
}

static void remove_pointers(const struct dc_layer_state *state)
{
    for (struct device_pointer *entry = device_pointers; entry; entry = entry->next)
        if (entry->state == state)
            entry->pointer = NULL;
}

void dc_state_withdraw(const struct dc_layer_state *state)
{
    dc_acquire(&lock);
    remove_pointers(state);
    dc_unlock(&lock);
}

static void destroy_state(struct dc_destroy_notifier *notifier)
{
    struct dc_layer_state *state = (struct dc_layer_state *)notifier;
    dc_state_withdraw(state);
    state->destroy(state);
}

struct dc_address_range dc_driver_code(dc_method method, const void *application)
{
    const struct dc_address_range code = dc_module_range((uintptr_t)method);
    const bool is_shared =
        dc_range_holds(code, (uintptr_t)dc_driver_code) || dc_range_holds(code, (uintptr_t)application);
    return is_shared ? (struct dc_address_range){0} : code;
}

const char *dc_state_bind(struct dc_layer_state *state, void *device, const struct dc_hook_set *set,
                          dc_private_data_setter setter)
{
    const char *failure = dc_hook_install(device, set);
    state->notifier.notify = destroy_state;
    if (!failure && !dc_notify_on_destroy(&state->notifier, state, device, setter))
        failure = "the device does not keep private data";
    return failure;
}

struct dc_layer_state *dc_state_publish(struct dc_layer_state *state, void *device,
                                        const struct dc_hook_set *set)
{
    /* The driver is asked first, so that none of its code runs under the lock. */
    const void *pointers[MAX_REVISIONS] = {device};
    size_t count = 1;
    for (size_t i = 0; i < set->revision_count && count < MAX_REVISIONS; i++)
        pointers[count++] = dc_query(device, set->revisions[i].iid);

    dc_acquire(&lock);
    struct dc_layer_state *first = dc_state_of(device);
    bool added = true;
    /* `device` itself goes in last, so that whoever finds it attached can use any revision. */
    while (!first && added && count-- > 0)
        if (pointers[count] && (count == 0 || pointers[count] != device) && !dc_state_of(pointers[count]))
            added = add_pointer(pointers[count], state);
    if (!added)
        remove_pointers(state);
    dc_unlock(&lock);
    return first ? first : added ? state : NULL;
}
