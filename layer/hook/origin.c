#include "layer/hook/origin.h"

#include "layer/platform/site_caller.h"
#include "layer/platform/wide_text.h"

#include <stdlib.h>

_Static_assert(DC_MAX_REPORTED_OBJECTS >= 2 * DC_MAX_OBJECTS, "each object may be a view with a resource");

static void gather_stack(const void *caller, struct dc_origin *origin)
{
    if (!caller)
        return;
    void *frames[DC_MAX_LAYER_FRAMES + DC_MAX_STACK_FRAMES];
    const size_t count = dc_capture_stack(frames, COUNT_OF(frames));
    size_t next = 0;
    while (next < count && frames[next++] != caller)
        continue;
    /* The call site is known even if the stack cannot be unwound as far as that. */
    origin->stack[origin->stack_count++].address = (uintptr_t)caller;
    /* Wine goes on past the null address that ends a thread's stack. */
    while (next < count && frames[next] && origin->stack_count < DC_MAX_STACK_FRAMES)
        origin->stack[origin->stack_count++].address = (uintptr_t)frames[next++];
    for (size_t i = 0; i < origin->stack_count; i++)
        origin->stack[i].module = dc_module_at(origin->stack[i].address);
}

static void gather_events(const struct dc_events *events, struct dc_origin *origin, char **labels)
{
    origin->events = labels;
    for (unsigned i = 0, count = events ? dc_events_count(events) : 0; i < count; i++) {
        /* A copy cannot grow between the two passes of the conversion. */
        WCHAR label[DC_EVENT_LABEL_SIZE];
        memcpy(label, events->labels[i], sizeof(label));
        if ((labels[origin->event_count] = dc_narrow(label)))
            origin->event_count++;
    }
}

/* A view is followed by its resource, and is left out if it has no name, since it then adds nothing. */
static void gather_object(const struct dc_call *call, void *object, struct dc_report *report,
                          struct dc_report_storage *storage)
{
    const size_t index = report->object_count;
    for (size_t i = 0; i < index; i++)
        if (storage->objects[i].identity == object)
            return;
    char *name = storage->names[index].text, *description = storage->descriptions[index];
    name[0] = '\0';
    dc_add_debug_name(&storage->names[index], object, dc_call_object_base(call));
    memcpy(description, "object", sizeof("object"));
    void *resource = call->device ? call->device->type->describe_object(object, description) : NULL;
    if (!resource || name[0])
        storage->objects[report->object_count++] = (struct dc_reported_object){object, name, description};
    if (resource)
        gather_object(call, resource, report, storage);
}

void dc_gather_origin(const struct dc_call *call, const struct dc_location *location,
                      struct dc_report *report, struct dc_report_storage *storage)
{
    report->origin =
        (struct dc_origin){.frame = call->device ? call->device->frame : 0, .thread = dc_thread_id()};
    gather_stack(call->caller, &report->origin);
    gather_events(dc_call_events(call), &report->origin, storage->events);
    report->objects = storage->objects;
    report->object_count = 0;
    for (size_t i = 0; i < DC_MAX_OBJECTS; i++)
        if (location->objects[i])
            gather_object(call, location->objects[i], report, storage);
}

void dc_free_origin(const struct dc_report *report)
{
    for (size_t i = 0; i < report->origin.event_count; i++)
        free(report->origin.events[i]);
}
