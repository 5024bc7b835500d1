#include "runner/execute/calls/hooks.h"

/* ClearState does not restore the original state object, and the new one may have another feature level. */
static void record_swap(struct execution *execution, const struct call *call, struct object *previous)
{
    (void)previous;
    if (call->arguments[parameter_index(call, "pState")].object)
        execution_device(execution)->must_be_replaced = true;
}

const struct call_hooks state_swap_hooks = {.record = record_swap};
