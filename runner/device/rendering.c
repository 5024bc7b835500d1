#include "runner/device/rendering.h"

#include "runner/device/pattern.h"
#include "runner/device/query.h"
#include "runner/device/state.h"

#include <limits.h>
#include <stdlib.h>

void builtin_generate_mips(ID3D11DeviceContext4 *iface, ID3D11ShaderResourceView *view_iface)
{
    const struct builtin_view *view = builtin_view_from(view_iface);
    if (!view || view->resource->surfaces[0].on_host || builtin_predicate_skips(builtin_context_from(iface)))
        return;
    for (UINT slice = 0; slice < view->slices; slice++) {
        for (UINT mip = 1; mip < view->mip_count; mip++) {
            const struct builtin_image parent = {.surface = builtin_view_surface(view, mip - 1, slice),
                                                 .format = *view->format};
            builtin_raster_reduce(builtin_view_surface(view, mip, slice), parent);
        }
    }
}

void builtin_resolve(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT destination_subresource,
                     ID3D11Resource *source, UINT source_subresource, DXGI_FORMAT format)
{
    struct builtin_surface *to =
        builtin_resource_surface(builtin_resource_from(destination), destination_subresource);
    struct builtin_surface *from =
        builtin_resource_surface(builtin_resource_from(source), source_subresource);
    if (!to || !from || !dc_format(format) || to->on_host || to->layers != 1 || to->width != from->width ||
        to->height != from->height || builtin_predicate_skips(builtin_context_from(iface)))
        return;
    if (from->on_host)
        builtin_missing(iface, "resolving from a staging or dynamic texture");
    else
        builtin_raster_reduce(to, (struct builtin_image){.surface = from, .format = *dc_format(format)});
}

enum plane {
    DEPTH_PLANE,
    STENCIL_PLANE
};

/* A format with only one plane of a depth format. */
static struct dc_format plane_format(const struct dc_format *format, enum plane plane)
{
    struct dc_format single_plane = {.type = plane == STENCIL_PLANE ? DC_TYPE_UINT : format->type};
    single_plane.channels[plane] = format->channels[plane];
    return single_plane;
}

/* Whether llvmpipe can draw to and load from the view. True for NULL, which needs nothing. */
static bool is_drawable(const struct builtin_view *view)
{
    return !view || (!view->resource->surfaces[0].on_host &&
                     dc_format(view->resource->desc.Format)->kind != DC_KIND_VIDEO);
}

/* The first mip and slice of a view, which may be NULL. */
static struct builtin_image first_image(const struct builtin_view *view)
{
    if (!view)
        return (struct builtin_image){0};
    struct builtin_image image = {.surface = builtin_view_surface(view, 0, 0), .format = *view->format};
    if (view->format->kind != DC_KIND_COLOR)
        image.format =
            plane_format(view->format, dc_format_is_integer(view->format) ? STENCIL_PLANE : DEPTH_PLANE);
    return image;
}

static UINT first_layer(const struct builtin_view *view, UINT slice)
{
    return view->resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ? view->first_slice + slice : 0;
}

/* Each apply_ function copies a part of the pipeline state to `draw`. It returns NULL, or the name of a
 * feature that the device lacks. */

static const char *apply_rasterizer_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    static const D3D11_RASTERIZER_DESC default_desc = {
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_BACK, .DepthClipEnable = TRUE};
    const struct builtin_state *state = bound->rasterizer_state;
    const D3D11_RASTERIZER_DESC *desc = state ? &state->desc.rasterizer : &default_desc;
    if (desc->FillMode != D3D11_FILL_SOLID || desc->DepthBias || desc->SlopeScaledDepthBias != 0)
        return "drawing in wireframe or with a depth bias";
    if (state && (state->forced_sample_count || state->conservative_raster))
        return "drawing with a forced sample count or conservative rasterization";
    draw->viewport = bound->viewports[0];
    draw->scissor = desc->ScissorEnable ? bound->scissors[0] : (D3D11_RECT){0, 0, INT_MAX, INT_MAX};
    draw->cull = desc->CullMode;
    draw->front_counterclockwise = desc->FrontCounterClockwise;
    draw->depth_clipped = desc->DepthClipEnable;
    return NULL;
}

static const char *apply_depth_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    static const D3D11_DEPTH_STENCIL_DESC default_desc = {.DepthEnable = TRUE,
                                                          .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
                                                          .DepthFunc = D3D11_COMPARISON_LESS};
    const struct builtin_state *state = bound->depth_state;
    const D3D11_DEPTH_STENCIL_DESC *desc = state ? &state->desc.depth : &default_desc;
    const struct builtin_view *view = bound->depth_target;
    if (!view)
        return NULL;
    if (desc->StencilEnable)
        return "drawing with a stencil test";
    draw->depth = first_image(view);
    draw->depth_function = desc->DepthEnable ? desc->DepthFunc : D3D11_COMPARISON_ALWAYS;
    draw->depth_written = desc->DepthEnable && desc->DepthWriteMask == D3D11_DEPTH_WRITE_MASK_ALL &&
                          !(view->desc.depth.Flags & D3D11_DSV_READ_ONLY_DEPTH);
    return NULL;
}

static bool can_blend(D3D11_BLEND source, D3D11_BLEND_OP operation, D3D11_BLEND target)
{
    return source <= D3D11_BLEND_INV_DEST_COLOR && operation == D3D11_BLEND_OP_ADD &&
           target <= D3D11_BLEND_INV_DEST_COLOR;
}

static const char *apply_blend_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    static const D3D11_BLEND_DESC default_desc = {.RenderTarget[0].RenderTargetWriteMask =
                                                      D3D11_COLOR_WRITE_ENABLE_ALL};
    const struct builtin_state *state = bound->blend_state;
    const D3D11_BLEND_DESC *desc = state ? &state->desc.blend : &default_desc;
    const D3D11_RENDER_TARGET_BLEND_DESC *blend = &desc->RenderTarget[0];
    bool is_supported = can_blend(blend->SrcBlend, blend->BlendOp, blend->DestBlend) &&
                        can_blend(blend->SrcBlendAlpha, blend->BlendOpAlpha, blend->DestBlendAlpha);
    if (desc->AlphaToCoverageEnable || (state && state->logic[0].is_enabled) ||
        (blend->BlendEnable && !is_supported))
        return "drawing with this blend state";
    draw->target = first_image(bound->targets[0]);
    draw->blend = *blend;
    return NULL;
}

static const char *apply_pipeline_state(const struct builtin_bindings *bound, struct builtin_draw *draw)
{
    const struct builtin_view *color = bound->targets[0], *depth = bound->depth_target;
    if (!color && !depth)
        return "drawing without a target";

    if (!is_drawable(color) || !is_drawable(depth))
        return "drawing to a buffer, a dynamic texture or a video format";
    /* A draw uses the same layer of both surfaces. */
    if (color && depth &&
        (first_layer(color, 0) != first_layer(depth, 0) ||
         color->resource->desc.SampleDesc.Count != depth->resource->desc.SampleDesc.Count))
        return "drawing to targets that differ in sample count or depth slice";

    const char *missing = apply_rasterizer_state(bound, draw);
    if (!missing)
        missing = apply_depth_state(bound, draw);
    return missing ? missing : apply_blend_state(bound, draw);
}

/* Replaces each vertex's sample index by that sample's position. Without a source, positions and loaded
 * samples are zero. */
static void look_up_positions(enum builtin_paint_program program, const struct builtin_view *source,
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

/* What a draw writes is unknown if it loads or tests anything unknown. */
static void spread_unknown(struct builtin_context *context, const struct builtin_draw *draw)
{
    const bool is_depth_unknown = draw->depth.surface && draw->depth.surface->is_unknown;
    if (draw->target.surface)
        draw->target.surface->is_unknown |=
            is_depth_unknown || (draw->source.surface && draw->source.surface->is_unknown);
    context->unknown_draws += is_depth_unknown;
}

void builtin_paint(struct builtin_context *context, enum builtin_paint_program program,
                   const struct builtin_paint_vertex *vertices, UINT count)
{
    const struct builtin_bindings *bound = &context->bound;
    const struct builtin_view *target = bound->targets[0] ? bound->targets[0] : bound->depth_target;
    const struct builtin_view *source = bound->stages[DC_STAGE_PIXEL].resources[0];
    if (builtin_predicate_skips(context) || count == 0)
        return;
    struct builtin_draw draw = {.vertex_count = count};
    const char *missing = apply_pipeline_state(bound, &draw);
    if (program == BUILTIN_PAINT_LOAD_SAMPLE && !is_drawable(source))
        missing = "loading from a buffer, a dynamic texture or a video format";
    if (missing) {
        builtin_missing(context, missing);
        return;
    }

    struct builtin_paint_vertex *shaded =
        memcpy(builtin_allocate(count, sizeof *shaded), vertices, count * sizeof *shaded);
    draw.vertices = shaded;
    if (program == BUILTIN_PAINT_LOAD_SAMPLE && source)
        draw.source = first_image(source);
    else if (program != BUILTIN_PAINT_COLOR)
        look_up_positions(program, source, shaded, count);
    spread_unknown(context, &draw);

    DXGI_SAMPLE_DESC pattern = target->resource->desc.SampleDesc;
    for (UINT i = 0; i < pattern.Count; i++) {
        struct builtin_sample sample = builtin_pattern_sample(pattern, i);
        sample.layer += first_layer(target, 0);
        if (bound->sample_mask & (1U << i))
            context->samples_passed += builtin_raster_draw(&draw, sample);
    }
    free(shaded);
}
