/*
 * Reads who called the function that has a call site, without unwinding the stack each time. An engine makes
 * most calls through wrapper functions of its own, so the site alone does not tell its mistakes apart.
 */
#ifndef LAYER_PLATFORM_SITE_CALLER_H
#define LAYER_PLATFORM_SITE_CALLER_H

#include "layer/platform/hash.h"
#include "layer/platform/key_cache.h"

enum {
    DC_MAX_LAYER_FRAMES = 20 /* Between the application's call and any function of the layer. */
};

/* The word of the stack that holds the return address of the function with `site`. NULL if it is not found.
 */
const uintptr_t *dc_find_return_slot(const void *site);

/* How many words that slot is above `start`. 0 if it was not found, or is too far away. */
extern struct dc_key_cache dc_slot_distances;
uint16_t dc_learn_slot_distance(const void *site, uintptr_t start, uint64_t key);

/*
 * As dc_find_return_slot, for a running function. `local` is a variable of the layer's on this stack. For one
 * `route`, it must always be equally far from the site's frame.
 */
static inline const uintptr_t *dc_site_return_slot(const void *site, const void *local, unsigned route)
{
    /* The key has the stack's address, so the word that is read has been part of this very stack. */
    const uintptr_t start = (uintptr_t)local - (uintptr_t)local % sizeof(uintptr_t);
    const uint64_t key = dc_hash_number(dc_hash_number((uint64_t)route << 48, (uintptr_t)site), start);
    uint16_t distance;
    if (!dc_cache_get(&dc_slot_distances, key, &distance))
        distance = dc_learn_slot_distance(site, start, key);
    return distance ? (const uintptr_t *)(start + distance * sizeof(uintptr_t)) : NULL;
}

/* Where the function with that slot will return to, or 0 if the slot was not found. */
static inline uintptr_t dc_site_caller(const uintptr_t *return_slot)
{
    return return_slot ? *return_slot : 0;
}

#endif
