/* The binding of render targets and depth-stencil views. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/multisample.h"

static DXGI_SAMPLE_DESC viewed_samples(void *view)
{
    ID3D11Resource *resource = dc_viewed_resource(view);
    struct dc_resource_facts facts = {0};
    dc_describe_resource(resource, &facts);
    dc_release(resource);
    return facts.samples;
}

void dc_check_OMSetRenderTargets(struct dc_call *call, UINT NumViews,
                                 ID3D11RenderTargetView *const *ppRenderTargetViews,
                                 ID3D11DepthStencilView *pDepthStencilView)
{
    /* This includes D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, with which the pointers mean nothing. */
    if (NumViews > D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT)
        return;

    void *views[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT + 1];
    struct dc_target_facts targets[COUNT_OF(views)];
    unsigned count = 0;
    for (UINT slot = 0; ppRenderTargetViews && slot < NumViews; slot++) {
        if (!ppRenderTargetViews[slot])
            continue;
        views[count] = ppRenderTargetViews[slot];
        targets[count++] = (struct dc_target_facts){.slot = slot};
    }
    if (pDepthStencilView) {
        views[count] = pDepthStencilView;
        targets[count++] = (struct dc_target_facts){.is_depth = true};
    }
    if (count < 2)
        return;

    /* Each target is compared with the first on its own, so that each finding names the two views. */
    struct dc_target_facts pair[2] = {targets[0]};
    pair[0].samples = viewed_samples(views[0]);
    for (unsigned i = 1; i < count; i++) {
        const DXGI_SAMPLE_DESC samples = viewed_samples(views[i]);
        if (memcmp(&samples, &pair[0].samples, sizeof(samples)) == 0)
            continue;
        pair[1] = targets[i];
        pair[1].samples = samples;
        const struct dc_location location = {.objects = {views[0], views[i]}};
        call->findings.location = &location;
        dc_check_bound_targets(pair, COUNT_OF(pair), &call->findings);
        call->findings.location = NULL;
    }
}

void dc_check_OMSetRenderTargetsAndUnorderedAccessViews(struct dc_call *call, UINT NumRTVs,
                                                        ID3D11RenderTargetView *const *ppRenderTargetViews,
                                                        ID3D11DepthStencilView *pDepthStencilView)
{
    dc_check_OMSetRenderTargets(call, NumRTVs, ppRenderTargetViews, pDepthStencilView);
}
