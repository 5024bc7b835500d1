#include "runner/execute/calls/hooks.h"

/* ClearState does not swap the first state back in, and another state may have another feature level. */
static void record_swap(struct execution *execution, const struct call *call, struct object *previous)
{
    (void)call, (void)previous;
    execution_device(execution)->must_be_replaced = true;
}

const struct call_hooks state_swap_hooks = {.record = record_swap};
