/* The texels that a probe puts in a resource before its lookups. */
#ifndef RUNNER_JUDGE_SAMPLING_TEXEL_PATTERN_H
#define RUNNER_JUDGE_SAMPLING_TEXEL_PATTERN_H

#include "runner/judge/sampling/view.h"

enum texel_pattern {
    TEXELS_NOISE,  /* Finite values that differ from texel to texel. */
    TEXELS_CODES,  /* Special codes, such as NaN and both codes of -1, and then codes that count up. */
    TEXELS_FLAT,   /* A colour for each subresource. */
    TEXELS_MIPS,   /* A colour for each mip, which all slices share. */
    TEXELS_FIFTHS, /* Noise of multiples of 0.2, so that a reference can equal a texel. */
    TEXELS_COLOR,
};

struct texel_painting {
    enum texel_pattern pattern;
    double color[CHANNEL_COUNT];
    uint64_t random;
};

/* A format without channels of its own, such as a compressed one, has only noise and codes. */
bool can_paint(const struct dc_format *format, enum texel_pattern pattern);

/* Fills the `size` zeroed bytes of a subresource. */
void paint_subresource(struct texel_painting *painting, const struct sampled_view *view, UINT index,
                       size_t size);

#endif
