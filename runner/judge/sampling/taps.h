/* Finds and reads the texels that a lookup touches in one mip (7.18.7 to 7.18.9, 7.18.12 and 22.4.19). */
#ifndef RUNNER_JUDGE_SAMPLING_TAPS_H
#define RUNNER_JUDGE_SAMPLING_TAPS_H

#include "runner/judge/sampling/oracle.h"

/* A lookup's place in one mip. */
struct site {
    const struct sampling *sampling;
    const struct lookup *lookup;
    UINT mip, slice; /* In the resource. For a cube, the slice is that of its first face. */
    unsigned face;
    bool is_linear;
    /* In texels: from the first texel's corner, or for a linear filter from its centre. */
    struct interval position[AXIS_COUNT];
};

/* `mip` counts from the view's first. */
struct site find_site(const struct sampling *sampling, const struct lookup *lookup, UINT mip, bool is_linear);

/* Applies the address modes, or crosses a cube's edge, and then the comparison if the instruction has one. */
struct color_range read_tap(const struct site *site, const int at[AXIS_COUNT]);

/* Gives the texel itself unless the instruction compares. */
struct color_range compare_texel(const struct sampling *sampling, const struct lookup *lookup,
                                 struct color_range texel);

#endif
