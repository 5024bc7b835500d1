/* The resolving of multisampled textures. */
#include "layer/rules/resolve.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_ResolveSubresource(struct dc_call *call, ID3D11Resource *pDstResource, UINT DstSubresource,
                                 ID3D11Resource *pSrcResource, UINT SrcSubresource, DXGI_FORMAT Format)
{
    struct dc_resource_facts destination;
    struct dc_resource_facts source;
    const struct dc_resolve_facts resolve = {
        .destination = dc_describe_resource_as(pDstResource, Format, &destination),
        .destination_subresource = DstSubresource,
        .source = dc_describe_resource_as(pSrcResource, Format, &source),
        .source_subresource = SrcSubresource,
        .is_same_resource = pDstResource == pSrcResource,
        .format = Format,
    };
    dc_check_resolve(&resolve, &call->findings);
}
