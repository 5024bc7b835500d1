/* Shader resource, render target, depth-stencil and unordered access views. */
#ifndef RUNNER_DEVICE_VIEW_H
#define RUNNER_DEVICE_VIEW_H

#include "runner/device/resource.h"

struct builtin_view {
    struct builtin_object object;
    struct builtin_resource *resource;
    union {
        D3D11_SHADER_RESOURCE_VIEW_DESC shader;
        D3D11_RENDER_TARGET_VIEW_DESC target;
        D3D11_DEPTH_STENCIL_VIEW_DESC depth;
        D3D11_UNORDERED_ACCESS_VIEW_DESC unordered;
    } desc;
    const struct dc_format *format;
    UINT first_mip, mip_count;
    UINT first_slice, slices; /* Array slices, or the depth slices in an output view of a volume. */
    UINT first_byte, bytes;   /* In a view of a buffer. */
    UINT counter;             /* The hidden counter of an unordered access view. */
    bool is_counter_unknown;
};

HRESULT builtin_create_shader_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                   const D3D11_SHADER_RESOURCE_VIEW_DESC *desc,
                                   ID3D11ShaderResourceView **out);
HRESULT builtin_create_shader_view1(ID3D11Device5 *iface, ID3D11Resource *resource,
                                    const D3D11_SHADER_RESOURCE_VIEW_DESC1 *desc,
                                    ID3D11ShaderResourceView1 **out);
HRESULT builtin_create_target_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                   const D3D11_RENDER_TARGET_VIEW_DESC *desc, ID3D11RenderTargetView **out);
HRESULT builtin_create_target_view1(ID3D11Device5 *iface, ID3D11Resource *resource,
                                    const D3D11_RENDER_TARGET_VIEW_DESC1 *desc,
                                    ID3D11RenderTargetView1 **out);
HRESULT builtin_create_depth_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                  const D3D11_DEPTH_STENCIL_VIEW_DESC *desc, ID3D11DepthStencilView **out);
HRESULT builtin_create_unordered_view(ID3D11Device5 *iface, ID3D11Resource *resource,
                                      const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc,
                                      ID3D11UnorderedAccessView **out);
HRESULT builtin_create_unordered_view1(ID3D11Device5 *iface, ID3D11Resource *resource,
                                       const D3D11_UNORDERED_ACCESS_VIEW_DESC1 *desc,
                                       ID3D11UnorderedAccessView1 **out);

/* `iface` is any kind of view, or NULL. */
static inline struct builtin_view *builtin_view_from(void *iface)
{
    return iface;
}

/* `mip` and `slice` count from the view's first. All slices of a volume are in one surface. */
struct builtin_surface *builtin_view_surface(const struct builtin_view *view, UINT mip, UINT slice);

#endif
