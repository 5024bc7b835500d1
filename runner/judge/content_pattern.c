#include "runner/judge/content_pattern.h"

#include <math.h>

enum {
    PALETTE_SIZE = 256
};

/* The pattern's range in each channel of one format. */
struct value_range {
    const struct dc_format *format;
    double from[CHANNEL_COUNT], to[CHANNEL_COUNT];
};

static struct value_range value_range_of(const struct pattern *pattern, const struct dc_format *format)
{
    struct value_range range = {.format = format};
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (format->channels[channel].bits) {
            range.from[channel] =
                value_of_ulps(format, channel, ulps_of_value(format, channel, pattern->from));
            range.to[channel] = value_of_ulps(format, channel, ulps_of_value(format, channel, pattern->to));
        }
    }
    return range;
}

/* `share` runs from 0 at the start of the range to 1 at its end. */
static void set_within_range(const struct value_range *range, uint8_t *texel, unsigned channel, double share)
{
    texel_set_value(range->format, texel, channel,
                    range->from[channel] * (1 - share) + range->to[channel] * share);
}

/* Knuth's MMIX generator, whose top bits are the good ones. */
uint32_t next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> 32);
}

/* Multiples of the golden ratio stay far from their neighbours, however many there are. */
static double distinct_share(uint32_t number, unsigned channel)
{
    return fmod(0.1 + 0.6180339887498949 * number + 0.27 * channel, 1);
}

/* A copy of constant size is one instruction, and most large textures have this size. */
static void copy_texel(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else
        memcpy(to, from, size);
}

static void paint_flat(const struct image *image, const uint8_t *texel)
{
    const size_t size = image_size(image);
    size_t done = texel_size(image->format);
    memcpy(image->bytes, texel, done);
    for (; done < size; done *= 2)
        memcpy(image->bytes + done, image->bytes, done < size - done ? done : size - done);
}

/* Cells take their colours from a palette, because encoding each would take longer than the driver does. */
static void paint_cells(const struct pattern *pattern, const struct value_range *range, UINT subresource,
                        const struct image *image)
{
    const bool is_checker = pattern->kind == PATTERN_CHECKER;
    uint64_t state = ((uint64_t)pattern->seed << 32 | subresource) * UINT64_C(0x9e3779b97f4a7c15);
    const size_t count = image_texel_count(image), size = texel_size(image->format);
    const uint64_t colors = is_checker ? 2 : count < PALETTE_SIZE ? count : PALETTE_SIZE;
    uint8_t palette[PALETTE_SIZE][MAX_TEXEL_SIZE] = {{0}};
    for (unsigned color = 0; color < colors; color++) {
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
            set_within_range(range, palette[color], channel,
                             is_checker ? color : next_random(&state) * 0x1p-32);
    }

    const UINT block = pattern->block, width = image->width;
    for (UINT row = 0; row < image->height * image->depth; row++) {
        const UINT y = row % image->height, z = row / image->height;
        uint8_t *texel = image_texel(image, 0, y, z);
        if (y % block || z % block) {
            memcpy(texel, image_texel(image, 0, y - y % block, z - z % block), width * size);
            continue;
        }
        for (UINT x = 0, cell = y / block + z / block; x < width; cell++) {
            const uint8_t *color = palette[is_checker ? cell % 2 : next_random(&state) * colors >> 32];
            for (const UINT end = x + block; x < end && x < width; x++, texel += size)
                copy_texel(texel, color, size);
        }
    }
}

/* How much each channel rises along x, y and z. No swap of axes or channels gives the same picture. */
static const double mixed_slopes[CHANNEL_COUNT][3] = {
    {0.6, -0.25, 0.15}, {0, 0.8, -0.2}, {-0.7, 0, 0.3}, {-0.15, -0.35, -0.5}};

/* A ramp spans three quarters of the range. The last quarter is for an offset that differs between
 * subresources. */
static void paint_ramps(const struct pattern *pattern, const struct value_range *range, UINT subresource,
                        const struct image *image)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        double slopes[3] = {0};
        if (pattern->kind == PATTERN_RAMPS)
            memcpy(slopes, mixed_slopes[channel], sizeof slopes);
        else
            slopes[pattern->kind - PATTERN_RAMP_X] = channel % 2 ? -1 : 1;
        const double middle = 0.375 + 0.25 * distinct_share(subresource + pattern->seed, channel);
        for (UINT row = 0; row < image->height * image->depth; row++) {
            const UINT y = row % image->height, z = row / image->height;
            const double rise =
                slopes[1] * ((y + 0.5) / image->height - 0.5) + slopes[2] * ((z + 0.5) / image->depth - 0.5);
            for (UINT x = 0; x < image->width; x++) {
                set_within_range(range, image_texel(image, x, y, z), channel,
                                 middle + 0.75 * (rise + slopes[0] * ((x + 0.5) / image->width - 0.5)));
            }
        }
    }
}

static void plant_non_finite(const struct image *image)
{
    const struct dc_format *format = image->format;
    uint8_t *last = image->bytes + image_size(image) - texel_size(format);
    /* Encoding clamps to the largest finite value, and infinity has the next code. */
    texel_set_value(format, last, 0, INFINITY);
    texel_set_code(format, last, 0, texel_code(format, last, 0) + 1);
    texel_set_value(format, image->bytes, 0, NAN);
}

void pattern_paint(const struct pattern *pattern, UINT subresource, const struct image *image)
{
    const struct value_range range = value_range_of(pattern, image->format);
    uint8_t texel[MAX_TEXEL_SIZE] = {0};
    switch (pattern->kind) {
    case PATTERN_NOISE:
    case PATTERN_CHECKER:
        paint_cells(pattern, &range, subresource, image);
        break;
    case PATTERN_DISTINCT:
    case PATTERN_NON_FINITE:
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
            set_within_range(&range, texel, channel, distinct_share(subresource + pattern->seed, channel));
        paint_flat(image, texel);
        if (pattern->kind == PATTERN_NON_FINITE && image->format->type == DC_TYPE_FLOAT)
            plant_non_finite(image);
        break;
    case PATTERN_COLOR:
        texel_encode(image->format, pattern->color, texel);
        paint_flat(image, texel);
        break;
    default:
        paint_ramps(pattern, &range, subresource, image);
    }
}
