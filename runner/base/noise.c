#include "runner/base/noise.h"

#include <string.h>

enum {
    RUN_LENGTH = 256,
    FIRST_FINITE_BYTE = 0x08,
    FINITE_BYTE_COUNT = 0x30
};

static uint64_t run_key(uint32_t seed, size_t run)
{
    uint64_t key = ((uint64_t)seed << 32 | run) + 1;
    for (int round = 0; round < 3; round++)
        key = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return key ^ key >> 32;
}

/* The loops have a fixed length, so that the compiler uses vector instructions. */
static void make_run(struct noise noise, size_t run, uint8_t bytes[RUN_LENGTH])
{
    for (unsigned i = 0; i < RUN_LENGTH; i++)
        bytes[i] = (uint8_t)i;
    uint64_t key = run_key(noise.seed, run);
    /* Each operation maps bytes one to one, so no two positions of a run get the same byte. */
    for (int round = 0; round < 4; round++, key >>= 16) {
        const uint8_t factor = (uint8_t)key | 1, addend = (uint8_t)(key >> 8);
        for (unsigned i = 0; i < RUN_LENGTH; i++) {
            const uint8_t byte = (uint8_t)(bytes[i] * factor + addend);
            bytes[i] = byte ^ byte >> 3;
        }
    }
    if (noise.kind != NOISE_ANY)
        for (unsigned i = 0; i < RUN_LENGTH; i++)
            bytes[i] = FIRST_FINITE_BYTE + bytes[i] % FINITE_BYTE_COUNT;
}

void noise_fill(struct noise noise, uint8_t *bytes, size_t first, size_t end)
{
    if (noise.kind == NOISE_NONE)
        return;
    for (size_t at = first, count; at < end; at += count) {
        uint8_t run[RUN_LENGTH];
        make_run(noise, at / RUN_LENGTH, run);
        const size_t offset = at % RUN_LENGTH;
        count = end - at < RUN_LENGTH - offset ? end - at : RUN_LENGTH - offset;
        memcpy(bytes + at, run + offset, count);
    }
}
