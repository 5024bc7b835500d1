/* The methods that end a frame. */
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/threads.h"
#include "layer/dxgi/back_buffer.h"
#include "layer/dxgi/generated/calls.h"
#include "layer/dxgi/swap_chain.h"

void dc_check_Present(struct dc_call *call, IDXGISwapChain4 *This, UINT SyncInterval, UINT Flags)
{
    struct dc_swap_chain_facts facts;
    dc_check_present(dc_dxgi_describe((IDXGISwapChain *)This, &facts), SyncInterval, Flags, &call->findings);
}

/* Present is one of the immediate context's calls, as far as threads are concerned. */
void dc_record_Present(struct dc_call *call, IDXGISwapChain4 *This, UINT Flags, HRESULT result)
{
    if (Flags & DXGI_PRESENT_TEST)
        return;
    call->device->frame++;
    struct dc_swap_chain_facts facts;
    if (result != S_OK || (Flags & DXGI_PRESENT_DO_NOT_SEQUENCE) ||
        !dc_dxgi_describe((IDXGISwapChain *)This, &facts) || !dc_is_flip_model(facts.desc.SwapEffect))
        return;
    struct dc_context *context = &call->d3d11->immediate;
    const uint64_t back_buffer = dc_back_buffer_serial(call->d3d11, (IDXGISwapChain *)This);
    const bool is_locked = dc_context_enter(context, call->method, call->caller);
    /* This finds out whether the driver has emptied the slots too. */
    dc_confirm_groups(context, dc_unbind_presented(&context->pipeline, back_buffer));
    dc_context_leave(context, call->method, call->caller, is_locked);
}
