/* Words for a lookup and for its wrong result. The caller frees each string. */
#ifndef RUNNER_JUDGE_SAMPLING_EXPLANATION_H
#define RUNNER_JUDGE_SAMPLING_EXPLANATION_H

#include "runner/judge/sampling/oracle.h"

/* "SampleLevel at (0.25, 0.5), LOD 1.5" */
char *describe_lookup(const struct sampled_view *view, const struct lookup *lookup);

/* Where the result must come from: "mips 1 and 2, at LOD 1.5". NULL if the instruction has no LOD. */
char *describe_accepted_mips(const struct sampling *sampling, const struct lookup *lookup);

/* What the result would be right for: "texel (3, 0, 0) of mip 1, slice 0". NULL if nothing fits it well. */
char *describe_likeness(const struct sampling *sampling, const struct lookup *lookup,
                        const double result[CHANNEL_COUNT]);

#endif
