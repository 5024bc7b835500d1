/*
 * Creates and resizes swap chains, rightly and wrongly. Each line has a call's name, its result, and the
 * rules in the device's info queue. With the argument "attach" the program attaches the layer itself, and
 * otherwise it leaves that to the drop-in DLL.
 */
#include "d3dconform.h"
#include "layer/tests/windows/scene.h"

#include <stdio.h>

#define DEBUG_HARDWARE                                                                                       \
    NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, D3D11_CREATE_DEVICE_DEBUG, NULL, 0, D3D11_SDK_VERSION

static ID3D11Device *device;
static IDXGIFactory2 *factory;
static HWND window;

static const DXGI_SWAP_CHAIN_DESC1 flip = {SCENE_SIZE,
                                           SCENE_SIZE,
                                           DXGI_FORMAT_R8G8B8A8_UNORM,
                                           .SampleDesc = {1, 0},
                                           .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                           .BufferCount = 2,
                                           .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};

/* A failure that the layer did not cause is the driver's business, so only its two refusals are told apart.
 */
static void show(const char *name, HRESULT result)
{
    printf("%s: %s;", name,
           SUCCEEDED(result)                   ? "S_OK"
           : result == DXGI_ERROR_INVALID_CALL ? "INVALID_CALL"
           : result == E_INVALIDARG            ? "E_INVALIDARG"
                                               : "failed");
    print_messages(device);
    printf("\n");
    fflush(stdout);
}

static void create_for_window(const char *name, void *owner, DXGI_SWAP_CHAIN_DESC1 desc)
{
    IDXGISwapChain1 *swap_chain = NULL;
    show(name, IDXGIFactory2_CreateSwapChainForHwnd(factory, owner, window, &desc, NULL, NULL, &swap_chain));
    dc_release(swap_chain);
}

static void create_by_first_method(const char *name, DXGI_SWAP_CHAIN_DESC desc)
{
    IDXGISwapChain *swap_chain = NULL;
    show(name, IDXGIFactory2_CreateSwapChain(factory, (IUnknown *)device, &desc, &swap_chain));
    dc_release(swap_chain);
}

static DXGI_SWAP_CHAIN_DESC1 srgb_flip(void)
{
    DXGI_SWAP_CHAIN_DESC1 desc = flip;
    desc.Format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
    return desc;
}

static void create_for_windows(void)
{
    DXGI_SWAP_CHAIN_DESC old = describe_swap_chain(4);
    create_by_first_method("4x", old);
    /* A warning lets the call through, in which DXGI calls CreateSwapChainForHwnd itself. */
    old.BufferUsage |= DXGI_USAGE_SHARED;
    create_by_first_method("shared", old);
    old = describe_swap_chain(1);
    old.SwapEffect = DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;
    create_by_first_method("flip with one buffer", old);
    old = describe_swap_chain(1);
    old.OutputWindow = NULL;
    create_by_first_method("no window", old);

    create_for_window("flip", device, flip);
    create_for_window("sRGB flip", device, srgb_flip());
    create_for_window("through IDXGIDevice", dc_query(device, &IID_IDXGIDevice), srgb_flip());
    DXGI_SWAP_CHAIN_DESC1 desc = flip;
    desc.SampleDesc.Count = 4;
    create_for_window("4x flip", device, desc);
    desc = flip;
    desc.SwapEffect = DXGI_SWAP_EFFECT_DISCARD;
    desc.Format = DXGI_FORMAT_UNKNOWN;
    create_for_window("no format", device, desc);
    IDXGISwapChain1 *swap_chain = NULL;
    show("no description", IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)device, window, NULL,
                                                                NULL, NULL, &swap_chain));
    show("no output",
         IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)device, window, &flip, NULL, NULL, NULL));
}

/* Neither Wine nor DXVK has IDXGIFactoryMedia, so the program lends the factory one. */
static HRESULT STDMETHODCALLTYPE create_for_surface(IDXGIFactoryMedia *self, IUnknown *owner, HANDLE surface,
                                                    const DXGI_SWAP_CHAIN_DESC1 *desc, IDXGIOutput *output,
                                                    IDXGISwapChain1 **swap_chain)
{
    (void)self, (void)owner, (void)surface, (void)desc, (void)output, (void)swap_chain;
    return E_NOTIMPL;
}

static ULONG STDMETHODCALLTYPE release_media(IDXGIFactoryMedia *self)
{
    (void)self;
    return 1;
}

static IDXGIFactoryMediaVtbl media_methods = {
    .Release = release_media, .CreateSwapChainForCompositionSurfaceHandle = create_for_surface};
static IDXGIFactoryMedia media = {&media_methods};

/* The methods that this program displaces from the factory's vtable, as an overlay would. */
static IDXGIFactory2Vtbl displaced;
static unsigned overlay_calls;

static HRESULT STDMETHODCALLTYPE query_factory(IDXGIFactory2 *self, REFIID iid, void **object)
{
    if (!dc_same_guid(iid, &IID_IDXGIFactoryMedia))
        return displaced.QueryInterface(self, iid, object);
    *object = &media;
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE count_creation(IDXGIFactory2 *self, IUnknown *owner,
                                                DXGI_SWAP_CHAIN_DESC *desc, IDXGISwapChain **swap_chain)
{
    overlay_calls++;
    return displaced.CreateSwapChain(self, owner, desc, swap_chain);
}

static IDXGIFactory2Vtbl *writable_factory_methods(void)
{
    IDXGIFactory2Vtbl *methods = (IDXGIFactory2Vtbl *)factory->lpVtbl;
    DWORD protection = 0;
    REQUIRE(VirtualProtect(methods, sizeof(*methods), PAGE_EXECUTE_READWRITE, &protection) ? S_OK : E_FAIL);
    return methods;
}

static void create_without_windows(void)
{
    IUnknown *owner = (IUnknown *)device;
    IDXGISwapChain1 *swap_chain = NULL;
    DXGI_SWAP_CHAIN_DESC1 desc = flip;
    show("no CoreWindow",
         IDXGIFactory2_CreateSwapChainForCoreWindow(factory, owner, NULL, &desc, NULL, &swap_chain));
    desc.Width = 0;
    show("empty composition",
         IDXGIFactory2_CreateSwapChainForComposition(factory, owner, &desc, NULL, &swap_chain));
    desc = srgb_flip();
    show("sRGB surface", IDXGIFactoryMedia_CreateSwapChainForCompositionSurfaceHandle(
                             &media, owner, NULL, &desc, NULL, &swap_chain));
}

static void resize(void)
{
    const UINT tearing = DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;
    DXGI_SWAP_CHAIN_DESC1 desc = flip;
    desc.Flags = tearing;
    IDXGISwapChain1 *chain = NULL;
    REQUIRE(
        IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)device, window, &desc, NULL, NULL, &chain));
    show("resize", IDXGISwapChain1_ResizeBuffers(chain, 0, 32, 32, DXGI_FORMAT_UNKNOWN, tearing));
    show("resize without tearing", IDXGISwapChain1_ResizeBuffers(chain, 0, 32, 32, DXGI_FORMAT_UNKNOWN, 0));
    show("resize to one buffer",
         IDXGISwapChain1_ResizeBuffers(chain, 1, 32, 32, DXGI_FORMAT_UNKNOWN, tearing));
    /* Wine 8.0 has no IDXGISwapChain3 for Direct3D 11. */
    IDXGISwapChain3 *third = dc_query(chain, &IID_IDXGISwapChain3);
    if (third)
        show("ResizeBuffers1",
             IDXGISwapChain3_ResizeBuffers1(third, 2, 32, 32, DXGI_FORMAT_UNKNOWN, tearing, NULL, NULL));
    printf("references: %lu\n", IDXGISwapChain1_Release(chain));
}

/* The program is still checked once, and the overlay still called, after the layer has attached again. */
static void add_overlay(bool attaches)
{
    IDXGIFactory2Vtbl *methods = writable_factory_methods();
    displaced.CreateSwapChain = methods->CreateSwapChain;
    methods->CreateSwapChain = count_creation;
    ID3D11Device *second = NULL;
    REQUIRE(D3D11CreateDevice(DEBUG_HARDWARE, &second, NULL, NULL));
    if (attaches)
        d3dconform_attach_d3d11(second, NULL, NULL);
    dc_release(second);

    DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(1);
    desc.BufferUsage |= DXGI_USAGE_SHARED;
    create_by_first_method("under an overlay", desc);
    printf("overlay calls: %u\n", overlay_calls);
}

/* Both drivers accept this, though Windows would not. */
static void create_together(void)
{
    DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(1);
    desc.Flags = DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;
    IDXGISwapChain *chain = NULL;
    ID3D11Device *own = NULL;
    ID3D11DeviceContext *context = NULL;
    show("together", D3D11CreateDeviceAndSwapChain(DEBUG_HARDWARE, &desc, &chain, &own, NULL, &context));
    printf("outputs: %d\n", (chain != NULL) + (own != NULL) + (context != NULL));
    dc_release(chain);
    dc_release(context);
    dc_release(own);
}

/* Enforce mode would refuse these calls if it took them for the attached device's. */
static void use_other_device(const char *name, void *owner)
{
    DXGI_SWAP_CHAIN_DESC1 desc = flip;
    desc.Flags = DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING;
    desc.BufferUsage |= DXGI_USAGE_SHARED;
    IDXGISwapChain1 *chain = NULL;
    REQUIRE(IDXGIFactory2_CreateSwapChainForHwnd(factory, owner, window, &desc, NULL, NULL, &chain));
    show(name, IDXGISwapChain1_ResizeBuffers(chain, 0, 32, 32, DXGI_FORMAT_UNKNOWN, 0));
    dc_release(chain);
}

static void use_unattached_device(void)
{
    ID3D11Device *other = NULL;
    REQUIRE(D3D11CreateDevice(DEBUG_HARDWARE, &other, NULL, NULL));
    use_other_device("unattached device", other);
    dc_release(other);
}

static void use_direct3d12(void)
{
    ID3D12Device *other = NULL;
    ID3D12CommandQueue *queue = NULL;
    const D3D12_COMMAND_QUEUE_DESC desc = {0};
    REQUIRE(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&other));
    REQUIRE(ID3D12Device_CreateCommandQueue(other, &desc, &IID_ID3D12CommandQueue, (void **)&queue));
    use_other_device("Direct3D 12", queue);
    dc_release(queue);
    dc_release(other);
}

int main(int argc, char **argv)
{
    const bool attaches = argc > 1 && strcmp(argv[1], "attach") == 0;
    window = describe_swap_chain(1).OutputWindow;
    REQUIRE(CreateDXGIFactory1(&IID_IDXGIFactory2, (void **)&factory));
    displaced = *factory->lpVtbl;
    writable_factory_methods()->QueryInterface = query_factory;
    REQUIRE(D3D11CreateDevice(DEBUG_HARDWARE, &device, NULL, NULL));
    if (attaches)
        d3dconform_attach_d3d11(device, NULL, &(struct d3dconform_options){.info_queue = true});

    create_for_windows();
    create_without_windows();
    resize();
    add_overlay(attaches);
    if (attaches)
        use_unattached_device();
    else
        create_together();
    /* Wine's Direct3D 12 cannot present through DXVK's DXGI, so this needs a further argument. */
    if (argc > 2)
        use_direct3d12();
    printf("references: %lu\n", ID3D11Device_Release(device));
    return 0;
}
