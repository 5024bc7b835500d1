/*
 * A program that knows nothing of the layer. It prints all that the layer must leave as it is: results,
 * which pointers are equal, reference counts and pixels. It makes three mistakes on purpose.
 * With the argument "debug" it makes one, and prints what its ID3D11InfoQueue has. The other arguments
 * are described in main.
 */
#include "layer/platform/language.h"
#include "layer/tests/windows/scene.h"

#include <errno.h>
#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

#define SHOW(expression) printf("%s: %lx\n", #expression, (unsigned long)(expression))
#define ANY_HARDWARE(flags) NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, flags, NULL, 0, D3D11_SDK_VERSION

static ULONG references(void *object)
{
    IUnknown *unknown = object;
    IUnknown_AddRef(unknown);
    return IUnknown_Release(unknown);
}

static bool belongs_to(void *child, ID3D11Device *device)
{
    ID3D11Device *parent = NULL;
    ID3D11DeviceChild_GetDevice((ID3D11DeviceChild *)child, &parent);
    dc_release(parent);
    return parent == device;
}

static void show_routes(ID3D11Device *device, ID3D11DeviceContext *context)
{
    static const IID *const iids[] = {
        &IID_IUnknown,
        &IID_ID3D11DeviceChild,
        &IID_ID3D11DeviceContext1,
        &IID_ID3D11DeviceContext2,
        &IID_ID3D11DeviceContext4,
        &IID_ID3DUserDefinedAnnotation,
        &IID_ID3D11Multithread,
        &IID_ID3D11VideoContext,
        &IID_ID3D11InfoQueue,
    };
    for (size_t i = 0; i < COUNT_OF(iids); i++) {
        void *other = dc_query(context, iids[i]);
        SHOW(other != NULL);
        SHOW(other == context);
        SHOW(other && dc_query(other, &IID_ID3D11DeviceContext) == context);
        SHOW(other && dc_query(other, &IID_IUnknown) == dc_query(context, &IID_IUnknown));
        SHOW(dc_query(device, iids[i]) != NULL);
    }
    SHOW(belongs_to(context, device));
    SHOW(references(context));
    SHOW(references(device));
}

static void show_pixels(ID3D11Device *device, ID3D11DeviceContext *context, ID3D11Texture2D *texture,
                        UINT feature_level)
{
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(texture, &desc);
    const UINT size = desc.Width >> feature_level;
    desc = (D3D11_TEXTURE2D_DESC){
        size, size, 1, 1, desc.Format, {1, 0}, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ, 0};
    ID3D11Resource *copy = NULL;
    D3D11_MAPPED_SUBRESOURCE mapped;
    REQUIRE(ID3D11Device_CreateTexture2D(device, &desc, NULL, (void *)&copy));
    ID3D11DeviceContext_CopySubresourceRegion(context, copy, 0, 0, 0, 0, (ID3D11Resource *)texture,
                                              feature_level, NULL);
    REQUIRE(ID3D11DeviceContext_Map(context, copy, 0, D3D11_MAP_READ, 0, &mapped));

    const uint32_t *first = mapped.pData;
    uint32_t hash = 0;
    bool is_flat = true;
    for (UINT y = 0; y < size; y++) {
        for (UINT x = 0; x < size; x++) {
            const uint32_t pixel = first[(size_t)y * mapped.RowPitch / sizeof(pixel) + x];
            hash = hash * 31 + pixel;
            is_flat &= pixel == *first;
        }
    }
    printf("pixels: %08x, %s\n", hash, is_flat ? "flat" : "a picture");
    ID3D11DeviceContext_Unmap(context, copy, 0);
    dc_release(copy);
}

static void generate_integer_mips(ID3D11Device *device, ID3D11DeviceContext *context)
{
    const D3D11_TEXTURE2D_DESC desc = describe_texture(DXGI_FORMAT_R8G8B8A8_UINT);
    ID3D11Resource *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    REQUIRE(ID3D11Device_CreateTexture2D(device, &desc, NULL, (void *)&texture));
    ID3D11Resource_SetPrivateData(texture, &WKPDID_D3DDebugObjectNameW, sizeof(L"m\u00e4p"), L"m\u00e4p");
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view));
    SetLastError(ERROR_BAD_ARGUMENTS);
    errno = EDOM;
    ID3D11DeviceContext_GenerateMips(context, view);
    SHOW(GetLastError() == ERROR_BAD_ARGUMENTS && errno == EDOM);
    SHOW(references(texture));
    SHOW(ID3D11ShaderResourceView_Release(view));
    SHOW(ID3D11Resource_Release(texture));
}

/* Resolves a 4x back buffer into a texture and makes its mips, all on a deferred context. */
static void resolve_deferred(ID3D11Device *device, ID3D11DeviceContext *context, ID3D11Resource *back_buffer)
{
    const D3D11_TEXTURE2D_DESC desc = describe_texture(DXGI_FORMAT_R8G8B8A8_UNORM);
    ID3D11Resource *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    ID3D11DeviceContext *deferred = NULL;
    ID3D11CommandList *commands = NULL;
    REQUIRE(ID3D11Device_CreateTexture2D(device, &desc, NULL, (void *)&texture));
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view));
    REQUIRE(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    show_routes(device, deferred);
    ID3D11DeviceContext_ResolveSubresource(deferred, texture, 0, back_buffer, 0, desc.Format);
    ID3D11DeviceContext_GenerateMips(deferred, view);
    generate_integer_mips(device, deferred);
    REQUIRE(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &commands));
    ID3D11DeviceContext_ExecuteCommandList(context, commands, TRUE);
    show_pixels(device, context, (ID3D11Texture2D *)texture, 1);

    SHOW(belongs_to(commands, device) && belongs_to(view, device) && belongs_to(texture, device));
    SHOW(ID3D11CommandList_Release(commands));
    SHOW(ID3D11DeviceContext_Release(deferred));
    SHOW(ID3D11ShaderResourceView_Release(view));
    SHOW(ID3D11Resource_Release(texture));
}

/* Windows allows this of a back buffer, though its format is typed. */
static void view_as_srgb(ID3D11Device *device, ID3D11Resource *back_buffer)
{
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                                  D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 1}};
    ID3D11ShaderResourceView *view = NULL;
    SHOW(ID3D11Device_CreateShaderResourceView(device, back_buffer, &desc, &view));
    dc_release(view);
}

/* Finds all else from the swap chain, and releases it. */
static void present(IDXGISwapChain *swap_chain, UINT samples)
{
    ID3D11Device *device = NULL;
    ID3D11DeviceContext *context = NULL;
    ID3D11Resource *back_buffer = NULL;
    ID3D11RenderTargetView *target = NULL;
    REQUIRE(IDXGISwapChain_GetDevice(swap_chain, &IID_ID3D11Device, (void **)&device));
    REQUIRE(IDXGISwapChain_GetBuffer(swap_chain, 0, &IID_ID3D11Resource, (void **)&back_buffer));
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, back_buffer, NULL, &target));
    ID3D11Device_GetImmediateContext(device, &context);
    SHOW(belongs_to(back_buffer, device));
    if (samples == 1)
        view_as_srgb(device, back_buffer);
    show_routes(device, context);

    const struct scene scene = create_scene(device);
    draw_scene(&scene, context, target, 50);
    if (samples == 1)
        show_pixels(device, context, (ID3D11Texture2D *)back_buffer, 0);
    else
        resolve_deferred(device, context, back_buffer);
    SHOW(IDXGISwapChain_Present(swap_chain, 0, 0));
    release_scene(&scene);

    ID3D11DeviceContext_ClearState(context);
    SHOW(ID3D11RenderTargetView_Release(target));
    SHOW(ID3D11Resource_Release(back_buffer));
    SHOW(IDXGISwapChain_ResizeBuffers(swap_chain, 0, 32, 32, DXGI_FORMAT_UNKNOWN, 0));
    SHOW(IDXGISwapChain_Present(swap_chain, 0, 0));
    SHOW(IDXGISwapChain_Release(swap_chain));
    SHOW(ID3D11DeviceContext_Release(context));
    SHOW(ID3D11Device_Release(device));
}

static void create_together(UINT samples)
{
    const DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(samples);
    IDXGISwapChain *swap_chain = NULL;
    ID3D11Device *device = NULL;
    ID3D11DeviceContext *context = NULL;
    ID3D11DeviceContext *again = NULL;
    D3D_FEATURE_LEVEL feature_level = 0;
    REQUIRE(D3D11CreateDeviceAndSwapChain(ANY_HARDWARE(0), &desc, &swap_chain, &device, &feature_level,
                                          &context));
    ID3D11Device_GetImmediateContext(device, &again);
    SHOW(feature_level);
    SHOW(again == context);
    dc_release(again);
    SHOW(ID3D11DeviceContext_Release(context));
    SHOW(ID3D11Device_Release(device));
    present(swap_chain, samples);
}

/* Asks only for a context, and has DXGI make the swap chain. */
static void create_apart(void)
{
    ID3D11DeviceContext *context = NULL;
    ID3D11Device *device = NULL;
    REQUIRE(D3D11CreateDevice(ANY_HARDWARE(0), NULL, NULL, &context));
    ID3D11DeviceContext_GetDevice(context, &device);
    generate_integer_mips(device, context);

    DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(1);
    IDXGIFactory *factory = NULL;
    IDXGISwapChain *swap_chain = NULL;
    REQUIRE(CreateDXGIFactory1(&IID_IDXGIFactory, (void **)&factory));
    REQUIRE(IDXGIFactory_CreateSwapChain(factory, (IUnknown *)device, &desc, &swap_chain));
    dc_release(factory);
    dc_release(context);
    dc_release(device);
    present(swap_chain, 1);
}

static void create_multisampled_flip_chain(void)
{
    DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(4);
    desc.BufferCount = 2;
    desc.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
    IDXGISwapChain *swap_chain = NULL;
    ID3D11DeviceContext *context = NULL;
    D3D_FEATURE_LEVEL feature_level = 0;
    SHOW(D3D11CreateDeviceAndSwapChain(ANY_HARDWARE(0), &desc, &swap_chain, NULL, &feature_level, &context));
    SHOW(feature_level);
    SHOW(swap_chain ? IDXGISwapChain_Release(swap_chain) : ULONG_MAX);
    SHOW(context ? ID3D11DeviceContext_Release(context) : ULONG_MAX);
}

static void show_debug_messages(void)
{
    const DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(1);
    IDXGISwapChain *swap_chain = NULL;
    ID3D11Device *device = NULL;
    ID3D11DeviceContext *context = NULL;
    ID3D11Debug *debug = NULL;
    ID3D11InfoQueue *queue = NULL;
    REQUIRE(D3D11CreateDeviceAndSwapChain(ANY_HARDWARE(D3D11_CREATE_DEVICE_DEBUG), &desc, &swap_chain, NULL,
                                          NULL, NULL));
    REQUIRE(IDXGISwapChain_GetDevice(swap_chain, &IID_ID3D11Device, (void **)&device));
    REQUIRE(ID3D11Device_QueryInterface(device, &IID_ID3D11Debug, (void **)&debug));
    REQUIRE(ID3D11Debug_QueryInterface(debug, &IID_ID3D11InfoQueue, (void **)&queue));
    REQUIRE(ID3D11InfoQueue_SetBreakOnSeverity(queue, D3D11_MESSAGE_SEVERITY_ERROR, TRUE));
    ID3D11Device_GetImmediateContext(device, &context);
    generate_integer_mips(device, context);

    D3D11_MESSAGE message[64];
    SIZE_T size = sizeof(message);
    REQUIRE(ID3D11InfoQueue_GetMessage(queue, 0, message, &size));
    printf("message %d: %s\n", (int)message->ID, message->pDescription);
    REQUIRE(ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL));
}

static jmp_buf catcher;

static LONG WINAPI catch_fault(EXCEPTION_POINTERS *exception)
{
    if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_ACCESS_VIOLATION)
        longjmp(catcher, 1);
    return EXCEPTION_CONTINUE_SEARCH;
}

/* Passes a bad pointer to device creation and to a device method, and then makes one mistake. */
static void survive_faults(void)
{
    static ID3D11Device *device;
    static ID3D11DeviceContext *context;
    const void *bad = VirtualAlloc(NULL, 1, MEM_RESERVE, PAGE_NOACCESS);
    AddVectoredExceptionHandler(TRUE, catch_fault);
    if (setjmp(catcher))
        puts("caught a fault in creation");
    else
        D3D11CreateDevice((IDXGIAdapter *)bad, D3D_DRIVER_TYPE_UNKNOWN, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                          &device, NULL, NULL);
    REQUIRE(D3D11CreateDevice(ANY_HARDWARE(0), &device, NULL, NULL));
    if (setjmp(catcher))
        puts("caught a fault in a method");
    else
        ID3D11Device_CreateTexture2D(device, bad, NULL, NULL);
    ID3D11Device_GetImmediateContext(device, &context);
    generate_integer_mips(device, context);
}

int main(int argc, char **argv)
{
    if (argc >= 2 && strcmp(argv[1], "debug") == 0) {
        /* A further argument names a directory to change to first. */
        if (argc > 2 && !SetCurrentDirectoryA(argv[2]))
            return 1;
        show_debug_messages();
        return 0;
    }
    /* "faults" catches two access violations and goes on. "flip" only asks for an impossible swap chain. */
    if (argc == 2 && strcmp(argv[1], "faults") == 0) {
        survive_faults();
        return 0;
    }
    if (argc == 2 && strcmp(argv[1], "flip") == 0) {
        create_multisampled_flip_chain();
        return 0;
    }
    SHOW(D3D11CreateDevice(ANY_HARDWARE(0), NULL, NULL, NULL));
    create_together(1);
    create_together(4);
    create_apart();
    create_multisampled_flip_chain();
    return 0;
}
