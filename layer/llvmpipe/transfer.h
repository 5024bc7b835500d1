/* The context's methods that move bytes without looking at them. */
#ifndef LAYER_LLVMPIPE_TRANSFER_H
#define LAYER_LLVMPIPE_TRANSFER_H

#include "layer/llvmpipe/context.h"
#include "layer/llvmpipe/resource.h"

void dc_update_subresource(const struct dc_context *context, struct dc_resource *resource, UINT subresource,
                           const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch);
void dc_copy_region(const struct dc_context *context, struct dc_resource *target, UINT target_subresource,
                    UINT x, UINT y, UINT z, struct dc_resource *source, UINT source_subresource,
                    const D3D11_BOX *texels);
void dc_copy_resource(const struct dc_context *context, struct dc_resource *target,
                      struct dc_resource *source);
HRESULT dc_map(const struct dc_context *context, struct dc_resource *resource, UINT subresource,
               D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped);
void dc_unmap(const struct dc_context *context, struct dc_resource *resource, UINT subresource);

#endif
