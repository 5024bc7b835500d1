/* The numbers from which probes are made. They are the same on every system. */
#ifndef RUNNER_JUDGE_SAMPLING_RANDOM_H
#define RUNNER_JUDGE_SAMPLING_RANDOM_H

#include "runner/judge/content_pattern.h"

/* From 0 to below 1, with so few bits that exported programs can print what is made of it. */
static inline double random_share(uint64_t *state)
{
    return (next_random(state) >> 12) * 0x1p-20;
}

static inline uint32_t random_index(uint64_t *state, uint64_t count)
{
    return (uint32_t)(next_random(state) * count >> 32);
}

#endif
