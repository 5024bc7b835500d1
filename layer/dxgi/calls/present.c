/* The methods that end a frame. */
#include "layer/dxgi/generated/calls.h"
#include "layer/dxgi/swap_chain.h"

void dc_check_Present(struct dc_call *call, IDXGISwapChain4 *This, UINT SyncInterval, UINT Flags)
{
    struct dc_swap_chain_facts facts;
    dc_check_present(dc_dxgi_describe((IDXGISwapChain *)This, &facts), SyncInterval, Flags, &call->findings);
}

void dc_record_Present(struct dc_call *call, UINT Flags)
{
    if (!(Flags & DXGI_PRESENT_TEST))
        call->device->frame++;
}
