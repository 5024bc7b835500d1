/* Seeded bytes for a case's data. They depend on nothing but the seed and their position. */
#ifndef RUNNER_BASE_NOISE_H
#define RUNNER_BASE_NOISE_H

#include <stddef.h>
#include <stdint.h>

enum noise_kind {
    NOISE_NONE,  /* Zeros. */
    NOISE_ANY,   /* Each aligned run of 256 bytes has every value once, in an order of its own. */
    NOISE_FINITE /* Only bytes from 0x08 to 0x37, which make floats of every width that lie between 0 and 1.
                  */
};

struct noise {
    enum noise_kind kind;
    uint32_t seed;
};

/* Writes bytes[first] up to before bytes[end], as that part of the noise. */
void noise_fill(struct noise noise, uint8_t *bytes, size_t first, size_t end);

#endif
