/* The methods that end a frame. */
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/threads.h"
#include "layer/dxgi/back_buffer.h"
#include "layer/dxgi/generated/calls.h"
#include "layer/dxgi/swap_chain.h"

static bool unbinds_back_buffer(const struct dc_swap_chain_facts *created, UINT flags)
{
    return created && dc_is_flip_model(created->desc.SwapEffect) &&
           !(flags & (DXGI_PRESENT_TEST | DXGI_PRESENT_DO_NOT_SEQUENCE));
}

/* Afterwards, no getter could tell whether Present or a call that bypassed the layer has emptied a slot. */
static void confirm_outputs(const struct dc_call *call)
{
    struct dc_context *context = &call->d3d11->immediate;
    const bool is_locked = dc_context_enter(context, call->method, call->caller);
    uint64_t groups = 0;
    for (enum dc_group group = DC_GROUP_RENDER_TARGETS; dc_is_output_group(group); group++)
        groups |= context->pipeline.ends[group] ? DC_GROUP_BIT(group) : 0;
    dc_confirm_groups(context, groups);
    dc_context_leave(context, call->method, call->caller, is_locked);
}

void dc_check_Present(struct dc_call *call, IDXGISwapChain4 *This, UINT SyncInterval, UINT Flags)
{
    struct dc_swap_chain_facts facts;
    const struct dc_swap_chain_facts *created = dc_dxgi_describe((IDXGISwapChain *)This, &facts);
    dc_check_present(created, SyncInterval, Flags, &call->findings);
    if (unbinds_back_buffer(created, Flags))
        confirm_outputs(call);
}

/* Present is one of the immediate context's calls, as far as threads are concerned. */
void dc_record_Present(struct dc_call *call, IDXGISwapChain4 *This, UINT Flags, HRESULT result)
{
    if (Flags & DXGI_PRESENT_TEST)
        return;
    call->device->frame++;
    struct dc_swap_chain_facts facts;
    if (result != S_OK || !unbinds_back_buffer(dc_dxgi_describe((IDXGISwapChain *)This, &facts), Flags))
        return;
    struct dc_context *context = &call->d3d11->immediate;
    const uint64_t back_buffer = dc_back_buffer_serial(call->d3d11, (IDXGISwapChain *)This);
    const bool is_locked = dc_context_enter(context, call->method, call->caller);
    /* This finds out whether the driver has emptied the slots too. */
    dc_confirm_groups(context, dc_unbind_presented(&context->pipeline, back_buffer));
    dc_context_leave(context, call->method, call->caller, is_locked);
}
