/* The swap chain of D3D11CreateDeviceAndSwapChain, whose description only the drop-in DLL sees. */
#ifndef LAYER_D3D11_SWAP_CHAIN_H
#define LAYER_D3D11_SWAP_CHAIN_H

#include "layer/platform/direct3d.h"

/* Checks the description against the device, and says whether to create the swap chain. */
bool dc_d3d11_allows_swap_chain(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *description);

#endif
