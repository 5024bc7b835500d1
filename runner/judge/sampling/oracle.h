/* The results that a correct driver may give for a lookup (7.18, 5.8 and 22.4). */
#ifndef RUNNER_JUDGE_SAMPLING_ORACLE_H
#define RUNNER_JUDGE_SAMPLING_ORACLE_H

#include "runner/judge/sampling/lookup.h"

/* What is bound for a list of lookups. */
struct sampling {
    struct sampled_view view;
    D3D11_SAMPLER_DESC sampler;
    /* The range of each subresource's texels, which the oracle finds when it first needs it. Starts as NULL.
     */
    struct color_range *subresource_ranges;
};

void sampling_free(struct sampling *sampling);

/* GetDimensions gives the width, the height, the depth or array size, and the number of mips. */
struct color_range accepted_result(struct sampling *sampling, const struct lookup *lookup);

/* For an instruction that filters, as if its LOD after all clamps were in `lod`. */
struct color_range filter_at_lod(struct sampling *sampling, const struct lookup *lookup, struct interval lod);

#endif
