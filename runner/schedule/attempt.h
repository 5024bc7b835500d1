/* One run of one case in a worker. A case may need several before its result is recorded. */
#ifndef RUNNER_SCHEDULE_ATTEMPT_H
#define RUNNER_SCHEDULE_ATTEMPT_H

#include "runner/report/recorder.h"

struct attempt {
    bool exists;
    size_t index;         /* Into run_setup.cases. */
    const char *previous; /* The case that the worker ran just before. NULL in a fresh worker. */
    bool ended_worker;    /* By a crash, a hang or a device that cannot be used again. */
    struct case_result result;
};

/* The outcome, with the rule and cause of the first divergence. The caller frees it. */
char *symptom_of(const struct case_result *result);

/* Whether the outcome is bad, and neither known nor already shown to be unstable by --repeat. */
bool attempt_needs_retry(const struct run_setup *setup, const struct attempt *attempt);

/* Makes the result Missing, because the machine failed in a way that may also have caused it. */
void mark_unconfirmed(struct case_result *result, const char *machine_failure);

/* Gives the recorder the verdict on both attempts, and empties them. `retry` may be NULL. */
void record_attempts(const struct run_setup *setup, struct recorder *recorder, struct attempt *first,
                     struct attempt *retry);

#endif
