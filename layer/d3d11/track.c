#include "layer/d3d11/track.h"

#include "layer/d3d11/describe.h"
#include "layer/d3d11/follow.h"
#include "layer/d3d11/ownership.h"
#include "layer/platform/last_error.h"
#include "layer/rules/state/state.h"

static NEVER_INLINE void describe_view(enum dc_record_kind kind, void *view, struct dc_view_facts *facts)
{
    if (kind == DC_RECORD_SHADER_RESOURCE_VIEW) {
        D3D11_SHADER_RESOURCE_VIEW_DESC desc = {0};
        ID3D11ShaderResourceView_GetDesc((ID3D11ShaderResourceView *)view, &desc);
        dc_read_shader_resource_view(&desc, facts);
    } else if (kind == DC_RECORD_RENDER_TARGET_VIEW) {
        D3D11_RENDER_TARGET_VIEW_DESC desc = {0};
        ID3D11RenderTargetView_GetDesc((ID3D11RenderTargetView *)view, &desc);
        dc_read_render_target_view(&desc, facts);
    } else if (kind == DC_RECORD_DEPTH_STENCIL_VIEW) {
        D3D11_DEPTH_STENCIL_VIEW_DESC desc = {0};
        ID3D11DepthStencilView_GetDesc((ID3D11DepthStencilView *)view, &desc);
        dc_read_depth_stencil_view(&desc, facts);
    } else {
        D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {0};
        ID3D11UnorderedAccessView_GetDesc((ID3D11UnorderedAccessView *)view, &desc);
        dc_read_unordered_access_view(&desc, facts);
    }
}

static void fill_view(const struct dc_d3d11_device *device, struct dc_view_record *view,
                      struct dc_resource_record *resource, const struct dc_view_facts *valid_view)
{
    view->resource = resource;
    if (valid_view)
        view->facts = *valid_view;
    else
        describe_view(view->base.kind, view->base.object, &view->facts);
    dc_resolve_view_range(&view->facts, &resource->facts);
    dc_summarise_view(device->facts, &resource->facts, &view->facts, &view->summary);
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

/* Of any other kind. It saves the last error, as some drivers write a failed QueryInterface to their log. */
static NEVER_INLINE void fill_other(union dc_any_record *record)
{
    const struct dc_last_error saved = dc_save_last_error();
    void *object = record->base.object;
    memset((char *)record + sizeof(record->base), 0, sizeof(*record) - sizeof(record->base));
    switch (record->base.kind) {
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
    dc_restore_last_error(saved);
}

static void fill_resource(struct dc_resource_record *resource, const D3D11_TEXTURE2D_DESC *valid_texture)
{
    if (valid_texture) {
        resource->facts = dc_texture2d_facts(valid_texture);
        resource->facts.mip_levels = dc_mip_count(&resource->facts);
    } else {
        dc_describe_resource(resource->base.object, &resource->facts);
    }
    resource->mapped_count = 0;
    resource->is_mapped = NULL;
}

RARELY_CALLED static NEVER_INLINE void report_untracked(struct dc_d3d11_device *device)
{
    const struct dc_last_error saved = dc_save_last_error();
    if (!atomic_exchange(&device->has_untracked_objects, true))
        dc_output_problem(device->base.output,
                          "cannot keep track of an object, so draws are no longer checked");
    dc_restore_last_error(saved);
}

/* NOLINTBEGIN(misc-no-recursion): a view tracks its resource, which tracks nothing. */
static struct dc_resource_record *track_viewed(struct dc_d3d11_device *device, void *view,
                                               ID3D11Resource *resource)
{
    if (resource)
        return dc_track_resource(device, resource);
    ID3D11Resource *asked = dc_viewed_resource(view);
    struct dc_resource_record *record = dc_track_resource(device, asked);
    dc_release(asked);
    return record;
}

/* `creation` is NULL if the layer did not see it. */
static struct dc_record *add_record(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object,
                                    const struct dc_creation_arguments *creation)
{
    struct dc_resource_record *viewed =
        dc_is_view_kind(kind) ? track_viewed(device, object, creation ? creation->viewed : NULL) : NULL;
    if (!viewed && dc_is_view_kind(kind))
        return NULL;
    union dc_any_record draft;
    dc_draft_record(&draft, kind, object, device);
    draft.base.was_created = creation != NULL;
    if (viewed)
        fill_view(device, &draft.view, viewed, creation ? creation->valid_view : NULL);
    else if (kind == DC_RECORD_RESOURCE)
        fill_resource(&draft.resource, creation ? creation->valid_texture : NULL);
    else
        fill_other(&draft);
    return dc_add_record(&draft);
}

static struct dc_record *make_record(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object,
                                     const struct dc_creation_arguments *creation)
{
    struct dc_record *record = add_record(device, kind, object, creation);
    const bool can_wait = record && creation && dc_follow_class(record);
    if (record && !can_wait && !dc_watch_record(record))
        record = NULL;
    if (!record)
        report_untracked(device);
    return record;
}

NEVER_INLINE struct dc_record *dc_track_slowly(struct dc_d3d11_device *device, enum dc_record_kind kind,
                                               void *object)
{
    struct dc_record *record = dc_find_record(object);
    if (!record) {
        const struct dc_last_error saved = dc_save_last_error();
        struct dc_d3d11_device *owner = dc_has_several_devices() ? dc_owner_of(object) : NULL;
        record = make_record(owner ? owner : device, kind, object, NULL);
        dc_restore_last_error(saved);
    }
    if (!record || record->kind != kind)
        return NULL;
    dc_mark_used(record);
    return record;
}
/* NOLINTEND(misc-no-recursion) */

KEPT_TOGETHER FLATTENED struct dc_record *dc_track_created(struct dc_d3d11_device *device,
                                                           enum dc_record_kind kind, void *object,
                                                           const struct dc_creation_arguments *arguments)
{
    return make_record(device, kind, object, arguments);
}

struct dc_cached_record *dc_find_or_cache(struct dc_context *context, const void *object)
{
    struct dc_record_cache *cache = &context->pipeline.recent;
    struct dc_cached_record *entry = dc_look_in_cache(cache, object, 1);
    if (entry)
        return entry;
    PREFETCH(object); /* The driver reads it next, and so need not wait for memory a second time. */
    struct dc_record *record = dc_peek_record(object);
    return record && record->device == context->device ? dc_cache_record(cache, record) : NULL;
}
