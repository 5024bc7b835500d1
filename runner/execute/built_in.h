/* For what only the built-in device can run. */
#ifndef RUNNER_EXECUTE_BUILT_IN_H
#define RUNNER_EXECUTE_BUILT_IN_H

#include "runner/execute/execution.h"

/* On any other device, skips the case and returns false. `why` completes the reason. */
bool require_built_in_device(struct execution *execution, const char *why);

#endif
