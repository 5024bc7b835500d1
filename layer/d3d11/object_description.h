/* Says what an object is, for a finding about one that may have no debug name. */
#ifndef LAYER_D3D11_OBJECT_DESCRIPTION_H
#define LAYER_D3D11_OBJECT_DESCRIPTION_H

#include "layer/hook/debug_name.h"
#include "layer/hook/device.h"
#include "layer/rules/draw/draw.h"

/* Such as "RenderTargetView". */
const char *dc_d3d11_kind_name(enum dc_record_kind kind);

/* It does not call the object. */
void dc_d3d11_describe_record(const struct dc_record *record, char description[DC_DESCRIPTION_SIZE]);

/* The debug name that the record has, or "". It does not call the object. */
void dc_d3d11_copy_name(const struct dc_record *record, struct dc_debug_names *name);

/* The member of struct dc_draw_facts. */
struct dc_resource_text dc_d3d11_describe_lost(const struct dc_lost_binding *lost);

/* The members of struct dc_device_type. */
void *dc_d3d11_describe_object(void *object, char description[DC_DESCRIPTION_SIZE]);
uint64_t dc_d3d11_serial_of(const void *object);

#endif
