/*
 * Bounds on the texels that GenerateMips and ResolveSubresource compute. They are wide enough for any filter,
 * and show whether the call read and wrote the right texels at the right time. The oracles in ../ judge
 * filters.
 */
#ifndef RUNNER_JUDGE_MODEL_REDUCTION_H
#define RUNNER_JUDGE_MODEL_REDUCTION_H

#include "runner/judge/model/resource.h"

/* Computes a subresource from the mip above it. `format` is a colour format with texels of the resource's
 * size. */
void model_generate_mip(struct model_resource *resource, UINT index, const struct dc_format *format,
                        unsigned step);

/* The same for `format`. The subresources must have one width and height. */
void model_resolve(struct model_resource *destination, UINT destination_index,
                   const struct model_resource *source, UINT source_index, const struct dc_format *format,
                   unsigned step);

#endif
