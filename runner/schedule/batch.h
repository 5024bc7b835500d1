/* Cases that run in order in one worker process. If the worker ends, a new one runs the rest. */
#ifndef RUNNER_SCHEDULE_BATCH_H
#define RUNNER_SCHEDULE_BATCH_H

#include "runner/schedule/attempt.h"
#include "runner/schedule/repetition.h"
#include "runner/schedule/worker_link.h"

/* A worker is sent this many cases in advance, so that it never waits for the next. */
enum {
    MAX_CASES_AHEAD = 64
};

/* Starts as {0}. The owner may append to `cases` at any time. */
struct batch {
    struct worker_link *worker;
    size_t *cases; /* Indices into run_setup.cases. */
    size_t count, done;
    bool is_retry; /* Each case runs once, whatever --repeat says. */
    size_t unanswered_runs;
    struct repetition repetition; /* The runs so far of the first case that is not done. */
    struct attempt attempt;       /* The same case, without its result. */
    const char *previous;         /* The case that the present worker ran last. */
};

bool batch_is_done(const struct batch *batch);

/* Starts a worker, unless the batch has one. */
bool batch_spawn_worker(struct batch *batch, const struct worker_settings *settings, struct error *error);
void batch_kill_worker(struct batch *batch);

/*
 * Sends cases to the worker, and sets `attempt->exists` if the next one has finished. Does not wait. Fails
 * if a worker could not be started, or the workers' server has gone.
 */
bool batch_poll(struct batch *batch, const struct worker_settings *settings, const struct run_setup *setup,
                struct attempt *attempt, struct error *error);

/* Kills the worker, and leaves the batch as {0}. */
void batch_clear(struct batch *batch);

#endif
