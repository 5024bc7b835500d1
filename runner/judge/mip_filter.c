#include "runner/judge/mip_filter.h"

#include "runner/base/memory.h"

#include <math.h>
#include <stdlib.h>

struct taps {
    struct footprint footprint;
    double weights[3];
};

struct footprint mip_footprint(UINT parent_size, UINT index)
{
    return (struct footprint){2 * index, parent_size == 1 ? 1 : 2 + parent_size % 2};
}

static struct taps filter_taps(enum mip_filter filter, UINT parent_size, UINT index)
{
    const struct footprint footprint = mip_footprint(parent_size, index);
    if (footprint.count == 1)
        return (struct taps){footprint, {1}};
    if (footprint.count == 2 || filter == FILTER_BOX)
        return (struct taps){footprint, {0.5, 0.5, 0}};

    const double size = dc_mip_size(parent_size, 1);
    if (filter == FILTER_AREA)
        return (struct taps){footprint,
                             {(size - index) / parent_size, size / parent_size, (index + 1.0) / parent_size}};
    /* The new texel's centre, measured from that of the footprint's middle texel. */
    const double offset = (index + 0.5) / size - 0.5;
    return (struct taps){footprint, {fmax(-offset, 0), 1 - fabs(offset), fmax(offset, 0)}};
}

static bool is_one_byte(struct dc_channel channel)
{
    return channel.bits == 8 && channel.shift % 8 == 0;
}

static float value_of_code(const struct dc_format *format, unsigned channel, unsigned code)
{
    return (float)value_of_ulps(format, channel, ulps_of_code(format, channel, code));
}

struct code_table code_table_make(const struct dc_format *format)
{
    struct code_table codes = {.format = format};
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        const unsigned bits = format->channels[channel].bits;
        if (bits && bits <= 16)
            codes.values[channel] = allocate((size_t)1 << bits, sizeof(float));
        for (unsigned code = 0; is_one_byte(format->channels[channel]) && code <= UINT8_MAX; code++)
            codes.values[channel][code] = value_of_code(format, channel, code);
    }
    return codes;
}

void code_table_free(struct code_table *codes)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        free(codes->values[channel]);
}

void decode_row(const struct code_table *codes, const struct image *image, unsigned channel, UINT y, UINT z,
                float *values)
{
    const struct dc_format *format = codes->format;
    const struct dc_channel layout = format->channels[channel];
    const size_t size = texel_size(format);
    const uint8_t *bytes = image_texel(image, 0, y, z) + layout.shift / 8;
    const float *end = values + image->width;
    float *known = codes->values[channel];
    if (!known) {
        for (; values < end; values++, bytes += size)
            memcpy(values, bytes, sizeof(float));
        return;
    }
    if (is_one_byte(layout)) {
#pragma GCC unroll 4
        for (; values < end; values++, bytes += size)
            *values = known[*bytes];
        return;
    }
    /* No narrower channel spans more than two bytes. */
    const unsigned shift = layout.shift % 8, mask = (1u << layout.bits) - 1;
    const size_t last = (shift + layout.bits - 1) / 8;
    for (; values < end; values++, bytes += size) {
        const unsigned code = (bytes[0] | (unsigned)bytes[last] << 8) >> shift & mask;
        if (known[code] == 0 && code)
            known[code] = value_of_code(format, channel, code);
        *values = known[code];
    }
}

struct reduction reduction_make(const struct code_table *codes, const struct image *parent,
                                enum mip_filter filter)
{
    const UINT width = dc_mip_size(parent->width, 1);
    struct taps *taps = allocate(width, sizeof(*taps));
    for (UINT x = 0; x < width; x++)
        taps[x] = filter_taps(filter, parent->width, x);
    const size_t padded = padded_width(width);
    return (struct reduction){
        codes,
        parent,
        filter,
        taps,
        allocate(2 * padded + 1, sizeof(float)),
        {allocate(padded, sizeof(double)), allocate(padded, sizeof(float)), allocate(padded, sizeof(float))}};
}

void reduction_free(struct reduction *reduction)
{
    free(reduction->taps);
    free(reduction->values);
    free(reduction->row.values);
    free(reduction->row.mins);
    free(reduction->row.maxes);
}

/* Unlike fminf() and fmaxf(), these are one instruction. They pass over a `value` that is NaN. */
static float lower(float value, float min)
{
    return value < min ? value : min;
}

static float higher(float value, float max)
{
    return value > max ? value : max;
}

/* Along an even width, every filter has the same two taps. */
static void add_pairs(const float *restrict parent, UINT width, double weight, double *restrict values,
                      float *restrict mins, float *restrict maxes)
{
    for (size_t x = 0; x < padded_width(width); x++) {
        const float left = parent[2 * x], right = parent[2 * x + 1];
        values[x] = values[x] + weight * left + weight * right;
        mins[x] = lower(right, lower(left, mins[x]));
        maxes[x] = higher(right, higher(left, maxes[x]));
    }
}

static void set_estimate(const struct estimate_row *row, size_t x, struct estimate estimate)
{
    row->values[x] = estimate.value;
    row->mins[x] = estimate.min;
    row->maxes[x] = estimate.max;
}

static void add_row(const struct reduction *reduction, UINT width, double row_weight)
{
    const struct estimate_row row = reduction->row;
    if (reduction->parent->width % 2 == 0) {
        add_pairs(reduction->values, width, row_weight / 2, row.values, row.mins, row.maxes);
        return;
    }
    for (UINT x = 0; x < width; x++) {
        const struct taps *taps = &reduction->taps[x];
        const float *values = reduction->values + taps->footprint.first;
        struct estimate estimate = estimate_at(&row, x);
        for (UINT i = 0; i < taps->footprint.count; i++)
            estimate = (struct estimate){estimate.value + row_weight * taps->weights[i] * values[i],
                                         lower(values[i], estimate.min), higher(values[i], estimate.max)};
        set_estimate(&row, x, estimate);
    }
}

const struct estimate_row *reduce_row(const struct reduction *reduction, unsigned channel, UINT y, UINT z)
{
    const struct image *parent = reduction->parent;
    const UINT width = dc_mip_size(parent->width, 1);
    for (UINT x = 0; x < width; x++)
        set_estimate(&reduction->row, x, (struct estimate){0, INFINITY, -INFINITY});
    const struct taps rows = filter_taps(reduction->filter, parent->height, y);
    const struct taps layers = filter_taps(reduction->filter, parent->depth, z);
    for (UINT layer = 0; layer < layers.footprint.count; layer++) {
        for (UINT row = 0; row < rows.footprint.count; row++) {
            decode_row(reduction->codes, parent, channel, rows.footprint.first + row,
                       layers.footprint.first + layer, reduction->values);
            add_row(reduction, width, rows.weights[row] * layers.weights[layer]);
        }
    }
    return &reduction->row;
}

struct image mip_reduce(const struct image *parent, enum mip_filter filter)
{
    const struct dc_format *format = parent->format;
    const struct image mip = image_make(format, dc_mip_size(parent->width, 1), dc_mip_size(parent->height, 1),
                                        dc_mip_size(parent->depth, 1));
    struct code_table codes = code_table_make(format);
    struct reduction reduction = reduction_make(&codes, parent, filter);
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (UINT row = 0; format->channels[channel].bits && row < mip.height * mip.depth; row++) {
            const UINT y = row % mip.height, z = row / mip.height;
            const struct estimate_row *estimates = reduce_row(&reduction, channel, y, z);
            for (UINT x = 0; x < mip.width; x++)
                texel_set_value(format, image_texel(&mip, x, y, z), channel, estimates->values[x]);
        }
    }
    reduction_free(&reduction);
    code_table_free(&codes);
    return mip;
}
