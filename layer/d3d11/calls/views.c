/* The creation of views. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/view/view.h"

static ALWAYS_INLINE void check_view(struct dc_call *call, ID3D11Resource *resource)
{
    struct dc_resource_facts storage;
    dc_check_view(call->d3d11->facts, dc_describe_resource_as(resource, call->view.format, &storage),
                  &call->view, &call->findings);
}

KEPT_TOGETHER void dc_check_CreateShaderResourceView(struct dc_call *call, ID3D11Resource *pResource,
                                                     const D3D11_SHADER_RESOURCE_VIEW_DESC *pDesc)
{
    dc_read_shader_resource_view(pDesc, &call->view);
    check_view(call, pResource);
}

KEPT_TOGETHER void dc_check_CreateRenderTargetView(struct dc_call *call, ID3D11Resource *pResource,
                                                   const D3D11_RENDER_TARGET_VIEW_DESC *pDesc)
{
    dc_read_render_target_view(pDesc, &call->view);
    check_view(call, pResource);
}

KEPT_TOGETHER void dc_check_CreateDepthStencilView(struct dc_call *call, ID3D11Resource *pResource,
                                                   const D3D11_DEPTH_STENCIL_VIEW_DESC *pDesc)
{
    dc_read_depth_stencil_view(pDesc, &call->view);
    check_view(call, pResource);
}

KEPT_TOGETHER void dc_check_CreateUnorderedAccessView(struct dc_call *call, ID3D11Resource *pResource,
                                                      const D3D11_UNORDERED_ACCESS_VIEW_DESC *pDesc)
{
    dc_read_unordered_access_view(pDesc, &call->view);
    check_view(call, pResource);
}

static void check_plane(struct dc_call *call, ID3D11Resource *resource, UINT plane)
{
    struct dc_resource_facts texture;
    if (plane && dc_describe_resource(resource, &texture))
        dc_check_view_plane(&texture, plane, &call->findings);
}

void dc_check_CreateShaderResourceView1_plane(struct dc_call *call, ID3D11Resource *pResource,
                                              const D3D11_SHADER_RESOURCE_VIEW_DESC1 *pDesc1)
{
    if (pDesc1 && pDesc1->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2D)
        check_plane(call, pResource, pDesc1->Texture2D.PlaneSlice);
    if (pDesc1 && pDesc1->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY)
        check_plane(call, pResource, pDesc1->Texture2DArray.PlaneSlice);
}

void dc_check_CreateRenderTargetView1_plane(struct dc_call *call, ID3D11Resource *pResource,
                                            const D3D11_RENDER_TARGET_VIEW_DESC1 *pDesc1)
{
    if (pDesc1 && pDesc1->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2D)
        check_plane(call, pResource, pDesc1->Texture2D.PlaneSlice);
    if (pDesc1 && pDesc1->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DARRAY)
        check_plane(call, pResource, pDesc1->Texture2DArray.PlaneSlice);
}

void dc_check_CreateUnorderedAccessView1_plane(struct dc_call *call, ID3D11Resource *pResource,
                                               const D3D11_UNORDERED_ACCESS_VIEW_DESC1 *pDesc1)
{
    if (pDesc1 && pDesc1->ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2D)
        check_plane(call, pResource, pDesc1->Texture2D.PlaneSlice);
    if (pDesc1 && pDesc1->ViewDimension == D3D11_UAV_DIMENSION_TEXTURE2DARRAY)
        check_plane(call, pResource, pDesc1->Texture2DArray.PlaneSlice);
}
