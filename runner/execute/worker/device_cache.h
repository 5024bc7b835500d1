/* The drivers and devices of one process, which its cases share. */
#ifndef RUNNER_EXECUTE_WORKER_DEVICE_CACHE_H
#define RUNNER_EXECUTE_WORKER_DEVICE_CACHE_H

#include "runner/execute/execution.h"
#include "runner/execute/worker/driver.h"
#include "runner/execute/worker/protocol.h"

/* Set the first five members, and zero the rest. */
struct device_cache {
    const struct driver_choice *choice;
    enum d3dconform_mode mode;
    struct debug_options debug;
    struct case_observer observer;
    /* Gets MESSAGE_CREATING_DEVICE and MESSAGE_DEVICE_CREATED. May be NULL. */
    void (*on_progress)(enum message_kind kind, double creation_seconds);

    struct driver drivers[API_COUNT];
    bool loaded[API_COUNT];
    struct device_slot *slots;
    size_t slot_count;
    double creation_seconds; /* Spent creating devices. It is added to the next result. */
};

/* Answers REQUEST_IDENTIFY. The caller frees `*value`. */
enum message_kind device_cache_identify(struct device_cache *cache, struct device_request request,
                                        cJSON **value);

/* Answers REQUEST_RUN. Returns false if the case's device must not be used again. */
bool device_cache_run(struct device_cache *cache, const struct request *request, struct case_result *result);

/* Releases the devices. The cache creates new ones if it is used again. */
void device_cache_clear(struct device_cache *cache);

#endif
