/* Takes made-up results through the real verdicts and recorder, so that reports are tested without a driver.
 */
#ifndef RUNNER_TESTS_REPORT_MADE_UP_RUN_H
#define RUNNER_TESTS_REPORT_MADE_UP_RUN_H

#include "layer/tests/harness/harness.h"
#include "runner/judge/result.h"

struct made_up_case {
    const char *name;
    enum status outcome;
    const char *cause; /* Of the divergence for Fail and Warn, and otherwise the reason. */
    bool passes_retry;
    bool has_positions; /* As evidence, instead of pictures. */
    const char *format; /* Gives it the axes `format` and `level`. */
};

struct made_up_run {
    const char *out;
    const struct made_up_case *cases; /* Sorted by name, and ending with {0}. */
    /* The rest may be left out. */
    unsigned shard, shard_count;
    const char *baseline, *flakes;
    const char *target, *layer_mode, *adapter, *about;
    size_t killed_after; /* This many results. */
};

#define CASES(...) .cases = ((const struct made_up_case[]){__VA_ARGS__, {0}})

/* Runs in a process of its own. A killed run has the status -1. */
struct command_result record_run(const struct made_up_run *run);

#define RECORD(...) record_run(&(struct made_up_run){__VA_ARGS__})

size_t count_occurrences(const char *text, const char *part);

#endif
