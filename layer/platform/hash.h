/* Hashes, for tables and for telling findings apart. */
#ifndef LAYER_PLATFORM_HASH_H
#define LAYER_PLATFORM_HASH_H

#include <stdint.h>

/* The multiplier is 2^64 divided by the golden ratio. Only the high bits of the result are well mixed. */
static inline uint64_t dc_scatter(uint64_t number)
{
    return number * UINT64_C(0x9e3779b97f4a7c15);
}

/* A hash of 1 to 32 bits, in one multiplication. */
static inline uint32_t dc_hash_to_bits(uint64_t number, unsigned bit_count)
{
    return (uint32_t)(dc_scatter(number) >> (64 - bit_count));
}

/* These two extend `hash`, which starts as 0. The shift lets the high bits affect the low ones. */
static inline uint64_t dc_hash_number(uint64_t hash, uint64_t number)
{
    hash = dc_scatter(hash ^ number) + 1;
    return hash ^ hash >> 32;
}

/* A driver's objects lie at regular distances, and at some of those dc_hash_to_bits alone gives clusters. */
static inline uint32_t dc_hash_pointer(const void *pointer, unsigned bit_count)
{
    return dc_hash_to_bits(dc_hash_number(0, (uintptr_t)pointer), bit_count);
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
