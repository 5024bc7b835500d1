/* Shader resource, render target and depth-stencil views. */
#ifndef LAYER_LLVMPIPE_VIEW_H
#define LAYER_LLVMPIPE_VIEW_H

#include "layer/llvmpipe/resource.h"

struct dc_view {
    struct dc_object object;
    struct dc_resource *resource;
    union {
        D3D11_SHADER_RESOURCE_VIEW_DESC shader;
        D3D11_RENDER_TARGET_VIEW_DESC target;
        D3D11_DEPTH_STENCIL_VIEW_DESC depth;
    } desc;
    const struct dc_format *format;
    UINT first_level, levels;
    UINT first_slice, slices; /* Array slices, or a render target's slices of a volume. */
};

HRESULT dc_shader_view_create(struct dc_device *device, struct dc_resource *resource,
                              const D3D11_SHADER_RESOURCE_VIEW_DESC *desc, ID3D11ShaderResourceView **out);
HRESULT dc_target_view_create(struct dc_device *device, struct dc_resource *resource,
                              const D3D11_RENDER_TARGET_VIEW_DESC *desc, ID3D11RenderTargetView **out);
HRESULT dc_depth_view_create(struct dc_device *device, struct dc_resource *resource,
                             const D3D11_DEPTH_STENCIL_VIEW_DESC *desc, ID3D11DepthStencilView **out);

/* `level` and `slice` count from the view's first. All slices of a volume are in one surface. */
struct dc_surface *dc_view_surface(const struct dc_view *view, UINT level, UINT slice);

#endif
