#include "runner/execute/worker/device_cache.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/execute/debugging/wait.h"
#include "runner/execute/worker/device_creation.h"

#include <stdlib.h>

/* A cached device, or the failure to create it, since each attempt can take seconds. */
struct device_slot {
    struct device_request request;
    struct device *device;
    enum status outcome; /* Without a device: what its cases get, and why. */
    char *reason;
};

static void report_progress(const struct device_cache *cache, enum message_kind kind)
{
    if (cache->on_progress)
        cache->on_progress(kind, cache->creation_seconds);
}

/* NULL on failure. */
static const struct driver *find_driver(struct device_cache *cache, enum api api, struct error *error)
{
    if (!cache->loaded[api])
        cache->loaded[api] = driver_load(&cache->drivers[api], api, cache->choice, error);
    return cache->loaded[api] ? &cache->drivers[api] : NULL;
}

static void fill_slot(struct device_cache *cache, struct device_slot *slot)
{
    struct error error;
    const struct driver *driver = find_driver(cache, slot->request.api, &error);
    if (driver && (slot->device = device_create(driver, &slot->request, cache->mode, &error)))
        return;
    const D3D_FEATURE_LEVEL highest = driver ? highest_feature_level(driver) : 0;
    /* The run began with a device of this API, so to get none at all now says nothing of the case. */
    slot->outcome = highest ? STATUS_FAIL : STATUS_MISSING;
    if (highest && highest < slot->request.feature_level) {
        slot->outcome = STATUS_SKIP;
        set_error(&error, "needs feature level %s, and the device offers %s",
                  dc_feature_level_name(slot->request.feature_level), dc_feature_level_name(highest));
    }
    slot->reason = copy_string(error.message);
}

/* D3D12CreateDevice returns an adapter's existing device if there is one, with the layer already attached. */
static void release_d3d12_device(struct device_cache *cache)
{
    for (size_t i = 0; i < cache->slot_count; i++) {
        if (cache->slots[i].device && cache->slots[i].request.api == API_D3D12) {
            device_destroy(cache->slots[i].device);
            cache->slots[i] = cache->slots[--cache->slot_count];
            return;
        }
    }
}

/* NULL if no such device has been asked for yet. */
static const struct device_slot *find_slot(const struct device_cache *cache,
                                           const struct device_request *request)
{
    for (size_t i = 0; i < cache->slot_count; i++) {
        const struct device_request *held = &cache->slots[i].request;
        if (held->api == request->api && held->feature_level == request->feature_level &&
            held->portability_level == request->portability_level)
            return &cache->slots[i];
    }
    return NULL;
}

static const struct device_slot *find_or_add_slot(struct device_cache *cache,
                                                  const struct device_request *request)
{
    const struct device_slot *found = find_slot(cache, request);
    if (found)
        return found;
    report_progress(cache, MESSAGE_CREATING_DEVICE);
    if (request->api == API_D3D12)
        release_d3d12_device(cache);
    struct device_slot *slot = APPEND(cache->slots, cache->slot_count);
    *slot = (struct device_slot){.request = *request};
    const uint64_t start = uv_hrtime();
    fill_slot(cache, slot);
    cache->creation_seconds += seconds_since(start);
    return slot;
}

/* Prefers the device that was asked for, because the first case needs that one anyway. */
enum message_kind device_cache_identify(struct device_cache *cache, struct device_request request,
                                        cJSON **value)
{
    report_progress(cache, MESSAGE_CREATING_DEVICE);
    struct error error;
    const struct driver *driver = find_driver(cache, request.api, &error);
    if (!driver) {
        *value = cJSON_CreateString(error.message);
        return cache->choice->folder || cache->choice->adapter ? MESSAGE_WRONG_CHOICE : MESSAGE_NO_DEVICE;
    }
    driver_prepare_to_identify();
    const struct device_slot *slot = find_or_add_slot(cache, &request);
    if (!slot->device && (request.feature_level = highest_feature_level(driver)))
        slot = find_or_add_slot(cache, &request);
    if (slot->device && cache->debug.waits_for_driver)
        wait_for_driver(slot->device);
    *value = slot->device ? driver_identify(driver, slot->device) : cJSON_CreateString(slot->reason);
    return slot->device ? MESSAGE_IDENTITY : MESSAGE_NO_DEVICE;
}

bool device_cache_run(struct device_cache *cache, const struct request *request, struct case_result *result)
{
    const bool is_new = !find_slot(cache, &request->device);
    const struct device_slot *slot = find_or_add_slot(cache, &request->device);
    if (is_new && slot->device) {
        if (cache->debug.waits_for_driver)
            wait_for_driver(slot->device);
        report_progress(cache, MESSAGE_DEVICE_CREATED);
    }
    bool usable = true;
    if (slot->device) {
        slot->device->request = request->device;
        usable = execute_case(slot->device, request->name, request->steps, &cache->debug, &cache->observer,
                              result);
    } else {
        *result = (struct case_result){.outcome = slot->outcome,
                                       .reason = copy_string(slot->reason),
                                       .no_device = slot->outcome == STATUS_SKIP};
    }
    result->status = result->outcome;
    result->seconds += cache->creation_seconds;
    result->driver_seconds += cache->creation_seconds;
    cache->creation_seconds = 0;
    return usable;
}

void device_cache_clear(struct device_cache *cache)
{
    for (size_t i = 0; i < cache->slot_count; i++) {
        if (cache->slots[i].device)
            device_destroy(cache->slots[i].device);
        free(cache->slots[i].reason);
    }
    free(cache->slots);
    cache->slots = NULL;
    cache->slot_count = 0;
}
