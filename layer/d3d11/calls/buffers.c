/* The creation of buffers. */
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/texture.h"

void dc_check_CreateBuffer(struct dc_call *call, const D3D11_BUFFER_DESC *pDesc)
{
    if (!pDesc)
        return;
    const struct dc_resource_facts buffer = dc_buffer_facts(pDesc);
    dc_check_buffer(&buffer, &call->findings);
}
