#include "layer/d3d11/swap_chain.h"

#include "layer/d3d11/device.h"
#include "layer/hook/call.h"
#include "layer/rules/multisample.h"

bool dc_d3d11_allows_swap_chain(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *description)
{
    struct dc_device *device = dc_device_of(attached);
    if (!device)
        return true;
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_D3D11CreateDeviceAndSwapChain, device, NULL);
    const UINT quality_levels =
        dc_d3d11_quality_levels(call.d3d11, description->BufferDesc.Format, description->SampleDesc.Count);
    dc_check_swap_chain(call.d3d11->facts, description, quality_levels, &call.findings);
    return dc_call_allows(&call);
}
