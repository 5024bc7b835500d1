/* The level of detail that a lookup may have (7.18.11). */
#ifndef RUNNER_JUDGE_SAMPLING_LOD_H
#define RUNNER_JUDGE_SAMPLING_LOD_H

#include "runner/judge/sampling/lookup.h"

/* Positions and LODs are fixed-point numbers with at least 8 bits of fraction (7.18.16.1). */
#define FIXED_POINT_STEP (1.0 / 256)

/* Widens an interval to the fixed-point numbers around it. */
static inline struct interval snapped(struct interval exact)
{
    return (struct interval){floor(exact.min / FIXED_POINT_STEP) * FIXED_POINT_STEP,
                             ceil(exact.max / FIXED_POINT_STEP) * FIXED_POINT_STEP};
}

/* Whether the lookup's taps may lie anywhere in its footprint. */
bool is_anisotropic(const D3D11_SAMPLER_DESC *sampler, const struct lookup *lookup);

/* After every bias and clamp, counting from the view's first mip. It is not yet limited to the view's mips.
 */
struct interval accepted_lod(const struct sampled_view *view, const D3D11_SAMPLER_DESC *sampler,
                             const struct lookup *lookup);

#endif
