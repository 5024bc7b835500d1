/* What a device runs on, for the line that says that the layer is active. */
#ifndef LAYER_OUTPUT_IDENTITY_H
#define LAYER_OUTPUT_IDENTITY_H

#include "layer/platform/direct3d.h"

/* A text that cannot be found out is empty, and a long one is cut. */
struct dc_identity {
    bool is_d3d11;
    char driver[260]; /* The file that holds the device's code, whatever D3DCONFORM_DRIVER asked for. */
    char adapter[128];
};

/* `device` is an ID3D11Device, an ID3D12Device or NULL. */
struct dc_identity dc_identify(void *device);

#endif
