/* Lets a fault work on the texels of a view in memory. */
#ifndef RUNNER_TESTS_FAULTY_LEVEL_H
#define RUNNER_TESTS_FAULTY_LEVEL_H

#include "runner/tests/faulty/calls.h"

struct level {
    UINT width, height, depth, texel_size;
    unsigned char *bytes;
};

static inline size_t texel_count(const struct level *level)
{
    return (size_t)level->width * level->height * level->depth;
}

/* The nearest texel, for a place outside the level. */
unsigned char *texel_at(const struct level *level, UINT x, UINT y, UINT z);

/* One step down the chain of one slice. */
struct step {
    const struct mips_call *call; /* Narrowed to this step. */
    struct level parent, before;
    struct level result; /* What the sound device made. Changes to it are written back. */
};

/* Does all of the call's work, with `spoil` after each step. */
void spoil_each_step(struct mips_call *call, void (*spoil)(struct step *step));

/* Reads the view's level of that number, in its first slice. The caller frees the bytes. */
struct level read_level(const struct mips_call *call, UINT level);

#endif
