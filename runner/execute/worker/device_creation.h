/* Asks a driver for a device, and attaches the layer to it. */
#ifndef RUNNER_EXECUTE_WORKER_DEVICE_CREATION_H
#define RUNNER_EXECUTE_WORKER_DEVICE_CREATION_H

#include "runner/execute/worker/driver.h"

/* NULL on failure. */
struct device *device_create(const struct driver *driver, const struct device_request *request,
                             enum d3dconform_mode mode, struct error *error);
void device_destroy(struct device *device);

/* The highest feature level at which the driver makes a device, or 0 if it makes none. */
D3D_FEATURE_LEVEL highest_feature_level(const struct driver *driver);

#endif
