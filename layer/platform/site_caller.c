#include "layer/platform/site_caller.h"

#include "layer/platform/last_error.h"

struct dc_key_cache dc_slot_distances;

uint16_t dc_learn_slot_distance(const void *site, uintptr_t start, uint64_t key)
{
    const struct dc_last_error saved = dc_save_last_error();
    const uintptr_t slot = (uintptr_t)dc_find_return_slot(site);
    dc_restore_last_error(saved);
    const uintptr_t words = (slot - start) / sizeof(uintptr_t);
    const uint16_t distance = slot > start && words <= UINT16_MAX ? (uint16_t)words : 0;
    dc_cache_put(&dc_slot_distances, key, distance);
    return distance;
}
