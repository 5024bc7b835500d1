/* Runs cases in parallel worker processes, and retries unexpected failures. */
#ifndef RUNNER_SCHEDULE_POOL_H
#define RUNNER_SCHEDULE_POOL_H

#include "runner/report/recorder.h"
#include "runner/schedule/worker_link.h"

struct pool;

/* Workers start when they are first needed. `settings` must outlast the pool. */
struct pool *pool_create(const struct worker_settings *settings, size_t job_count);

/* Has every worker make a device, and gives one of their answers to REQUEST_IDENTIFY. */
bool pool_identify(struct pool *pool, const struct device_request *device, struct answer *answer,
                   struct error *error);

/*
 * Runs the cases at `indices` in setup->cases, and gives each result to the recorder. It stops early if
 * interrupted. Fails if a worker could not be started, or the workers' server has gone.
 */
bool pool_run(struct pool *pool, const struct run_setup *setup, const size_t *indices, size_t count,
              struct recorder *recorder, struct error *error);

/*
 * After pool_run() has finished, has the workers release their devices and exit. Gives the first crash or
 * hang, or else Pass, or Skip if no worker was left.
 */
struct case_result pool_release_devices(struct pool *pool);

/* Kills the workers that are left. */
void pool_free(struct pool *pool);

#endif
