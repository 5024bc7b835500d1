/* Swap chains that show nothing. Any window handle but NULL stands for a window of 64 by 64 pixels. */
#ifndef RUNNER_DEVICE_DXGI_SWAP_CHAIN_H
#define RUNNER_DEVICE_DXGI_SWAP_CHAIN_H

#include "runner/device/device.h"

HRESULT builtin_create_swap_chain(IDXGIFactory2 *iface, IUnknown *device, DXGI_SWAP_CHAIN_DESC *desc,
                                  IDXGISwapChain **out);
HRESULT builtin_create_swap_chain_for_hwnd(IDXGIFactory2 *iface, IUnknown *device, HWND window,
                                           const DXGI_SWAP_CHAIN_DESC1 *desc,
                                           const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *fullscreen,
                                           IDXGIOutput *output, IDXGISwapChain1 **out);
HRESULT builtin_create_swap_chain_for_composition(IDXGIFactory2 *iface, IUnknown *device,
                                                  const DXGI_SWAP_CHAIN_DESC1 *desc, IDXGIOutput *output,
                                                  IDXGISwapChain1 **out);

#endif
