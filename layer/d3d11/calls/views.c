/* The creation of views. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/multisample.h"
#include "layer/rules/view.h"

void dc_check_CreateShaderResourceView(struct dc_call *call, ID3D11Resource *pResource,
                                       const D3D11_SHADER_RESOURCE_VIEW_DESC *pDesc)
{
    struct dc_resource_facts storage;
    const struct dc_resource_facts *resource =
        dc_describe_resource_as(pResource, pDesc ? pDesc->Format : DXGI_FORMAT_UNKNOWN, &storage);
    dc_check_shader_resource_view(call->d3d11->facts, resource, pDesc, &call->findings);
    if (!resource || !pDesc)
        return;
    const bool is_multisampled = pDesc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DMS ||
                                 pDesc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY;
    dc_check_view_samples(resource, is_multisampled, &call->findings);
}

void dc_check_CreateRenderTargetView(struct dc_call *call, ID3D11Resource *pResource,
                                     const D3D11_RENDER_TARGET_VIEW_DESC *pDesc)
{
    struct dc_resource_facts resource;
    if (!pDesc || !dc_describe_resource(pResource, &resource))
        return;
    const bool is_multisampled = pDesc->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DMS ||
                                 pDesc->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY;
    dc_check_view_samples(&resource, is_multisampled, &call->findings);
}

void dc_check_CreateDepthStencilView(struct dc_call *call, ID3D11Resource *pResource,
                                     const D3D11_DEPTH_STENCIL_VIEW_DESC *pDesc)
{
    struct dc_resource_facts resource;
    if (!pDesc || !dc_describe_resource(pResource, &resource))
        return;
    const bool is_multisampled = pDesc->ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DMS ||
                                 pDesc->ViewDimension == D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY;
    dc_check_view_samples(&resource, is_multisampled, &call->findings);
}
