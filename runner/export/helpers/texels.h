/* The values of texels, as runner/judge/texel.c has them. Each encoding is apart, so that a program has only
 * its own. */
#ifndef RUNNER_EXPORT_HELPERS_TEXELS_H
#define RUNNER_EXPORT_HELPERS_TEXELS_H

#include "layer/platform/direct3d.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

/* A code is a channel's bits as a signed number, so that a tolerance in ULPs is a plain difference. */
struct encoding {
    double (*code_of_bits)(unsigned width, uint32_t bits); /* NULL if the code is never negative. */
    double (*code_of_value)(unsigned width, double value); /* Clamped, and not rounded. */
    double (*value_of_code)(unsigned width, double code);
    bool is_srgb, is_float;
};

static uint32_t max_code(unsigned width)
{
    return (uint32_t)((UINT64_C(1) << width) - 1);
}

static double clamped(double value, double low, double high)
{
    return value > high ? high : value > low ? value : low;
}

static double unorm_code(unsigned width, double value)
{
    return clamped(value, 0, 1) * max_code(width);
}

static double unorm_value(unsigned width, double code)
{
    return code / max_code(width);
}

static const struct encoding UNORM = {.code_of_value = unorm_code, .value_of_code = unorm_value};

static double srgb_code(unsigned width, double value)
{
    return unorm_code(width, value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055);
}

static double srgb_value(unsigned width, double code)
{
    const double value = unorm_value(width, code);
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static const struct encoding SRGB = {
    .code_of_value = srgb_code, .value_of_code = srgb_value, .is_srgb = true};

static double uint_code(unsigned width, double value)
{
    return clamped(value, 0, max_code(width));
}

static double integer_value(unsigned width, double code)
{
    (void)width;
    return code;
}

static const struct encoding UNSIGNED = {.code_of_value = uint_code, .value_of_code = integer_value};

static double twos_complement(unsigned width, uint32_t bits)
{
    return bits > max_code(width - 1) ? bits - (max_code(width) + 1.0) : bits;
}

static double sint_code(unsigned width, double value)
{
    return clamped(value, -1.0 - max_code(width - 1), max_code(width - 1));
}

static const struct encoding SIGNED = {
    .code_of_bits = twos_complement, .code_of_value = sint_code, .value_of_code = integer_value};

/* The two lowest codes both mean -1. */
static double snorm_bits(unsigned width, uint32_t bits)
{
    return fmax(twos_complement(width, bits), -1.0 * max_code(width - 1));
}

static double snorm_code(unsigned width, double value)
{
    return clamped(value, -1, 1) * max_code(width - 1);
}

static double snorm_value(unsigned width, double code)
{
    return code / max_code(width - 1);
}

static const struct encoding SNORM = {
    .code_of_bits = snorm_bits, .code_of_value = snorm_code, .value_of_code = snorm_value};

/* Floats have 32, 16, 11 or 10 bits. The last two have no sign. */
struct float_shape {
    int fraction_bits, min_exponent;
    double infinity;
};

static struct float_shape float_shape(unsigned width)
{
    const int fraction_bits = width == 32 ? 23 : width == 16 ? 10 : (int)width - 5;
    return (struct float_shape){fraction_bits, width == 32 ? -126 : -14,
                                ldexp(width == 32 ? 255 : 31, fraction_bits)};
}

static double float_bits(unsigned width, uint32_t bits)
{
    const uint32_t magnitude = width < 16 ? bits : bits & max_code(width - 1);
    if (magnitude > float_shape(width).infinity)
        return NAN;
    return magnitude == bits ? magnitude : -1.0 * magnitude;
}

static double float_code(unsigned width, double value)
{
    const struct float_shape shape = float_shape(width);
    if (value < 0)
        return width < 16 ? 0 : -float_code(width, -value);
    if (value == INFINITY)
        return shape.infinity - 1;
    const int exponent = value < ldexp(1, shape.min_exponent) ? shape.min_exponent : ilogb(value);
    return fmin(ldexp(ldexp(value, -exponent) + exponent - shape.min_exponent, shape.fraction_bits),
                shape.infinity - 1);
}

static double float_value(unsigned width, double code)
{
    const struct float_shape shape = float_shape(width);
    if (!(fabs(code) < shape.infinity))
        return code * INFINITY; /* Infinity keeps its sign, and NaN stays NaN. */
    const double binades = ldexp(fabs(code), -shape.fraction_bits);
    const int above_lowest = binades < 1 ? 0 : (int)binades - 1;
    return copysign(ldexp(binades - above_lowest, above_lowest + shape.min_exponent), code);
}

static const struct encoding FLOATING = {
    .code_of_bits = float_bits, .code_of_value = float_code, .value_of_code = float_value, .is_float = true};

struct channel {
    unsigned width, shift; /* In bits. An absent channel has no width. */
    const struct encoding *encoding;
};

struct format {
    unsigned size;              /* Of a texel, in bytes. */
    struct channel channels[4]; /* Red, green, blue, alpha. */
};

static double code_of(const struct channel *channel, double value)
{
    if (isunordered(value, 0.0))
        return channel->encoding->is_float ? NAN : 0;
    return channel->encoding->code_of_value(channel->width, value);
}

static double value_of(const struct channel *channel, double code)
{
    return channel->encoding->value_of_code(channel->width, code);
}

/* One subresource, with no padding. */
struct image {
    const struct format *format;
    UINT width, height, depth;
    BYTE *bytes;
};

static UINT texel_count(const struct image *image)
{
    return image->width * image->height * image->depth;
}

/* `texel` counts along the rows, then down the rows, then through the depth slices. */
static double code_at(const struct image *image, UINT texel, unsigned c)
{
    const struct channel *channel = &image->format->channels[c];
    uint64_t word = 0;
    memcpy(&word, image->bytes + (size_t)texel * image->format->size + channel->shift / 8,
           (channel->shift % 8 + channel->width + 7) / 8);
    const uint32_t bits = (uint32_t)(word >> channel->shift % 8) & max_code(channel->width);
    return channel->encoding->code_of_bits ? channel->encoding->code_of_bits(channel->width, bits) : bits;
}

/* What a shader sees. */
static double value_at(const struct image *image, UINT texel, unsigned c)
{
    const struct channel *channel = &image->format->channels[c];
    return channel->width ? value_of(channel, code_at(image, texel, c)) : c == 3;
}

static void store_code(const struct image *image, UINT texel, unsigned c, double code)
{
    const struct channel *channel = &image->format->channels[c];
    uint64_t bits = isunordered(code, 0.0) ? UINT32_MAX : (uint64_t)(int64_t)code;
    if (channel->encoding->is_float && code < 0)
        bits = -bits | UINT64_C(1) << (channel->width - 1);
    uint64_t mask = (uint64_t)max_code(channel->width) << channel->shift % 8;
    bits <<= channel->shift % 8;
    for (BYTE *byte = image->bytes + (size_t)texel * image->format->size + channel->shift / 8; mask;
         byte++, mask >>= 8, bits >>= 8)
        *byte = (BYTE)((*byte & ~mask) | (bits & mask));
}

/* Codes, with the ends included. */
struct interval {
    double low, high;
};

static bool is_within(struct interval interval, double code)
{
    return code >= interval.low && code <= interval.high;
}

/* A channel of a texel, and the codes that would have been right there. */
struct mismatch {
    UINT texel;
    unsigned channel;
    struct interval expected;
};

/* A copy need not keep padding bits or the payload of a NaN, so this compares codes. */
static bool find_difference(const struct image *before, const struct image *after, struct mismatch *mismatch)
{
    for (UINT texel = 0; texel < texel_count(after); texel++) {
        for (unsigned c = 0; c < 4; c++) {
            if (!after->format->channels[c].width)
                continue;
            const double was = code_at(before, texel, c), is = code_at(after, texel, c);
            if (was != is && !(isunordered(was, 0.0) && isunordered(is, 0.0))) {
                *mismatch = (struct mismatch){texel, c, {was, was}};
                return true;
            }
        }
    }
    return false;
}

#endif
