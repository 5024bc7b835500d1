/* Runs sequences one at a time in a worker, which is replaced when it ends. */
#ifndef RUNNER_EXPLORE_TRIALS_H
#define RUNNER_EXPLORE_TRIALS_H

#include "runner/explore/sequence.h"
#include "runner/schedule/target.h"
#include "runner/schedule/worker_link.h"

struct trials {
    struct target target;
    struct worker_settings workers;
    struct worker_link *worker;
    char *adapter; /* As the driver names it. */
    /* Something other than the driver has failed. No trial runs from then on. */
    bool is_broken;
    struct error error;
};

/* Starts the target and a device. Close the trials after failure too, which leaves the cause in their error.
 */
bool trials_open(struct trials *trials, const struct target_choice *choice, double timeout, bool verbose);
void trials_close(struct trials *trials);

/*
 * The outcome is Missing after an interruption, and once the trials are broken. A finding of the layer is a
 * divergence on the layer's side. The caller frees the result.
 */
struct case_result run_trial(struct trials *trials, const struct sequence *sequence, const char *name);

/* The next trial gets a new process and a new device. */
void replace_worker(struct trials *trials);

#endif
