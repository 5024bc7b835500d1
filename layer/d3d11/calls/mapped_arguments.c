/* The methods whose resources must not be mapped. */
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/mapping.h"

void dc_check_CopyResource_mapped(struct dc_call *call, ID3D11Resource *pDstResource,
                                  ID3D11Resource *pSrcResource)
{
    dc_check_unmapped(call, pDstResource, DC_EVERY_SUBRESOURCE, "pDstResource");
    dc_check_unmapped(call, pSrcResource, DC_EVERY_SUBRESOURCE, "pSrcResource");
}

void dc_check_CopySubresourceRegion_mapped(struct dc_call *call, ID3D11Resource *pDstResource,
                                           UINT DstSubresource, ID3D11Resource *pSrcResource,
                                           UINT SrcSubresource)
{
    dc_check_unmapped(call, pDstResource, DstSubresource, "pDstResource");
    dc_check_unmapped(call, pSrcResource, SrcSubresource, "pSrcResource");
}

void dc_check_CopyStructureCount_mapped(struct dc_call *call, ID3D11Buffer *pDstBuffer)
{
    dc_check_unmapped(call, pDstBuffer, 0, "pDstBuffer");
}

void dc_check_UpdateSubresource_mapped(struct dc_call *call, ID3D11Resource *pDstResource,
                                       UINT DstSubresource)
{
    dc_check_unmapped(call, pDstResource, DstSubresource, "pDstResource");
}

void dc_check_ResolveSubresource_mapped(struct dc_call *call, ID3D11Resource *pDstResource,
                                        UINT DstSubresource)
{
    dc_check_unmapped(call, pDstResource, DstSubresource, "pDstResource");
}

void dc_check_GenerateMips_mapped(struct dc_call *call, ID3D11ShaderResourceView *pShaderResourceView)
{
    dc_check_unmapped(call, pShaderResourceView, DC_EVERY_SUBRESOURCE, "pShaderResourceView");
}

void dc_check_ClearRenderTargetView_mapped(struct dc_call *call, ID3D11RenderTargetView *pRenderTargetView)
{
    dc_check_unmapped(call, pRenderTargetView, DC_EVERY_SUBRESOURCE, "pRenderTargetView");
}

void dc_check_ClearUnorderedAccessViewUint_mapped(struct dc_call *call,
                                                  ID3D11UnorderedAccessView *pUnorderedAccessView)
{
    dc_check_unmapped(call, pUnorderedAccessView, DC_EVERY_SUBRESOURCE, "pUnorderedAccessView");
}

void dc_check_ClearUnorderedAccessViewFloat_mapped(struct dc_call *call,
                                                   ID3D11UnorderedAccessView *pUnorderedAccessView)
{
    dc_check_unmapped(call, pUnorderedAccessView, DC_EVERY_SUBRESOURCE, "pUnorderedAccessView");
}

void dc_check_ClearView_mapped(struct dc_call *call, ID3D11View *pView)
{
    dc_check_unmapped(call, pView, DC_EVERY_SUBRESOURCE, "pView");
}

void dc_check_DiscardResource_mapped(struct dc_call *call, ID3D11Resource *pResource)
{
    dc_check_unmapped(call, pResource, DC_EVERY_SUBRESOURCE, "pResource");
}

void dc_check_DiscardView_mapped(struct dc_call *call, ID3D11View *pResourceView)
{
    dc_check_unmapped(call, pResourceView, DC_EVERY_SUBRESOURCE, "pResourceView");
}
