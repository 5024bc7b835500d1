/* The copies between resources. */
#include "layer/rules/transfer/copy.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_CopyResource(struct dc_call *call, ID3D11Resource *pDstResource, ID3D11Resource *pSrcResource)
{
    struct dc_resource_facts destination;
    struct dc_resource_facts source;
    const struct dc_copy_facts copy = {
        .destination = dc_describe_resource(pDstResource, &destination),
        .source = dc_describe_resource(pSrcResource, &source),
        .is_same_resource = pDstResource == pSrcResource,
    };
    dc_check_copy_resource(call->d3d11->facts, &copy, &call->findings);
}

void dc_check_CopySubresourceRegion(struct dc_call *call, ID3D11Resource *pDstResource, UINT DstSubresource,
                                    UINT DstX, UINT DstY, UINT DstZ, ID3D11Resource *pSrcResource,
                                    UINT SrcSubresource, const D3D11_BOX *pSrcBox, UINT CopyFlags)
{
    struct dc_resource_facts destination;
    struct dc_resource_facts source;
    const struct dc_copy_facts copy = {
        .destination = dc_describe_resource(pDstResource, &destination),
        .source = dc_describe_resource(pSrcResource, &source),
        .is_same_resource = pDstResource == pSrcResource,
        .destination_subresource = DstSubresource,
        .source_subresource = SrcSubresource,
        .x = DstX,
        .y = DstY,
        .z = DstZ,
        .box = pSrcBox,
        .flags = CopyFlags,
    };
    dc_check_copy_region(call->d3d11->facts, &copy, &call->findings);
}

void dc_check_CopyStructureCount(struct dc_call *call, ID3D11Buffer *pDstBuffer, UINT DstAlignedByteOffset,
                                 ID3D11UnorderedAccessView *pSrcView)
{
    D3D11_BUFFER_DESC buffer;
    if (pDstBuffer)
        ID3D11Buffer_GetDesc(pDstBuffer, &buffer);
    D3D11_UNORDERED_ACCESS_VIEW_DESC view;
    if (pSrcView)
        ID3D11UnorderedAccessView_GetDesc(pSrcView, &view);
    dc_check_copy_structure_count(pDstBuffer ? &buffer : NULL, DstAlignedByteOffset, pSrcView ? &view : NULL,
                                  &call->findings);
}
