/* What cases put in their textures. The bytes depend on nothing but the arguments. */
#ifndef RUNNER_JUDGE_CONTENT_PATTERN_H
#define RUNNER_JUDGE_CONTENT_PATTERN_H

#include "runner/judge/texel.h"

enum pattern_kind {
    PATTERN_NOISE,   /* Tells filters apart. */
    PATTERN_CHECKER, /* Only the two ends of the range. */
    PATTERN_RAMPS,   /* Each channel slopes in a direction of its own. */
    PATTERN_RAMP_X,  /* All channels slope along one axis. */
    PATTERN_RAMP_Y,
    PATTERN_RAMP_Z,
    PATTERN_DISTINCT,   /* Flat, in a colour of the subresource's own. */
    PATTERN_NON_FINITE, /* As DISTINCT, but with NaN in the first texel's red and infinity in the last's. */
    PATTERN_COLOR,
};

struct pattern {
    enum pattern_kind kind;
    double from, to; /* The range of values, as far as the format reaches. */
    UINT block;      /* The side of a cell of noise or checker, at least 1. */
    uint32_t seed;
    double color[CHANNEL_COUNT];
};

/* Floats go past 1 by default, so that clamping shows, but not so far that a sum could overflow. */
static inline double default_pattern_reach(const struct dc_format *format)
{
    return format->type == DC_TYPE_FLOAT ? 4 : INFINITY;
}

/* The same sequence on every system. */
uint32_t next_random(uint64_t *state);

void pattern_paint(const struct pattern *pattern, UINT subresource, const struct image *image);

#endif
