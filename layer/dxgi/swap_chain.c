#include "layer/dxgi/swap_chain.h"

#include "layer/d3d11/device.h"
#include "layer/dxgi/generated/thunks.h"

/* Copies of the layer of other versions may read this, so a change to the struct needs a new key. */
static const GUID facts_key = {0x8f52c6d8, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};

bool dc_dxgi_require(struct dc_call *call, bool is_given, const char *parameter)
{
    if (!is_given)
        dc_findings_add_at(&call->findings, DC_RULE_SWAP_CHAIN_NULL_ARGUMENT, DC_PARAMETER(parameter),
                           "%s is NULL, but it is required", parameter);
    return is_given;
}

void dc_dxgi_check_description(struct dc_call *call, const struct dc_swap_chain_facts *facts,
                               const struct dc_swap_chain_parameters *parameters)
{
    const UINT count = facts->desc.SampleDesc.Count;
    const UINT quality_levels =
        count > 1 ? dc_d3d11_quality_levels(call->d3d11, facts->desc.Format, count) : 1;
    dc_check_swap_chain(call->d3d11->facts, facts, quality_levels, parameters, &call->findings);
}

void dc_dxgi_track(const struct dc_call *call, IDXGISwapChain *swap_chain,
                   const struct dc_swap_chain_facts *facts)
{
    IDXGISwapChain_SetPrivateData(swap_chain, &facts_key, sizeof(*facts), facts);
    dc_device_add_hooks(call->device, swap_chain, &dc_dxgi_swap_chain_hooks, "the swap chain");
}

const struct dc_swap_chain_facts *dc_dxgi_describe(IDXGISwapChain *swap_chain,
                                                   struct dc_swap_chain_facts *facts)
{
    UINT size = sizeof(*facts);
    const HRESULT result = IDXGISwapChain_GetPrivateData(swap_chain, &facts_key, &size, facts);
    return result == S_OK && size == sizeof(*facts) ? facts : NULL;
}

HRESULT dc_dxgi_check_combined_creation(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *desc,
                                        IDXGISwapChain *swap_chain, const void *caller)
{
    static const struct dc_swap_chain_parameters parameters =
        DC_SWAP_CHAIN_PARAMETERS("pSwapChainDesc->", "pSwapChainDesc->BufferDesc.");
    struct dc_device *device = dc_device_of(attached);
    if (!device)
        return S_OK;
    struct dc_call call;
    dc_call_init(&call, DC_METHOD_D3D11CreateDeviceAndSwapChain, device, NULL);
    call.caller = caller;
    const struct dc_swap_chain_facts facts = dc_swap_chain_facts(desc);
    dc_dxgi_require(&call, desc->OutputWindow, "pSwapChainDesc->OutputWindow");
    dc_dxgi_check_description(&call, &facts, &parameters);
    if (!dc_call_allows(&call))
        return dc_call_refusal(&call);
    if (swap_chain)
        dc_dxgi_track(&call, swap_chain, &facts);
    return S_OK;
}
