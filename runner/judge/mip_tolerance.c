/* Section numbers are those of the D3D11.3 Functional Specification. */
#include "runner/judge/mip_tolerance.h"

#include <float.h>

struct filter_precision filter_precision(const struct dc_format *format, unsigned channel)
{
    const double one_ulp = value_of_ulps(format, channel, 1);
    switch (channel_type(format, channel)) {
    case DC_TYPE_SRGB:
        /* Filtering owes sRGB only eight bits of linear light, and never less than one sRGB code. This linear
         * function is an upper bound of both. */
        return (struct filter_precision){1.0 / 255, 1.3 / 255};
    case DC_TYPE_FLOAT: {
        const double above_one = value_of_ulps(format, channel, ulps_of_value(format, channel, 1) + 1);
        /* Float32 flushes its denormals (3.1.3.2). */
        return (struct filter_precision){fmax(one_ulp, FLT_MIN), above_one - 1};
    }
    default:
        return (struct filter_precision){one_ulp, 0};
    }
}

struct mip_tolerance mip_tolerance(const struct image *parent, unsigned channel, unsigned weight_bits)
{
    const UINT sizes[] = {parent->width, parent->height, parent->depth};
    double stages = 0, coordinate_error = 0;
    bool halves_exactly = true;
    for (size_t axis = 0; axis < 3; axis++) {
        if (sizes[axis] > 1)
            stages++;
        coordinate_error += 2.0 * FLT_EPSILON * sizes[axis];
        halves_exactly &= (sizes[axis] & (sizes[axis] - 1)) == 0;
    }
    const double weight_error = stages * ldexp(1, -(int)weight_bits);

    /* Each interpolation may lose a grain, or two in floats, but half of that when its weight is a half. */
    const enum dc_number_type type = channel_type(parent->format, channel);
    const double arithmetic = stages * (type == DC_TYPE_FLOAT ? 2 : 1) * (halves_exactly ? 0.5 : 1);
    /* A driver may instead keep the parent unrounded, which is within one grain of what it stored. */
    const double rounding = fmax(arithmetic, 1);
    const double decoding = type == DC_TYPE_SRGB ? 0.5 : 0; /* 3.2.3.7 */

    const struct filter_precision grain = filter_precision(parent->format, channel);
    return (struct mip_tolerance){
        .constant = (rounding + decoding) * grain.min,
        .per_magnitude = (rounding + decoding) * grain.slope,
        .per_contrast = halves_exactly ? fmin(coordinate_error, weight_error) : weight_error,
        .store_ulps = type == DC_TYPE_FLOAT ? 1 : STORE_TOLERANCE, /* Floats truncate (3.2.2). */
        .overshoot_ulps = type == DC_TYPE_FLOAT ? rounding : decoding + STORE_TOLERANCE,
    };
}
