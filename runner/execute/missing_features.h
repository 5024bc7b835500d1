/* Learns what the built-in device lacked for a step. Other drivers never report anything. */
#ifndef RUNNER_EXECUTE_MISSING_FEATURES_H
#define RUNNER_EXECUTE_MISSING_FEATURES_H

#include "runner/device/missing.h"
#include "runner/execute/device.h"

/* False if the device has lacked nothing since the last call. */
bool take_missing_d3d11_feature(ID3D11Device *device, struct builtin_missing_name *name);

/* The same for a case's first device, and for those that it has created in `scope`. */
bool take_missing_feature(const struct device *device, const struct scope *scope,
                          struct builtin_missing_name *name);

#endif
