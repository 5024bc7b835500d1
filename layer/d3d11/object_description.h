/* Says what an object is, for a finding about one that may have no debug name. */
#ifndef LAYER_D3D11_OBJECT_DESCRIPTION_H
#define LAYER_D3D11_OBJECT_DESCRIPTION_H

#include "layer/hook/device.h"
#include "layer/state/records.h"

/* Such as "RenderTargetView". */
const char *dc_d3d11_kind_name(enum dc_record_kind kind);

/* It does not call the object. */
void dc_d3d11_describe_record(const struct dc_record *record, char description[DC_DESCRIPTION_SIZE]);

/* The members of struct dc_device_type. */
void *dc_d3d11_describe_object(void *object, char description[DC_DESCRIPTION_SIZE]);
uint64_t dc_d3d11_serial_of(const void *object);

#endif
