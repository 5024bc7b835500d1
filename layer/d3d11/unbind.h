/* Empties a slot as Windows does after a hazard, which drivers do in different ways or not at all. */
#ifndef LAYER_D3D11_UNBIND_H
#define LAYER_D3D11_UNBIND_H

#include "layer/d3d11/device.h"
#include "layer/rules/binding/hazards.h"

/*
 * For a slot that has a buffer or a view. It changes the pipeline and, in enforce mode, the driver's context.
 * `output` is the later binding that takes the resource, or NULL.
 */
void dc_unbind(struct dc_context *context, enum dc_group group, UINT slot, const struct dc_binding *output);

#endif
