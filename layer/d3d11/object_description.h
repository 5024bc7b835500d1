/* Says what an object is, for a finding about one that may have no debug name. */
#ifndef LAYER_D3D11_OBJECT_DESCRIPTION_H
#define LAYER_D3D11_OBJECT_DESCRIPTION_H

#include "layer/hook/device.h"

/* The members of struct dc_device_type. */
void *dc_d3d11_describe_object(void *object, char description[DC_DESCRIPTION_SIZE]);
uint64_t dc_d3d11_serial_of(const void *object);

#endif
