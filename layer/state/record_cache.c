#include "layer/state/record_cache.h"

#include "layer/platform/last_error.h"

#include <stdlib.h>

enum {
    /* So many misses take longer than getting the memory of a large cache. */
    EVICTIONS_BEFORE_GROWTH = 4096
};

/* It starts empty. Entries never move, as dc_uncache_record could miss one. */
RARELY_CALLED static NEVER_INLINE void grow(struct dc_record_cache *cache)
{
    const struct dc_last_error saved = dc_save_last_error();
    cache->large = calloc(1, sizeof(struct dc_large_cache));
    cache->last_filled = cache->evictions = 0;
    dc_restore_last_error(saved);
}

/* A place keeps its number when the entry is emptied or goes to another object. */
static bool is_taken(struct dc_cache_arrays arrays, uint32_t place)
{
    const void *object = dc_entry_at(arrays, place)->object;
    return object && (dc_hash_pointer(object, arrays.bits) | 1) == (place | 1);
}

static void give_next_entry(struct dc_record_cache *cache, struct dc_cache_arrays arrays, uint32_t place)
{
    const unsigned number = cache->last_filled + 1 < arrays.entry_count ? cache->last_filled + 1 : 1;
    cache->last_filled = number;
    cache->evictions += arrays.entries[number].object != NULL;
    atomic_store_explicit(&arrays.places[place], (unsigned short)number, memory_order_relaxed);
}

struct dc_cached_record *dc_cache_record(struct dc_record_cache *cache, struct dc_record *record)
{
    if (cache->evictions >= EVICTIONS_BEFORE_GROWTH && !cache->large)
        grow(cache);
    const struct dc_cache_arrays arrays = dc_arrays_of(cache);
    uint32_t place = dc_hash_pointer(record->object, arrays.bits);
    if (is_taken(arrays, place) && !is_taken(arrays, place ^ 1))
        place ^= 1;
    /* Objects that compete for two places share an entry too, so that they do not push out all the others. */
    if (!is_taken(arrays, place))
        give_next_entry(cache, arrays, place);

    struct dc_cached_record *entry = dc_entry_at(arrays, place);
    dc_mark_used(record);
    entry->bindable = dc_bindable_of(record);
    atomic_store_explicit(&entry->object, record->object, memory_order_relaxed);
    return entry;
}

void dc_uncache_record(struct dc_record_cache *cache, const struct dc_record *record)
{
    for (unsigned way = 0; way < 2; way++) {
        struct dc_cached_record *entry = dc_look_in_cache(cache, record->object, way);
        if (entry)
            atomic_store_explicit(&entry->object, NULL, memory_order_relaxed);
    }
}

void dc_free_record_cache(struct dc_record_cache *cache)
{
    free(atomic_exchange(&cache->large, NULL));
}
