#include "layer/d3d11/context_checks.h"

#include "layer/d3d11/describe.h"
#include "layer/d3d11/device.h"
#include "layer/rules/mips.h"
#include "layer/rules/multisample.h"
#include "layer/rules/resolve.h"

void STDMETHODCALLTYPE dc_generate_mips(ID3D11DeviceContext4 *self, ID3D11ShaderResourceView *view)
{
    const struct dc_context *context = (struct dc_context *)self;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    if (view)
        ID3D11ShaderResourceView_GetDesc(view, &desc);
    ID3D11Resource *resource = dc_viewed_resource(view);

    struct dc_resource_facts facts;
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_generate_mips(context->device->facts, dc_describe_resource(resource, &facts),
                           view ? &desc : NULL, &findings);
    const bool allowed =
        dc_d3d11_allows(context->device, "ID3D11DeviceContext::GenerateMips", view, resource, &findings);
    dc_release(resource);
    if (allowed)
        ID3D11DeviceContext4_GenerateMips(context->driver, view);
}

void STDMETHODCALLTYPE dc_resolve_subresource(ID3D11DeviceContext4 *self, ID3D11Resource *destination,
                                              UINT destination_subresource, ID3D11Resource *source,
                                              UINT source_subresource, DXGI_FORMAT format)
{
    const struct dc_context *context = (struct dc_context *)self;
    struct dc_resource_facts destination_facts;
    struct dc_resource_facts source_facts;
    const struct dc_resolve_facts resolve = {
        dc_describe_resource_as(destination, format, &destination_facts), destination_subresource,
        dc_describe_resource_as(source, format, &source_facts), source_subresource, format};

    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_resolve(&resolve, &findings);
    if (dc_d3d11_allows(context->device, "ID3D11DeviceContext::ResolveSubresource", destination, source,
                        &findings))
        ID3D11DeviceContext4_ResolveSubresource(context->driver, destination, destination_subresource, source,
                                                source_subresource, format);
}

static DXGI_SAMPLE_DESC viewed_samples(void *view)
{
    ID3D11Resource *resource = dc_viewed_resource(view);
    struct dc_resource_facts facts = {0};
    dc_describe_resource(resource, &facts);
    dc_release(resource);
    return facts.samples;
}

static bool allows_targets(const struct dc_context *context, const char *call, UINT count,
                           ID3D11RenderTargetView *const *views, ID3D11DepthStencilView *depth)
{
    /* This takes in D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, with which the pointers mean nothing. */
    if (count > D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT)
        return true;

    void *bound[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT + 1];
    struct dc_target_facts targets[COUNT_OF(bound)];
    unsigned bound_count = 0;
    for (UINT slot = 0; slot <= count; slot++) {
        const bool is_depth = slot == count;
        bound[bound_count] = is_depth ? (void *)depth : views ? views[slot] : NULL;
        targets[bound_count] = (struct dc_target_facts){.is_depth = is_depth, .slot = is_depth ? 0 : slot};
        bound_count += bound[bound_count] != NULL;
    }
    if (bound_count < 2)
        return true;

    void *odd_one = NULL;
    for (unsigned i = 0; i < bound_count; i++) {
        targets[i].samples = viewed_samples(bound[i]);
        if (!odd_one && memcmp(&targets[i].samples, &targets[0].samples, sizeof(DXGI_SAMPLE_DESC)) != 0)
            odd_one = bound[i];
    }
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_bound_targets(targets, bound_count, &findings);
    return dc_d3d11_allows(context->device, call, bound[0], odd_one, &findings);
}

void STDMETHODCALLTYPE dc_set_render_targets(ID3D11DeviceContext4 *self, UINT count,
                                             ID3D11RenderTargetView *const *views,
                                             ID3D11DepthStencilView *depth)
{
    const struct dc_context *context = (struct dc_context *)self;
    if (allows_targets(context, "ID3D11DeviceContext::OMSetRenderTargets", count, views, depth))
        ID3D11DeviceContext4_OMSetRenderTargets(context->driver, count, views, depth);
}

void STDMETHODCALLTYPE dc_set_render_targets_and_unordered_views(
    ID3D11DeviceContext4 *self, UINT count, ID3D11RenderTargetView *const *views,
    ID3D11DepthStencilView *depth, UINT first_unordered, UINT unordered_count,
    ID3D11UnorderedAccessView *const *unordered_views, const UINT *initial_counts)
{
    const struct dc_context *context = (struct dc_context *)self;
    if (allows_targets(context, "ID3D11DeviceContext::OMSetRenderTargetsAndUnorderedAccessViews", count,
                       views, depth))
        ID3D11DeviceContext4_OMSetRenderTargetsAndUnorderedAccessViews(context->driver, count, views, depth,
                                                                       first_unordered, unordered_count,
                                                                       unordered_views, initial_counts);
}

/* Engines update a buffer for each draw, and only a 2D texture can be multisampled. */
static bool is_texture2d(ID3D11Resource *resource)
{
    D3D11_RESOURCE_DIMENSION dimension = D3D11_RESOURCE_DIMENSION_UNKNOWN;
    if (resource)
        ID3D11Resource_GetType(resource, &dimension);
    return dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D;
}

static bool allows_update(const struct dc_context *context, const char *call, ID3D11Resource *resource)
{
    struct dc_resource_facts facts;
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_update(dc_describe_resource(resource, &facts), &findings);
    return dc_d3d11_allows(context->device, call, resource, NULL, &findings);
}

void STDMETHODCALLTYPE dc_update_subresource(ID3D11DeviceContext4 *self, ID3D11Resource *resource,
                                             UINT subresource, const D3D11_BOX *box, const void *data,
                                             UINT row_pitch, UINT depth_pitch)
{
    const struct dc_context *context = (struct dc_context *)self;
    if (!is_texture2d(resource) || allows_update(context, "ID3D11DeviceContext::UpdateSubresource", resource))
        ID3D11DeviceContext4_UpdateSubresource(context->driver, resource, subresource, box, data, row_pitch,
                                               depth_pitch);
}

void STDMETHODCALLTYPE dc_update_subresource1(ID3D11DeviceContext4 *self, ID3D11Resource *resource,
                                              UINT subresource, const D3D11_BOX *box, const void *data,
                                              UINT row_pitch, UINT depth_pitch, UINT flags)
{
    const struct dc_context *context = (struct dc_context *)self;
    if (!is_texture2d(resource) ||
        allows_update(context, "ID3D11DeviceContext1::UpdateSubresource1", resource))
        ID3D11DeviceContext4_UpdateSubresource1(context->driver, resource, subresource, box, data, row_pitch,
                                                depth_pitch, flags);
}
