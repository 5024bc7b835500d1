/* The methods that resize a swap chain's buffers. */
#include "layer/dxgi/generated/calls.h"
#include "layer/dxgi/swap_chain.h"

void dc_check_ResizeBuffers(struct dc_call *call, IDXGISwapChain4 *This, UINT BufferCount, UINT Width,
                            UINT Height, DXGI_FORMAT NewFormat, UINT SwapChainFlags)
{
    struct dc_swap_chain_facts facts;
    const struct dc_resize_facts resize = {BufferCount, Width, Height, NewFormat, SwapChainFlags};
    dc_check_resize(call->d3d11->facts, dc_dxgi_describe((IDXGISwapChain *)This, &facts), &resize,
                    &call->findings);
}

void dc_check_ResizeBuffers1(struct dc_call *call)
{
    dc_findings_add(
        &call->findings, DC_RULE_SWAP_CHAIN_RESIZE_BUFFERS1,
        "the swap chain belongs to a Direct3D 11 device; only one of Direct3D 12 has this method");
}
