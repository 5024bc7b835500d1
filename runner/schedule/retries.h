/*
 * Decides which second attempts share a fresh worker. docs/design/retries.md has the reasoning.
 *
 * The first few of a run each get their own. Later ones share only with cases that went wrong in the same
 * way, and run in reverse, so that nothing which came before a case the first time comes before it again.
 */
#ifndef RUNNER_SCHEDULE_RETRIES_H
#define RUNNER_SCHEDULE_RETRIES_H

#include "runner/judge/result.h"

#include <stdint.h>

enum {
    RETRIES_ALONE = 8,
    /* How long a batch waits for more cases. Results do not reach the disk until they have been retried. */
    GATHER_MILLISECONDS = 5000
};

struct retry_batch {
    char *symptom; /* NULL for a case that runs alone. */
    uint64_t due;
    size_t *cases;
    size_t count;
};

/* Starts as {0}, and holds no memory while it is empty. */
struct retries {
    struct retry_batch *batches;
    size_t batch_count;
    size_t total;
};

/* Call it in the order in which the first attempts ran. `now` is in milliseconds. */
void retries_add(struct retries *retries, size_t index, const struct case_result *first, uint64_t now);

/* Removes one batch that is due, and gives its cases in the order to run them. Returns their count or 0. */
size_t retries_take(struct retries *retries, uint64_t now, size_t **cases);

#endif
