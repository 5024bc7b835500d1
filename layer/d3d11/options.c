#include "layer/d3d11/options.h"

#include "layer/d3d11/context.h"
#include "layer/d3d11/debug.h"
#include "layer/d3d11/live_objects.h"

#include <stdio.h>

void dc_d3d11_apply_options(struct dc_d3d11_device *device, const struct d3dconform_options *options)
{
    dc_d3d11_read_feature_level(device);
    device->creation_flags |= ID3D11Device_GetCreationFlags(device->driver);
    if ((options && options->info_queue) || device->creation_flags & D3D11_CREATE_DEVICE_DEBUG)
        dc_serve_debug_interfaces(device);
}

void dc_d3d11_announce(struct dc_d3d11_device *device)
{
    char subject[64];
    snprintf(subject, sizeof(subject), "Direct3D 11 at feature level %s",
             dc_feature_level_name(device->facts->feature_level));
    dc_output_announce(device->base.output, subject, device->driver);
    dc_report_at_exit(device);
}

void dc_d3d11_attach_again(struct dc_d3d11_device *device, ID3D11DeviceContext **context,
                           const struct d3dconform_options *options)
{
    struct dc_output *output =
        atomic_exchange(&device->has_drop_in_options, false) ? dc_output_open(options) : NULL;
    if (output) {
        device->replaced_output = device->base.output;
        dc_output_retire(device->replaced_output, output);
        device->base.output = output;
        device->base.enforces = dc_output_enforces(output);
        dc_d3d11_apply_options(device, options);
        dc_d3d11_announce(device);
    }
    if (context && *context)
        *context = dc_context_find(*context, device);
}
