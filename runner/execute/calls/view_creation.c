#include "runner/execute/calls/hooks.h"
#include "runner/execute/resources/objects.h"

enum {
    RESOURCE,
    DESC /* DESC1 structs start with the members of the first revision's struct. */
};

static void record_shader_view_creation(struct execution *execution, const struct call *call,
                                        struct object *view)
{
    (void)execution;
    if (view && call->arguments[RESOURCE].object)
        record_view(view, call->arguments[RESOURCE].object, call->arguments[DESC].items);
    else if (view)
        view->exists = false; /* Nothing is known of a view of no resource, so no step can use it. */
}

static void record_target_view_creation(struct execution *execution, const struct call *call,
                                        struct object *view)
{
    (void)execution;
    if (view && call->arguments[RESOURCE].object)
        record_target(view, call->arguments[RESOURCE].object, call->arguments[DESC].items);
    else if (view)
        view->exists = false;
}

const struct call_hooks shader_view_creation_hooks = {.record = record_shader_view_creation};
const struct call_hooks target_view_creation_hooks = {.record = record_target_view_creation};
