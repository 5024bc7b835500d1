/* The creation of buffers. */
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/buffer.h"

KEPT_TOGETHER void dc_check_CreateBuffer(struct dc_call *call, const D3D11_BUFFER_DESC *pDesc,
                                         const D3D11_SUBRESOURCE_DATA *pInitialData)
{
    struct dc_resource_facts buffer;
    if (pDesc)
        buffer = dc_buffer_facts(pDesc);
    dc_check_buffer(call->d3d11->facts, pDesc ? &buffer : NULL, pInitialData, &call->findings);
}
