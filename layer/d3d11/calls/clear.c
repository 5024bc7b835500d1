/* The clears and the discards. */
#include "layer/rules/transfer/clear.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"

static struct dc_resource_facts describe_viewed_resource(ID3D11View *view)
{
    ID3D11Resource *resource = dc_viewed_resource(view);
    struct dc_resource_facts facts = {0};
    dc_describe_resource(resource, &facts);
    dc_release(resource);
    return facts;
}

void dc_check_ClearRenderTargetView(struct dc_call *call, ID3D11RenderTargetView *pRenderTargetView,
                                    const FLOAT ColorRGBA[4])
{
    if (!dc_check_cleared_object(pRenderTargetView, "pRenderTargetView", &call->findings))
        return;
    dc_check_clear_floats(ColorRGBA, "ColorRGBA", &call->findings);
    if (call->d3d11->facts->feature_level < D3D_FEATURE_LEVEL_10_0) {
        D3D11_RENDER_TARGET_VIEW_DESC desc;
        ID3D11RenderTargetView_GetDesc(pRenderTargetView, &desc);
        dc_check_clear_level_9(&desc, &call->findings);
    }
}

void dc_check_ClearDepthStencilView(struct dc_call *call, ID3D11DepthStencilView *pDepthStencilView,
                                    UINT ClearFlags, FLOAT Depth)
{
    if (!dc_check_cleared_object(pDepthStencilView, "pDepthStencilView", &call->findings))
        return;
    D3D11_DEPTH_STENCIL_VIEW_DESC desc;
    ID3D11DepthStencilView_GetDesc(pDepthStencilView, &desc);
    dc_check_clear_depth(&desc, ClearFlags, Depth, &call->findings);
}

void dc_check_ClearUnorderedAccessViewUint(struct dc_call *call,
                                           ID3D11UnorderedAccessView *pUnorderedAccessView,
                                           const UINT Values[4])
{
    if (dc_check_cleared_object(pUnorderedAccessView, "pUnorderedAccessView", &call->findings))
        dc_check_clear_values(Values, "Values", &call->findings);
}

void dc_check_ClearUnorderedAccessViewFloat(struct dc_call *call,
                                            ID3D11UnorderedAccessView *pUnorderedAccessView,
                                            const FLOAT Values[4])
{
    if (!dc_check_cleared_object(pUnorderedAccessView, "pUnorderedAccessView", &call->findings))
        return;
    D3D11_UNORDERED_ACCESS_VIEW_DESC desc;
    ID3D11UnorderedAccessView_GetDesc(pUnorderedAccessView, &desc);
    dc_check_clear_float_format(desc.Format, &call->findings);
    dc_check_clear_floats(Values, "Values", &call->findings);
}

void dc_check_ClearView(struct dc_call *call, ID3D11View *pView, const FLOAT Color[4],
                        const D3D11_RECT *pRect, UINT NumRects)
{
    if (!dc_check_cleared_object(pView, "pView", &call->findings))
        return;
    const struct dc_resource_facts resource = describe_viewed_resource(pView);
    const struct dc_clear_view_facts view = {
        .resource = &resource,
        .is_shader_view = resource.bind_flags & D3D11_BIND_SHADER_RESOURCE &&
                          dc_query(pView, &IID_ID3D11ShaderResourceView),
        .is_depth_view =
            resource.bind_flags & D3D11_BIND_DEPTH_STENCIL && dc_query(pView, &IID_ID3D11DepthStencilView),
    };
    dc_check_clear_view(call->d3d11->facts, &view, &call->findings);
    dc_check_clear_floats(Color, "Color", &call->findings);
    dc_check_rects(&resource, pRect, NumRects, "pRect[]", &call->findings);
}

void dc_check_DiscardResource(struct dc_call *call, ID3D11Resource *pResource)
{
    struct dc_resource_facts resource;
    if (dc_check_cleared_object(pResource, "pResource", &call->findings))
        dc_check_discard(dc_describe_resource(pResource, &resource), "pResource", &call->findings);
}

void dc_check_DiscardView(struct dc_call *call, ID3D11View *pResourceView, const D3D11_RECT *pRects,
                          UINT NumRects)
{
    if (!dc_check_cleared_object(pResourceView, "pResourceView", &call->findings))
        return;
    const struct dc_resource_facts resource = describe_viewed_resource(pResourceView);
    dc_check_discard(&resource, "pResourceView", &call->findings);
    dc_check_rects(&resource, pRects, NumRects, "pRects[]", &call->findings);
}
