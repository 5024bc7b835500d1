/* A device with the layer attached. A worker reuses it from case to case. */
#ifndef RUNNER_EXECUTE_DEVICE_H
#define RUNNER_EXECUTE_DEVICE_H

#include "layer/include/d3dconform.h"
#include "runner/load/scope.h"
#include "runner/load/suite.h"

struct device {
    struct device_request request;
    enum d3dconform_mode mode;
    bool is_built_in;
    /* For a case that creates another Direct3D 11 device like this one. */
    PFN_D3D11_CREATE_DEVICE create_d3d11;
    IDXGIAdapter *adapter;
    D3D_DRIVER_TYPE driver_type;

    ID3D11Device *d3d11; /* These two, or the third. */
    ID3D11DeviceContext *context;
    ID3D12Device *d3d12;
    bool must_be_replaced;       /* A case has changed it in a way that ClearState does not undo. */
    struct user_data drawing;    /* Shaders and the like, made once. */
    struct execution *execution; /* The case that is running, which gets the layer's findings. */
};

#endif
