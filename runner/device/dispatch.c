#include "runner/device/dispatch.h"

#include "runner/device/query.h"
#include "runner/device/view.h"

void builtin_read_unknown(void *object)
{
    builtin_missing(object, "shader execution; run such cases with `d3dconform run --target wine`");
}

static void mark_views_unknown(void *const *views, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct builtin_view *view = views[i];
        if (!view)
            continue;
        view->is_counter_unknown = true;
        for (UINT slice = 0; slice < view->slices; slice++)
            builtin_view_surface(view, 0, slice)->is_unknown = true;
    }
}

static bool would_run(const struct builtin_context *context, enum dc_stage first_stage)
{
    return context->bound.stages[first_stage].shader && !builtin_predicate_skips(context);
}

void builtin_dispatch(ID3D11DeviceContext4 *iface, UINT x, UINT y, UINT z)
{
    (void)x, (void)y, (void)z;
    const struct builtin_context *context = builtin_context_from(iface);
    if (would_run(context, DC_STAGE_COMPUTE))
        mark_views_unknown(context->bound.compute_uavs, D3D11_1_UAV_SLOT_COUNT);
}

void builtin_dispatch_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    (void)arguments, (void)offset;
    builtin_dispatch(iface, 1, 1, 1);
}

/* No argument of a draw matters here, so the other draws are this one. */
void builtin_draw_auto(ID3D11DeviceContext4 *iface)
{
    struct builtin_context *context = builtin_context_from(iface);
    const struct builtin_bindings *bound = &context->bound;
    if (!would_run(context, DC_STAGE_VERTEX))
        return;
    context->unknown_draws++;
    mark_views_unknown(bound->targets, D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT);
    mark_views_unknown(&bound->depth_target, 1);
    mark_views_unknown(bound->graphics_uavs, D3D11_1_UAV_SLOT_COUNT);
    for (size_t i = 0; i < D3D11_SO_BUFFER_SLOT_COUNT; i++)
        if (bound->stream_targets[i])
            builtin_resource_from(bound->stream_targets[i])->surfaces[0].is_unknown = true;
}

void builtin_draw(ID3D11DeviceContext4 *iface, UINT count, UINT first)
{
    (void)count, (void)first;
    builtin_draw_auto(iface);
}

void builtin_draw_indexed(ID3D11DeviceContext4 *iface, UINT count, UINT first, INT base)
{
    (void)count, (void)first, (void)base;
    builtin_draw_auto(iface);
}

void builtin_draw_instanced(ID3D11DeviceContext4 *iface, UINT count, UINT instances, UINT first,
                            UINT first_instance)
{
    (void)count, (void)instances, (void)first, (void)first_instance;
    builtin_draw_auto(iface);
}

void builtin_draw_indexed_instanced(ID3D11DeviceContext4 *iface, UINT count, UINT instances, UINT first,
                                    INT base, UINT first_instance)
{
    (void)count, (void)instances, (void)first, (void)base, (void)first_instance;
    builtin_draw_auto(iface);
}

void builtin_draw_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    (void)arguments, (void)offset;
    builtin_draw_auto(iface);
}
