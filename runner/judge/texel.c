#include "runner/judge/texel.h"

#include "runner/base/memory.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Floats of 32, 16, 11 and 10 bits. The last two have no sign. */
struct float_layout {
    int fraction_bits;
    int bias;
    bool is_signed;
};

static struct float_layout float_layout(unsigned bits)
{
    if (bits == 32)
        return (struct float_layout){23, 127, true};
    return (struct float_layout){bits == 16 ? 10 : (int)bits - 5, 15, bits == 16};
}

static uint32_t infinity_ulps(struct float_layout layout)
{
    return (uint32_t)(2 * layout.bias + 1) << layout.fraction_bits;
}

static uint32_t all_ones(unsigned bits)
{
    return (uint32_t)((UINT64_C(1) << bits) - 1);
}

enum dc_number_type channel_type(const struct dc_format *format, unsigned channel)
{
    if (format->kind == DC_KIND_DEPTH && channel == DC_STENCIL_CHANNEL)
        return DC_TYPE_UINT;
    const bool is_linear_alpha = format->type == DC_TYPE_SRGB && channel == CHANNEL_ALPHA;
    return is_linear_alpha || format->type == DC_TYPE_TYPELESS ? DC_TYPE_UNORM : format->type;
}

struct image image_make(const struct dc_format *format, UINT width, UINT height, UINT depth)
{
    struct image image = {format, width, height, depth, NULL};
    image.bytes = allocate(image_texel_count(&image), texel_size(format));
    return image;
}

uint32_t texel_code(const struct dc_format *format, const uint8_t *texel, unsigned channel)
{
    const struct dc_channel layout = format->channels[channel];
    uint64_t bits = 0;
    for (unsigned byte = (layout.shift + layout.bits + 7u) / 8; byte > layout.shift / 8u; byte--)
        bits = bits << 8 | texel[byte - 1];
    return (uint32_t)(bits >> layout.shift % 8) & all_ones(layout.bits);
}

void texel_set_code(const struct dc_format *format, uint8_t *texel, unsigned channel, uint32_t code)
{
    const struct dc_channel layout = format->channels[channel];
    uint64_t mask = (uint64_t)all_ones(layout.bits) << layout.shift % 8;
    uint64_t bits = (uint64_t)code << layout.shift % 8;
    for (uint8_t *byte = texel + layout.shift / 8; mask; byte++, mask >>= 8, bits >>= 8)
        *byte = (uint8_t)((*byte & ~mask) | (bits & mask));
}

static double ulps_of_float_code(unsigned bits, uint32_t code)
{
    const struct float_layout layout = float_layout(bits);
    const uint32_t magnitude = code & all_ones(layout.is_signed ? bits - 1 : bits);
    if (magnitude > infinity_ulps(layout))
        return NAN;
    return magnitude == code ? magnitude : -(double)magnitude;
}

double ulps_of_code(const struct dc_format *format, unsigned channel, uint32_t code)
{
    const unsigned bits = format->channels[channel].bits;
    const double max = all_ones(bits - 1);
    const double signed_code = code > max ? code - 2 * (max + 1) : code;
    switch (channel_type(format, channel)) {
    case DC_TYPE_FLOAT:
        return ulps_of_float_code(bits, code);
    case DC_TYPE_SINT:
        return signed_code;
    case DC_TYPE_SNORM:
        return fmax(signed_code, -max); /* The two lowest codes both mean -1. */
    default:
        return code;
    }
}

static uint32_t code_of_ulps(const struct dc_format *format, unsigned channel, double ulps)
{
    const unsigned bits = format->channels[channel].bits;
    if (channel_type(format, channel) == DC_TYPE_FLOAT && ulps < 0)
        return (uint32_t)-ulps | UINT32_C(1) << (bits - 1);
    return (uint32_t)(int64_t)ulps & all_ones(bits);
}

/* As ldexp(1, exponent), without its checks. The exponents of these formats are far within a double's. */
static double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power = 0;
    memcpy(&power, &bits, sizeof(power));
    return power;
}

static double ulps_of_float(struct float_layout layout, double value)
{
    const double max = infinity_ulps(layout) - 1;
    if (value < 0)
        return layout.is_signed ? -ulps_of_float(layout, -value) : 0;
    if (value >= power_of_two(layout.bias + 1))
        return max;
    /* Denormals have the spacing of the lowest binade. */
    const int lowest = 1 - layout.bias;
    const int exponent = value < power_of_two(lowest) ? lowest : ilogb(value);
    const double ulps =
        (value * power_of_two(-exponent) + exponent - lowest) * power_of_two(layout.fraction_bits);
    return ulps < max ? ulps : max;
}

static double float_of_ulps(struct float_layout layout, double ulps)
{
    if (fabs(ulps) >= infinity_ulps(layout))
        return copysign(INFINITY, ulps);
    const double binades = fabs(ulps) * power_of_two(-layout.fraction_bits);
    const int above_lowest = binades < 1 ? 0 : (int)binades - 1;
    return copysign((binades - above_lowest) * power_of_two(above_lowest + 1 - layout.bias), ulps);
}

static double clamp(double value, double min, double max)
{
    return value > max ? max : value > min ? value : min;
}

double ulps_of_value(const struct dc_format *format, unsigned channel, double value)
{
    const unsigned bits = format->channels[channel].bits;
    const double max = all_ones(bits), max_signed = all_ones(bits - 1);
    if (is_nan(value))
        return format->type == DC_TYPE_FLOAT ? NAN : 0;
    switch (channel_type(format, channel)) {
    case DC_TYPE_FLOAT:
        return ulps_of_float(float_layout(bits), value);
    case DC_TYPE_UINT:
        return clamp(value, 0, max);
    case DC_TYPE_SINT:
        return clamp(value, -max_signed - 1, max_signed);
    case DC_TYPE_SNORM:
        return clamp(value, -1, 1) * max_signed;
    case DC_TYPE_SRGB:
        return clamp(value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055, 0, 1) * max;
    default:
        return clamp(value, 0, 1) * max;
    }
}

double value_of_ulps(const struct dc_format *format, unsigned channel, double ulps)
{
    const unsigned bits = format->channels[channel].bits;
    const double unorm = ulps / all_ones(bits);
    switch (channel_type(format, channel)) {
    case DC_TYPE_FLOAT:
        return is_nan(ulps) ? ulps : float_of_ulps(float_layout(bits), ulps);
    case DC_TYPE_UINT:
    case DC_TYPE_SINT:
        return ulps;
    case DC_TYPE_SNORM:
        return ulps / all_ones(bits - 1);
    case DC_TYPE_SRGB:
        return unorm <= 0.04045 ? unorm / 12.92 : pow((unorm + 0.055) / 1.055, 2.4);
    default:
        return unorm;
    }
}

double texel_ulps(const struct dc_format *format, const uint8_t *texel, unsigned channel)
{
    return ulps_of_code(format, channel, texel_code(format, texel, channel));
}

void texel_decode(const struct dc_format *format, const uint8_t *texel, double color[CHANNEL_COUNT])
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        color[channel] = format->channels[channel].bits
                             ? value_of_ulps(format, channel, texel_ulps(format, texel, channel))
                             : (channel == CHANNEL_ALPHA ? 1 : 0);
    }
}

void texel_set_ulps(const struct dc_format *format, uint8_t *texel, unsigned channel, double ulps)
{
    /* All ones is a NaN in every float layout. */
    texel_set_code(format, texel, channel, is_nan(ulps) ? UINT32_MAX : code_of_ulps(format, channel, ulps));
}

/* As round(), which is a slow library call, for the ULPs of any channel. */
static double nearest_whole(double ulps)
{
    if (is_nan(ulps))
        return ulps;
    const double whole = (double)(int64_t)ulps;
    return whole + (ulps - whole >= 0.5) - (ulps - whole <= -0.5);
}

void texel_set_value(const struct dc_format *format, uint8_t *texel, unsigned channel, double value)
{
    if (format->channels[channel].bits)
        texel_set_ulps(format, texel, channel, nearest_whole(ulps_of_value(format, channel, value)));
}

void texel_encode(const struct dc_format *format, const double color[CHANNEL_COUNT], uint8_t *texel)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        texel_set_value(format, texel, channel, color[channel]);
}
