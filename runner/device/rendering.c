#include "runner/device/rendering.h"

#include "runner/device/pattern.h"
#include "runner/device/predicate.h"
#include "runner/device/state.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

void builtin_generate_mips(const struct builtin_context *context, const struct builtin_view *view)
{
    if (builtin_predicate_skips(context))
        return;
    for (UINT slice = 0; slice < view->slices; slice++)
        for (UINT mip = 1; mip < view->mip_count; mip++)
            builtin_raster_reduce(
                builtin_view_surface(view, mip, slice),
                (struct builtin_image){builtin_view_surface(view, mip - 1, slice), *view->format});
}

void builtin_resolve(const struct builtin_context *context, struct builtin_resource *target,
                     UINT target_subresource, struct builtin_resource *source, UINT source_subresource,
                     DXGI_FORMAT format)
{
    if (!builtin_predicate_skips(context))
        builtin_raster_reduce(
            &target->surfaces[target_subresource],
            (struct builtin_image){&source->surfaces[source_subresource], *dc_format(format)});
}

enum plane {
    DEPTH_PLANE,
    STENCIL_PLANE
};

/* A depth format's planes are the red and green of its typeless parent. */
static struct dc_format plane_format(const struct dc_format *format, enum plane plane)
{
    struct dc_format one = {.type = plane == STENCIL_PLANE ? DC_TYPE_UINT : format->type};
    one.channels[plane] = dc_format(format->family)->channels[plane];
    return one;
}

/* The first level and slice of a view, which may be NULL. */
static struct builtin_image first_image(const struct builtin_view *view)
{
    if (!view)
        return (struct builtin_image){0};
    const struct dc_format *format = view->format;
    struct builtin_surface *surface = builtin_view_surface(view, 0, 0);
    if (surface->on_host || dc_format(view->resource->desc.Format)->kind == DC_KIND_VIDEO)
        builtin_missing("drawing with a buffer, a dynamic texture or a video format");
    if (format->kind == DC_KIND_COLOR)
        return (struct builtin_image){surface, *format};
    return (struct builtin_image){
        surface, plane_format(format, dc_format_is_integer(format) ? STENCIL_PLANE : DEPTH_PLANE)};
}

static UINT first_layer(const struct builtin_view *view, UINT slice)
{
    return view->resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? view->first_slice + slice : 0;
}

static void clear(const struct builtin_context *context, const struct builtin_view *view,
                  struct dc_format format, const float value[4])
{
    if (builtin_predicate_skips(context))
        return;
    for (UINT slice = 0; slice < view->slices; slice++)
        for (UINT sample = 0; sample < view->resource->desc.SampleDesc.Count; sample++)
            builtin_raster_fill((struct builtin_image){builtin_view_surface(view, 0, slice), format},
                                first_layer(view, slice) + sample, value);
}

void builtin_clear_target(const struct builtin_context *context, const struct builtin_view *view,
                          const FLOAT color[4])
{
    clear(context, view, first_image(view).format, color);
}

void builtin_clear_depth(const struct builtin_context *context, const struct builtin_view *view, UINT flags,
                         FLOAT depth, UINT8 stencil)
{
    const float value[4] = {[DEPTH_PLANE] = fminf(fmaxf(depth, 0), 1), [STENCIL_PLANE] = stencil};
    if (flags & D3D11_CLEAR_DEPTH)
        clear(context, view, plane_format(view->format, DEPTH_PLANE), value);
    if (flags & D3D11_CLEAR_STENCIL)
        clear(context, view, plane_format(view->format, STENCIL_PLANE), value);
}

static void apply_rasterizer_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    static const D3D11_RASTERIZER_DESC standard = {
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_BACK, .DepthClipEnable = TRUE};
    const struct builtin_state *state = bound->rasterizer_state;
    const D3D11_RASTERIZER_DESC *desc = state ? &state->desc.rasterizer : &standard;
    if (desc->FillMode != D3D11_FILL_SOLID || desc->DepthBias || desc->SlopeScaledDepthBias != 0)
        builtin_missing("drawing in wireframe or with a depth bias");
    draw->viewport = bound->viewports[0];
    draw->scissor = desc->ScissorEnable ? bound->scissors[0] : (D3D11_RECT){0, 0, INT_MAX, INT_MAX};
    draw->cull = desc->CullMode;
    draw->front_counterclockwise = desc->FrontCounterClockwise;
    draw->depth_clipped = desc->DepthClipEnable;
}

static void apply_depth_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    static const D3D11_DEPTH_STENCIL_DESC standard = {.DepthEnable = TRUE,
                                                      .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
                                                      .DepthFunc = D3D11_COMPARISON_LESS};
    const struct builtin_state *state = bound->depth_state;
    const D3D11_DEPTH_STENCIL_DESC *desc = state ? &state->desc.depth : &standard;
    const struct builtin_view *view = bound->depth_target;
    if (!view)
        return;
    if (desc->StencilEnable)
        builtin_missing("drawing with a stencil test");
    draw->depth = first_image(view);
    draw->depth_function = desc->DepthEnable ? desc->DepthFunc : D3D11_COMPARISON_ALWAYS;
    draw->depth_written = desc->DepthEnable && desc->DepthWriteMask == D3D11_DEPTH_WRITE_MASK_ALL &&
                          !(view->desc.depth.Flags & D3D11_DSV_READ_ONLY_DEPTH);
}

static bool can_blend(D3D11_BLEND source, D3D11_BLEND_OP operation, D3D11_BLEND target)
{
    return source <= D3D11_BLEND_INV_DEST_COLOR && operation == D3D11_BLEND_OP_ADD &&
           target <= D3D11_BLEND_INV_DEST_COLOR;
}

static void apply_blend_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    static const D3D11_BLEND_DESC standard = {.RenderTarget[0].RenderTargetWriteMask =
                                                  D3D11_COLOR_WRITE_ENABLE_ALL};
    const struct builtin_state *state = bound->blend_state;
    const D3D11_BLEND_DESC *desc = state ? &state->desc.blend : &standard;
    const D3D11_RENDER_TARGET_BLEND_DESC *blend = &desc->RenderTarget[0];
    bool possible = can_blend(blend->SrcBlend, blend->BlendOp, blend->DestBlend) &&
                    can_blend(blend->SrcBlendAlpha, blend->BlendOpAlpha, blend->DestBlendAlpha);
    if (desc->AlphaToCoverageEnable || (blend->BlendEnable && !possible))
        builtin_missing("drawing with this blend state");
    draw->target = first_image(bound->targets[0]);
    draw->blend = *blend;
}

/* Turns sample indices into positions. Without a source, positions and loaded samples are zero. */
static void replace_values(enum builtin_paint_program program, const struct builtin_view *source,
                           struct builtin_paint_vertex *vertices, UINT count)
{
    for (UINT i = 0; i < count; i++) {
        float *value = vertices[i].value;
        struct builtin_sample sample = {0};
        if (source)
            sample = builtin_pattern_sample(source->resource->desc.SampleDesc, (UINT)value[0]);
        memcpy(value, (float[]){sample.x, sample.y, 0, program == BUILTIN_PAINT_SAMPLE_POSITION ? 1.0F : 0},
               sizeof vertices[i].value);
    }
}

void builtin_paint(struct builtin_context *context, enum builtin_paint_program program,
                   const struct builtin_paint_vertex *vertices, UINT count)
{
    const struct builtin_bindings *bound = &context->bound;
    const struct builtin_view *target = bound->targets[0] ? bound->targets[0] : bound->depth_target;
    const struct builtin_view *source = bound->shader_resources[0];
    if (builtin_predicate_skips(context) || count == 0)
        return;
    if (!target)
        builtin_missing("drawing without a target");

    struct builtin_paint_vertex *shaded =
        memcpy(builtin_allocate(count, sizeof *shaded), vertices, count * sizeof *shaded);
    struct builtin_draw draw = {.vertices = shaded, .vertex_count = count};
    if (program == BUILTIN_PAINT_LOAD_SAMPLE && source)
        draw.source = first_image(source);
    else if (program != BUILTIN_PAINT_COLOR)
        replace_values(program, source, shaded, count);
    apply_rasterizer_state(bound, &draw);
    apply_depth_state(bound, &draw);
    apply_blend_state(bound, &draw);

    DXGI_SAMPLE_DESC pattern = target->resource->desc.SampleDesc;
    for (UINT i = 0; i < pattern.Count; i++) {
        struct builtin_sample sample = builtin_pattern_sample(pattern, i);
        sample.layer += first_layer(target, 0);
        if (bound->sample_mask >> i & 1)
            context->samples_passed += builtin_raster_draw(&draw, sample);
    }
    free(shaded);
}
