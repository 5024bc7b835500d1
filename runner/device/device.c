#include "runner/device/device.h"

#include "runner/device/capabilities.h"
#include "runner/device/llvmpipe.h"
#include "runner/device/predicate.h"
#include "runner/device/state.h"
#include "runner/device/view.h"

static D3D_FEATURE_LEVEL get_level(const struct builtin_device *self)
{
    return self->feature_level;
}

static UINT get_flags(const struct builtin_device *self)
{
    return self->flags;
}

static HRESULT get_removed_reason(const struct builtin_device *self)
{
    (void)self;
    return S_OK;
}

static void get_context(const struct builtin_device *self, ID3D11DeviceContext **context)
{
    *context = builtin_object_share(self->context);
}

static HRESULT create_deferred_context(const struct builtin_device *self, UINT flags,
                                       ID3D11DeviceContext **context)
{
    (void)self, (void)flags;
    *context = NULL;
    return E_NOTIMPL;
}

BUILTIN_DEFINE_MISSING(ID3D11Device)

#define SLOT(method, function) BUILTIN_SLOT(ID3D11Device, method, function)

static const ID3D11DeviceVtbl vtable = {
    BUILTIN_MISSING_SLOTS(ID3D11Device) BUILTIN_OBJECT_SLOTS(ID3D11Device),
    SLOT(GetFeatureLevel, get_level),
    SLOT(GetCreationFlags, get_flags),
    SLOT(GetDeviceRemovedReason, get_removed_reason),
    SLOT(GetImmediateContext, get_context),
    SLOT(CreateDeferredContext, create_deferred_context),

    SLOT(CheckFormatSupport, builtin_device_check_format),
    SLOT(CheckMultisampleQualityLevels, builtin_device_check_samples),
    SLOT(CheckFeatureSupport, builtin_device_check_feature),

    SLOT(CreateBuffer, builtin_buffer_create),
    SLOT(CreateTexture1D, builtin_texture1d_create),
    SLOT(CreateTexture2D, builtin_texture2d_create),
    SLOT(CreateTexture3D, builtin_texture3d_create),
    SLOT(CreateShaderResourceView, builtin_shader_view_create),
    SLOT(CreateRenderTargetView, builtin_target_view_create),
    SLOT(CreateDepthStencilView, builtin_depth_view_create),
    SLOT(CreateBlendState, builtin_blend_state_create),
    SLOT(CreateDepthStencilState, builtin_depth_state_create),
    SLOT(CreateRasterizerState, builtin_rasterizer_state_create),
    SLOT(CreateSamplerState, builtin_sampler_state_create),
    SLOT(CreatePredicate, builtin_predicate_create),
    SLOT(CreateQuery, builtin_predicate_create),
};

static void finish(void *object)
{
    builtin_object_drop(((struct builtin_device *)object)->context);
}

/* Zero if the device has none of them. */
static D3D_FEATURE_LEVEL choose_level(const D3D_FEATURE_LEVEL *levels, UINT count)
{
    if (!levels)
        return D3D_FEATURE_LEVEL_11_0;
    for (UINT i = 0; i < count; i++)
        if (levels[i] >= D3D_FEATURE_LEVEL_9_1 && levels[i] <= D3D_FEATURE_LEVEL_11_1)
            return levels[i];
    return 0;
}

BUILTIN_EXPORT HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software,
                                                UINT flags, const D3D_FEATURE_LEVEL *levels, UINT mip_count,
                                                UINT sdk_version, ID3D11Device **device,
                                                D3D_FEATURE_LEVEL *chosen, ID3D11DeviceContext **context)
{
    (void)adapter, (void)type, (void)software, (void)sdk_version;
    D3D_FEATURE_LEVEL feature_level = choose_level(levels, mip_count);
    if (!feature_level || dc_llvmpipe_describe()->error)
        return DXGI_ERROR_UNSUPPORTED;

    static const struct builtin_class class = {
        &vtable, sizeof(struct builtin_device), {&IID_ID3D11Device}, finish};
    struct builtin_device *self = builtin_object_create(&class, NULL);
    self->feature_level = feature_level;
    self->flags = flags;
    self->context = builtin_context_create(self);
    if (chosen)
        *chosen = feature_level;
    if (context)
        get_context(self, context);
    builtin_object_return(self, device);
    return device || context ? S_OK : S_FALSE;
}
