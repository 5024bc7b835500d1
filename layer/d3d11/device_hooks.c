/* The device methods that rules look at, and those that hand out a context. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/device.h"
#include "layer/rules/multisample.h"
#include "layer/rules/support.h"
#include "layer/rules/texture.h"
#include "layer/rules/view.h"

/* NULL if the call is only to be forwarded. */
static struct dc_d3d11_device *checked_device(const ID3D11Device5 *self, const void *caller)
{
    return (struct dc_d3d11_device *)dc_state_for_call(self, caller);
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
    DC_FUNCTION_HOOK(HRESULT, ID3D11Device5, Method, hook_##Method,                                          \
                     (ID3D11Device5 * self, First first, Second second, Object object),                      \
                     (self, first, second, object))                                                          \
    {                                                                                                        \
        const struct dc_d3d11_device *device = checked_device(self, caller);                                 \
        if (!device)                                                                                         \
            return original(self, first, second, object);                                                    \
        struct dc_findings findings;                                                                         \
        dc_findings_init(&findings);                                                                         \
        check(device, first, second, &findings);                                                             \
        if (dc_d3d11_allows(device, #Interface "::" #Method, named, NULL, &findings))                        \
            return original(self, first, second, object);                                                    \
        if (object)                                                                                          \
            *object = NULL;                                                                                  \
        return E_INVALIDARG;                                                                                 \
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

static bool enforces(const ID3D11Device5 *self, const void *caller)
{
    const struct dc_d3d11_device *device = checked_device(self, caller);
    return device && device->enforces;
}

/* Windows gives E_FAIL for a format that supports nothing: Wine's d3d11 tests, test_format_support. */
static HRESULT restrict_support(ID3D11Device5 *self, DXGI_FORMAT format, UINT *support)
{
    *support = dc_permitted_format_support(ID3D11Device5_GetFeatureLevel(self), format, *support);
    return *support ? S_OK : E_FAIL;
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Device5, CheckFormatSupport, hook_CheckFormatSupport,
                 (ID3D11Device5 * self, DXGI_FORMAT format, UINT *support), (self, format, support))
{
    const HRESULT result = original(self, format, support);
    return enforces(self, caller) && SUCCEEDED(result) && support ? restrict_support(self, format, support)
                                                                  : result;
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Device5, CheckFeatureSupport, hook_CheckFeatureSupport,
                 (ID3D11Device5 * self, D3D11_FEATURE feature, void *data, UINT size),
                 (self, feature, data, size))
{
    const HRESULT result = original(self, feature, data, size);
    D3D11_FEATURE_DATA_FORMAT_SUPPORT *query = data;
    if (enforces(self, caller) && SUCCEEDED(result) && feature == D3D11_FEATURE_FORMAT_SUPPORT &&
        size == sizeof(*query))
        return restrict_support(self, query->InFormat, &query->OutFormatSupport);
    return result;
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Device5, CheckMultisampleQualityLevels, hook_CheckMultisampleQualityLevels,
                 (ID3D11Device5 * self, DXGI_FORMAT format, UINT count, UINT *levels),
                 (self, format, count, levels))
{
    const HRESULT result = original(self, format, count, levels);
    return enforces(self, caller) ? dc_permitted_quality_levels(format, count, result, levels) : result;
}

DC_FUNCTION_HOOK(HRESULT, ID3D11Device5, CheckMultisampleQualityLevels1, hook_CheckMultisampleQualityLevels1,
                 (ID3D11Device5 * self, DXGI_FORMAT format, UINT count, UINT flags, UINT *levels),
                 (self, format, count, flags, levels))
{
    const HRESULT result = original(self, format, count, flags, levels);
    return enforces(self, caller) ? dc_permitted_quality_levels(format, count, result, levels) : result;
}

/* The reference that the driver adds to its context becomes a reference to the wrapper. */
#define CONTEXT_HOOKS(revision)                                                                              \
    DC_PROCEDURE_HOOK(ID3D11Device5, GetImmediateContext##revision, hook_GetImmediateContext##revision,      \
                      (ID3D11Device5 * self, ID3D11DeviceContext##revision * *context), (self, context))     \
    {                                                                                                        \
        struct dc_d3d11_device *device = checked_device(self, caller);                                       \
        original(self, context);                                                                             \
        if (device && context && *context)                                                                   \
            *context = (void *)&device->immediate.wrapper;                                                   \
    }                                                                                                        \
    DC_FUNCTION_HOOK(HRESULT, ID3D11Device5, CreateDeferredContext##revision,                                \
                     hook_CreateDeferredContext##revision,                                                   \
                     (ID3D11Device5 * self, UINT flags, ID3D11DeviceContext##revision * *context),           \
                     (self, flags, context))                                                                 \
    {                                                                                                        \
        struct dc_d3d11_device *device = checked_device(self, caller);                                       \
        const HRESULT result = original(self, flags, context);                                               \
        if (device && SUCCEEDED(result) && context && *context)                                              \
            *context = dc_context_wrap_deferred(*context, device);                                           \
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

static struct dc_hook *const hooks[] = {
    &hook_CreateBuffer,
    &hook_CreateTexture1D,
    &hook_CreateTexture2D,
    &hook_CreateTexture3D,
    &hook_CreateTexture2D1,
    &hook_CreateTexture3D1,
    &hook_CreateShaderResourceView,
    &hook_CreateRenderTargetView,
    &hook_CreateDepthStencilView,
    &hook_CreateShaderResourceView1,
    &hook_CreateRenderTargetView1,
    &hook_CheckFormatSupport,
    &hook_CheckFeatureSupport,
    &hook_CheckMultisampleQualityLevels,
    &hook_CheckMultisampleQualityLevels1,
    &hook_GetImmediateContext,
    &hook_GetImmediateContext1,
    &hook_GetImmediateContext2,
    &hook_GetImmediateContext3,
    &hook_CreateDeferredContext,
    &hook_CreateDeferredContext1,
    &hook_CreateDeferredContext2,
    &hook_CreateDeferredContext3,
};

const struct dc_hook_set dc_d3d11_hooks = {revisions, COUNT_OF(revisions), hooks, COUNT_OF(hooks)};
