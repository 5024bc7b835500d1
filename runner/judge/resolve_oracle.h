/* What a resolve of known samples must give. An image of samples has a depth slice for each. */
#ifndef RUNNER_JUDGE_RESOLVE_ORACLE_H
#define RUNNER_JUDGE_RESOLVE_ORACLE_H

#include "runner/judge/content.h"
#include "runner/judge/content_pattern.h"

/*
 * Samples that differ within each pixel. Floats lie between 2 and 4, where all ULPs are equal and a clamp to
 * 1 shows. The caller frees `bytes`.
 */
struct image sample_noise(const struct dc_format *format, UINT width, UINT height, UINT count, uint32_t seed);
struct pattern sample_noise_pattern(const struct dc_format *format, uint32_t seed);

/* How many ULPs a channel of sample_noise() may be resolved away from its mean. */
double resolve_tolerance(const struct dc_format *format, unsigned channel, UINT count);

/* The mean of each pixel, rounded. The caller frees `bytes`. */
struct image resolve_ideally(const struct image *samples);

/* Both images have the format in which the samples are averaged. */
bool find_wrong_mean(const struct image *samples, const struct image *resolved, struct wrong_texel *wrong);

#endif
