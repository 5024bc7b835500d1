/*
 * The records of the objects that one context has used lately. The table of all records spreads over more
 * pages as the program creates more objects, and this does not, so a draw costs the same however many there
 * are.
 *
 * Only the context's thread reads and fills it. The thread that retires a record takes it out.
 */
#ifndef LAYER_STATE_RECORD_CACHE_H
#define LAYER_STATE_RECORD_CACHE_H

#include "layer/platform/hash.h"
#include "layer/state/bindable.h"

enum {
    DC_RECORD_CACHE_BITS = 11
};

/* It starts as zeros. An object is in its first place, in the second one beside that, or nowhere. */
struct dc_record_cache {
    struct dc_cached_record {
        _Atomic(const void *) object;
        struct dc_bindable bindable;
    } entries[1 << DC_RECORD_CACHE_BITS];
};

static ALWAYS_INLINE struct dc_cached_record *dc_first_place(struct dc_record_cache *cache,
                                                             const void *object)
{
    return &cache->entries[dc_hash_pointer(object, DC_RECORD_CACHE_BITS)];
}

static inline struct dc_cached_record *dc_second_place(struct dc_record_cache *cache,
                                                       const struct dc_cached_record *first)
{
    return &cache->entries[(first - cache->entries) ^ 1];
}

/* With NULL, whether the entry is empty. */
static ALWAYS_INLINE bool dc_entry_has(struct dc_cached_record *entry, const void *object)
{
    return atomic_load_explicit(&entry->object, memory_order_relaxed) == object;
}

/* `record` is that of a live object that is not in the cache. Entries never move, as dc_uncache_record could
 * miss one. */
static inline struct dc_cached_record *
dc_cache_record(struct dc_record_cache *cache, struct dc_cached_record *first, struct dc_record *record)
{
    struct dc_cached_record *second = dc_second_place(cache, first);
    struct dc_cached_record *entry =
        !dc_entry_has(first, NULL) && dc_entry_has(second, NULL) ? second : first;
    dc_mark_used(record);
    entry->bindable = dc_bindable_of(record);
    atomic_store_explicit(&entry->object, record->object, memory_order_relaxed);
    return entry;
}

static inline void dc_uncache_record(struct dc_record_cache *cache, const struct dc_record *record)
{
    struct dc_cached_record *entry = dc_first_place(cache, record->object);
    if (!dc_entry_has(entry, record->object))
        entry = dc_second_place(cache, entry);
    if (dc_entry_has(entry, record->object))
        atomic_store_explicit(&entry->object, NULL, memory_order_relaxed);
}

#endif
