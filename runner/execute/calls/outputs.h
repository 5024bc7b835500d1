/* The parameters that a driver writes. A case gives the values that it expects in them. */
#ifndef RUNNER_EXECUTE_CALLS_OUTPUTS_H
#define RUNNER_EXECUTE_CALLS_OUTPUTS_H

#include "runner/execute/calls/call.h"

/* Gives the driver room for `argument->length` items. */
void prepare_output(struct call *call, const struct field *field, struct argument *argument);

/* Objects are always judged, and one that the case leaves out must be NULL. Other values only if given. */
void judge_outputs(struct execution *execution, const struct call *call);

/* Drops the references that a getter added. */
void release_outputs(const struct call *call);

#endif
