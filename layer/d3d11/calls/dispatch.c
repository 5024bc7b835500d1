/* Dispatches, and indirect draws. */
#include "layer/rules/dispatch.h"
#include "layer/d3d11/draws.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/mapping.h"

void dc_check_Dispatch(struct dc_call *call, UINT ThreadGroupCountX, UINT ThreadGroupCountY,
                       UINT ThreadGroupCountZ)
{
    dc_check_dispatch(call->d3d11->facts, ThreadGroupCountX, ThreadGroupCountY, ThreadGroupCountZ,
                      &call->findings);
    if (ThreadGroupCountX && ThreadGroupCountY && ThreadGroupCountZ && !call->findings.blocks_call)
        dc_check_pipeline(call, DC_DISPATCH_PARTS, NULL);
}

static void check_indirect(struct dc_call *call, uint32_t parts, ID3D11Buffer *buffer, UINT offset, UINT size)
{
    D3D11_BUFFER_DESC desc;
    if (buffer)
        ID3D11Buffer_GetDesc(buffer, &desc);
    dc_check_indirect_arguments(call->d3d11->facts, buffer ? &desc : NULL, offset, size, &call->findings);
    dc_check_unmapped(call, buffer, 0, "pBufferForArgs");
    call->findings.location = NULL; /* The buffer is not at fault for what is bound. */
    if (!call->findings.blocks_call)
        dc_check_pipeline(call, parts, NULL);
}

void dc_check_DispatchIndirect(struct dc_call *call, ID3D11Buffer *pBufferForArgs,
                               UINT AlignedByteOffsetForArgs)
{
    check_indirect(call, DC_DISPATCH_PARTS, pBufferForArgs, AlignedByteOffsetForArgs,
                   3 * sizeof(UINT)); /* X, Y and Z */
}

void dc_check_DrawInstancedIndirect(struct dc_call *call, ID3D11Buffer *pBufferForArgs,
                                    UINT AlignedByteOffsetForArgs)
{
    check_indirect(call, DC_DRAW_PARTS, pBufferForArgs, AlignedByteOffsetForArgs,
                   sizeof(D3D11_DRAW_INSTANCED_INDIRECT_ARGS));
}

void dc_check_DrawIndexedInstancedIndirect(struct dc_call *call, ID3D11Buffer *pBufferForArgs,
                                           UINT AlignedByteOffsetForArgs)
{
    check_indirect(call, DC_INDEXED_DRAW_PARTS, pBufferForArgs, AlignedByteOffsetForArgs,
                   sizeof(D3D11_DRAW_INDEXED_INSTANCED_INDIRECT_ARGS));
}
