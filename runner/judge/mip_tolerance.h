/* How far a correct driver's mip texel may be from the ideal one. See docs/design/tolerances.md. */
#ifndef RUNNER_JUDGE_MIP_TOLERANCE_H
#define RUNNER_JUDGE_MIP_TOLERANCE_H

#include "runner/judge/mip_filter.h"

#include <math.h>

/* The precision that filtering owes a format (7.18.16.2): at a value v, `min + slope * |v|`. */
struct filter_precision {
    double min, slope;
};

struct filter_precision filter_precision(const struct dc_format *format, unsigned channel);

/* For one channel of one mip. */
struct mip_tolerance {
    /* The filter's error, in values: a constant part, and parts that grow with the footprint's texels. */
    double constant, per_magnitude, per_contrast;
    double store_ulps;     /* The error of storing the result. */
    double overshoot_ulps; /* How far past its inputs' extremes the stored result may be. */
};

/* `weight_bits` is the precision of a sample's position within a texel. */
struct mip_tolerance mip_tolerance(const struct image *parent, unsigned channel, unsigned weight_bits);

static inline double filter_error(const struct mip_tolerance *tolerance, const struct estimate *estimate)
{
    const float magnitude = estimate->max > -estimate->min ? estimate->max : -estimate->min;
    return tolerance->constant + tolerance->per_magnitude * magnitude +
           tolerance->per_contrast * ((double)estimate->max - estimate->min);
}

#endif
