/* A device with the layer attached. A worker reuses it from case to case. */
#ifndef RUNNER_EXECUTE_DEVICE_H
#define RUNNER_EXECUTE_DEVICE_H

#include "runner/execute/driver.h"
#include "runner/load/scope.h"
#include "runner/load/suite.h"

struct device {
    struct device_request request;
    enum d3dconform_mode mode;
    ID3D11Device *d3d11; /* These two, or the third. */
    ID3D11DeviceContext *context;
    ID3D12Device *d3d12;
    struct attachment drawing;   /* Shaders and the like, made once. */
    struct execution *execution; /* The case that is running, which gets the layer's findings. */
};

/* NULL on failure. */
struct device *device_create(const struct driver *driver, const struct device_request *request,
                             enum d3dconform_mode mode, struct error *error);
void device_destroy(struct device *device);

/* The highest feature level at which the driver makes a device, or 0 if it makes none. */
D3D_FEATURE_LEVEL highest_level(const struct driver *driver);

#endif
