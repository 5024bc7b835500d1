/* What other devices, early releases, threads and swap chains need. */
#ifndef RUNNER_EXPORT_HELPERS_LIFETIMES_H
#define RUNNER_EXPORT_HELPERS_LIFETIMES_H

#include "runner/export/helpers/calls.h"

static HRESULT create_another_device(UINT flags, ID3D11Device **other)
{
    const D3D_FEATURE_LEVEL feature_level = ID3D11Device_GetFeatureLevel(device);
    return D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, flags, &feature_level, 1,
                             D3D11_SDK_VERSION, other, NULL, NULL);
}

static void release_early(void *object)
{
    unsigned i = 0;
    while (kept[i] != object)
        i++;
    kept[i] = NULL;
    release(object);
}

/* Without a debug layer, there is nothing to call. */
static HRESULT report_live_objects(ID3D11Device *reported, UINT flags)
{
    ID3D11Debug *debug = NULL;
    if (FAILED(ID3D11Device_QueryInterface(reported, &IID_ID3D11Debug, (void **)&debug)))
        return S_OK;
    const HRESULT hr = ID3D11Debug_ReportLiveDeviceObjects(debug, (D3D11_RLDO_FLAGS)flags);
    release(debug);
    return hr;
}

static HRESULT hold_samplers(UINT count)
{
    ID3D11SamplerState **samplers = allocate(count, sizeof(void *));
    D3D11_SAMPLER_DESC desc = {.AddressU = D3D11_TEXTURE_ADDRESS_WRAP,
                               .AddressV = D3D11_TEXTURE_ADDRESS_WRAP,
                               .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
                               .ComparisonFunc = D3D11_COMPARISON_NEVER,
                               .MaxLOD = D3D11_FLOAT32_MAX};
    HRESULT hr = S_OK;
    for (UINT i = 0; i < count && SUCCEEDED(hr); i++) {
        desc.MinLOD = (float)i;
        hr = ID3D11Device_CreateSamplerState(device, &desc, &samplers[i]);
    }
    for (UINT i = 0; i < count; i++)
        release(samplers[i]);
    free(samplers);
    return hr;
}

enum guard {
    UNGUARDED,
    LOCKED,
    PROTECTED
};

static enum guard guard_of_threads;
static SRWLOCK lock_of_threads;
static volatile LONG threads_must_stop;

static DWORD WINAPI keep_calling(void *called)
{
    while (!threads_must_stop) {
        D3D11_PRIMITIVE_TOPOLOGY topology;
        if (guard_of_threads == LOCKED)
            AcquireSRWLockExclusive(&lock_of_threads);
        ID3D11DeviceContext_IAGetPrimitiveTopology((ID3D11DeviceContext *)called, &topology);
        if (guard_of_threads == LOCKED)
            ReleaseSRWLockExclusive(&lock_of_threads);
    }
    return 0;
}

static void call_from_two_threads(enum guard guard, ID3D11DeviceContext *first, ID3D11DeviceContext *second)
{
    ID3D11Multithread *multithread =
        guard == PROTECTED ? require_interface(device, &IID_ID3D11Multithread, "ID3D11Multithread") : NULL;
    if (multithread)
        ID3D11Multithread_SetMultithreadProtected(multithread, TRUE);
    guard_of_threads = guard;
    threads_must_stop = FALSE;
    const HANDLE threads[] = {CreateThread(NULL, 0, keep_calling, first, 0, NULL),
                              CreateThread(NULL, 0, keep_calling, second, 0, NULL)};
    Sleep(200);
    threads_must_stop = TRUE;
    WaitForMultipleObjects(2, threads, TRUE, INFINITE);
    if (multithread)
        ID3D11Multithread_SetMultithreadProtected(multithread, FALSE);
}

static IDXGIFactory2 *find_factory(void)
{
    IDXGIDevice *dxgi_device = require_interface(device, &IID_IDXGIDevice, "IDXGIDevice");
    IDXGIAdapter *adapter = NULL;
    void *factory = NULL;
    rely_on("GetAdapter", IDXGIDevice_GetAdapter(dxgi_device, &adapter));
    rely_on("GetParent", IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory2, &factory));
    release(adapter);
    return keep(factory);
}

static HWND create_window(int side)
{
    return CreateWindowExA(0, "static", "", WS_POPUP | WS_VISIBLE, 0, 0, side, side, NULL, NULL, NULL, NULL);
}

#endif
