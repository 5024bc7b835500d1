#include "layer/hook/hook.h"

#include <stdlib.h>

/* Hooks read both lists without the lock, so entries are added only at the head and never freed. */
struct hooked_vtable {
    struct hooked_vtable *next;
    const dc_method *slots;
    dc_method add_reference;
    struct dc_address_range driver_code;
    dc_method original[]; /* NULL in a slot that is not hooked. */
};

/* One interface pointer of an attached device. An entry whose pointer is NULL is free for reuse. */
struct attached_pointer {
    struct attached_pointer *next;
    _Atomic(const void *) pointer;
    struct dc_attachment *attachment;
};

enum {
    ADD_REFERENCE_SLOT = offsetof(IUnknownVtbl, AddRef) / sizeof(dc_method),
    MOST_SLOTS = 256 /* More than any Direct3D interface has. */
};

static dc_lock lock = DC_UNLOCKED;
static _Atomic(struct hooked_vtable *) hooked_vtables;
static _Atomic(struct attached_pointer *) attached_pointers;
static _Thread_local bool inside_hook;

static const char out_of_memory[] = "out of memory";

static const dc_method *slots_of(const void *object)
{
    const dc_method *slots;
    memcpy(&slots, object, sizeof(slots));
    return slots;
}

static struct hooked_vtable *find_vtable(const dc_method *slots)
{
    struct hooked_vtable *vtable = atomic_load(&hooked_vtables);
    while (vtable && vtable->slots != slots)
        vtable = vtable->next;
    return vtable;
}

/*
 * An overlay may have pointed the object at a copy of its vtable, hooks included. The copy is taken for the
 * vtable with the same AddRef, which the layer never hooks, and failing that for the first one hooked.
 */
static const struct hooked_vtable *find_source_of_copy(const dc_method *slots)
{
    const struct hooked_vtable *vtable = atomic_load(&hooked_vtables);
    while (vtable->next && (vtable->slots == slots || vtable->add_reference != slots[ADD_REFERENCE_SLOT]))
        vtable = vtable->next;
    return vtable;
}

static const struct hooked_vtable *vtable_of(const void *object)
{
    const struct hooked_vtable *vtable = find_vtable(slots_of(object));
    return vtable ? vtable : find_source_of_copy(slots_of(object));
}

static struct hooked_vtable *add_vtable(const dc_method *slots)
{
    struct hooked_vtable *vtable = calloc(1, sizeof(*vtable) + MOST_SLOTS * sizeof(dc_method));
    if (!vtable)
        return NULL;
    vtable->slots = slots;
    vtable->add_reference = slots[ADD_REFERENCE_SLOT];
    /* Where driver and layer are linked together, an address says nothing about who is calling. */
    const struct dc_address_range driver_code = dc_module_range((uintptr_t)vtable->add_reference);
    if (!dc_range_holds(driver_code, (uintptr_t)add_vtable))
        vtable->driver_code = driver_code;
    vtable->next = atomic_load(&hooked_vtables);
    atomic_store(&hooked_vtables, vtable);
    return vtable;
}

static const char *hook_vtable(const dc_method *slots, size_t slot_count, const struct dc_hook_set *set)
{
    struct hooked_vtable *vtable = find_vtable(slots);
    if (!vtable)
        vtable = add_vtable(slots);
    if (!vtable)
        return out_of_memory;

    for (const struct dc_hook *hook = set->hooks; hook < set->hooks + set->hook_count; hook++) {
        /* What has taken the place of a hook, unless the original, is another tool's, which calls ours. */
        const dc_method known = vtable->original[hook->slot];
        if (hook->slot >= slot_count || (known && known != slots[hook->slot]))
            continue;
        const dc_method present = slots[hook->slot];
        vtable->original[hook->slot] =
            present == hook->replacement ? find_source_of_copy(slots)->original[hook->slot] : present;
        if (!dc_write_slot(&slots[hook->slot], hook->replacement)) {
            vtable->original[hook->slot] = NULL;
            return "the driver's vtable cannot be made writable";
        }
    }
    return NULL;
}

static bool add_pointer(const void *pointer, struct dc_attachment *attachment)
{
    struct attached_pointer *entry = atomic_load(&attached_pointers);
    while (entry && atomic_load(&entry->pointer))
        entry = entry->next;
    if (!entry) {
        entry = calloc(1, sizeof(*entry));
        if (!entry)
            return false;
        entry->next = atomic_load(&attached_pointers);
        atomic_store(&attached_pointers, entry);
    }
    entry->attachment = attachment;
    atomic_store(&entry->pointer, pointer);
    return true;
}

void dc_hook_detach(const struct dc_attachment *attachment)
{
    dc_acquire(&lock);
    for (struct attached_pointer *entry = atomic_load(&attached_pointers); entry; entry = entry->next)
        if (entry->attachment == attachment)
            atomic_store(&entry->pointer, NULL);
    dc_unlock(&lock);
}

static const char *hook_revisions(IUnknown *object, const struct dc_hook_set *set,
                                  struct dc_attachment *attachment)
{
    /* Were either unloaded, the slots would point at nothing, or come back unhooked but still listed. */
    dc_pin_module((uintptr_t)hook_revisions);

    const char *failure = NULL;
    for (size_t i = 0; i < set->revision_count && !failure; i++) {
        void *revision = NULL;
        if (FAILED(IUnknown_QueryInterface(object, set->revisions[i].iid, &revision)))
            continue;
        dc_pin_module((uintptr_t)slots_of(revision));
        dc_acquire(&lock);
        failure = hook_vtable(slots_of(revision), set->revisions[i].slot_count, set);
        if (!failure && attachment && !dc_hook_attachment(revision) && !add_pointer(revision, attachment))
            failure = out_of_memory;
        dc_unlock(&lock);
        dc_release(revision);
    }
    return failure;
}

const char *dc_hook_install(void *object, const struct dc_hook_set *set)
{
    return hook_revisions(object, set, NULL);
}

static void end_attachment(struct dc_lifeline *lifeline)
{
    struct dc_attachment *attachment = (struct dc_attachment *)lifeline;
    dc_hook_detach(attachment);
    attachment->destroy(attachment);
}

const char *dc_hook_attach(void *device, const struct dc_hook_set *set, dc_private_data_setter setter,
                           struct dc_attachment *attachment)
{
    const char *failure = hook_revisions(device, set, attachment);
    if (!failure && !dc_lifeline_tie(&attachment->lifeline, end_attachment, device, setter))
        failure = "the device does not keep private data";
    if (failure)
        dc_hook_detach(attachment);
    return failure;
}

struct dc_attachment *dc_hook_attachment(const void *device)
{
    for (struct attached_pointer *entry = atomic_load(&attached_pointers); entry; entry = entry->next)
        if (device && atomic_load(&entry->pointer) == device)
            return entry->attachment;
    return NULL;
}

const void *dc_hook_original(const void *object)
{
    return vtable_of(object)->original;
}

struct dc_hooked_call dc_hook_enter(const void *object, const void *caller)
{
    const struct hooked_vtable *vtable = vtable_of(object);
    if (inside_hook || dc_range_holds(vtable->driver_code, (uintptr_t)caller))
        return (struct dc_hooked_call){.original = vtable->original};
    inside_hook = true;
    return (struct dc_hooked_call){vtable->original, true, dc_hook_attachment(object)};
}

void dc_hook_leave(const struct dc_hooked_call *call)
{
    if (call->by_application)
        inside_hook = false;
}

bool dc_hook_pause(void)
{
    const bool was_inside = inside_hook;
    inside_hook = false;
    return was_inside;
}

void dc_hook_resume(bool was_inside)
{
    inside_hook = was_inside;
}
