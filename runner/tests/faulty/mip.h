/* Lets a fault work on the texels of a view in memory. */
#ifndef RUNNER_TESTS_FAULTY_MIP_H
#define RUNNER_TESTS_FAULTY_MIP_H

#include "runner/tests/faulty/calls.h"

struct mip {
    UINT width, height, depth, texel_size;
    unsigned char *bytes;
};

static inline size_t texel_count(const struct mip *mip)
{
    return (size_t)mip->width * mip->height * mip->depth;
}

/* The nearest texel, for a place outside the level. */
unsigned char *texel_at(const struct mip *mip, UINT x, UINT y, UINT z);

/* One step down the chain of one slice. */
struct step {
    const struct mips_call *call; /* Narrowed to this step. */
    struct mip parent, before;
    struct mip result; /* What the sound device made. Changes to it are written back. */
};

/* Does all of the call's work, with `spoil` after each step. */
void spoil_each_step(struct mips_call *call, void (*spoil)(struct step *step));

/* Reads the view's level of that number, in its first slice. The caller frees the bytes. */
struct mip read_level(const struct mips_call *call, UINT mip);

#endif
