/* What every way of creating a swap chain has in common. */
#ifndef LAYER_DXGI_SWAP_CHAIN_H
#define LAYER_DXGI_SWAP_CHAIN_H

#include "layer/hook/call.h"
#include "layer/rules/swap_chain.h"

/* Adds a finding if a required pointer or window is not given. Returns `is_given`. */
bool dc_dxgi_require(struct dc_call *call, bool is_given, const char *parameter);

void dc_dxgi_check_description(struct dc_call *call, const struct dc_swap_chain_facts *facts,
                               const struct dc_swap_chain_parameters *parameters);

/* Hooks a new swap chain, and stores its description with it: Wine's GetDesc forgets some flags. */
void dc_dxgi_track(const struct dc_call *call, IDXGISwapChain *swap_chain,
                   const struct dc_swap_chain_facts *facts);

/* Fills and returns `facts`, or returns NULL if the layer did not see the swap chain being created. */
const struct dc_swap_chain_facts *dc_dxgi_describe(IDXGISwapChain *swap_chain,
                                                   struct dc_swap_chain_facts *facts);

/*
 * Checks the description that D3D11CreateDeviceAndSwapChain was given, once the driver has returned, and
 * tracks `swap_chain` unless it is NULL. Returns S_OK, or the result with which enforce mode refuses the
 * call.
 */
HRESULT dc_dxgi_check_combined_creation(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *desc,
                                        IDXGISwapChain *swap_chain, const void *caller);

#endif
