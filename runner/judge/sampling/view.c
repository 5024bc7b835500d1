#include "runner/judge/sampling/view.h"

#include "runner/judge/mip_tolerance.h"
#include "runner/judge/sampling/blocks.h"

#include <float.h>

bool range_holds(struct interval accepted, double value)
{
    if (is_nan(value))
        return is_nan(accepted.min) || (accepted.min == -INFINITY && accepted.max == INFINITY);
    return interval_holds(accepted, value);
}

bool color_range_holds(const struct color_range *accepted, const double color[CHANNEL_COUNT])
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        if (!range_holds(accepted->channels[channel], color[channel]))
            return false;
    return true;
}

struct color_range exact_color(const double color[CHANNEL_COUNT])
{
    struct color_range range;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        range.channels[channel] = (struct interval){color[channel], color[channel]};
    return range;
}

struct color_range empty_range(void)
{
    const struct interval none = {INFINITY, -INFINITY};
    return (struct color_range){{none, none, none, none}};
}

void include_range(struct color_range *range, const struct color_range *other)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        struct interval *to = &range->channels[channel];
        const struct interval from = other->channels[channel];
        if (to->min > to->max)
            *to = from;
        else if (is_nan(to->min) != is_nan(from.min))
            *to = ANY_VALUE;
        else
            *to = (struct interval){from.min < to->min ? from.min : to->min,
                                    from.max > to->max ? from.max : to->max};
    }
}

bool view_is_cube(const struct sampled_view *view)
{
    return view->dimension == D3D11_SRV_DIMENSION_TEXTURECUBE ||
           view->dimension == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY;
}

bool view_is_array(const struct sampled_view *view)
{
    return view->dimension == D3D11_SRV_DIMENSION_TEXTURE1DARRAY ||
           view->dimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY ||
           view->dimension == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY;
}

UINT view_array_size(const struct sampled_view *view)
{
    return view->slice_count / (view_is_cube(view) ? CUBE_FACE_COUNT : 1);
}

size_t mip_texel_count(const struct sampled_view *view, UINT mip)
{
    return (size_t)mip_extent(view, mip, 0) * mip_extent(view, mip, 1) * mip_extent(view, mip, 2);
}

struct texel_address nth_texel(const struct sampled_view *view, UINT mip, UINT slice, size_t index)
{
    const UINT width = mip_extent(view, mip, 0), height = mip_extent(view, mip, 1);
    const UINT row = (UINT)(index / width);
    return (struct texel_address){mip, slice, {(UINT)(index % width), row % height, row / height}};
}

bool can_decode(const struct dc_format *format)
{
    if (dc_format_is_typeless(format))
        return false;
    return format->kind == DC_KIND_COLOR || format->kind == DC_KIND_DEPTH_VIEW ||
           format->kind == DC_KIND_SUBSAMPLED || format->id == DXGI_FORMAT_R9G9B9E5_SHAREDEXP ||
           block_channel_count(format) > 0;
}

struct dc_format decoded_format(const struct dc_format *format)
{
    struct dc_format decoded = *format;
    decoded.kind = DC_KIND_COLOR;
    if (format->kind == DC_KIND_DEPTH_VIEW) {
        /* The planes are the red and green of the typeless format. */
        const unsigned plane = format->type == DC_TYPE_UINT ? 1 : 0;
        decoded.channels[plane] = dc_format(format->family)->channels[plane];
    } else if (format->kind != DC_KIND_COLOR) {
        const unsigned count = format->kind == DC_KIND_COMPRESSED ? block_channel_count(format) : 3;
        /* BC4 and BC5 are filtered with 16 bits (19.5.9), and shared exponents fit a float16 (19.3.2.1). */
        const uint8_t bits = count < 3 || format->type == DC_TYPE_FLOAT ? 16 : 8;
        for (unsigned channel = 0; channel < count; channel++)
            decoded.channels[channel].bits = bits;
    }
    return decoded;
}

/* A fixed-point value may be anywhere that still tells its code, but the ends of the range and 0 are exact.
 */
static struct interval read_code(const struct dc_format *format, unsigned channel, double ulps,
                                 double stored_ulps)
{
    const double value = value_of_ulps(format, channel, ulps);
    const bool is_fixed_point = format->type != DC_TYPE_FLOAT && !dc_format_is_integer(format);
    const double reach = stored_ulps + (is_fixed_point && value != 0 && fabs(value) != 1 ? 0.5 : 0);
    if (reach == 0)
        return (struct interval){value, value};
    /* The division in float32 (3.1.3.2) errs by more than half the ULP of a 24-bit format. */
    const double rounding = 2 * FLT_EPSILON * fabs(value);
    return (struct interval){value_of_ulps(format, channel, ulps - reach) - rounding,
                             value_of_ulps(format, channel, ulps + reach) + rounding};
}

struct color_range out_of_bounds_color(const struct dc_format *format)
{
    return exact_color((double[]){0, 0, 0, decoded_format(format).channels[CHANNEL_ALPHA].bits ? 0 : 1});
}

/* Two texels share their red and blue, which are replicated. */
static void select_texel_of_pair(struct dc_format *layout, UINT x)
{
    const uint8_t red = layout->id == DXGI_FORMAT_R8G8_B8G8_UNORM ? 0 : 8;
    layout->channels[0].shift = red;
    layout->channels[1].shift = (uint8_t)(8 - red + x % 2 * 16);
    layout->channels[2].shift = red + 16;
}

/* 19.3.2.1 */
static struct color_range read_shared_exponent(const uint8_t *texel)
{
    uint32_t bits;
    memcpy(&bits, texel, sizeof bits);
    const double scale = ldexp(1, (int)(bits >> 27) - 15 - 9);
    return exact_color(
        (double[]){(bits & 511) * scale, (bits >> 9 & 511) * scale, (bits >> 18 & 511) * scale, 1});
}

struct color_range read_texel(const struct sampled_view *view, struct texel_address address)
{
    const struct dc_format *format = view->format;
    const UINT x = view->first_element + address.at[0], y = address.at[1];
    const size_t row = (size_t)address.at[2] * dc_format_row_count(format, mip_extent(view, address.mip, 1)) +
                       y / format->block.height;
    const uint8_t *block = view->subresources[address.slice * view->mip_levels + address.mip] +
                           row * dc_format_row_bytes(format, mip_extent(view, address.mip, 0)) +
                           (size_t)x / format->block.width * format->block.bytes;
    if (format->kind == DC_KIND_COMPRESSED)
        return read_block_texel(format, block, y % 4 * 4 + x % 4);
    if (format->id == DXGI_FORMAT_R9G9B9E5_SHAREDEXP)
        return read_shared_exponent(block);

    struct dc_format layout = decoded_format(format);
    if (format->kind == DC_KIND_SUBSAMPLED)
        select_texel_of_pair(&layout, x);
    struct color_range color = exact_color((double[]){0, 0, 0, 1});
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        if (layout.channels[channel].bits)
            color.channels[channel] =
                read_code(&layout, channel, texel_ulps(&layout, block, channel), view->stored_ulps);
    return color;
}

double interpolation_error(const struct dc_format *format, unsigned channel, double magnitude)
{
    const struct dc_format layout = decoded_format(format);
    if (!layout.channels[channel].bits || magnitude == 0)
        return 0;
    const struct filter_precision precision = filter_precision(&layout, channel);
    /* A shared exponent has two bits of fraction fewer than a float16. */
    const double error = (precision.min + precision.slope * magnitude) *
                         (format->id == DXGI_FORMAT_R9G9B9E5_SHAREDEXP ? 4 : 1);
    /* In floats, it is a subtraction, a multiplication and an addition. */
    return format->type == DC_TYPE_FLOAT ? 2 * error : error;
}

/* It is clamped to the format's range, and snapped to the precision of filtering (7.18.9.1). */
struct color_range border_color(const struct dc_format *format, const float color[CHANNEL_COUNT])
{
    const struct dc_format layout = decoded_format(format);
    struct color_range border = out_of_bounds_color(format);
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!layout.channels[channel].bits)
            continue;
        const double value = value_of_ulps(&layout, channel, ulps_of_value(&layout, channel, color[channel]));
        const double error = interpolation_error(format, channel, fabs(value));
        border.channels[channel] = (struct interval){value - error, value + error};
        if (value == 0 || fabs(value) == 1)
            border.channels[channel] = (struct interval){value, value};
    }
    return border;
}
