/* The words for how a case ended. */
#ifndef RUNNER_JUDGE_STATUS_H
#define RUNNER_JUDGE_STATUS_H

#include <stdbool.h>

/* deqp-runner's statuses. */
enum status {
    STATUS_PASS,
    STATUS_SKIP,
    STATUS_WARN,
    STATUS_FAIL,
    STATUS_CRASH,
    STATUS_TIMED_OUT,
    STATUS_MISSING,
    /* The rest come only from a baseline or a retry. */
    STATUS_EXPECTED_FAIL,
    STATUS_FLAKE,
    STATUS_KNOWN_FLAKE,
    STATUS_UNEXPECTED_IMPROVEMENT,
    STATUS_COUNT
};

/* Indexed by status, and ends with NULL. */
extern const char *const status_names[];

/* Whether it fails a run. Unlike in deqp-runner, a flake that is not listed does. */
bool status_is_bad(enum status status);

/* Such as "UnexpectedImprovement(Pass)". */
const char *improvement_name(enum status outcome);

/* Reads any status that results.csv can hold, in any letter case. */
bool status_from_name(const char *name, enum status *status);

#endif
