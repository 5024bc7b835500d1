/* Faults in the five clears. Each changes a copy of the call's arguments, which the correct device then gets.
 */
#include "layer/platform/language.h"
#include "runner/tests/faulty/calls.h"

#include <math.h>

enum clear_method {
    CLEAR_TARGET,
    CLEAR_DEPTH,
    CLEAR_FLOAT,
    CLEAR_UINT,
    CLEAR_VIEW,
};

struct clear_call {
    enum clear_method method;
    struct builtin_bindings bound;
    struct builtin_view view;
    struct dc_format format;
    FLOAT values[4]; /* Depth is the first. */
    UINT bits[4];    /* Stencil is the first. */
    UINT flags;
    D3D11_RECT rects[4];
    UINT rect_count; /* A fault can give rectangles to ClearRenderTargetView too. */
};

static bool is_of(const struct clear_call *call, D3D11_RESOURCE_DIMENSION dimension)
{
    return call->view.resource->dimension == dimension;
}

static void encodes_srgb_alpha(struct clear_call *call)
{
    if (call->format.type == DC_TYPE_SRGB)
        call->values[3] = powf(call->values[3], 1 / 2.2F);
}

/* The plain power that is often taken for the sRGB curve. It differs only in dark colours. */
static void encodes_srgb_with_gamma_2_2(struct clear_call *call)
{
    for (size_t i = 0; call->format.type == DC_TYPE_SRGB && i < 3; i++)
        if (call->values[i] < 0.01F)
            call->values[i] = powf((powf(call->values[i], 1 / 2.2F) + 0.055F) / 1.055F, 2.4F);
}

static void truncates_unorm(struct clear_call *call)
{
    for (size_t i = 0; call->format.type == DC_TYPE_UNORM && call->format.channels[0].bits == 10 && i < 3;
         i++)
        call->values[i] = floorf(call->values[i] * 1023) / 1023;
}

static void clamps_snorm_at_zero(struct clear_call *call)
{
    for (size_t i = 0; call->method == CLEAR_FLOAT && call->format.type == DC_TYPE_SNORM && i < 4; i++)
        call->values[i] = fmaxf(call->values[i], 0);
}

static void wraps_integers(struct clear_call *call)
{
    if (call->format.id == DXGI_FORMAT_R16_UINT && call->values[0] > 0 && call->values[0] < 1e6F)
        call->values[0] = fmodf(call->values[0], 65536);
}

static void converts_through_signed_integers(struct clear_call *call)
{
    for (size_t i = 0; call->format.type == DC_TYPE_UINT && i < 4; i++)
        call->values[i] = fminf(call->values[i], 0x1p31F);
}

static void stores_nan_as_one(struct clear_call *call)
{
    for (size_t i = 0; call->format.type == DC_TYPE_UNORM && i < 4; i++)
        call->values[i] = fminf(call->values[i], 1);
}

static void takes_a8_from_red(struct clear_call *call)
{
    if (call->format.id == DXGI_FORMAT_A8_UNORM)
        call->bits[3] = call->bits[0];
}

static void clamps_bits(struct clear_call *call)
{
    for (size_t i = 0; i < 4; i++)
        if (call->format.channels[i].bits == 8 && call->bits[i] > UINT8_MAX)
            call->bits[i] = UINT8_MAX;
}

static void spreads_all_four_values_over_a_structure(struct clear_call *call)
{
    if (call->view.resource->structure_stride == 16)
        call->format = *dc_format(DXGI_FORMAT_R32G32B32A32_UINT);
}

static void counts_elements_in_16_bits(struct clear_call *call)
{
    if (call->format.block.bytes == 1)
        call->view.bytes &= UINT16_MAX;
}

static void rounds_a_buffer_offset_down(struct clear_call *call)
{
    call->view.first_byte &= ~3u;
}

static void starts_at_depth_slice_0(struct clear_call *call)
{
    if (is_of(call, D3D11_RESOURCE_DIMENSION_TEXTURE3D) && call->view.first_mip > 0)
        call->view.first_slice = 0;
}

static void clears_one_slice_of_a_1d_array(struct clear_call *call)
{
    if (is_of(call, D3D11_RESOURCE_DIMENSION_TEXTURE1D))
        call->view.slices = 1;
}

static void clears_stencil_with_depth(struct clear_call *call)
{
    if (call->flags == D3D11_CLEAR_DEPTH && call->values[0] == 1)
        call->flags |= D3D11_CLEAR_STENCIL;
}

static void keeps_16_bits_of_depth(struct clear_call *call)
{
    if (call->format.id == DXGI_FORMAT_D24_UNORM_S8_UINT)
        call->values[0] = roundf(call->values[0] * UINT16_MAX) / UINT16_MAX;
}

static void limits_depth_to_the_viewport(struct clear_call *call)
{
    if (call->method == CLEAR_DEPTH && call->bound.viewport_count > 0)
        call->values[0] = fminf(call->values[0], call->bound.viewports[0].MaxDepth);
}

static void applies_the_scissor(struct clear_call *call)
{
    if (call->method == CLEAR_TARGET && call->bound.scissor_count > 0)
        call->rects[call->rect_count++] = call->bound.scissors[0];
}

static void ignores_the_predicate_for_bits(struct clear_call *call)
{
    if (call->method == CLEAR_UINT)
        call->bound.predicate = NULL;
}

static void drops_a_rectangle_that_starts_outside(struct clear_call *call)
{
    if (call->rects[0].left < 0)
        call->rects[0].right = 0;
}

static void rounds_a_view_clear_to_the_nearest(struct clear_call *call)
{
    for (size_t i = 0; call->method == CLEAR_VIEW && dc_format_is_integer(&call->format) && i < 4; i++)
        call->values[i] = roundf(call->values[i]);
}

static void clears_rectangles_in_one_slice(struct clear_call *call)
{
    if (call->rect_count > 0)
        call->view.slices = 1;
}

const struct fault clear_faults[] = {
    FAULT(clear, encodes_srgb_alpha, "clear.target.srgb.r8g8b8a8_unorm_srgb"),
    FAULT(clear, encodes_srgb_with_gamma_2_2, "clear.target.srgb.b8g8r8a8_unorm_srgb"),
    FAULT(clear, truncates_unorm, "clear.target.format.r10g10b10a2_unorm"),
    FAULT(clear, clamps_snorm_at_zero, "clear.unordered.floats.r8g8_snorm"),
    FAULT(clear, wraps_integers, "clear.target.clamp.r16_uint"),
    FAULT(clear, converts_through_signed_integers, "clear.target.large-integer.r32_uint"),
    FAULT(clear, stores_nan_as_one, "clear.target.nan.r8g8b8a8_unorm"),
    FAULT(clear, takes_a8_from_red, "clear.unordered.bits.a8_unorm"),
    FAULT(clear, clamps_bits, "clear.unordered.low-bits.r8g8b8a8_uint"),
    FAULT(clear, spreads_all_four_values_over_a_structure, "clear.unordered.words.append"),
    FAULT(clear, counts_elements_in_16_bits, "clear.unordered.long-buffer.float"),
    FAULT(clear, rounds_a_buffer_offset_down, "clear.unordered.buffer-bits.r16_uint"),
    FAULT(clear, starts_at_depth_slice_0, "clear.volume.target.rest-of-mip"),
    FAULT(clear, clears_one_slice_of_a_1d_array, "clear.extent.target.1d-array"),
    FAULT(clear, clears_stencil_with_depth, "clear.planes.flags.d24_unorm_s8_uint.depth"),
    FAULT(clear, keeps_16_bits_of_depth, "clear.planes.values.d24_unorm_s8_uint"),
    FAULT(clear, limits_depth_to_the_viewport, "clear.state.depth"),
    FAULT(clear, applies_the_scissor, "clear.state.target"),
    FAULT(clear, ignores_the_predicate_for_bits, "clear.predicate.skips.uint"),
    FAULT(clear, drops_a_rectangle_that_starts_outside, "clear.rectangles.list.before-the-start"),
    FAULT(clear, rounds_a_view_clear_to_the_nearest, "clear.rectangles.format.target.r8g8b8a8_sint"),
    FAULT(clear, clears_rectangles_in_one_slice, "clear.rectangles.slices.unordered"),
    {0},
};

static void (*change_call)(struct clear_call *call);

static void clear(ID3D11DeviceContext4 *iface, void *view_iface, struct clear_call call)
{
    call.bound = builtin_context_from(iface)->bound;
    call.view = *builtin_view_from(view_iface);
    call.format = *call.view.format;
    change_call(&call);
    call.view.format = &call.format;
    void *context = &(struct builtin_context){.bound = call.bound}, *view = &call.view;
    if (call.method == CLEAR_VIEW || call.rect_count > 0)
        correct_context->ClearView(context, view, call.values, call.rects, call.rect_count);
    else if (call.method == CLEAR_TARGET)
        correct_context->ClearRenderTargetView(context, view, call.values);
    else if (call.method == CLEAR_DEPTH)
        correct_context->ClearDepthStencilView(context, view, call.flags, call.values[0],
                                               (UINT8)call.bits[0]);
    else if (call.method == CLEAR_FLOAT)
        correct_context->ClearUnorderedAccessViewFloat(context, view, call.values);
    else
        correct_context->ClearUnorderedAccessViewUint(context, view, call.bits);
}

#define FOUR(array)                                                                                          \
    {                                                                                                        \
        (array)[0], (array)[1], (array)[2], (array)[3]                                                       \
    }

static void clear_target(ID3D11DeviceContext4 *context, ID3D11RenderTargetView *view, const FLOAT color[4])
{
    clear(context, view, (struct clear_call){CLEAR_TARGET, .values = FOUR(color)});
}

static void clear_depth(ID3D11DeviceContext4 *context, ID3D11DepthStencilView *view, UINT flags, FLOAT depth,
                        UINT8 stencil)
{
    clear(context, view,
          (struct clear_call){CLEAR_DEPTH, .flags = flags, .values = {depth}, .bits = {stencil}});
}

static void clear_float(ID3D11DeviceContext4 *context, ID3D11UnorderedAccessView *view, const FLOAT values[4])
{
    clear(context, view, (struct clear_call){CLEAR_FLOAT, .values = FOUR(values)});
}

static void clear_uint(ID3D11DeviceContext4 *context, ID3D11UnorderedAccessView *view, const UINT values[4])
{
    clear(context, view, (struct clear_call){CLEAR_UINT, .bits = FOUR(values)});
}

static void clear_view(ID3D11DeviceContext4 *context, ID3D11View *view, const FLOAT color[4],
                       const D3D11_RECT *rects, UINT count)
{
    struct clear_call call = {CLEAR_VIEW, .values = FOUR(color)};
    for (; rects && call.rect_count < count && call.rect_count < COUNT_OF(call.rects); call.rect_count++)
        call.rects[call.rect_count] = rects[call.rect_count];
    clear(context, view, call);
}

void plant_in_clears(const struct fault *fault, ID3D11DeviceContext4Vtbl *context)
{
    change_call = fault->clear;
    context->ClearRenderTargetView = clear_target;
    context->ClearDepthStencilView = clear_depth;
    context->ClearUnorderedAccessViewFloat = clear_float;
    context->ClearUnorderedAccessViewUint = clear_uint;
    context->ClearView = clear_view;
}
