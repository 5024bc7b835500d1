/* Reads and writes the texels of every format with channels (D3D11.3 Functional Specification 3.1 and 3.2).
 */
#ifndef RUNNER_JUDGE_TEXEL_H
#define RUNNER_JUDGE_TEXEL_H

#include "layer/formats/format.h"

#include <math.h>
#include <stddef.h>

enum {
    CHANNEL_ALPHA = 3,
    CHANNEL_COUNT = 4, /* Red, green, blue, alpha. */
    MAX_TEXEL_SIZE = 16,
};

/* How far from a value its stored code may be, in ULPs (3.2.3.4, 3.2.3.6 and 3.2.3.8). */
#define STORE_TOLERANCE 0.6

/* MinGW's isnan() narrows its argument, which -Wconversion refuses. */
static inline bool is_nan(double value)
{
    return isunordered(value, 0.0);
}

/* One subresource, with no padding between rows or depth slices. */
struct image {
    const struct dc_format *format;
    UINT width, height, depth;
    uint8_t *bytes;
};

/* Zeroed. The caller frees `bytes`. */
struct image image_make(const struct dc_format *format, UINT width, UINT height, UINT depth);

static inline size_t texel_size(const struct dc_format *format)
{
    return format->block.bytes;
}

static inline size_t image_texel_count(const struct image *image)
{
    return (size_t)image->width * image->height * image->depth;
}

static inline size_t image_size(const struct image *image)
{
    return image_texel_count(image) * texel_size(image->format);
}

static inline uint8_t *image_texel(const struct image *image, UINT x, UINT y, UINT z)
{
    return image->bytes + (((size_t)z * image->height + y) * image->width + x) * texel_size(image->format);
}

/* The format's type, but UNORM for sRGB's alpha and for typeless formats, and UINT for stencil. */
enum dc_number_type channel_type(const struct dc_format *format, unsigned channel);

/* A channel's bits, which are its "code". An absent channel reads as 0 and ignores writes. */
uint32_t texel_code(const struct dc_format *format, const uint8_t *texel, unsigned channel);
void texel_set_code(const struct dc_format *format, uint8_t *texel, unsigned channel, uint32_t code);

/*
 * What a shader sees: linear light for sRGB, and (0, 0, 0, 1) for absent channels.
 * Encoding clamps, and takes the nearest code.
 */
void texel_decode(const struct dc_format *format, const uint8_t *texel, double color[CHANNEL_COUNT]);
void texel_encode(const struct dc_format *format, const double color[CHANNEL_COUNT], uint8_t *texel);
void texel_set_ulps(const struct dc_format *format, uint8_t *texel, unsigned channel,
                    double ulps); /* Whole, or NaN. */
void texel_set_value(const struct dc_format *format, uint8_t *texel, unsigned channel, double value);

/*
 * These measure a channel's value in ULPs (units in the last place) from zero, so that tolerances are plain
 * differences. The measure is the code, but negative for a negative value. It is fractional for a value
 * between two codes, and a value out of range counts as the nearest finite one. The channel must be present.
 */
double ulps_of_code(const struct dc_format *format, unsigned channel, uint32_t code); /* NaN for NaN. */
double texel_ulps(const struct dc_format *format, const uint8_t *texel, unsigned channel);
double ulps_of_value(const struct dc_format *format, unsigned channel, double value);
double value_of_ulps(const struct dc_format *format, unsigned channel, double ulps);

#endif
