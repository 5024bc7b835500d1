/*
 * A driver for D3DCONFORM_DRIVER. Like Windows without the graphics tools, it refuses the debug flag. Like
 * another drop-in DLL, it gets its device from whichever module is called d3d11.dll. It says that the
 * window of each swap chain is hidden.
 */
#include "layer/platform/direct3d.h"

#include <stdio.h>

HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE driver_type, HMODULE swrast,
                                 UINT flags, const D3D_FEATURE_LEVEL *feature_levels, UINT levels,
                                 UINT sdk_version, ID3D11Device **device,
                                 D3D_FEATURE_LEVEL *obtained_feature_level,
                                 ID3D11DeviceContext **immediate_context)
{
    return D3D11CreateDeviceAndSwapChain(adapter, driver_type, swrast, flags, feature_levels, levels,
                                         sdk_version, NULL, NULL, device, obtained_feature_level,
                                         immediate_context);
}

HRESULT WINAPI D3D11CreateDeviceAndSwapChain(IDXGIAdapter *adapter, D3D_DRIVER_TYPE driver_type,
                                             HMODULE swrast, UINT flags,
                                             const D3D_FEATURE_LEVEL *feature_levels, UINT levels,
                                             UINT sdk_version, const DXGI_SWAP_CHAIN_DESC *swapchain_desc,
                                             IDXGISwapChain **swapchain, ID3D11Device **device,
                                             D3D_FEATURE_LEVEL *obtained_feature_level,
                                             ID3D11DeviceContext **immediate_context)
{
    printf("the awkward driver got flags %x\n", flags);
    if (flags & D3D11_CREATE_DEVICE_DEBUG)
        return DXGI_ERROR_SDK_COMPONENT_MISSING;
    enum {
        ORDINAL = 23
    };
    const PFN_D3D11_CREATE_DEVICE_AND_SWAP_CHAIN create =
        (PFN_D3D11_CREATE_DEVICE_AND_SWAP_CHAIN)(void (*)(void))GetProcAddress(GetModuleHandleW(L"d3d11.dll"),
                                                                               MAKEINTRESOURCEA(ORDINAL));
    const HRESULT result =
        create(adapter, driver_type, swrast, flags, feature_levels, levels, sdk_version, swapchain_desc,
               swapchain, device, obtained_feature_level, immediate_context);
    return result == S_OK && swapchain_desc ? DXGI_STATUS_OCCLUDED : result;
}
