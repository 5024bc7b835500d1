#ifndef RUNNER_EXECUTE_DEBUGGING_WAIT_H
#define RUNNER_EXECUTE_DEBUGGING_WAIT_H

#include "runner/execute/device.h"

/*
 * Returns when the driver's threads and the GPU have carried out every call so far, so that what they print
 * or crash on is not blamed on a later case. Direct3D 12 cases submit no work, and need no wait.
 */
void wait_for_driver(const struct device *device);

#endif
