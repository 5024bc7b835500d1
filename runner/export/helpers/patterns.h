/* The same bytes as runner/judge/content_pattern.c gives, with a function for each pattern. */
#ifndef RUNNER_EXPORT_HELPERS_PATTERNS_H
#define RUNNER_EXPORT_HELPERS_PATTERNS_H

#include "runner/export/helpers/texels.h"

struct pattern {
    void (*paint)(const struct pattern *pattern, UINT subresource, const struct image *image);
    double from, to; /* The range of values, as far as the format reaches. */
    UINT block;      /* The side of a cell of one colour. */
    UINT seed;
    double color[4];
};

/* `share` is 0 at the start of the pattern's range, and 1 at its end. */
static void store_share(const struct pattern *pattern, const struct image *image, UINT texel, unsigned c,
                        double share)
{
    const struct channel *channel = &image->format->channels[c];
    if (channel->width) {
        const double from = value_of(channel, code_of(channel, pattern->from));
        const double to = value_of(channel, code_of(channel, pattern->to));
        store_code(image, texel, c, round(code_of(channel, from * (1 - share) + to * share)));
    }
}

static uint32_t next_noise(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

/* Each cell takes a random colour from a random palette. */
static void paint_noise(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    uint64_t state = ((uint64_t)pattern->seed << 32 | subresource) * UINT64_C(0x9e3779b97f4a7c15);
    BYTE colors[256 * 16] = {0};
    const struct image palette = {image->format, texel_count(image) < 256 ? texel_count(image) : 256, 1, 1,
                                  colors};
    for (UINT i = 0; i < palette.width * 4; i++)
        store_share(pattern, &palette, i / 4, i % 4, next_noise(&state) * 0x1p-32);

    const size_t size = image->format->size;
    const UINT width = image->width, height = image->height, block = pattern->block;
    for (UINT i = 0; i < texel_count(image); i++) {
        const UINT from_corner =
            i % width % block + (i / width % height % block + i / width / height % block * height) * width;
        const BYTE *color = from_corner
                                ? image->bytes + (i - from_corner) * size
                                : colors + ((uint64_t)next_noise(&state) * palette.width >> 32) * size;
        memcpy(image->bytes + i * size, color, size);
    }
}

static void paint_checker(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    (void)subresource;
    const UINT width = image->width, height = image->height, block = pattern->block;
    for (UINT i = 0; i < texel_count(image); i++)
        for (unsigned c = 0; c < 4; c++)
            store_share(pattern, image, i, c,
                        (i % width / block + i / width % height / block + i / width / height / block) % 2);
}

/* Multiples of the golden ratio stay far from their neighbours. */
static double distinct_share(UINT number, unsigned c)
{
    return fmod(0.1 + 0.6180339887498949 * number + 0.27 * c, 1);
}

/* `slopes` is how much each channel rises along x, y and z. */
static void paint_slopes(const struct pattern *pattern, UINT subresource, const struct image *image,
                         const double slopes[4][3])
{
    for (UINT i = 0; i < texel_count(image); i++) {
        const UINT x = i % image->width, y = i / image->width % image->height,
                   z = i / image->width / image->height;
        for (unsigned c = 0; c < 4; c++) {
            const double rise = slopes[c][1] * ((y + 0.5) / image->height - 0.5) +
                                slopes[c][2] * ((z + 0.5) / image->depth - 0.5) +
                                slopes[c][0] * ((x + 0.5) / image->width - 0.5);
            store_share(pattern, image, i, c,
                        0.375 + 0.25 * distinct_share(subresource + pattern->seed, c) + 0.75 * rise);
        }
    }
}

static void paint_ramps(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    static const double slopes[4][3] = {
        {0.6, -0.25, 0.15}, {0, 0.8, -0.2}, {-0.7, 0, 0.3}, {-0.15, -0.35, -0.5}};
    paint_slopes(pattern, subresource, image, slopes);
}

static void paint_ramp_x(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    static const double slopes[4][3] = {{1, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 0}};
    paint_slopes(pattern, subresource, image, slopes);
}

static void paint_ramp_y(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    static const double slopes[4][3] = {{0, 1, 0}, {0, -1, 0}, {0, 1, 0}, {0, -1, 0}};
    paint_slopes(pattern, subresource, image, slopes);
}

static void paint_ramp_z(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    static const double slopes[4][3] = {{0, 0, 1}, {0, 0, -1}, {0, 0, 1}, {0, 0, -1}};
    paint_slopes(pattern, subresource, image, slopes);
}

static void repeat_first_texel(const struct image *image)
{
    for (size_t i = 1; i < texel_count(image); i++)
        memcpy(image->bytes + i * image->format->size, image->bytes, image->format->size);
}

/* Flat, in a colour of the subresource's own. */
static void paint_distinct(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    for (unsigned c = 0; c < 4; c++)
        store_share(pattern, image, 0, c, distinct_share(subresource + pattern->seed, c));
    repeat_first_texel(image);
}

/* Flat, but with NaN in the first texel's red and infinity in the last's. */
static void paint_non_finite(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    paint_distinct(pattern, subresource, image);
    const struct channel *red = &image->format->channels[0];
    if (red->width && red->encoding->is_float) {
        store_code(image, texel_count(image) - 1, 0, code_of(red, INFINITY) + 1);
        store_code(image, 0, 0, NAN);
    }
}

static void paint_color(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    (void)subresource;
    for (unsigned c = 0; c < 4; c++)
        if (image->format->channels[c].width)
            store_code(image, 0, c, round(code_of(&image->format->channels[c], pattern->color[c])));
    repeat_first_texel(image);
}

#endif
