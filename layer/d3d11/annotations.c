#include "layer/d3d11/annotations.h"

#include "layer/platform/hash.h"

#include <stdlib.h>

enum {
    BUCKET_COUNT = 64
};

/*
 * The annotation interface of one context. Hooks read the lists without the lock, so entries are added only
 * at the head and never freed. One whose interface is NULL is free for reuse.
 */
struct entry {
    struct entry *next;
    _Atomic(const void *) annotation;
    struct dc_context *context;
};

static dc_lock lock = DC_UNLOCKED;
static _Atomic(struct entry *) buckets[BUCKET_COUNT];

static size_t bucket_of(const void *annotation)
{
    return dc_hash_number(0, (uintptr_t)annotation) % BUCKET_COUNT;
}

/* NULL for a context that is not wrapped, and for a call that the driver makes to itself. */
static struct dc_events *events_of(const void *annotation, const void *caller)
{
    const struct entry *entry = caller ? buckets[bucket_of(annotation)] : NULL;
    while (entry && entry->annotation != annotation)
        entry = entry->next;
    if (!entry || dc_range_holds(entry->context->device->base.driver_code, (uintptr_t)caller))
        return NULL;
    return &entry->context->events;
}

DC_FUNCTION_HOOK(INT, ID3DUserDefinedAnnotation, BeginEvent, begin_event,
                 (ID3DUserDefinedAnnotation * self, const WCHAR *label), (self, label))
{
    struct dc_events *events = events_of(self, caller);
    if (events)
        dc_events_begin(events, label);
    return original(self, label);
}

DC_FUNCTION_HOOK(INT, ID3DUserDefinedAnnotation, EndEvent, end_event, (ID3DUserDefinedAnnotation * self),
                 (self))
{
    struct dc_events *events = events_of(self, caller);
    if (events)
        dc_events_end(events);
    return original(self);
}

void dc_follow_annotations(struct dc_context *context)
{
    static const struct dc_revision revision = DC_REVISION(ID3DUserDefinedAnnotation);
    static struct dc_hook *const hooks[] = {&begin_event, &end_event};
    static const struct dc_hook_set set = {&revision, 1, hooks, COUNT_OF(hooks)};
    const void *annotation = dc_query(context->driver, &IID_ID3DUserDefinedAnnotation);
    if (!annotation)
        return;
    dc_device_add_hooks(&context->device->base, context->driver, &set, "ID3DUserDefinedAnnotation");

    dc_acquire(&lock);
    struct entry *entry = buckets[bucket_of(annotation)];
    while (entry && entry->annotation)
        entry = entry->next;
    if (!entry && (entry = calloc(1, sizeof(*entry)))) {
        entry->next = buckets[bucket_of(annotation)];
        buckets[bucket_of(annotation)] = entry;
    }
    if (entry) {
        entry->context = context;
        entry->annotation = annotation;
    }
    dc_unlock(&lock);
}

void dc_forget_annotations(const struct dc_context *context)
{
    if (!context->has_hooked_side_interfaces)
        return;
    dc_acquire(&lock);
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        for (struct entry *entry = buckets[i]; entry; entry = entry->next)
            if (entry->context == context)
                entry->annotation = NULL;
    dc_unlock(&lock);
}
