/* A cache of small numbers by 64-bit hash. Any thread may use it without a lock, and it may forget any key.
 */
#ifndef LAYER_PLATFORM_KEY_CACHE_H
#define LAYER_PLATFORM_KEY_CACHE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DC_CACHE_SETS = 8192,
    DC_CACHE_WAYS = 8
};

/* It starts as zeros. */
struct dc_key_cache {
    /* An entry is a key with the value in place of its lowest bits, so that it is stored in one step. */
    atomic_uint_least64_t entries[DC_CACHE_SETS][DC_CACHE_WAYS];
    atomic_uint evictions;
};

static inline bool dc_cache_entry_has_key(uint64_t entry, uint64_t key)
{
    return (entry ^ key) <= UINT16_MAX;
}

static inline void dc_cache_put(struct dc_key_cache *cache, uint64_t key, uint16_t value)
{
    atomic_uint_least64_t *set = cache->entries[key % DC_CACHE_SETS];
    size_t way = 0;
    while (way < DC_CACHE_WAYS && set[way] && !dc_cache_entry_has_key(set[way], key))
        way++;
    if (way == DC_CACHE_WAYS)
        way = cache->evictions++ % DC_CACHE_WAYS;
    set[way] = (key & ~(uint64_t)UINT16_MAX) | value;
}

static inline bool dc_cache_get(struct dc_key_cache *cache, uint64_t key, uint16_t *value)
{
    atomic_uint_least64_t *set = cache->entries[key % DC_CACHE_SETS];
    for (size_t way = 0; way < DC_CACHE_WAYS; way++) {
        const uint64_t entry = set[way];
        if (!entry)
            break;
        if (dc_cache_entry_has_key(entry, key)) {
            *value = (uint16_t)entry;
            return true;
        }
    }
    return false;
}

#endif
