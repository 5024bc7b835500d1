/* Calls that change the device in a way that ClearState does not undo. */
#include "runner/execute/calls/hooks.h"

/* ClearState does not restore the original state object, and the new one may have another feature level. */
static void record_swap(struct execution *execution, const struct call *call, struct object *previous)
{
    (void)previous;
    if (call->arguments[parameter_index(call, "pState")].object)
        execution_device(execution)->must_be_replaced = true;
}

const struct call_hooks state_swap_hooks = {.record = record_swap};

static void record_exception_mode(struct execution *execution, const struct call *call,
                                  struct object *created)
{
    (void)created;
    if (!call->device && call->arguments[parameter_index(call, "RaiseFlags")].number)
        execution_device(execution)->must_be_replaced = true;
}

const struct call_hooks exception_mode_hooks = {.record = record_exception_mode};
