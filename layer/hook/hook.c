#include "layer/hook/hook.h"

#include <stdlib.h>

/* A slot that the layer has written to. */
struct hooked_slot {
    struct hooked_slot *next;
    const dc_method *address;
};

static dc_lock lock = DC_UNLOCKED;
static struct hooked_slot *hooked_slots;

static bool was_hooked(const dc_method *slot)
{
    const struct hooked_slot *entry = hooked_slots;
    while (entry && entry->address != slot)
        entry = entry->next;
    return entry != NULL;
}

static bool remember_hooked_slot(const dc_method *slot)
{
    struct hooked_slot *entry = malloc(sizeof(*entry));
    if (!entry)
        return false;
    *entry = (struct hooked_slot){hooked_slots, slot};
    hooked_slots = entry;
    return true;
}

/* Returns NULL, or why it failed. */
static const char *hook_slot(struct dc_hook *hook, const void *object)
{
    const dc_method *slot = &dc_vtable(object)[hook->slot];
    const dc_method current = *slot;
    /* The slot is empty, or already holds one of the hook's entry points. */
    if (!current || current != dc_hook_original(hook, object))
        return NULL;

    /* Find the entry point that already forwards to this method, or else the first unused one. */
    size_t index = 0;
    while (index < DC_MAX_ENTRY_POINTS && hook->originals[index] && hook->originals[index] != current)
        index++;
    const bool is_new_method = index == DC_MAX_ENTRY_POINTS || !hook->originals[index];

    /* An unknown method in a slot that was hooked before is an overlay's. The overlay still calls the hook,
     * so the slot is left alone. */
    const bool is_known_slot = was_hooked(slot);
    if (is_known_slot && is_new_method)
        return NULL;
    if (index == DC_MAX_ENTRY_POINTS)
        return "the process has too many different implementations of the interface";
    if (!is_known_slot && !remember_hooked_slot(slot))
        return "out of memory";
    hook->originals[index] = current;
    return dc_write_slot(slot, hook->entry_points[index]) ? NULL
                                                          : "the driver's vtable cannot be made writable";
}

const char *dc_hook_install(void *object, const struct dc_hook_set *set)
{
    /* The hooked slots point into the layer and `originals` into the driver, so neither may be unloaded. */
    dc_pin_module((uintptr_t)dc_hook_install);

    const char *failure = NULL;
    for (size_t i = 0; i < set->revision_count && !failure; i++) {
        IUnknown *revision = NULL;
        if (FAILED(IUnknown_QueryInterface((IUnknown *)object, set->revisions[i].iid, (void **)&revision)))
            continue;
        dc_pin_module((uintptr_t)dc_vtable(revision));
        dc_acquire(&lock);
        for (size_t k = 0; k < set->hook_count && !failure; k++)
            if (set->hooks[k]->slot < set->revisions[i].slot_count)
                failure = hook_slot(set->hooks[k], revision);
        dc_unlock(&lock);
        dc_release(revision);
    }
    return failure;
}

const char *dc_hook_install_in_vtable(const void *object, struct dc_hook *const *hooks, size_t count)
{
    dc_pin_module((uintptr_t)dc_vtable(object));
    const char *failure = NULL;
    dc_acquire(&lock);
    for (size_t i = 0; i < count && !failure; i++)
        failure = hook_slot(hooks[i], object);
    dc_unlock(&lock);
    return failure;
}

dc_method dc_hook_original(const struct dc_hook *hook, const void *object)
{
    const dc_method displaced = dc_hook_displaced(hook, object);
    return displaced ? displaced : dc_vtable(object)[hook->slot];
}

dc_method dc_hook_bypass(const struct dc_hook_set *set, const void *object, size_t slot)
{
    for (size_t i = 0; i < set->hook_count; i++)
        if (set->hooks[i]->slot == slot)
            return dc_hook_original(set->hooks[i], object);
    return dc_vtable(object)[slot];
}

bool dc_has_entry_point(const struct dc_hook *hook, const void *object)
{
    return dc_hook_displaced(hook, object) != NULL;
}
