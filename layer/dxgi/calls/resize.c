/* The methods that resize a swap chain's buffers. */
#include "layer/d3d11/threads.h"
#include "layer/dxgi/back_buffer.h"
#include "layer/dxgi/generated/calls.h"
#include "layer/dxgi/swap_chain.h"

void dc_check_ResizeBuffers(struct dc_call *call, IDXGISwapChain4 *This, UINT BufferCount, UINT Width,
                            UINT Height, DXGI_FORMAT NewFormat, UINT SwapChainFlags)
{
    struct dc_swap_chain_facts facts;
    const struct dc_resize_facts resize = {BufferCount, Width, Height, NewFormat, SwapChainFlags};
    dc_check_resize(call->d3d11->facts, dc_dxgi_describe((IDXGISwapChain *)This, &facts), &resize,
                    &call->findings);

    const uint64_t serial = dc_back_buffer_serial(call->d3d11, (IDXGISwapChain *)This);
    call->d3d11->resized_buffer = serial;
    const bool is_locked = dc_context_enter(&call->d3d11->immediate, call->method, call->caller);
    dc_check_back_buffer_unbound(call, serial);
    dc_context_leave(&call->d3d11->immediate, call->method, call->caller, is_locked);
}

/* An overlay between the layer and DXGI releases its own views during the call, so they are counted after it.
 */
void dc_record_ResizeBuffers(struct dc_call *call, IDXGISwapChain4 *This, HRESULT result)
{
    dc_check_back_buffer_released(call, atomic_exchange(&call->d3d11->resized_buffer, 0));
    if (SUCCEEDED(result))
        dc_describe_back_buffers((IDXGISwapChain *)This);
}

void dc_check_ResizeBuffers1(struct dc_call *call)
{
    dc_findings_add(
        &call->findings, DC_RULE_SWAP_CHAIN_RESIZE_BUFFERS1,
        "the swap chain belongs to a Direct3D 11 device; only one of Direct3D 12 has this method");
}
