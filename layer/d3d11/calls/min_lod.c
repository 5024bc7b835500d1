/* A resource's minimum level of detail. */
#include "layer/rules/binding/min_lod.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_SetResourceMinLOD(struct dc_call *call, ID3D11Resource *pResource, FLOAT MinLOD)
{
    struct dc_resource_facts facts;
    dc_check_min_lod(dc_describe_resource(pResource, &facts), MinLOD, &call->findings);
}

void dc_check_GetResourceMinLOD(struct dc_call *call, ID3D11Resource *pResource)
{
    struct dc_resource_facts facts;
    dc_check_clamped_resource(dc_describe_resource(pResource, &facts), &call->findings);
}
