/* Learns what the built-in device lacked for a step. Other drivers never report anything. */
#ifndef RUNNER_EXECUTE_MISSING_FEATURES_H
#define RUNNER_EXECUTE_MISSING_FEATURES_H

#include "runner/device/missing.h"
#include "runner/execute/device.h"

/* False if the device has lacked nothing since the last call. */
bool take_missing_feature(const struct device *device, struct builtin_missing_name *name);

#endif
