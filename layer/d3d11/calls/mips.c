/* The generation of mips. */
#include "layer/rules/mips.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"

void dc_check_GenerateMips(struct dc_call *call, ID3D11ShaderResourceView *pShaderResourceView)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    if (pShaderResourceView)
        ID3D11ShaderResourceView_GetDesc(pShaderResourceView, &desc);
    ID3D11Resource *resource = dc_viewed_resource(pShaderResourceView);

    const struct dc_location location = {.objects = {pShaderResourceView, resource}};
    call->findings.location = &location;
    struct dc_resource_facts facts;
    dc_check_generate_mips(call->d3d11->facts, dc_describe_resource(resource, &facts),
                           pShaderResourceView ? &desc : NULL, &call->findings);
    call->findings.location = NULL;
    dc_release(resource); /* The view keeps it alive for the report. */
}
