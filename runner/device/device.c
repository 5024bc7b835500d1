#include "runner/device/device.h"

#include "runner/device/capabilities.h"
#include "runner/device/deferred.h"
#include "runner/device/dxgi/factory.h"
#include "runner/device/generated/d3d11_slots.h"
#include "runner/device/llvmpipe.h"
#include "runner/device/query.h"
#include "runner/device/saved_bindings.h"
#include "runner/device/shader.h"
#include "runner/device/state.h"
#include "runner/device/transfer.h"
#include "runner/device/view.h"

static D3D_FEATURE_LEVEL get_feature_level(ID3D11Device5 *iface)
{
    return builtin_device_from(iface)->feature_level;
}

static UINT get_creation_flags(ID3D11Device5 *iface)
{
    return builtin_device_from(iface)->flags;
}

static HRESULT set_exception_mode(ID3D11Device5 *iface, UINT flags)
{
    builtin_device_from(iface)->exception_mode = flags;
    return S_OK;
}

static UINT get_exception_mode(ID3D11Device5 *iface)
{
    return builtin_device_from(iface)->exception_mode;
}

static HRESULT get_removed_reason(ID3D11Device5 *iface)
{
    (void)iface;
    return S_OK;
}

static void get_context(ID3D11Device5 *iface, ID3D11DeviceContext **context)
{
    if (context)
        *context = builtin_object_share(builtin_device_from(iface)->context);
}

static void get_context1(ID3D11Device5 *iface, ID3D11DeviceContext1 **context)
{
    get_context(iface, (ID3D11DeviceContext **)context);
}

static void get_context2(ID3D11Device5 *iface, ID3D11DeviceContext2 **context)
{
    get_context(iface, (ID3D11DeviceContext **)context);
}

static void get_context3(ID3D11Device5 *iface, ID3D11DeviceContext3 **context)
{
    get_context(iface, (ID3D11DeviceContext **)context);
}

static const ID3D11Device5Vtbl vtable = {
    DEFAULT_SLOTS_ID3D11Device5,
    .QueryInterface = builtin_query_device,
    .GetFeatureLevel = get_feature_level,
    .GetCreationFlags = get_creation_flags,
    .SetExceptionMode = set_exception_mode,
    .GetExceptionMode = get_exception_mode,
    .GetDeviceRemovedReason = get_removed_reason,
    .GetImmediateContext = get_context,
    .GetImmediateContext1 = get_context1,
    .GetImmediateContext2 = get_context2,
    .GetImmediateContext3 = get_context3,

    .CheckFormatSupport = builtin_check_format_support,
    .CheckMultisampleQualityLevels = builtin_check_quality_levels,
    .CheckMultisampleQualityLevels1 = builtin_check_quality_levels1,
    .WriteToSubresource = builtin_write_to_subresource,
    .ReadFromSubresource = builtin_read_from_subresource,
    .CheckFeatureSupport = builtin_check_feature_support,

    .CreateBuffer = builtin_create_buffer,
    .CreateTexture1D = builtin_create_texture1d,
    .CreateTexture2D = builtin_create_texture2d,
    .CreateTexture2D1 = builtin_create_texture2d1,
    .CreateTexture3D = builtin_create_texture3d,
    .CreateTexture3D1 = builtin_create_texture3d1,
    .CreateShaderResourceView = builtin_create_shader_view,
    .CreateShaderResourceView1 = builtin_create_shader_view1,
    .CreateRenderTargetView = builtin_create_target_view,
    .CreateRenderTargetView1 = builtin_create_target_view1,
    .CreateDepthStencilView = builtin_create_depth_view,
    .CreateUnorderedAccessView = builtin_create_unordered_view,
    .CreateUnorderedAccessView1 = builtin_create_unordered_view1,
    .CreateInputLayout = builtin_create_input_layout,
    .CreateVertexShader = builtin_create_vertex_shader,
    .CreateHullShader = builtin_create_hull_shader,
    .CreateDomainShader = builtin_create_domain_shader,
    .CreateGeometryShader = builtin_create_geometry_shader,
    .CreatePixelShader = builtin_create_pixel_shader,
    .CreateComputeShader = builtin_create_compute_shader,
    .CreateGeometryShaderWithStreamOutput = builtin_create_stream_output_shader,
    .CreateBlendState = builtin_create_blend_state,
    .CreateBlendState1 = builtin_create_blend_state1,
    .CreateDepthStencilState = builtin_create_depth_state,
    .CreateRasterizerState = builtin_create_rasterizer_state,
    .CreateRasterizerState1 = builtin_create_rasterizer_state1,
    .CreateRasterizerState2 = builtin_create_rasterizer_state2,
    .CreateSamplerState = builtin_create_sampler_state,
    .CreateDeferredContext = builtin_create_deferred_context,
    .CreateDeferredContext1 = builtin_create_deferred_context1,
    .CreateDeferredContext2 = builtin_create_deferred_context2,
    .CreateDeferredContext3 = builtin_create_deferred_context3,
    .CreateDeviceContextState = builtin_create_context_state,
    .CreateQuery = builtin_create_query,
    .CreateQuery1 = builtin_create_query1,
    .CreatePredicate = builtin_create_predicate,
    .CheckCounterInfo = builtin_check_counter_info,
    .CreateCounter = builtin_create_counter,
};

static void finish(void *object)
{
    builtin_object_drop(((struct builtin_device *)object)->context);
}

BUILTIN_EXPORT HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software,
                                                UINT flags, const D3D_FEATURE_LEVEL *feature_levels,
                                                UINT feature_level_count, UINT sdk_version,
                                                ID3D11Device **device, D3D_FEATURE_LEVEL *chosen,
                                                ID3D11DeviceContext **context)
{
    (void)adapter, (void)type, (void)software, (void)sdk_version;
    D3D_FEATURE_LEVEL feature_level = feature_levels
                                          ? builtin_choose_feature_level(feature_levels, feature_level_count)
                                          : D3D_FEATURE_LEVEL_11_0;
    if (!feature_level || dc_llvmpipe_describe()->error)
        return DXGI_ERROR_UNSUPPORTED;

    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_device),
        .iids = {&IID_ID3D11Device, &IID_ID3D11Device1, &IID_ID3D11Device2, &IID_ID3D11Device3,
                 &IID_ID3D11Device4, &IID_ID3D11Device5},
        .finish = finish,
    };
    struct builtin_device *self = builtin_object_create(&class, NULL);
    self->feature_level = feature_level;
    self->flags = flags;
    self->context = builtin_context_create(self);
    if (chosen)
        *chosen = feature_level;
    if (context)
        *context = builtin_object_share(self->context);
    builtin_object_return(self, device);
    return device || context ? S_OK : S_FALSE;
}
