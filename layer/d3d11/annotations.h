/* Follows ID3DUserDefinedAnnotation, so that a finding can name the events that are open on its context. */
#ifndef LAYER_D3D11_ANNOTATIONS_H
#define LAYER_D3D11_ANNOTATIONS_H

#include "layer/d3d11/device.h"

/* Call it once, before the application can use the context's annotation interface. */
void dc_follow_annotations(struct dc_context *context);

/* For a context that is being destroyed. */
void dc_forget_annotations(const struct dc_context *context);

#endif
