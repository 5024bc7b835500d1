/*
 * Makes mistakes with mapping, queries, threads, swap chains and references, each followed by its corrected
 * form, and knows nothing of the layer. It prints the rules in its info queue after each, and whether the
 * queue has the id that Microsoft's debug layer gives. It ends with a view and a query alive.
 */
#include "layer/platform/language.h"
#include "layer/tests/windows/scene.h"

#include <stdio.h>

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static ID3D11InfoQueue *queue;
static ID3D11Debug *debug;
static struct scene scene;

static ID3D11Resource *new_buffer(D3D11_USAGE usage, UINT bind_flags, UINT cpu_access)
{
    const D3D11_BUFFER_DESC desc = {64, usage, bind_flags, .CPUAccessFlags = cpu_access};
    ID3D11Buffer *buffer = NULL;
    REQUIRE(ID3D11Device_CreateBuffer(device, &desc, NULL, &buffer));
    return (ID3D11Resource *)buffer;
}

static void copy_from_mapped_buffer(bool is_wrong)
{
    ID3D11Resource *staging = new_buffer(D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_WRITE);
    ID3D11Resource *vertices = new_buffer(D3D11_USAGE_DEFAULT, D3D11_BIND_VERTEX_BUFFER, 0);
    D3D11_MAPPED_SUBRESOURCE mapped;
    REQUIRE(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_WRITE, 0, &mapped));
    if (!is_wrong)
        ID3D11DeviceContext_Unmap(context, staging, 0);
    ID3D11DeviceContext_CopySubresourceRegion(context, vertices, 0, 0, 0, 0, staging, 0, NULL);
    if (is_wrong)
        ID3D11DeviceContext_Unmap(context, staging, 0);
    dc_release(vertices);
    dc_release(staging);
}

static void first_deferred_map_appends(bool is_wrong)
{
    ID3D11Resource *ring = new_buffer(D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, D3D11_CPU_ACCESS_WRITE);
    ID3D11DeviceContext *deferred = NULL;
    REQUIRE(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    const D3D11_MAP type = is_wrong ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD;
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (SUCCEEDED(ID3D11DeviceContext_Map(deferred, ring, 0, type, 0, &mapped)))
        ID3D11DeviceContext_Unmap(deferred, ring, 0);
    dc_release(deferred);
    dc_release(ring);
}

static ID3D11Asynchronous *ended_query(D3D11_QUERY type)
{
    ID3D11Query *query = NULL;
    REQUIRE(ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = type}, &query));
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)query);
    return (ID3D11Asynchronous *)query;
}

static void wait_for(ID3D11Asynchronous *query)
{
    while (ID3D11DeviceContext_GetData(context, query, NULL, 0, 0) == S_FALSE)
        Sleep(1);
}

static void timestamp_ended_twice(bool is_wrong)
{
    ID3D11Asynchronous *query = ended_query(D3D11_QUERY_TIMESTAMP);
    if (!is_wrong)
        wait_for(query);
    ID3D11DeviceContext_End(context, query);
    dc_release(query);
}

/* Wine does not tell the layer the flags of a device. The finding goes only to the log. */
static void defer_on_a_single_threaded_device(void)
{
    ID3D11Device *other = NULL;
    ID3D11DeviceContext *deferred = NULL;
    REQUIRE(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, D3D11_CREATE_DEVICE_SINGLETHREADED, NULL,
                              0, D3D11_SDK_VERSION, &other, NULL, NULL));
    ID3D11Device_CreateDeferredContext(other, 0, &deferred);
    dc_release(deferred);
    dc_release(other);
}

static volatile LONG must_stop;

/* A getter, so that the drivers survive the race. */
static DWORD WINAPI use_the_context(void *own_lock)
{
    while (!must_stop) {
        D3D11_PRIMITIVE_TOPOLOGY topology;
        if (own_lock)
            EnterCriticalSection(own_lock);
        ID3D11DeviceContext_IAGetPrimitiveTopology(context, &topology);
        if (own_lock)
            LeaveCriticalSection(own_lock);
    }
    return 0;
}

static void race(bool until_reported, CRITICAL_SECTION *own_lock)
{
    must_stop = FALSE;
    const HANDLE threads[] = {CreateThread(NULL, 0, use_the_context, own_lock, 0, NULL),
                              CreateThread(NULL, 0, use_the_context, own_lock, 0, NULL)};
    for (int i = 0; i < (until_reported ? 3000 : 10) && !ID3D11InfoQueue_GetNumStoredMessages(queue); i++)
        Sleep(10);
    must_stop = TRUE;
    WaitForMultipleObjects(COUNT_OF(threads), threads, TRUE, INFINITE);
}

static void two_threads(bool is_wrong)
{
    CRITICAL_SECTION lock;
    InitializeCriticalSection(&lock);
    race(is_wrong, is_wrong ? NULL : &lock);
    DeleteCriticalSection(&lock);
}

/* The device's ID3D10Multithread has the same id, and is how Media Foundation's users turn the protection on.
 */
static void two_threads_unprotected(bool is_wrong)
{
    ID3D11Multithread *multithread = dc_query(device, &IID_ID3D11Multithread);
    ID3D11Multithread_SetMultithreadProtected(multithread, !is_wrong);
    race(is_wrong, NULL);
    ID3D11Multithread_SetMultithreadProtected(multithread, FALSE);
}

struct window {
    IDXGISwapChain *swap_chain;
    ID3D11RenderTargetView *target;
};

static ID3D11Resource *back_buffer_of(IDXGISwapChain *swap_chain)
{
    ID3D11Resource *buffer = NULL;
    REQUIRE(IDXGISwapChain_GetBuffer(swap_chain, 0, &IID_ID3D11Texture2D, (void **)&buffer));
    return buffer;
}

static void create_target(struct window *window)
{
    ID3D11Resource *buffer = back_buffer_of(window->swap_chain);
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, buffer, NULL, &window->target));
    dc_release(buffer);
}

static struct window show_a_frame(DXGI_SWAP_EFFECT effect)
{
    IDXGIFactory *factory = NULL;
    REQUIRE(CreateDXGIFactory(&IID_IDXGIFactory, (void **)&factory));
    DXGI_SWAP_CHAIN_DESC desc = describe_swap_chain(1);
    desc.BufferCount = 2;
    desc.SwapEffect = effect;
    struct window window;
    REQUIRE(IDXGIFactory_CreateSwapChain(factory, (IUnknown *)device, &desc, &window.swap_chain));
    dc_release(factory);
    create_target(&window);
    draw_scene(&scene, context, window.target, 1);
    REQUIRE(IDXGISwapChain_Present(window.swap_chain, 0, 0));
    return window;
}

static void close_window(struct window window)
{
    ID3D11DeviceContext_ClearState(context);
    dc_release(window.target);
    dc_release(window.swap_chain);
}

static HRESULT resize(IDXGISwapChain *swap_chain)
{
    return IDXGISwapChain_ResizeBuffers(swap_chain, 0, 2 * SCENE_SIZE, 2 * SCENE_SIZE, DXGI_FORMAT_UNKNOWN,
                                        0);
}

/* The depth buffer of the corrected form has the new size, so a stale record of the back buffer would show.
 */
static void resize_with_a_view(bool is_wrong)
{
    struct window window = show_a_frame(DXGI_SWAP_EFFECT_DISCARD);
    ID3D11DeviceContext_ClearState(context);
    if (is_wrong) {
        resize(window.swap_chain);
    } else {
        dc_release(window.target);
        REQUIRE(resize(window.swap_chain));
        create_target(&window);
        const D3D11_TEXTURE2D_DESC desc = {2 * SCENE_SIZE,
                                           2 * SCENE_SIZE,
                                           1,
                                           1,
                                           DXGI_FORMAT_D32_FLOAT,
                                           {1, 0},
                                           .BindFlags = D3D11_BIND_DEPTH_STENCIL};
        ID3D11Texture2D *texture = NULL;
        ID3D11DepthStencilView *depth = NULL;
        REQUIRE(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture));
        REQUIRE(ID3D11Device_CreateDepthStencilView(device, (ID3D11Resource *)texture, NULL, &depth));
        ID3D11DeviceContext_OMSetRenderTargets(context, 1, &window.target, depth);
        dc_release(depth);
        dc_release(texture);
    }
    close_window(window);
}

static void resize_with_a_reference(bool is_wrong)
{
    const struct window window = show_a_frame(DXGI_SWAP_EFFECT_DISCARD);
    ID3D11DeviceContext_ClearState(context);
    dc_release(window.target);
    ID3D11Resource *buffer = is_wrong ? back_buffer_of(window.swap_chain) : NULL;
    resize(window.swap_chain);
    dc_release(buffer);
    dc_release(window.swap_chain);
}

static void resize_with_a_view_from_a_getter(bool is_wrong)
{
    const struct window window = show_a_frame(DXGI_SWAP_EFFECT_DISCARD);
    dc_release(window.target);
    ID3D11RenderTargetView *target = NULL;
    ID3D11DeviceContext_OMGetRenderTargets(context, 1, &target, NULL);
    ID3D11DeviceContext_ClearState(context);
    if (!is_wrong)
        dc_release(target);
    resize(window.swap_chain);
    close_window((struct window){window.swap_chain, is_wrong ? target : NULL});
}

/* A flip-model Present has unbound the view already. */
static void resize_with_a_binding(bool is_wrong)
{
    const struct window window =
        show_a_frame(is_wrong ? DXGI_SWAP_EFFECT_DISCARD : DXGI_SWAP_EFFECT_FLIP_DISCARD);
    dc_release(window.target);
    resize(window.swap_chain);
    close_window((struct window){.swap_chain = window.swap_chain});
}

static void flip_target_bound_once(bool is_wrong)
{
    const struct window window = show_a_frame(DXGI_SWAP_EFFECT_FLIP_DISCARD);
    if (!is_wrong)
        ID3D11DeviceContext_OMSetRenderTargets(context, 1, &window.target, NULL);
    REQUIRE(IDXGISwapChain_Present(window.swap_chain, 0, DXGI_PRESENT_TEST));
    ID3D11DeviceContext_Draw(context, 3, 0);
    close_window(window);
}

static void target_bound_once(bool is_wrong)
{
    const struct window window =
        show_a_frame(is_wrong ? DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL : DXGI_SWAP_EFFECT_DISCARD);
    ID3D11DeviceContext_Draw(context, 3, 0);
    close_window(window);
}

/* As an overlay does. */
static void use_another_state(void)
{
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    ID3D11Device1 *device1 = dc_query(device, &IID_ID3D11Device1);
    ID3D11DeviceContext1 *context1 = dc_query(context, &IID_ID3D11DeviceContext1);
    ID3DDeviceContextState *other = NULL, *own = NULL;
    REQUIRE(ID3D11Device1_CreateDeviceContextState(device1, 0, &feature_level, 1, D3D11_SDK_VERSION,
                                                   &IID_ID3D11Device, NULL, &other));
    ID3D11DeviceContext1_SwapDeviceContextState(context1, other, &own);
    ID3D11DeviceContext1_SwapDeviceContextState(context1, own, NULL);
    dc_release(own);
    dc_release(other);
}

static void back_buffer_read_after_present(bool is_wrong)
{
    const struct window window =
        show_a_frame(is_wrong ? DXGI_SWAP_EFFECT_DISCARD : DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL);
    use_another_state();
    ID3D11Resource *buffer = back_buffer_of(window.swap_chain);
    ID3D11ShaderResourceView *view = NULL;
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, buffer, NULL, &view));
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    dc_release(view);
    dc_release(buffer);
    close_window(window);
}

static void validation_without_a_layout(bool is_wrong)
{
    const struct window window = show_a_frame(DXGI_SWAP_EFFECT_DISCARD);
    if (is_wrong)
        ID3D11DeviceContext_IASetInputLayout(context, NULL);
    REQUIRE(ID3D11Debug_ValidateContext(debug, context));
    close_window(window);
}

static ID3D11ShaderResourceView *new_renamed_view(void)
{
    D3D11_TEXTURE2D_DESC desc = describe_texture(DXGI_FORMAT_R8G8B8A8_UNORM);
    desc.MipLevels = 1; /* Only such a texture has an IDXGISurface. */
    ID3D11Texture2D *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    REQUIRE(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture));
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, NULL, &view));
    dc_release(texture);
    REQUIRE(ID3D11ShaderResourceView_SetPrivateData(view, &WKPDID_D3DDebugObjectName, 6, "loader"));
    REQUIRE(ID3D11ShaderResourceView_SetPrivateData(view, &WKPDID_D3DDebugObjectName, 10, "brick wall"));
    return view;
}

/* DXVK keeps every state, and both drivers keep a view that is bound. Neither is the program's leak. */
static void leaked_view(bool is_wrong)
{
    ID3D11BlendState *state = NULL;
    REQUIRE(ID3D11Device_CreateBlendState(device, &(D3D11_BLEND_DESC){0}, &state));
    dc_release(state);
    ID3D11ShaderResourceView *view = new_renamed_view();
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    if (!is_wrong)
        dc_release(view);
    REQUIRE(ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL));
    if (is_wrong)
        dc_release(view);
}

/* The texture's last reference comes from its view, and goes through another interface. */
static void leak_texture_as(const IID *iid, bool is_wrong)
{
    ID3D11ShaderResourceView *view = new_renamed_view();
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    ID3D11Resource *texture = NULL;
    void *other = NULL;
    ID3D11ShaderResourceView_GetResource(view, &texture);
    REQUIRE(ID3D11Resource_QueryInterface(texture, iid, &other));
    dc_release(view);
    dc_release(texture);
    if (!is_wrong)
        dc_release(other);
    REQUIRE(ID3D11Debug_ReportLiveDeviceObjects(debug, D3D11_RLDO_DETAIL));
    if (is_wrong)
        dc_release(other);
}

static void leaked_surface(bool is_wrong)
{
    leak_texture_as(&IID_IDXGISurface, is_wrong);
}

static void leaked_d3d10_texture(bool is_wrong)
{
    leak_texture_as(&IID_ID3D10Texture2D, is_wrong);
}

/* clang-format off */
#define MISTAKE(function, ID) {#function, function, D3D11_MESSAGE_ID_##ID}
/* clang-format on */

struct mistake {
    const char *name;
    void (*make)(bool is_wrong);
    D3D11_MESSAGE_ID id;
};

static bool queue_has(D3D11_MESSAGE_ID id)
{
    D3D11_INFO_QUEUE_FILTER filter = {.AllowList = {.NumIDs = 1, .pIDList = &id}};
    REQUIRE(ID3D11InfoQueue_PushRetrievalFilter(queue, &filter));
    const UINT64 count = ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(queue);
    ID3D11InfoQueue_PopRetrievalFilter(queue);
    return count > 0;
}

static void make(const struct mistake *mistake)
{
    mistake->make(true);
    printf("%s%s:", mistake->name, queue_has(mistake->id) ? "" : " lacks its id");
    print_messages(device);
    ID3D11DeviceContext_ClearState(context);
    mistake->make(false);
    printf("; corrected:");
    print_messages(device);
    printf("\n");
    fflush(stdout);
    ID3D11DeviceContext_ClearState(context);
}

int main(void)
{
    static const struct mistake mistakes[] = {
        MISTAKE(copy_from_mapped_buffer, COPYSUBRESOURCEREGION_INVALIDSOURCESTATE),
        MISTAKE(first_deferred_map_appends, RESOURCE_MAP_WITHOUT_INITIAL_DISCARD),
        MISTAKE(timestamp_ended_twice, QUERY_END_ABANDONING_PREVIOUS_RESULTS),
        MISTAKE(two_threads, CORRUPTED_MULTITHREADING),
        MISTAKE(two_threads_unprotected, CORRUPTED_MULTITHREADING),
        MISTAKE(resize_with_a_view, UNKNOWN),
        MISTAKE(resize_with_a_reference, UNKNOWN),
        MISTAKE(resize_with_a_view_from_a_getter, UNKNOWN),
        MISTAKE(resize_with_a_binding, UNKNOWN),
        MISTAKE(flip_target_bound_once, DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET_DUE_TO_FLIP_PRESENT),
        MISTAKE(target_bound_once, DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET_DUE_TO_FLIP_PRESENT),
        MISTAKE(back_buffer_read_after_present, DEVICE_PSSETSHADERRESOURCES_HAZARD),
        MISTAKE(validation_without_a_layout, DEVICE_DRAW_INPUTLAYOUT_NOT_SET),
    };
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    REQUIRE(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, D3D11_CREATE_DEVICE_DEBUG, &feature_level,
                              1, D3D11_SDK_VERSION, &device, NULL, &context));
    REQUIRE(ID3D11Device_QueryInterface(device, &IID_ID3D11InfoQueue, (void **)&queue));
    REQUIRE(ID3D11Device_QueryInterface(device, &IID_ID3D11Debug, (void **)&debug));
    scene = create_scene(device);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        make(&mistakes[i]);
    release_scene(&scene);
    defer_on_a_single_threaded_device();
    make(&(const struct mistake)MISTAKE(leaked_view, LIVE_SHADERRESOURCEVIEW));
    make(&(const struct mistake)MISTAKE(leaked_surface, LIVE_TEXTURE2D));
    make(&(const struct mistake)MISTAKE(leaked_d3d10_texture, LIVE_TEXTURE2D));

    new_renamed_view();
    /* wined3d's thread must be idle at exit, and releasing the query would give it more work. */
    wait_for(ended_query(D3D11_QUERY_EVENT));
    dc_release(debug);
    dc_release(queue);
    dc_release(context);
    dc_release(device);
    return 0;
}
