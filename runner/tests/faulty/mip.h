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

/* The nearest texel, for a place outside the mip. */
unsigned char *texel_at(const struct mip *mip, UINT x, UINT y, UINT z);

/* The generation of one mip of one slice from its parent. */
struct mip_step {
    const struct mips_call *call; /* Narrowed to these two mips. */
    struct mip parent, before;
    struct mip result; /* What the correct device made. Changes to it are written back. */
};

/* Does all of the call's work, with `alter` after each mip. */
void alter_each_mip(struct mips_call *call, void (*alter)(struct mip_step *step));

/* Reads the view's mip of that number, in its first slice. The caller frees the bytes. */
struct mip read_mip(const struct mips_call *call, UINT mip);

#endif
