/* The factories' methods that create a swap chain. */
#include "layer/dxgi/generated/calls.h"
#include "layer/dxgi/swap_chain.h"

void dc_check_CreateSwapChain(struct dc_call *call, const DXGI_SWAP_CHAIN_DESC *pDesc,
                              IDXGISwapChain **ppSwapChain)
{
    static const struct dc_swap_chain_parameters parameters =
        DC_SWAP_CHAIN_PARAMETERS("pDesc->", "pDesc->BufferDesc.");
    dc_dxgi_require(call, ppSwapChain, "ppSwapChain");
    if (!dc_dxgi_require(call, pDesc, "pDesc"))
        return;
    dc_dxgi_require(call, pDesc->OutputWindow, "pDesc->OutputWindow");
    const struct dc_swap_chain_facts facts = dc_swap_chain_facts(pDesc);
    dc_dxgi_check_description(call, &facts, &parameters);
}

void dc_record_CreateSwapChain(struct dc_call *call, const DXGI_SWAP_CHAIN_DESC *pDesc,
                               IDXGISwapChain **ppSwapChain, HRESULT result)
{
    if (FAILED(result) || !pDesc || !ppSwapChain || !*ppSwapChain)
        return;
    const struct dc_swap_chain_facts facts = dc_swap_chain_facts(pDesc);
    dc_dxgi_track(call, *ppSwapChain, &facts);
}

static enum dc_swap_chain_target target_of(const struct dc_call *call)
{
    switch (call->method) {
    case DC_METHOD_CreateSwapChainForCoreWindow:
        return DC_TARGET_CORE_WINDOW;
    case DC_METHOD_CreateSwapChainForComposition:
        return DC_TARGET_COMPOSITION;
    case DC_METHOD_CreateSwapChainForCompositionSurfaceHandle:
        return DC_TARGET_SURFACE_HANDLE;
    default:
        return DC_TARGET_HWND;
    }
}

void dc_check_CreateSwapChainFor(struct dc_call *call, HWND hWnd, IUnknown *pWindow,
                                 const DXGI_SWAP_CHAIN_DESC1 *pDesc, IDXGISwapChain1 **ppSwapChain)
{
    static const struct dc_swap_chain_parameters parameters = DC_SWAP_CHAIN_PARAMETERS("pDesc->", "pDesc->");
    const enum dc_swap_chain_target target = target_of(call);
    if (target == DC_TARGET_HWND)
        dc_dxgi_require(call, hWnd, "hWnd");
    if (target == DC_TARGET_CORE_WINDOW)
        dc_dxgi_require(call, pWindow, "pWindow");
    dc_dxgi_require(call, ppSwapChain, "ppSwapChain");
    if (dc_dxgi_require(call, pDesc, "pDesc"))
        dc_dxgi_check_description(call, &(struct dc_swap_chain_facts){target, *pDesc}, &parameters);
}

void dc_record_CreateSwapChainFor(struct dc_call *call, const DXGI_SWAP_CHAIN_DESC1 *pDesc,
                                  IDXGISwapChain1 **ppSwapChain, HRESULT result)
{
    if (SUCCEEDED(result) && pDesc && ppSwapChain && *ppSwapChain)
        dc_dxgi_track(call, (IDXGISwapChain *)*ppSwapChain,
                      &(struct dc_swap_chain_facts){target_of(call), *pDesc});
}
