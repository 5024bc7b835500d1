/* Writes to a resource from the application's memory. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/multisample.h"

void dc_check_UpdateSubresource(struct dc_call *call, ID3D11Resource *pDstResource)
{
    if (!pDstResource)
        return;
    /* Engines update a buffer for each draw, and only a 2D texture can be multisampled. */
    D3D11_RESOURCE_DIMENSION dimension = D3D11_RESOURCE_DIMENSION_UNKNOWN;
    ID3D11Resource_GetType(pDstResource, &dimension);
    if (dimension != D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        return;
    struct dc_resource_facts facts;
    dc_check_update(dc_describe_resource(pDstResource, &facts), &call->findings);
}
