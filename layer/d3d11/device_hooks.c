/* The device methods that rules look at, and those that hand out a context. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/device.h"
#include "layer/rules/multisample.h"
#include "layer/rules/support.h"
#include "layer/rules/texture.h"
#include "layer/rules/view.h"

static struct dc_d3d11_device *device_of(const struct dc_hooked_call *call)
{
    return (struct dc_d3d11_device *)call->attachment;
}

static const ID3D11Device5Vtbl *driver_of(const struct dc_hooked_call *call)
{
    return call->original;
}

static void check_buffer(const struct dc_d3d11_device *device, const D3D11_BUFFER_DESC *desc,
                         const D3D11_SUBRESOURCE_DATA *data, struct dc_findings *findings)
{
    (void)device, (void)data;
    if (desc) {
        const struct dc_resource_facts buffer = dc_buffer_facts(desc);
        dc_check_buffer(&buffer, findings);
    }
}

static void check_texture(const struct dc_d3d11_device *device, const struct dc_resource_facts *texture,
                          const D3D11_SUBRESOURCE_DATA *data, struct dc_findings *findings)
{
    const struct dc_device_facts *facts = device->facts;
    dc_check_texture(facts, texture, data, findings);
    if (texture && dc_asks_for_multisampling(texture->samples)) {
        const UINT quality_levels = dc_d3d11_quality_levels(device, texture->format, texture->samples.Count);
        dc_check_multisampled_texture(facts, texture, data != NULL, quality_levels, findings);
    }
}

/* A later revision's description only adds to the end of the first's, so each takes either. */
#define TEXTURE_CHECK(function, Description, facts_of)                                                       \
    static void function(const struct dc_d3d11_device *device, const void *any_revision,                     \
                         const D3D11_SUBRESOURCE_DATA *data, struct dc_findings *findings)                   \
    {                                                                                                        \
        Description desc;                                                                                    \
        struct dc_resource_facts texture;                                                                    \
        if (any_revision)                                                                                    \
            texture = facts_of(memcpy(&desc, any_revision, sizeof(desc)));                                   \
        check_texture(device, any_revision ? &texture : NULL, data, findings);                               \
    }
TEXTURE_CHECK(check_texture1d, D3D11_TEXTURE1D_DESC, dc_texture1d_facts)
TEXTURE_CHECK(check_texture2d, D3D11_TEXTURE2D_DESC, dc_texture2d_facts)
TEXTURE_CHECK(check_texture3d, D3D11_TEXTURE3D_DESC, dc_texture3d_facts)

static void check_shader_view(const struct dc_d3d11_device *device, ID3D11Resource *resource,
                              const void *any_revision, struct dc_findings *findings)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC copy;
    const D3D11_SHADER_RESOURCE_VIEW_DESC *desc =
        any_revision ? memcpy(&copy, any_revision, sizeof(copy)) : NULL;
    struct dc_resource_facts facts;
    const DXGI_FORMAT format = desc ? desc->Format : DXGI_FORMAT_UNKNOWN;
    dc_check_shader_resource_view(device->facts, dc_describe_resource_as(resource, format, &facts), desc,
                                  findings);
    if (resource && desc)
        dc_check_view_samples(&facts,
                              desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DMS ||
                                  desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY,
                              findings);
}

#define TARGET_CHECK(function, Description, DIMENSION)                                                       \
    static void function(const struct dc_d3d11_device *device, ID3D11Resource *resource,                     \
                         const Description *desc, struct dc_findings *findings)                              \
    {                                                                                                        \
        (void)device;                                                                                        \
        struct dc_resource_facts facts;                                                                      \
        if (desc && dc_describe_resource(resource, &facts))                                                  \
            dc_check_view_samples(&facts,                                                                    \
                                  desc->ViewDimension == DIMENSION##_TEXTURE2DMS ||                          \
                                      desc->ViewDimension == DIMENSION##_TEXTURE2DMSARRAY,                   \
                                  findings);                                                                 \
    }
TARGET_CHECK(check_target_view, D3D11_RENDER_TARGET_VIEW_DESC, D3D11_RTV_DIMENSION)
TARGET_CHECK(check_target_view1, D3D11_RENDER_TARGET_VIEW_DESC1, D3D11_RTV_DIMENSION)
TARGET_CHECK(check_depth_view, D3D11_DEPTH_STENCIL_VIEW_DESC, D3D11_DSV_DIMENSION)

/* Each creation takes two inputs and gives one object. `named` is the input that can have a debug name. */
#define CREATION_HOOK(Interface, Method, First, Second, Object, check, named)                                \
    static HRESULT STDMETHODCALLTYPE hook_##Method(ID3D11Device5 *self, First first, Second second,          \
                                                   Object object)                                            \
    {                                                                                                        \
        const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);                              \
        struct dc_findings findings;                                                                         \
        dc_findings_init(&findings);                                                                         \
        if (device_of(&call))                                                                                \
            check(device_of(&call), first, second, &findings);                                               \
        HRESULT result = E_INVALIDARG;                                                                       \
        if (dc_d3d11_allows(device_of(&call), #Interface "::" #Method, named, NULL, &findings))              \
            result = driver_of(&call)->Method(self, first, second, object);                                  \
        else if (object)                                                                                     \
            *object = NULL;                                                                                  \
        dc_hook_leave(&call);                                                                                \
        return result;                                                                                       \
    }
#define RESOURCE_HOOK(Interface, Method, Description, Object, check)                                         \
    CREATION_HOOK(Interface, Method, const Description *, const D3D11_SUBRESOURCE_DATA *, struct Object **,  \
                  check, NULL)
#define VIEW_HOOK(Interface, Method, Description, Object, check)                                             \
    CREATION_HOOK(Interface, Method, ID3D11Resource *, const Description *, struct Object **, check, first)

RESOURCE_HOOK(ID3D11Device, CreateBuffer, D3D11_BUFFER_DESC, ID3D11Buffer, check_buffer)
RESOURCE_HOOK(ID3D11Device, CreateTexture1D, D3D11_TEXTURE1D_DESC, ID3D11Texture1D, check_texture1d)
RESOURCE_HOOK(ID3D11Device, CreateTexture2D, D3D11_TEXTURE2D_DESC, ID3D11Texture2D, check_texture2d)
RESOURCE_HOOK(ID3D11Device, CreateTexture3D, D3D11_TEXTURE3D_DESC, ID3D11Texture3D, check_texture3d)
RESOURCE_HOOK(ID3D11Device3, CreateTexture2D1, D3D11_TEXTURE2D_DESC1, ID3D11Texture2D1, check_texture2d)
RESOURCE_HOOK(ID3D11Device3, CreateTexture3D1, D3D11_TEXTURE3D_DESC1, ID3D11Texture3D1, check_texture3d)
VIEW_HOOK(ID3D11Device, CreateShaderResourceView, D3D11_SHADER_RESOURCE_VIEW_DESC, ID3D11ShaderResourceView,
          check_shader_view)
VIEW_HOOK(ID3D11Device, CreateRenderTargetView, D3D11_RENDER_TARGET_VIEW_DESC, ID3D11RenderTargetView,
          check_target_view)
VIEW_HOOK(ID3D11Device, CreateDepthStencilView, D3D11_DEPTH_STENCIL_VIEW_DESC, ID3D11DepthStencilView,
          check_depth_view)
VIEW_HOOK(ID3D11Device3, CreateShaderResourceView1, D3D11_SHADER_RESOURCE_VIEW_DESC1,
          ID3D11ShaderResourceView1, check_shader_view)
VIEW_HOOK(ID3D11Device3, CreateRenderTargetView1, D3D11_RENDER_TARGET_VIEW_DESC1, ID3D11RenderTargetView1,
          check_target_view1)

static bool enforces(const struct dc_hooked_call *call)
{
    return device_of(call) && device_of(call)->enforces;
}

/* Windows gives E_FAIL for a format that supports nothing: Wine's d3d11 tests, test_format_support. */
static HRESULT restrict_support(const struct dc_hooked_call *call, DXGI_FORMAT format, UINT *support)
{
    *support = dc_permitted_format_support(device_of(call)->facts->level, format, *support);
    return *support ? S_OK : E_FAIL;
}

static HRESULT STDMETHODCALLTYPE hook_CheckFormatSupport(ID3D11Device5 *self, DXGI_FORMAT format,
                                                         UINT *support)
{
    const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);
    HRESULT result = driver_of(&call)->CheckFormatSupport(self, format, support);
    if (enforces(&call) && SUCCEEDED(result) && support)
        result = restrict_support(&call, format, support);
    dc_hook_leave(&call);
    return result;
}

static HRESULT STDMETHODCALLTYPE hook_CheckFeatureSupport(ID3D11Device5 *self, D3D11_FEATURE feature,
                                                          void *data, UINT size)
{
    const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);
    HRESULT result = driver_of(&call)->CheckFeatureSupport(self, feature, data, size);
    D3D11_FEATURE_DATA_FORMAT_SUPPORT *query = data;
    if (enforces(&call) && SUCCEEDED(result) && feature == D3D11_FEATURE_FORMAT_SUPPORT &&
        size == sizeof(*query))
        result = restrict_support(&call, query->InFormat, &query->OutFormatSupport);
    dc_hook_leave(&call);
    return result;
}

static HRESULT STDMETHODCALLTYPE hook_CheckMultisampleQualityLevels(ID3D11Device5 *self, DXGI_FORMAT format,
                                                                    UINT count, UINT *levels)
{
    const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);
    HRESULT result = driver_of(&call)->CheckMultisampleQualityLevels(self, format, count, levels);
    if (enforces(&call))
        result = dc_permitted_quality_levels(format, count, result, levels);
    dc_hook_leave(&call);
    return result;
}

static HRESULT STDMETHODCALLTYPE hook_CheckMultisampleQualityLevels1(ID3D11Device5 *self, DXGI_FORMAT format,
                                                                     UINT count, UINT flags, UINT *levels)
{
    const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);
    HRESULT result = driver_of(&call)->CheckMultisampleQualityLevels1(self, format, count, flags, levels);
    if (enforces(&call))
        result = dc_permitted_quality_levels(format, count, result, levels);
    dc_hook_leave(&call);
    return result;
}

/* The reference that the driver adds to its context becomes a reference to the wrapper. */
#define CONTEXT_HOOKS(revision)                                                                              \
    static void STDMETHODCALLTYPE hook_GetImmediateContext##revision(                                        \
        ID3D11Device5 *self, ID3D11DeviceContext##revision **context)                                        \
    {                                                                                                        \
        const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);                              \
        driver_of(&call)->GetImmediateContext##revision(self, context);                                      \
        if (device_of(&call) && context && *context)                                                         \
            *context = (void *)&device_of(&call)->immediate.wrapper;                                         \
        dc_hook_leave(&call);                                                                                \
    }                                                                                                        \
    static HRESULT STDMETHODCALLTYPE hook_CreateDeferredContext##revision(                                   \
        ID3D11Device5 *self, UINT flags, ID3D11DeviceContext##revision **context)                            \
    {                                                                                                        \
        const struct dc_hooked_call call = dc_hook_enter(self, CALLER_ADDRESS);                              \
        const HRESULT result = driver_of(&call)->CreateDeferredContext##revision(self, flags, context);      \
        if (device_of(&call) && SUCCEEDED(result) && context && *context)                                    \
            *context = dc_context_wrap_deferred(*context, device_of(&call));                                 \
        dc_hook_leave(&call);                                                                                \
        return result;                                                                                       \
    }
CONTEXT_HOOKS()
CONTEXT_HOOKS(1)
CONTEXT_HOOKS(2)
CONTEXT_HOOKS(3)

static const struct dc_revision revisions[] = {
    DC_REVISION(ID3D11Device),  DC_REVISION(ID3D11Device1), DC_REVISION(ID3D11Device2),
    DC_REVISION(ID3D11Device3), DC_REVISION(ID3D11Device4), DC_REVISION(ID3D11Device5),
};

#define HOOK(Method) DC_HOOK(ID3D11Device5Vtbl, Method, hook_##Method)
static const struct dc_hook hooks[] = {
    HOOK(CreateBuffer),
    HOOK(CreateTexture1D),
    HOOK(CreateTexture2D),
    HOOK(CreateTexture3D),
    HOOK(CreateTexture2D1),
    HOOK(CreateTexture3D1),
    HOOK(CreateShaderResourceView),
    HOOK(CreateRenderTargetView),
    HOOK(CreateDepthStencilView),
    HOOK(CreateShaderResourceView1),
    HOOK(CreateRenderTargetView1),
    HOOK(CheckFormatSupport),
    HOOK(CheckFeatureSupport),
    HOOK(CheckMultisampleQualityLevels),
    HOOK(CheckMultisampleQualityLevels1),
    HOOK(GetImmediateContext),
    HOOK(GetImmediateContext1),
    HOOK(GetImmediateContext2),
    HOOK(GetImmediateContext3),
    HOOK(CreateDeferredContext),
    HOOK(CreateDeferredContext1),
    HOOK(CreateDeferredContext2),
    HOOK(CreateDeferredContext3),
};

const struct dc_hook_set dc_d3d11_hooks = {revisions, COUNT_OF(revisions), hooks, COUNT_OF(hooks)};
