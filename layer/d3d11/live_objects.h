/* Lists the objects that the program has not released. It reads only their records, and never calls them. */
#ifndef LAYER_D3D11_LIVE_OBJECTS_H
#define LAYER_D3D11_LIVE_OBJECTS_H

#include "layer/d3d11/device.h"

/* For ID3D11Debug::ReportLiveDeviceObjects, which returns to `caller`. */
void dc_report_live_objects(struct dc_d3d11_device *device, D3D11_RLDO_FLAGS flags, const void *caller);

/* Between these two, the device's live objects go to its logs if the process exits. Announce it first. */
void dc_report_at_exit(struct dc_d3d11_device *device);
void dc_cancel_report_at_exit(struct dc_d3d11_device *device);

/*
 * For a case, whose process must go on: gives the callback what an exit would now write about the device.
 * `driver` is only compared, so it may have been destroyed.
 */
void dc_report_as_at_exit(const ID3D11Device *driver);

#endif
