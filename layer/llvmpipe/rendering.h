/* The context's methods that compute texels. */
#ifndef LAYER_LLVMPIPE_RENDERING_H
#define LAYER_LLVMPIPE_RENDERING_H

#include "layer/llvmpipe/context.h"
#include "layer/llvmpipe/view.h"

void dc_generate_mips(const struct dc_context *context, const struct dc_view *view);
void dc_resolve(const struct dc_context *context, struct dc_resource *target, UINT target_subresource,
                struct dc_resource *source, UINT source_subresource, DXGI_FORMAT format);
void dc_clear_target(const struct dc_context *context, const struct dc_view *view, const FLOAT color[4]);
void dc_clear_depth(const struct dc_context *context, const struct dc_view *view, UINT flags, FLOAT depth,
                    UINT8 stencil);
void dc_paint(struct dc_context *context, enum dc_paint_program program,
              const struct dc_paint_vertex *vertices, UINT count);

#endif
