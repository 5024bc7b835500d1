/* The context's methods that move bytes without looking at them. */
#ifndef RUNNER_DEVICE_TRANSFER_H
#define RUNNER_DEVICE_TRANSFER_H

#include "runner/device/context.h"
#include "runner/device/resource.h"

void builtin_update_subresource(const struct builtin_context *context, struct builtin_resource *resource,
                                UINT subresource, const D3D11_BOX *texels, const void *data, UINT row_pitch,
                                UINT depth_pitch);
void builtin_copy_region(const struct builtin_context *context, struct builtin_resource *target,
                         UINT target_subresource, UINT x, UINT y, UINT z, struct builtin_resource *source,
                         UINT source_subresource, const D3D11_BOX *texels);
void builtin_copy_resource(const struct builtin_context *context, struct builtin_resource *target,
                           struct builtin_resource *source);
HRESULT builtin_map(const struct builtin_context *context, struct builtin_resource *resource,
                    UINT subresource, D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped);
void builtin_unmap(const struct builtin_context *context, struct builtin_resource *resource,
                   UINT subresource);

#endif
