/*
 * The records of the objects that one context has used lately. The table of all records spreads over more
 * pages as the program creates more objects, and this does not, so a draw costs the same however many there
 * are.
 *
 * An object's hash chooses a place, which has the number of its entry. Entries are filled in turn, so a frame
 * that uses its objects in the same order as the last one reads memory in order, and seldom waits for it.
 *
 * Only the context's thread reads and fills the cache. The thread that retires a record takes it out.
 */
#ifndef LAYER_STATE_RECORD_CACHE_H
#define LAYER_STATE_RECORD_CACHE_H

#include "layer/platform/hash.h"
#include "layer/state/bindable.h"

enum {
    DC_SMALL_CACHE_BITS = 11,
    DC_SMALL_CACHE_ENTRIES = 512,
    DC_LARGE_CACHE_BITS = 16,
    DC_LARGE_CACHE_ENTRIES = 32768
};

struct dc_cached_record {
    _Atomic(const void *) object; /* NULL if the entry is empty, as entry 0 always is. */
    struct dc_bindable bindable;
};

struct dc_large_cache {
    atomic_ushort places[1 << DC_LARGE_CACHE_BITS];
    struct dc_cached_record entries[DC_LARGE_CACHE_ENTRIES];
};

/* It starts as zeros. */
struct dc_record_cache {
    _Atomic(struct dc_large_cache *) large; /* It replaces the two arrays once they have proved too small. */
    unsigned last_filled, evictions;
    atomic_ushort places[1 << DC_SMALL_CACHE_BITS];
    struct dc_cached_record entries[DC_SMALL_CACHE_ENTRIES];
};

/* The arrays that a cache has in use. */
struct dc_cache_arrays {
    atomic_ushort *places;
    struct dc_cached_record *entries;
    unsigned bits, entry_count;
};

static ALWAYS_INLINE struct dc_cache_arrays dc_arrays_of(struct dc_record_cache *cache)
{
    struct dc_large_cache *large = atomic_load_explicit(&cache->large, memory_order_acquire);
    if (large)
        return (struct dc_cache_arrays){large->places, large->entries, DC_LARGE_CACHE_BITS,
                                        DC_LARGE_CACHE_ENTRIES};
    return (struct dc_cache_arrays){cache->places, cache->entries, DC_SMALL_CACHE_BITS,
                                    DC_SMALL_CACHE_ENTRIES};
}

static ALWAYS_INLINE struct dc_cached_record *dc_entry_at(struct dc_cache_arrays arrays, uint32_t place)
{
    return &arrays.entries[atomic_load_explicit(&arrays.places[place], memory_order_relaxed)];
}

/* An object is at its first place, at the second one beside that, or nowhere. `way` is 0 or 1. NULL for a
 * miss. */
static ALWAYS_INLINE struct dc_cached_record *dc_look_in_cache(struct dc_record_cache *cache,
                                                               const void *object, unsigned way)
{
    const struct dc_cache_arrays arrays = dc_arrays_of(cache);
    struct dc_cached_record *entry = dc_entry_at(arrays, dc_hash_pointer(object, arrays.bits) ^ way);
    return atomic_load_explicit(&entry->object, memory_order_relaxed) == object ? entry : NULL;
}

/* `record` is that of a live object that is not in the cache. */
struct dc_cached_record *dc_cache_record(struct dc_record_cache *cache, struct dc_record *record);

void dc_uncache_record(struct dc_record_cache *cache, const struct dc_record *record);

/* No other thread may be taking a record out. */
void dc_free_record_cache(struct dc_record_cache *cache);

#endif
