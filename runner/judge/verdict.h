/* Turns an outcome into the status that is reported, given what is already known of the driver. */
#ifndef RUNNER_JUDGE_VERDICT_H
#define RUNNER_JUDGE_VERDICT_H

#include "runner/judge/gate.h"
#include "runner/load/lists/baseline.h"
#include "runner/load/lists/name_list.h"

struct known_results {
    const struct baseline *baseline; /* This and the next may be NULL. */
    const struct name_list *flakes;
    struct gate gate;
};

/* Whether the outcome is bad and not known, so that the case should run again in a fresh worker. */
bool verdict_needs_retry(const struct known_results *known, const struct test_case *test,
                         const struct case_result *result);

/*
 * Sets result->status, and makes a Skip Missing if the baseline shows that the case used to run.
 * `retry` is the second attempt or NULL, and is freed. `previous` names the case that
 * ran before the first attempt in its worker, or is NULL.
 */
void verdict_settle(const struct known_results *known, const struct test_case *test, const char *previous,
                    struct case_result *result, struct case_result *retry);

#endif
