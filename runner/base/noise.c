#include "runner/base/noise.h"

enum {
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

/* Each operation maps bytes one to one, so no two positions of a run get the same byte. */
static uint8_t shuffle(uint8_t byte, uint64_t key)
{
    for (int round = 0; round < 4; round++, key >>= 16) {
        byte = (uint8_t)(byte * (key | 1) + (key >> 8));
        byte ^= byte >> 3;
    }
    return byte;
}

void noise_fill(struct noise noise, uint8_t *bytes, size_t first, size_t end)
{
    if (noise.kind == NOISE_NONE)
        return;
    uint64_t key = run_key(noise.seed, first / 256);
    for (size_t i = first; i < end; i++) {
        if (i % 256 == 0)
            key = run_key(noise.seed, i / 256);
        const uint8_t byte = shuffle((uint8_t)i, key);
        bytes[i] = noise.kind == NOISE_ANY ? byte : FIRST_FINITE_BYTE + byte % FINITE_BYTE_COUNT;
    }
}
