/* The grades of runner/judge/mip_oracle.c, texel by texel and without naming the filter. */
#ifndef RUNNER_EXPORT_HELPERS_MIP_GRADE_H
#define RUNNER_EXPORT_HELPERS_MIP_GRADE_H

#include "runner/export/helpers/texels.h"

/* Direct3D does not say which filter makes a mip. These differ only along an axis of odd size. */
enum filter {
    BILINEAR,
    BOX,
    AREA_WEIGHTED,
    FILTERS
};

/* How many of the parent's texels a texel covers along one axis. */
static UINT covered_texels(UINT parent_size)
{
    return parent_size == 1 ? 1 : 2 + parent_size % 2;
}

static double tap_weight(enum filter filter, UINT parent_size, UINT index, UINT tap)
{
    if (covered_texels(parent_size) < 3)
        return 1.0 / covered_texels(parent_size);
    const double size = (parent_size - 1) / 2.0, offset = (index + 0.5) / size - 0.5;
    const double weights[FILTERS][3] = {
        [BILINEAR] = {fmax(-offset, 0), 1 - fabs(offset), fmax(offset, 0)},
        [BOX] = {0.5, 0.5, 0},
        [AREA_WEIGHTED] = {(size - index) / parent_size, size / parent_size, (index + 1.0) / parent_size},
    };
    return weights[filter][tap];
}

/* The error that the D3D11.3 Functional Specification allows in filtering (7.18.16) and in storing (3.2). */
struct tolerance {
    double constant, per_magnitude, per_contrast; /* In values. */
    double store, overshoot;                      /* In codes. */
};

static struct tolerance filter_tolerance(const struct image *parent, const struct channel *channel,
                                         int weight_bits)
{
    const UINT sizes[] = {parent->width, parent->height, parent->depth};
    double stages = 0, coordinate_error = 0;
    bool halves_exactly = true;
    for (int axis = 0; axis < 3; axis++) {
        stages += sizes[axis] > 1;
        coordinate_error += 2.0 * FLT_EPSILON * sizes[axis];
        halves_exactly &= (sizes[axis] & (sizes[axis] - 1)) == 0;
    }
    const bool is_float = channel->encoding->is_float, is_srgb = channel->encoding->is_srgb;
    const double rounding = fmax(stages * (is_float ? 2 : 1) * (halves_exactly ? 0.5 : 1), 1);
    const double decoding = is_srgb ? 0.5 : 0, weight_error = ldexp(stages, -weight_bits);
    const double slope = is_float ? value_of(channel, code_of(channel, 1) + 1) - 1 : is_srgb ? 1.3 / 255 : 0;
    return (struct tolerance){
        .constant = (rounding + decoding) * (is_srgb ? 1.0 / 255 : fmax(value_of(channel, 1), FLT_MIN)),
        .per_magnitude = (rounding + decoding) * slope,
        .per_contrast = halves_exactly ? fmin(coordinate_error, weight_error) : weight_error,
        .store = is_float ? 1 : 0.6,
        .overshoot = is_float ? rounding : decoding + 0.6,
    };
}

/* Widens `range` to hold the texels from `reach` before those that (x, y, z) covers to `reach` after them. */
static void widen_range(struct interval *range, const struct image *parent, unsigned c, const UINT at[3],
                        UINT reach)
{
    const UINT sizes[] = {parent->width, parent->height, parent->depth};
    UINT from[3], to[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = 2 * at[axis] > reach ? 2 * at[axis] - reach : 0;
        to[axis] = (UINT)fmin(2 * at[axis] + covered_texels(sizes[axis]) + reach, sizes[axis]);
    }
    const double largest_finite = code_of(&parent->format->channels[c], INFINITY);
    for (UINT z = from[2]; z < to[2]; z++) {
        for (UINT y = from[1]; y < to[1]; y++) {
            for (UINT x = from[0]; x < to[0]; x++) {
                /* No source says how NaN or infinity is filtered. */
                const double code = code_at(parent, (z * sizes[1] + y) * sizes[0] + x, c);
                *range = fabs(code) <= largest_finite
                             ? (struct interval){fmin(range->low, code), fmax(range->high, code)}
                             : (struct interval){-INFINITY, INFINITY};
            }
        }
    }
}

static struct interval with_overshoot(struct interval range, const struct channel *channel, double overshoot)
{
    const double low = fmax(range.low - overshoot, code_of(channel, -INFINITY));
    const double high = fmin(range.high + overshoot, code_of(channel, INFINITY));
    const double first_normal = channel->width == 32 ? 0x1p23 : 0; /* Denormals may be flushed to zero. */
    return (struct interval){low > 0 && low < first_normal ? 0 : low,
                             high < 0 && high > -first_normal ? 0 : high};
}

/* The codes that the filter may give at (x, y, z). */
static struct interval filtered(enum filter filter, const struct image *parent, unsigned c, const UINT at[3],
                                const struct tolerance *tolerance)
{
    const UINT width = parent->width, height = parent->height;
    double sum = 0, low = INFINITY, high = -INFINITY;
    for (UINT z = 0; z < covered_texels(parent->depth); z++) {
        for (UINT y = 0; y < covered_texels(height); y++) {
            for (UINT x = 0; x < covered_texels(width); x++) {
                const double value = (float)value_at(
                    parent, ((2 * at[2] + z) * height + 2 * at[1] + y) * width + 2 * at[0] + x, c);
                sum += tap_weight(filter, height, at[1], y) * tap_weight(filter, parent->depth, at[2], z) *
                       tap_weight(filter, width, at[0], x) * value;
                low = fmin(low, value);
                high = fmax(high, value);
            }
        }
    }
    const double error = tolerance->constant + tolerance->per_magnitude * fmax(high, -low) +
                         tolerance->per_contrast * (high - low);
    const struct channel *channel = &parent->format->channels[c];
    return (struct interval){code_of(channel, sum - error) - tolerance->store,
                             code_of(channel, sum + error) + tolerance->store};
}

enum grade {
    KNOWN_FILTER,
    UNKNOWN_FILTER,
    OUT_OF_RANGE
};

struct mip_source {
    struct image parent;
    struct image faces[6]; /* Only for a cube, whose edges may take texels from any face. */
    UINT reach;            /* How many texels a filter may read past those that a texel covers. */
    int weight_bits;
};

static enum grade grade_mip(const struct mip_source *source, const struct image *mip,
                            struct mismatch *mismatch)
{
    bool fits[FILTERS] = {true, true, true};
    for (unsigned c = 0; c < 4; c++) {
        const struct channel *channel = &mip->format->channels[c];
        if (!channel->width)
            continue;
        const struct tolerance tolerance = filter_tolerance(&source->parent, channel, source->weight_bits);
        struct interval cube = {INFINITY, -INFINITY};
        for (int face = 0; face < 6 && source->faces[0].bytes; face++)
            widen_range(&cube, &source->faces[face], c, (const UINT[3]){0},
                        source->parent.width + source->parent.height);

        for (UINT i = 0; i < texel_count(mip); i++) {
            const UINT at[] = {i % mip->width, i / mip->width % mip->height, i / mip->width / mip->height};
            const bool is_edge = !at[0] || !at[1] || at[0] == mip->width - 1 || at[1] == mip->height - 1;
            struct interval range = is_edge ? cube : (struct interval){INFINITY, -INFINITY};
            widen_range(&range, &source->parent, c, at, source->reach);
            if (range.high == INFINITY)
                continue;
            range = with_overshoot(range, channel, tolerance.overshoot);
            const double code = code_at(mip, i, c);
            if (!is_within(range, code)) {
                *mismatch = (struct mismatch){i, c, range};
                return OUT_OF_RANGE;
            }
            for (enum filter filter = BILINEAR; filter < FILTERS; filter++) {
                if (!fits[filter])
                    continue;
                const struct interval expected = filtered(filter, &source->parent, c, at, &tolerance);
                fits[filter] = is_within(expected, code);
                if (filter == BILINEAR)
                    *mismatch = (struct mismatch){i, c, expected};
            }
        }
    }
    return fits[BILINEAR] || fits[BOX] || fits[AREA_WEIGHTED] ? KNOWN_FILTER : UNKNOWN_FILTER;
}

#endif
