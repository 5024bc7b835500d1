#include "runner/judge/sampling/blocks.h"

/* A decoded value may also be wrong by this share of the distance between its endpoints (19.5.2). */
#define ENDPOINT_SHARE 0.03

enum {
    HALF_BLOCK = 8
};

unsigned block_channel_count(const struct dc_format *format)
{
    switch (format->family) {
    case DXGI_FORMAT_BC1_TYPELESS:
    case DXGI_FORMAT_BC2_TYPELESS:
    case DXGI_FORMAT_BC3_TYPELESS:
        return 4;
    case DXGI_FORMAT_BC4_TYPELESS:
        return 1;
    case DXGI_FORMAT_BC5_TYPELESS:
        return 2;
    default:
        return 0;
    }
}

static unsigned bits_at(const uint8_t *half_block, unsigned first, unsigned count)
{
    uint64_t bits;
    memcpy(&bits, half_block, sizeof bits);
    return (unsigned)(bits >> first) & ((1U << count) - 1);
}

/* What the reference decodes to 0, 1 or -1 is exact (19.5.2). */
static struct interval around(double reference, double error)
{
    if (reference == 0 || fabs(reference) == 1)
        return (struct interval){reference, reference};
    return (struct interval){reference - error, reference + error};
}

/* 19.5.6. Only BC1 has blocks of three colours. */
static struct color_range read_color(const uint8_t *block, unsigned index, bool is_bc1)
{
    static const struct dc_channel fields[] = {{5, 11}, {6, 5}, {5, 0}};
    const bool has_four_colors = !is_bc1 || bits_at(block, 0, 16) > bits_at(block, 16, 16);
    const unsigned code = bits_at(block, 32 + 2 * index, 2);
    if (!has_four_colors && code == 3)
        return exact_color((double[]){0, 0, 0, 0});

    struct color_range color = exact_color((double[]){0, 0, 0, 1});
    for (unsigned channel = 0; channel < CHANNEL_ALPHA; channel++) {
        const unsigned bits = fields[channel].bits;
        const unsigned a = bits_at(block, fields[channel].shift, bits);
        const unsigned b = bits_at(block, 16U + fields[channel].shift, bits);
        const unsigned wide_a = a << (8 - bits) | a >> (2 * bits - 8);
        const unsigned wide_b = b << (8 - bits) | b >> (2 * bits - 8);
        const unsigned palette[] = {wide_a, wide_b,
                                    has_four_colors ? (2 * wide_a + wide_b) / 3 : (wide_a + wide_b) / 2,
                                    (wide_a + 2 * wide_b) / 3};
        const double distance =
            fmax(fabs((double)a - b) / ((1U << bits) - 1), fabs((double)wide_a - wide_b) / 255);
        color.channels[channel] = around(palette[code] / 255.0, 1.0 / 255 + ENDPOINT_SHARE * distance);
    }
    return color;
}

/* The alpha of BC3, and a channel of BC4 or BC5 (19.5.9 and 19.5.10). */
static struct interval read_ramp(const uint8_t *block, unsigned index, bool is_signed, double absolute_error)
{
    const int code_a = is_signed ? (int8_t)block[0] : block[0],
              code_b = is_signed ? (int8_t)block[1] : block[1];
    const double one = is_signed ? 127 : 255, a = fmax(code_a, -one), b = fmax(code_b, -one);
    const unsigned code = bits_at(block, 16 + 3 * index, 3), steps = code_a > code_b ? 7 : 5;
    if (code < 2)
        return around((code ? b : a) / one, absolute_error);
    if (code > steps)
        return around(code == 7 ? 1 : is_signed ? -1 : 0, 0);
    return around(((steps + 1 - code) * a + (code - 1) * b) / (steps * one),
                  absolute_error + ENDPOINT_SHARE * fabs(a - b) / one);
}

/* A palette entry may move by 1 ULP before it is converted (19.5.6), and by 0.5 in the conversion (3.2.3.7).
 */
static struct interval to_linear(struct interval srgb)
{
    if (srgb.min == srgb.max)
        return srgb;
    const struct dc_format *format = dc_format(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);
    return (struct interval){value_of_ulps(format, 0, srgb.min * 255 - 1.5),
                             value_of_ulps(format, 0, srgb.max * 255 + 1.5)};
}

struct color_range read_block_texel(const struct dc_format *format, const uint8_t *block, unsigned index)
{
    const unsigned channels = block_channel_count(format);
    if (channels < CHANNEL_COUNT) {
        const bool is_signed = format->type == DC_TYPE_SNORM;
        struct color_range color = exact_color((double[]){0, 0, 0, 1});
        for (size_t channel = 0; channel < channels; channel++)
            color.channels[channel] =
                read_ramp(block + channel * HALF_BLOCK, index, is_signed, 1.0 / (is_signed ? 32767 : 65535));
        return color;
    }

    const bool is_bc1 = format->family == DXGI_FORMAT_BC1_TYPELESS;
    struct color_range color = read_color(is_bc1 ? block : block + HALF_BLOCK, index, is_bc1);
    if (format->family == DXGI_FORMAT_BC2_TYPELESS)
        color.channels[CHANNEL_ALPHA] = around(bits_at(block, 4 * index, 4) / 15.0, 1.0 / 255);
    else if (!is_bc1)
        color.channels[CHANNEL_ALPHA] = read_ramp(block, index, false, 1.0 / 255);
    for (unsigned channel = 0; channel < CHANNEL_ALPHA && format->type == DC_TYPE_SRGB; channel++)
        color.channels[channel] = to_linear(color.channels[channel]);
    return color;
}
