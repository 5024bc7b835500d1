#include "runner/device/dxgi/swap_chain.h"

#include "layer/platform/language.h"
#include "runner/device/context.h"
#include "runner/device/dxgi/back_buffer.h"
#include "runner/device/generated/d3d11_slots.h"
#include "runner/device/slots.h"
#include "runner/device/view.h"

enum {
    WINDOW_SIDE = 64
};

struct builtin_swap_chain {
    struct builtin_object object;
    DXGI_SWAP_CHAIN_DESC desc;
    /* Each has a hold. NULL for one that is not given out. */
    struct builtin_resource *buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS];
};

static struct builtin_swap_chain *swap_chain_from(IDXGISwapChain3 *iface)
{
    return (struct builtin_swap_chain *)iface;
}

static void drop_buffers(struct builtin_resource *const buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS])
{
    for (UINT i = 0; i < DXGI_MAX_SWAP_CHAIN_BUFFERS; i++)
        builtin_object_drop(buffers[i]);
}

static UINT bind_flags_for(DXGI_USAGE usage)
{
    return (usage & DXGI_USAGE_RENDER_TARGET_OUTPUT ? D3D11_BIND_RENDER_TARGET : 0) |
           (usage & DXGI_USAGE_SHADER_INPUT ? D3D11_BIND_SHADER_RESOURCE : 0) |
           (usage & DXGI_USAGE_UNORDERED_ACCESS ? D3D11_BIND_UNORDERED_ACCESS : 0);
}

/* Changes nothing if it fails. */
static HRESULT replace_buffers(struct builtin_swap_chain *self, DXGI_SWAP_CHAIN_DESC desc)
{
    if (desc.BufferCount == 0 || desc.BufferCount > DXGI_MAX_SWAP_CHAIN_BUFFERS)
        return DXGI_ERROR_INVALID_CALL;
    DXGI_MODE_DESC *mode = &desc.BufferDesc;
    mode->Width = mode->Width ? mode->Width : WINDOW_SIDE;
    mode->Height = mode->Height ? mode->Height : WINDOW_SIDE;
    const D3D11_TEXTURE2D_DESC texture = {.Width = mode->Width,
                                          .Height = mode->Height,
                                          .MipLevels = 1,
                                          .ArraySize = 1,
                                          .Format = mode->Format,
                                          .SampleDesc = desc.SampleDesc,
                                          .BindFlags = bind_flags_for(desc.BufferUsage)};
    const bool is_sequential =
        desc.SwapEffect == DXGI_SWAP_EFFECT_SEQUENTIAL || desc.SwapEffect == DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL;
    struct builtin_resource *buffers[DXGI_MAX_SWAP_CHAIN_BUFFERS] = {0};
    for (UINT i = 0; i < (is_sequential ? desc.BufferCount : 1); i++) {
        ID3D11Texture2D *buffer = NULL;
        const HRESULT result = builtin_create_texture2d(self->object.device, &texture, NULL, &buffer);
        if (FAILED(result)) {
            drop_buffers(buffers);
            return result;
        }
        buffers[i] = builtin_object_hold(buffer);
        builtin_make_back_buffer(buffers[i], desc.BufferUsage);
        builtin_object_release(buffer);
    }
    drop_buffers(self->buffers);
    memcpy(self->buffers, buffers, sizeof buffers);
    self->desc = desc;
    return S_OK;
}

static HRESULT get_desc(IDXGISwapChain3 *iface, DXGI_SWAP_CHAIN_DESC *desc)
{
    if (!desc)
        return E_INVALIDARG;
    *desc = swap_chain_from(iface)->desc;
    return S_OK;
}

static HRESULT get_buffer(IDXGISwapChain3 *iface, UINT index, REFIID iid, void **out)
{
    struct builtin_resource *buffer =
        index < DXGI_MAX_SWAP_CHAIN_BUFFERS ? swap_chain_from(iface)->buffers[index] : NULL;
    builtin_return_nulls(out, 1);
    return buffer && out ? builtin_object_query(buffer, iid, out) : DXGI_ERROR_INVALID_CALL;
}

static void unbind_views_of(const struct builtin_resource *buffer, void **slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (slots[i] && builtin_view_from(slots[i])->resource == buffer)
            builtin_bind(&slots[i], NULL);
}

/* The flip model unbinds the back buffer, as on Windows. Neither Wine nor DXVK does. */
static HRESULT present(IDXGISwapChain3 *iface, UINT sync_interval, UINT flags)
{
    (void)sync_interval;
    const struct builtin_swap_chain *self = swap_chain_from(iface);
    if (flags & (DXGI_PRESENT_TEST | DXGI_PRESENT_DO_NOT_SEQUENCE))
        return S_OK;
    /* In Direct3D 11 the contents rotate, so a view of buffer 0 stays a view of the back buffer. */
    for (UINT i = 1; i < DXGI_MAX_SWAP_CHAIN_BUFFERS && self->buffers[i]; i++) {
        struct builtin_surface *const presented = self->buffers[i - 1]->surfaces;
        self->buffers[i - 1]->surfaces = self->buffers[i]->surfaces;
        self->buffers[i]->surfaces = presented;
    }
    const DXGI_SWAP_EFFECT effect = self->desc.SwapEffect;
    if (effect == DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL || effect == DXGI_SWAP_EFFECT_FLIP_DISCARD) {
        struct builtin_bindings *bound = &builtin_device_from(self->object.device)->context->bound;
        unbind_views_of(self->buffers[0], bound->targets, COUNT_OF(bound->targets));
        unbind_views_of(self->buffers[0], bound->graphics_uavs, COUNT_OF(bound->graphics_uavs));
        unbind_views_of(self->buffers[0], bound->compute_uavs, COUNT_OF(bound->compute_uavs));
    }
    return S_OK;
}

static HRESULT resize_buffers(IDXGISwapChain3 *iface, UINT count, UINT width, UINT height, DXGI_FORMAT format,
                              UINT flags)
{
    struct builtin_swap_chain *self = swap_chain_from(iface);
    /* Any other hold is that of a reference, a view or a command list. */
    for (UINT i = 0; i < DXGI_MAX_SWAP_CHAIN_BUFFERS && self->buffers[i]; i++)
        if (self->buffers[i]->object.holds > 1)
            return DXGI_ERROR_INVALID_CALL;
    DXGI_SWAP_CHAIN_DESC desc = self->desc;
    desc.BufferCount = count ? count : desc.BufferCount;
    desc.BufferDesc.Width = width;
    desc.BufferDesc.Height = height;
    desc.BufferDesc.Format = format ? format : desc.BufferDesc.Format;
    desc.Flags = flags;
    return replace_buffers(self, desc);
}

static const IDXGISwapChain3Vtbl vtable = {
    DEFAULT_SLOTS_IDXGISwapChain3,   .GetDesc = get_desc, .GetBuffer = get_buffer, .Present = present,
    .ResizeBuffers = resize_buffers,
};

static void finish(void *object)
{
    drop_buffers(swap_chain_from(object)->buffers);
}

static HRESULT create(IUnknown *device, DXGI_SWAP_CHAIN_DESC desc, void *out)
{
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_swap_chain),
        .iids = {&IID_IDXGIObject, &IID_IDXGIDeviceSubObject, &IID_IDXGISwapChain, &IID_IDXGISwapChain1,
                 &IID_IDXGISwapChain2, &IID_IDXGISwapChain3},
        .finish = finish,
    };
    builtin_return_nulls(out, 1);
    void *owner = device ? dc_query(device, &IID_ID3D11Device) : NULL;
    if (!owner || !out)
        return DXGI_ERROR_INVALID_CALL;
    struct builtin_swap_chain *self = builtin_object_create(&class, owner);
    const HRESULT result = replace_buffers(self, desc);
    if (SUCCEEDED(result))
        return builtin_object_return(self, out);
    builtin_object_release(self);
    return result;
}

/* Without a description there are no buffers, which create() refuses. */
static DXGI_SWAP_CHAIN_DESC first_form_of(const DXGI_SWAP_CHAIN_DESC1 *desc, HWND window)
{
    if (!desc)
        return (DXGI_SWAP_CHAIN_DESC){0};
    return (DXGI_SWAP_CHAIN_DESC){
        .BufferDesc = {.Width = desc->Width, .Height = desc->Height, .Format = desc->Format},
        .SampleDesc = desc->SampleDesc,
        .BufferUsage = desc->BufferUsage,
        .BufferCount = desc->BufferCount,
        .OutputWindow = window,
        .Windowed = TRUE,
        .SwapEffect = desc->SwapEffect,
        .Flags = desc->Flags,
    };
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the vtable fixes the type. */
HRESULT builtin_create_swap_chain(IDXGIFactory2 *iface, IUnknown *device, DXGI_SWAP_CHAIN_DESC *desc,
                                  IDXGISwapChain **out)
{
    (void)iface;
    return create(device, desc ? *desc : (DXGI_SWAP_CHAIN_DESC){0}, out);
}

HRESULT builtin_create_swap_chain_for_hwnd(IDXGIFactory2 *iface, IUnknown *device, HWND window,
                                           const DXGI_SWAP_CHAIN_DESC1 *desc,
                                           const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *fullscreen,
                                           IDXGIOutput *output, IDXGISwapChain1 **out)
{
    (void)iface, (void)fullscreen, (void)output;
    return create(device, first_form_of(desc, window), out);
}

HRESULT builtin_create_swap_chain_for_composition(IDXGIFactory2 *iface, IUnknown *device,
                                                  const DXGI_SWAP_CHAIN_DESC1 *desc, IDXGIOutput *output,
                                                  IDXGISwapChain1 **out)
{
    (void)iface, (void)output;
    return create(device, first_form_of(desc, (HWND)0), out);
}
