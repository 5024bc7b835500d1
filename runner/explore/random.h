/*
 * Seeded choices that are the same on every platform. Make at most one in an expression, since C leaves the
 * order of arguments and operands to the compiler.
 */
#ifndef RUNNER_EXPLORE_RANDOM_H
#define RUNNER_EXPLORE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

/* SplitMix64. */
static inline uint32_t random_next(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

static inline uint32_t random_below(uint64_t *state, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_next(state) * limit >> 32);
}

static inline bool random_one_in(uint64_t *state, uint32_t chances)
{
    return random_below(state, chances) == 0;
}

/* The number of one of the bits that are set in `mask`, which must not be 0. */
static inline unsigned random_bit(uint64_t *state, uint32_t mask)
{
    for (uint32_t skipped = random_below(state, (uint32_t)__builtin_popcount(mask)); skipped > 0; skipped--)
        mask &= mask - 1;
    return (unsigned)__builtin_ctz(mask);
}

#endif
