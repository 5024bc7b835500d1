/* Command lists, and the methods that only one type of context has. */
#include "layer/d3d11/generated/calls.h"

void dc_check_FinishCommandList(struct dc_call *call)
{
    if (!dc_context_is_deferred(call->context))
        dc_findings_add(&call->findings, DC_RULE_DEFERRED_FINISH_IMMEDIATE,
                        "the context is the immediate one; it must be deferred");
}

void dc_check_ExecuteCommandList(struct dc_call *call, const ID3D11CommandList *pCommandList)
{
    if (!pCommandList)
        dc_findings_add_at(&call->findings, DC_RULE_DEFERRED_NULL_COMMAND_LIST, DC_PARAMETER("pCommandList"),
                           "pCommandList is NULL; it must be a list from FinishCommandList");
}

void dc_check_SwapDeviceContextState(struct dc_call *call)
{
    if (dc_context_is_deferred(call->context))
        dc_findings_add(&call->findings, DC_RULE_DEFERRED_STATE_SWAP,
                        "the context is deferred; it must be the immediate one");
}

void dc_refuse_SwapDeviceContextState(ID3DDeviceContextState **ppPreviousState)
{
    if (ppPreviousState)
        *ppPreviousState = NULL;
}
