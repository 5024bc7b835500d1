/* What clears, GenerateMips and resolves do to the model (D3D11.3 Functional Specification 5.2.3). */
#include "runner/execute/model/operations.h"
#include "runner/execute/model/output_view.h"
#include "runner/execute/resources/objects.h"
#include "runner/judge/model/conversion.h"
#include "runner/judge/model/reduction.h"

/* The view is every clear's first parameter. If the model cannot follow the call, it forgets the resource. */
static bool find_cleared_view(struct case_model *model, const struct model_step *step, const void *values,
                              struct output_view *view)
{
    if (values && find_output_view(model, step->call.arguments[0].object, view))
        return true;
    model_forget_step(model, step);
    return false;
}

static void clear_with_floats(struct case_model *model, const struct model_step *step, unsigned channel_mask,
                              const float *values)
{
    struct output_view view;
    struct model_byte texel[MAX_TEXEL_SIZE] = {{0}};
    if (!find_cleared_view(model, step, values, &view))
        return;
    model_convert(texel, view.format, channel_mask, values, ROUNDS_EITHER_WAY, step->number);
    fill_output_view(&view, NULL, texel);
}

/* For ClearRenderTargetView and ClearUnorderedAccessViewFloat. */
static void clear_color(struct case_model *model, const struct model_step *step)
{
    clear_with_floats(model, step, ALL_CHANNELS, step->call.arguments[1].passed);
}

static float clamp_depth(float depth)
{
    return fminf(fmaxf(depth, 0), 1);
}

static void clear_depth(struct case_model *model, const struct model_step *step)
{
    const uint64_t flags = model_argument(step, "ClearFlags")->number;
    const float values[CHANNEL_COUNT] = {clamp_depth(model_argument(step, "Depth")->real),
                                         (float)model_argument(step, "Stencil")->number};
    clear_with_floats(model, step,
                      (flags & D3D11_CLEAR_DEPTH ? 1u << DC_DEPTH_CHANNEL : 0) |
                          (flags & D3D11_CLEAR_STENCIL ? 1u << DC_STENCIL_CHANNEL : 0),
                      values);
}

static void clear_bits(struct case_model *model, const struct model_step *step)
{
    const UINT *values = model_argument(step, "Values")->passed;
    struct output_view view;
    if (!find_cleared_view(model, step, values, &view))
        return;
    uint8_t bytes[MAX_TEXEL_SIZE] = {0};
    struct model_byte texel[MAX_TEXEL_SIZE];
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        texel_set_code(view.format, bytes, i, values[i]);
    model_set_bytes(texel, bytes, MAX_TEXEL_SIZE, step->number);
    fill_output_view(&view, NULL, texel);
}

static void clear_view(struct case_model *model, const struct model_step *step)
{
    /* The list of predicated calls in 20.2 is older than ClearView. */
    const float *color =
        model->pipeline.predication == PREDICATION_RUNS ? model_argument(step, "Color")->passed : NULL;
    struct output_view view;
    if (!find_cleared_view(model, step, color, &view))
        return;
    struct model_byte texel[MAX_TEXEL_SIZE] = {{0}};
    model_convert(texel, view.format, ALL_CHANNELS, color, ROUNDS_TO_ZERO, step->number);
    const D3D11_RECT *rects = model_argument(step, "pRect")->passed;
    const uint64_t count = rects ? model_argument(step, "NumRects")->number : 0;
    if (count == 0)
        fill_output_view(&view, NULL, texel);
    for (size_t i = 0; i < count; i++)
        fill_output_view(&view, &rects[i], texel);
}

static bool can_average(const struct dc_format *format, const struct model_resource *resource)
{
    return resource && format && format->kind == DC_KIND_COLOR &&
           format->family == resource->format->family && !dc_format_is_integer(format) &&
           !dc_format_is_typeless(format);
}

static void generate_mips(struct case_model *model, const struct model_step *step)
{
    const struct object *object = step->call.arguments[0].object;
    struct model_resource *resource = model_resource_of(model, object);
    const struct view_record *view = resource ? view_record(object) : NULL;
    if (!view || !can_average(dc_format(view->format), resource)) {
        model_forget_step(model, step);
        return;
    }
    for (UINT slice = view->first_slice; slice < view->first_slice + view->slice_count; slice++)
        for (UINT mip = view->first_mip + 1; mip < view->first_mip + view->mip_count; mip++)
            model_generate_mip(resource, slice * resource->description.mip_levels + mip,
                               dc_format(view->format), step->number);
}

static void resolve(struct case_model *model, const struct model_step *step)
{
    struct model_resource *to = model_resource_of(model, model_argument(step, "pDstResource")->object);
    const struct model_resource *from =
        model_resource_of(model, model_argument(step, "pSrcResource")->object);
    const UINT to_index = (UINT)model_argument(step, "DstSubresource")->number;
    const UINT from_index = (UINT)model_argument(step, "SrcSubresource")->number;
    const struct dc_format *format = dc_format((DXGI_FORMAT)model_argument(step, "Format")->number);
    if (can_average(format, to) && can_average(format, from) && to_index < to->subresource_count &&
        from_index < from->subresource_count && to->subresources[to_index].layers == 1 &&
        to->subresources[to_index].width == from->subresources[from_index].width &&
        to->subresources[to_index].height == from->subresources[from_index].height)
        model_resolve(to, to_index, from, from_index, format, step->number);
    else
        model_forget_step(model, step);
}

const struct model_operation rendering_operations[] = {
    {"ClearRenderTargetView", .apply = clear_color, .is_predicated = true},
    {"ClearUnorderedAccessViewFloat", .apply = clear_color, .is_predicated = true},
    {"ClearUnorderedAccessViewUint", .apply = clear_bits, .is_predicated = true},
    {"ClearDepthStencilView", .apply = clear_depth, .is_predicated = true},
    {"ClearView", .apply = clear_view},
    {"GenerateMips", .apply = generate_mips, .is_predicated = true},
    {"ResolveSubresource", .apply = resolve, .is_predicated = true},
    /* With an operation, a call keeps its arguments for find_output_view(). */
    {.name = "CreateRenderTargetView"},
    {.name = "CreateDepthStencilView"},
    {.name = "CreateUnorderedAccessView"},
    {0},
};
