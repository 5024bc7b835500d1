/* Faults of multisampling. Those with a source are modelled on a real driver's. */
#include "runner/tests/faulty/calls.h"

static const float sixteenth = 1.0F / 16;

/* Coverage. */

/* DXVK before commit 1da6617a7 had this in its table. */
static void reverses_2x(struct draw_call *call)
{
    if (call->pattern.Count == 2)
        call->position = builtin_pattern_sample(call->pattern, 1 - call->index);
}

static void moves_one_4x_sample(struct draw_call *call)
{
    if (call->pattern.Count == 4 && call->index == 3)
        call->position.x += sixteenth;
}

static void swaps_two_8x_samples(struct draw_call *call)
{
    if (call->pattern.Count == 8 && call->index >= 6)
        call->position = builtin_pattern_sample(call->pattern, call->index ^ 1);
}

static void keeps_16x_off_the_pixel_edge(struct draw_call *call)
{
    if (call->position.y == -8 * sixteenth)
        call->position.y += sixteenth;
}

/* OpenGL's orientation. */
static void mirrors_the_pattern(struct draw_call *call)
{
    call->position.y = -call->position.y;
}

/* Moves each sample up by the rasteriser's precision, which only an edge through the sample shows. */
static void fills_bottom_edges(struct draw_call *call)
{
    call->position.y -= 1.0F / 256;
}

/* DXVK 2.6. */
static void ignores_the_center_pattern(struct draw_call *call)
{
    call->position = builtin_pattern_sample((DXGI_SAMPLE_DESC){.Count = call->pattern.Count}, call->index);
}

static void draws_nothing(struct draw_call *call)
{
    call->sample_mask = 0;
}

static void writes_only_sample_zero(struct draw_call *call)
{
    call->sample_mask &= 1;
}

static void keeps_eight_bits_of_the_mask(struct draw_call *call)
{
    call->sample_mask |= ~0xffU;
}

static void ignores_the_mask_at_1x(struct draw_call *call)
{
    if (call->pattern.Count == 1)
        call->sample_mask |= 1;
}

/* GetSamplePosition. */

/* DXVK before commit ad5da34c5: 0.785 for 0.875. */
static void reports_a_mistyped_position(UINT count, UINT index, float position[2])
{
    if (count == 4 && index == 1)
        position[0] = 0.785F - 0.5F;
}

/* DXVK before commit 803ec3542. */
static void reports_from_the_corner(UINT count, UINT index, float position[2])
{
    if (index < count) {
        position[0] += 0.5F;
        position[1] += 0.5F;
    }
}

static void reports_past_the_count(UINT count, UINT index, float position[2])
{
    if (index >= count)
        position[0] = sixteenth;
}

/* ResolveSubresource. */

static void copy_sample(struct resolve_call *call, UINT sample, struct builtin_resource *target,
                        UINT subresource, UINT layer)
{
    const D3D11_BOX box = {.front = sample,
                           .right = call->source->desc.Width,
                           .bottom = call->source->desc.Height,
                           .back = sample + 1};
    /* The device copies only between resources of one sample count, so the source is described with the
     * target's. */
    struct builtin_resource source = {
        .dimension = target->dimension, .desc = call->source->desc, .surfaces = call->source->surfaces};
    source.desc.SampleDesc = target->desc.SampleDesc;
    correct_context->CopySubresourceRegion(call->context, (void *)target, subresource, 0, 0, layer,
                                           (void *)&source, call->source_subresource, &box);
}

static void resolves_to_sample_zero(struct resolve_call *call)
{
    copy_sample(call, 0, call->target, call->target_subresource, 0);
    call->done = true;
}

static void resolves_without_sample_15(struct resolve_call *call)
{
    if (call->source->desc.SampleDesc.Count == 16)
        copy_sample(call, 14, call->source, call->source_subresource, 15);
}

/* DXMT before commit 1d5bd75, and DXVK before commit d58f2fdff. */
static void ignores_the_resolve_format(struct resolve_call *call)
{
    if (call->source->desc.Format == DXGI_FORMAT_R8G8B8A8_TYPELESS)
        call->format = DXGI_FORMAT_R8G8B8A8_UNORM;
}

static void resolves_bgra_in_gamma_space(struct resolve_call *call)
{
    if (call->format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB)
        call->format = DXGI_FORMAT_B8G8R8A8_UNORM;
}

static void resolves_snorm_without_sign(struct resolve_call *call)
{
    if (call->format == DXGI_FORMAT_R16G16_SNORM)
        call->format = DXGI_FORMAT_R16G16_UNORM;
}

static void resolves_from_slice_zero(struct resolve_call *call)
{
    call->source_subresource = 0;
}

static void takes_the_subresource_for_a_slice(struct resolve_call *call)
{
    call->target_subresource -= call->target_subresource % call->target->desc.MipLevels;
}

static void never_resolves(struct resolve_call *call)
{
    call->done = true;
}

static void resolves_despite_the_predicate(struct resolve_call *call)
{
    call->bound.predicate = NULL;
}

/* Queries and creation. */

/* DXVK before commit e06300d59. */
static UINT hides_multisampled_depth(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_D24_UNORM_S8_UINT ? D3D11_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET : 0;
}

static UINT hides_resolve_for_one_format(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_R11G11B10_FLOAT ? D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE : 0;
}

static void lacks_8x_at_64_bits(struct quality_answer *answer)
{
    if (answer->count == 8 && dc_format_texel_bits(answer->format) == 64)
        answer->quality_levels = 0;
}

static void answers_apart_for_typeless(struct quality_answer *answer)
{
    if (answer->count > 1 && answer->format->type == DC_TYPE_TYPELESS)
        answer->quality_levels = 0;
}

/* DXVK between commits 7a6e20f3a and 2f1f8ba0a. */
static void fails_unsupported_counts(struct quality_answer *answer)
{
    if (answer->result == S_OK && !builtin_pattern_exists(answer->count))
        answer->result = E_INVALIDARG;
}

static void reports_no_quality_level_at_1x(struct quality_answer *answer)
{
    if (answer->count == 1)
        answer->quality_levels = 0;
}

/* wined3d 8.0. */
static bool refuses_the_center_pattern(const D3D11_TEXTURE2D_DESC *desc)
{
    return desc->SampleDesc.Quality == (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN;
}

static bool refuses_the_16x_depth_it_reports(const D3D11_TEXTURE2D_DESC *desc)
{
    return desc->SampleDesc.Count == 16 && desc->Format == DXGI_FORMAT_D32_FLOAT;
}

const struct fault multisample_faults[] = {
    FAULT(draw, reverses_2x, "msaa.positions.load.standard.10_1.2"),
    FAULT(draw, moves_one_4x_sample, "msaa.positions.mask.standard.10_1.4"),
    FAULT(draw, swaps_two_8x_samples, "msaa.positions.mask.standard.10_1.8"),
    FAULT(draw, keeps_16x_off_the_pixel_edge, "msaa.positions.load.standard.10_1.16"),
    FAULT(draw, mirrors_the_pattern, "msaa.positions.mask.standard.10_1.4"),
    FAULT(draw, fills_bottom_edges, "msaa.top-left.4"),
    FAULT(draw, ignores_the_center_pattern, "msaa.positions.mask.center.10_1.4"),
    FAULT(draw, draws_nothing, "msaa.coverage.mask.none.4"),
    FAULT(draw, writes_only_sample_zero, "msaa.coverage.full.10_0.4"),
    FAULT(draw, keeps_eight_bits_of_the_mask, "msaa.coverage.mask.even.16"),
    FAULT(draw, ignores_the_mask_at_1x, "msaa.coverage.mask-single.clear"),
    FAULT(report_position, reports_a_mistyped_position, "msaa.positions.reported.standard.4"),
    FAULT(report_position, reports_from_the_corner, "msaa.positions.reported.standard.2"),
    FAULT(report_position, reports_past_the_count, "msaa.positions.reported.standard.8"),
    FAULT(resolve, resolves_to_sample_zero, "msaa.resolve.mean.4.r8g8b8a8_unorm"),
    FAULT(resolve, resolves_without_sample_15, "msaa.resolve.mean.16.r8g8b8a8_unorm"),
    FAULT(resolve, ignores_the_resolve_format,
          "msaa.resolve.black-and-white.r8g8b8a8_unorm.r8g8b8a8_unorm_srgb"),
    FAULT(resolve, resolves_bgra_in_gamma_space, "msaa.resolve.mean.4.b8g8r8a8_unorm_srgb"),
    FAULT(resolve, resolves_snorm_without_sign, "msaa.resolve.mean.4.r16g16_snorm"),
    FAULT(resolve, resolves_from_slice_zero, "msaa.resolve.range.slice-1.into-0"),
    FAULT(resolve, takes_the_subresource_for_a_slice, "msaa.resolve.range.slice-0.into-2"),
    FAULT(resolve, never_resolves, "msaa.resolve.predicated.skipped"),
    FAULT(resolve, resolves_despite_the_predicate, "msaa.resolve.predicated.skipped"),
    FAULT(hidden_support, hides_multisampled_depth, "msaa.query.support.11_0.depth.d24_unorm_s8_uint"),
    FAULT(hidden_support, hides_resolve_for_one_format, "msaa.query.support.11_0.color.r11g11b10_float"),
    FAULT(report_quality, lacks_8x_at_64_bits, "msaa.required.11_0.8.r16g16b16a16_float"),
    FAULT(report_quality, answers_apart_for_typeless, "msaa.query.family.b8g8r8a8_unorm"),
    FAULT(report_quality, fails_unsupported_counts, "msaa.query.target.a8_unorm"),
    FAULT(report_quality, reports_no_quality_level_at_1x, "msaa.query.target.r8g8b8a8_unorm"),
    FAULT(refuses, refuses_the_center_pattern, "msaa.create.pattern.center.10_1.color.r8g8b8a8_unorm"),
    FAULT(refuses, refuses_the_16x_depth_it_reports, "msaa.create.offered.11_0.depth.d32_float"),
    {0},
};
