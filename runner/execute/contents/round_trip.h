/* Tests the runner's own way of writing and reading texels, so that a fault in it is not reported under
 * another rule. */
#ifndef RUNNER_EXECUTE_CONTENTS_ROUND_TRIP_H
#define RUNNER_EXECUTE_CONTENTS_ROUND_TRIP_H

#include "runner/execute/execution.h"

/*
 * Sends noise through a new texture like the one transferred, with no call in between. If it does not come
 * back, this records a divergence under api.transfer and returns true.
 */
bool transfer_is_broken(struct execution *execution, const struct transfer *transfer);

#endif
