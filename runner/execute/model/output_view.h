/* The texels of the model that a render target, depth-stencil or unordered access view covers. */
#ifndef RUNNER_EXECUTE_MODEL_OUTPUT_VIEW_H
#define RUNNER_EXECUTE_MODEL_OUTPUT_VIEW_H

#include "runner/execute/model/case_model.h"

struct output_view {
    struct model_resource *resource;
    const struct dc_format *format; /* R32_UINT for a raw or structured view. */
    UINT mip;
    UINT first_slice, slice_count; /* Or the depth slices of a 3D texture. */
    UINT width, height;            /* In the view's texels or elements. */
    size_t offset;                 /* Of a buffer's first element, or of a chroma plane. */
};

/* False if the object is no such view, or the model cannot follow it. */
bool find_output_view(struct case_model *model, const struct object *object, struct output_view *view);

/*
 * Copies `texel` to each sample in the part of `rect` that is in the view, in all its slices. NULL is the
 * whole view. Bytes of `texel` whose step is 0 are left as they are.
 */
void fill_output_view(const struct output_view *view, const D3D11_RECT *rect, const struct model_byte *texel);

#endif
