/* Lets a call step be recorded on a deferred context. */
#ifndef RUNNER_EXECUTE_MIPS_DEFERRED_H
#define RUNNER_EXECUTE_MIPS_DEFERRED_H

#include "runner/execute/execution.h"

extern const struct object_kind deferred_context_kind;

/* For arguments with a `struct object *context`. */
#define CONTEXT_FIELD(type) NAMED(type, context), .kind = FIELD_OBJECT, .object_kind = &deferred_context_kind

/* The immediate context for NULL. */
static inline ID3D11DeviceContext *chosen_context(const struct execution *execution,
                                                  const struct object *context)
{
    return context ? context->com : execution_device(execution)->context;
}

#endif
