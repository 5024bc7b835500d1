/*
 * Compares a context's pipeline with what the driver's getters say, and corrects it. Direct2D, video decoders
 * and overlays can reach the driver's context without the wrapper, and in report mode a driver may accept
 * what Windows drops. So an accusation that rests on the pipeline is confirmed before it is reported.
 *
 * Each function returns true if the pipeline was right. Otherwise the corrected groups are dirty, and the
 * caller should judge again. They always return false once an object could not be given a record.
 */
#ifndef LAYER_D3D11_CONFIRM_H
#define LAYER_D3D11_CONFIRM_H

#include "layer/d3d11/device.h"

/* One slot with its values, such as a stride, in one COM call. For a group without objects, `slot` is 0. */
bool dc_confirm_slot(struct dc_context *context, enum dc_group group, UINT slot);

/* Every slot of the groups whose DC_GROUP_BIT is in `groups`. DC_ALL_GROUPS takes a few microseconds. */
bool dc_confirm_groups(struct dc_context *context, uint64_t groups);

#endif
