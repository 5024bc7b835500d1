/* The context's methods that compute texels. */
#ifndef RUNNER_DEVICE_RENDERING_H
#define RUNNER_DEVICE_RENDERING_H

#include "runner/device/context.h"
#include "runner/device/view.h"

void builtin_generate_mips(const struct builtin_context *context, const struct builtin_view *view);
void builtin_resolve(const struct builtin_context *context, struct builtin_resource *target,
                     UINT target_subresource, struct builtin_resource *source, UINT source_subresource,
                     DXGI_FORMAT format);
void builtin_clear_target(const struct builtin_context *context, const struct builtin_view *view,
                          const FLOAT color[4]);
void builtin_clear_depth(const struct builtin_context *context, const struct builtin_view *view, UINT flags,
                         FLOAT depth, UINT8 stencil);
void builtin_paint(struct builtin_context *context, enum builtin_paint_program program,
                   const struct builtin_paint_vertex *vertices, UINT count);

#endif
