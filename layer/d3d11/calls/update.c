/* The methods that move texels between a resource and the application's memory. */
#include "layer/rules/transfer/update.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_UpdateSubresource(struct dc_call *call, ID3D11Resource *pDstResource, UINT DstSubresource,
                                const D3D11_BOX *pDstBox, const void *pSrcData, UINT SrcRowPitch,
                                UINT SrcDepthPitch, UINT CopyFlags)
{
    struct dc_resource_facts resource;
    const struct dc_memory_transfer update = {
        .resource = dc_describe_resource(pDstResource, &resource),
        .subresource = DstSubresource,
        .box = pDstBox,
        .has_data = pSrcData != NULL,
        .row_pitch = SrcRowPitch,
        .depth_pitch = SrcDepthPitch,
    };
    dc_check_update_subresource(call->d3d11->facts, &update, call->method == DC_METHOD_UpdateSubresource1,
                                CopyFlags, &call->findings);
}

void dc_check_WriteToSubresource(struct dc_call *call, ID3D11Resource *pDstResource, UINT DstSubresource,
                                 const D3D11_BOX *pDstBox, const void *pSrcData, UINT SrcRowPitch,
                                 UINT SrcDepthPitch)
{
    struct dc_resource_facts resource;
    const struct dc_memory_transfer write = {
        .resource = dc_describe_resource(pDstResource, &resource),
        .subresource = DstSubresource,
        .box = pDstBox,
        .has_data = pSrcData != NULL,
        .row_pitch = SrcRowPitch,
        .depth_pitch = SrcDepthPitch,
    };
    dc_check_write_to_subresource(&write, &call->findings);
}

void dc_check_ReadFromSubresource(struct dc_call *call, const void *pDstData, UINT DstRowPitch,
                                  UINT DstDepthPitch, ID3D11Resource *pSrcResource, UINT SrcSubresource,
                                  const D3D11_BOX *pSrcBox)
{
    struct dc_resource_facts resource;
    const struct dc_memory_transfer read = {
        .resource = dc_describe_resource(pSrcResource, &resource),
        .subresource = SrcSubresource,
        .box = pSrcBox,
        .has_data = pDstData != NULL,
        .row_pitch = DstRowPitch,
        .depth_pitch = DstDepthPitch,
    };
    dc_check_read_from_subresource(&read, &call->findings);
}
