#include "layer/d3d11/track.h"

#include "layer/d3d11/describe.h"
#include "layer/d3d11/ownership.h"
#include "layer/platform/last_error.h"
#include "layer/rules/state/state.h"

static struct dc_view_facts describe_view(enum dc_record_kind kind, void *view)
{
    if (kind == DC_RECORD_SHADER_RESOURCE_VIEW) {
        D3D11_SHADER_RESOURCE_VIEW_DESC desc = {0};
        ID3D11ShaderResourceView_GetDesc((ID3D11ShaderResourceView *)view, &desc);
        return dc_shader_resource_view_facts(&desc);
    }
    if (kind == DC_RECORD_RENDER_TARGET_VIEW) {
        D3D11_RENDER_TARGET_VIEW_DESC desc = {0};
        ID3D11RenderTargetView_GetDesc((ID3D11RenderTargetView *)view, &desc);
        return dc_render_target_view_facts(&desc);
    }
    if (kind == DC_RECORD_DEPTH_STENCIL_VIEW) {
        D3D11_DEPTH_STENCIL_VIEW_DESC desc = {0};
        ID3D11DepthStencilView_GetDesc((ID3D11DepthStencilView *)view, &desc);
        return dc_depth_stencil_view_facts(&desc);
    }
    D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {0};
    ID3D11UnorderedAccessView_GetDesc((ID3D11UnorderedAccessView *)view, &desc);
    return dc_unordered_access_view_facts(&desc);
}

/* NOLINTBEGIN(misc-no-recursion): a view tracks its resource, which tracks nothing. */
static bool fill_view(struct dc_d3d11_device *device, struct dc_view_record *view, ID3D11Resource *resource)
{
    ID3D11Resource *asked = resource ? NULL : dc_viewed_resource(view->base.object);
    view->resource = dc_track_resource(device, resource ? resource : asked);
    dc_release(asked);
    if (!view->resource)
        return false;
    view->facts = describe_view(view->base.kind, view->base.object);
    dc_resolve_view_range(&view->facts, &view->resource->facts);
    view->summary = dc_summarise_view(device->facts, &view->resource->facts, &view->facts);
    return true;
}

static void describe_blend_state(ID3D11BlendState *state, D3D11_BLEND_DESC1 *desc)
{
    ID3D11BlendState1 *later = dc_query(state, &IID_ID3D11BlendState1);
    if (later) {
        ID3D11BlendState1_GetDesc1(later, desc);
        return;
    }
    D3D11_BLEND_DESC first = {0};
    ID3D11BlendState_GetDesc(state, &first);
    *desc = dc_latest_blend_desc(&first);
}

static void describe_rasterizer_state(ID3D11RasterizerState *state, D3D11_RASTERIZER_DESC1 *desc)
{
    ID3D11RasterizerState1 *later = dc_query(state, &IID_ID3D11RasterizerState1);
    if (later)
        ID3D11RasterizerState1_GetDesc1(later, desc);
    else
        ID3D11RasterizerState_GetDesc(state, (D3D11_RASTERIZER_DESC *)desc);
}

static void fill_query(struct dc_query_record *record)
{
    ID3D11Query *query = dc_query(record->base.object, &IID_ID3D11Query);
    record->is_counter = !query;
    if (query)
        ID3D11Query_GetDesc(query, &record->desc);
}

static bool fill(struct dc_d3d11_device *device, union dc_any_record *record, ID3D11Resource *resource)
{
    void *object = record->base.object;
    if (dc_is_view_kind(record->base.kind))
        return fill_view(device, &record->view, resource);
    switch (record->base.kind) {
    case DC_RECORD_RESOURCE:
        dc_describe_resource(object, &record->resource.facts);
        break;
    case DC_RECORD_SAMPLER:
        ID3D11SamplerState_GetDesc((ID3D11SamplerState *)object, &record->sampler.desc);
        break;
    case DC_RECORD_BLEND_STATE:
        describe_blend_state(object, &record->blend.desc);
        break;
    case DC_RECORD_DEPTH_STENCIL_STATE:
        ID3D11DepthStencilState_GetDesc((ID3D11DepthStencilState *)object, &record->depth_stencil.desc);
        break;
    case DC_RECORD_RASTERIZER_STATE:
        describe_rasterizer_state(object, &record->rasterizer.desc);
        break;
    case DC_RECORD_QUERY:
        fill_query(&record->query);
        break;
    default:
        break;
    }
    return true;
}

static struct dc_record *make_record(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object,
                                     ID3D11Resource *resource, bool was_created)
{
    const struct dc_last_error saved = dc_save_last_error();
    union dc_any_record filled;
    memset(&filled, 0, dc_record_size(kind));
    filled.base.object = object;
    filled.base.device = device;
    filled.base.kind = kind;
    filled.base.was_created = was_created;
    struct dc_record *record = fill(device, &filled, resource) ? dc_add_record(&filled) : NULL;
    if (!record && !atomic_exchange(&device->has_untracked_objects, true))
        dc_output_problem(device->base.output,
                          "cannot keep track of an object, so draws are no longer checked");
    dc_restore_last_error(saved);
    return record;
}

struct dc_record *dc_track_slowly(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object)
{
    struct dc_record *record = dc_find_record(object);
    if (!record) {
        struct dc_d3d11_device *owner = dc_has_several_devices() ? dc_owner_of(object) : NULL;
        record = make_record(owner ? owner : device, kind, object, NULL, false);
    }
    return record && record->kind == kind ? record : NULL;
}
/* NOLINTEND(misc-no-recursion) */

struct dc_record *dc_track_created(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object,
                                   ID3D11Resource *resource)
{
    return make_record(device, kind, object, resource, true);
}
