/* 64-bit hashes, for telling findings apart. Each function extends `hash`, which starts as 0. */
#ifndef LAYER_PLATFORM_HASH_H
#define LAYER_PLATFORM_HASH_H

#include <stdint.h>

/* The multiplier is 2^64 divided by the golden ratio. The shift lets the high bits affect the low ones. */
static inline uint64_t dc_hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 32;
}

/* The terminator is included, so that consecutive texts stay apart. */
static inline uint64_t dc_hash_text(uint64_t hash, const char *text)
{
    do
        hash = dc_hash_number(hash, (unsigned char)*text);
    while (*text++);
    return hash;
}

#endif
