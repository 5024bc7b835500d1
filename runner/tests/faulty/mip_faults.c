/* Faults of GenerateMips. Those with a source are modelled on a real driver's. */
#include "runner/device/state.h"
#include "runner/tests/faulty/mip.h"

#include <math.h>
#include <stdlib.h>

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    CUBE_FACES = 6
};

/* The format. */

/* Some AMD drivers, by Wine's d3d11 tests, test_generate_mips. */
static void averages_in_gamma_space(struct mips_call *call)
{
    if (call->format.type == DC_TYPE_SRGB)
        call->format.type = DC_TYPE_UNORM;
}

/* DXVK before commit 19b6a1617. */
static void ignores_the_view_format(struct mips_call *call)
{
    if (call->view.resource->desc.Format == DXGI_FORMAT_R8G8B8A8_TYPELESS)
        call->format = *dc_format(DXGI_FORMAT_R8G8B8A8_UNORM);
}

static void takes_typeless_for_srgb(struct mips_call *call)
{
    if (call->view.resource->desc.Format == DXGI_FORMAT_R8G8B8A8_TYPELESS &&
        call->format.type == DC_TYPE_UNORM)
        call->format.type = DC_TYPE_SRGB;
}

static void filter_alpha_as_red(struct mip_step *step)
{
    struct mips_call alpha_only = *step->call;
    alpha_only.format.channels[RED] = alpha_only.format.channels[ALPHA];
    alpha_only.format.channels[ALPHA].bits = 0;
    generate_correctly(&alpha_only);
    const struct mip wrong = read_mip(&alpha_only, 1);
    for (size_t i = 0; i < texel_count(&wrong); i++)
        step->result.bytes[4 * i + ALPHA] = wrong.bytes[4 * i + ALPHA];
    free(wrong.bytes);
}

static void applies_gamma_to_alpha(struct mips_call *call)
{
    if (call->format.type == DC_TYPE_SRGB)
        alter_each_mip(call, filter_alpha_as_red);
}

static void averages_snorm_without_sign(struct mips_call *call)
{
    if (call->format.type == DC_TYPE_SNORM)
        call->format.type = DC_TYPE_UNORM;
}

static void averages_the_bits_of_halves(struct mips_call *call)
{
    if (call->format.type == DC_TYPE_FLOAT && call->format.channels[RED].bits == 16)
        call->format.type = DC_TYPE_UNORM;
}

static void drops_two_bit_alpha(struct mips_call *call)
{
    if (call->format.channels[ALPHA].bits == 2)
        call->format.channels[ALPHA].bits = 0;
}

static void clamp_to_half_range(struct mip_step *step)
{
    float *values = (float *)step->result.bytes;
    for (size_t i = 0; i < texel_count(&step->result) * step->result.texel_size / sizeof *values; i++)
        values[i] = fminf(values[i], 65504);
}

static void filters_floats_in_half_range(struct mips_call *call)
{
    if (call->format.channels[RED].bits == 32)
        alter_each_mip(call, clamp_to_half_range);
}

static void swap_in_last_texel(struct mip_step *step)
{
    unsigned char *texel = step->result.bytes, first = texel[RED];
    if (texel_count(&step->result) == 1) {
        texel[RED] = texel[BLUE];
        texel[BLUE] = first;
    }
}

static void swaps_bgra_in_the_last_mip(struct mips_call *call)
{
    if (call->format.id == DXGI_FORMAT_B8G8R8A8_UNORM)
        alter_each_mip(call, swap_in_last_texel);
}

static UINT hides_autogen_for_one_format(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_R11G11B10_FLOAT ? D3D11_FORMAT_SUPPORT_MIP_AUTOGEN : 0;
}

/* The range. The first three are DXMT before commit 06fe83f. */

static void starts_at_mip_zero(struct mips_call *call)
{
    call->view.mip_count += call->view.first_mip;
    call->view.first_mip = 0;
}

static void runs_past_the_view(struct mips_call *call)
{
    call->view.mip_count = call->view.resource->desc.MipLevels - call->view.first_mip;
}

static void writes_every_slice(struct mips_call *call)
{
    call->view.first_slice = 0;
    call->view.slices = call->view.resource->desc.ArraySize;
}

static void skips_the_last_mip(struct mips_call *call)
{
    if (call->view.mip_count > 4)
        call->view.mip_count--;
}

static void skips_the_last_face(struct mips_call *call)
{
    if (call->view.desc.shader.ViewDimension == D3D11_SRV_DIMENSION_TEXTURECUBE)
        call->view.slices--;
}

static void counts_cubes_as_one(struct mips_call *call)
{
    if (call->view.desc.shader.ViewDimension == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY)
        call->view.slices = CUBE_FACES;
}

/* DXMT before commit a4e67e9 had only 2D views. */
static void skips_1d_arrays(struct mips_call *call)
{
    if (call->view.desc.shader.ViewDimension == D3D11_SRV_DIMENSION_TEXTURE1DARRAY)
        call->view.mip_count = 1;
}

/* Like DXVK before commit 8e6a2db29, wrong only where one side is over twice the other. */
static void stops_after_the_short_side(struct mips_call *call)
{
    const D3D11_TEXTURE2D_DESC *desc = &call->view.resource->desc;
    const UINT mip_count = dc_full_chain(desc->Width < desc->Height ? desc->Width : desc->Height, 1, 1) + 1;
    if (desc->Height > 1 && call->view.mip_count > mip_count)
        call->view.mip_count = mip_count;
}

static void copy_the_slice_before(struct mip_step *step)
{
    struct mips_call neighbour = *step->call;
    if (neighbour.view.first_slice != 2)
        return;
    neighbour.view.first_slice = 1;
    free(step->result.bytes);
    step->result = read_mip(&neighbour, 1);
}

static void reads_one_wrong_slice(struct mips_call *call)
{
    alter_each_mip(call, copy_the_slice_before);
}

/* The filter. */

static void keep_last_odd_texel(struct mip_step *step)
{
    const size_t last = (texel_count(&step->result) - 1) * step->result.texel_size;
    if (step->parent.width % 2 && step->result.width > 1)
        memcpy(step->result.bytes + last, step->before.bytes + last, step->result.texel_size);
}

static void leaves_one_texel_unwritten(struct mips_call *call)
{
    alter_each_mip(call, keep_last_odd_texel);
}

/* Makes each texel the mean of the 2x2 in the parent that starts at (2x + shift, 2y, z_stride * z). */
static void filter_again(struct mip_step *step, UINT shift, UINT reach, UINT z_stride)
{
    const struct mip *parent = &step->parent, *result = &step->result;
    if (step->call->format.id != DXGI_FORMAT_R8G8B8A8_UNORM)
        return;
    for (UINT i = 0; i < texel_count(result); i++) {
        const UINT x = i % result->width * 2 + shift, y = i / result->width % result->height * 2;
        const UINT z = i / result->width / result->height * z_stride;
        for (UINT channel = RED; channel <= ALPHA; channel++) {
            UINT sum = 2;
            for (UINT tap = 0; tap < 4; tap++)
                sum += texel_at(parent, x + tap % 2 * reach, y + tap / 2 * reach, z)[channel];
            result->bytes[4 * i + channel] = (unsigned char)(sum / 4);
        }
    }
}

static void filter_shifted(struct mip_step *step)
{
    filter_again(step, 1, 1, 2);
}

static void shifts_by_half_a_texel(struct mips_call *call)
{
    alter_each_mip(call, filter_shifted);
}

static void filter_nearest(struct mip_step *step)
{
    filter_again(step, 0, 0, 2);
}

static void samples_points(struct mips_call *call)
{
    alter_each_mip(call, filter_nearest);
}

static void filter_as_array(struct mip_step *step)
{
    filter_again(step, 0, 1, 1);
}

static void filters_a_volume_as_an_array(struct mips_call *call)
{
    if (call->view.resource->depth > 1)
        alter_each_mip(call, filter_as_array);
}

static void blend_with_border(struct mip_step *step)
{
    if (step->parent.height == 1 && step->call->view.resource->desc.Height > 1)
        for (size_t i = 0; i < texel_count(&step->result) * step->result.texel_size; i++)
            step->result.bytes[i] /= 2;
}

/* DXVK before commit fd6496b59. */
static void reads_outside_thin_mips(struct mips_call *call)
{
    alter_each_mip(call, blend_with_border);
}

/* The context's state. */

static void ignores_the_predicate(struct mips_call *call)
{
    call->bound.predicate = NULL;
}

static void ignores_the_predicate_value(struct mips_call *call)
{
    call->bound.predicate_value = FALSE;
}

static void leaves_its_viewport_set(struct mips_call *call)
{
    correct_context->RSSetViewports(call->context, 1,
                                    &(D3D11_VIEWPORT){.Width = 1, .Height = 1, .MaxDepth = 1});
}

static void unbinds_the_sampler(struct mips_call *call)
{
    correct_context->PSSetSamplers(call->context, 0, 1, &(ID3D11SamplerState *){NULL});
}

static void keep_masked_channels(struct mip_step *step)
{
    const struct builtin_state *blend = step->call->bound.blend_state;
    for (size_t i = 0; i < texel_count(&step->result) * step->result.texel_size; i++)
        if (!(blend->desc.blend.RenderTarget[0].RenderTargetWriteMask & (1U << (i % 4))))
            step->result.bytes[i] = step->before.bytes[i];
}

static void obeys_the_write_mask(struct mips_call *call)
{
    if (call->bound.blend_state)
        alter_each_mip(call, keep_masked_channels);
}

static void obeys_the_minimum_lod(struct mips_call *call)
{
    if (call->view.resource->min_lod >= 1 && call->view.mip_count > 1) {
        call->view.first_mip++;
        call->view.mip_count--;
    }
}

/* DXVK before commit f88a1d5dc. */
static void fails_while_drawing(struct mips_call *call)
{
    const struct builtin_view *target = call->bound.targets[0];
    if (target && target->resource == call->view.resource)
        call->view.mip_count = 1;
}

/* Counts the calls in the eviction priority, which no case reads. */
static void generates_only_once(struct mips_call *call)
{
    if (call->view.resource->eviction_priority++)
        call->view.mip_count = 1;
}

const struct fault mip_faults[] = {
    FAULT(generate_mips, averages_in_gamma_space, "mips.checker-typed-srgb.11_0.r8g8b8a8_unorm_srgb"),
    FAULT(generate_mips, ignores_the_view_format, "mips.checker-srgb.11_0"),
    FAULT(generate_mips, takes_typeless_for_srgb, "mips.checker.11_0"),
    FAULT(generate_mips, applies_gamma_to_alpha, "mips.checker-srgb.11_0"),
    FAULT(generate_mips, averages_snorm_without_sign, "mips.snorm-sign.r8_snorm"),
    FAULT(generate_mips, averages_the_bits_of_halves, "mips.format.10_0.r16_float"),
    FAULT(generate_mips, drops_two_bit_alpha, "mips.channel-order.r10g10b10a2_unorm.alpha"),
    FAULT(generate_mips, filters_floats_in_half_range, "mips.float32-range.r32_float"),
    FAULT(generate_mips, swaps_bgra_in_the_last_mip, "mips.channel-order.b8g8r8a8_unorm.blue"),
    FAULT(generate_mips, starts_at_mip_zero, "mips.bug.view-range"),
    FAULT(generate_mips, runs_past_the_view, "mips.bug.view-range"),
    FAULT(generate_mips, writes_every_slice, "mips.bug.view-range"),
    FAULT(generate_mips, skips_the_last_mip, "mips.2d.10_0.128x4"),
    FAULT(generate_mips, skips_the_last_face, "mips.range-cube.all"),
    FAULT(generate_mips, counts_cubes_as_one, "mips.cube-array.10_1.16x12"),
    FAULT(generate_mips, skips_1d_arrays, "mips.1d-array.10_0.37x5"),
    FAULT(generate_mips, stops_after_the_short_side, "mips.bug.aspect-ratio.16x256"),
    FAULT(generate_mips, reads_one_wrong_slice, "mips.range-2d-array.10_0.middle"),
    FAULT(generate_mips, leaves_one_texel_unwritten, "mips.2d-odd.10_0.100x37"),
    FAULT(generate_mips, shifts_by_half_a_texel, "mips.2d.10_0.128x4"),
    FAULT(generate_mips, samples_points, "mips.checker-typed.10_0"),
    FAULT(generate_mips, filters_a_volume_as_an_array, "mips.3d.10_0.16x16x16"),
    FAULT(generate_mips, reads_outside_thin_mips, "mips.bug.one-texel-thick.100x3"),
    FAULT(generate_mips, ignores_the_predicate, "mips.predicate-skips.10_0.hidden"),
    FAULT(generate_mips, ignores_the_predicate_value, "mips.predicate-skips.10_0.visible"),
    FAULT(generate_mips, leaves_its_viewport_set, "mips.after-draw.10_0"),
    FAULT(generate_mips, unbinds_the_sampler, "mips.state-kept.10_0"),
    FAULT(generate_mips, obeys_the_write_mask, "mips.state-blend.0"),
    FAULT(generate_mips, obeys_the_minimum_lod, "mips.min-lod"),
    FAULT(generate_mips, fails_while_drawing, "mips.after-draw.10_0"),
    FAULT(generate_mips, generates_only_once, "mips.repeated.11_0"),
    FAULT(hidden_support, hides_autogen_for_one_format, "mips.format.10_0.r11g11b10_float"),
    {0},
};
