/* --repeat: makes one result of several runs of a case. */
#ifndef RUNNER_SCHEDULE_REPETITION_H
#define RUNNER_SCHEDULE_REPETITION_H

#include "runner/judge/result.h"

/* Starts as {0}. An owner who does not take the result frees `worst`. */
struct repetition {
    unsigned count;
    unsigned outcomes[STATUS_MISSING + 1];
    struct case_result worst; /* The first run with the worst outcome, and the times of all runs. */
};

/* Takes the result over. */
void repetition_add(struct repetition *repetition, struct case_result *result);

/* Leaves the repetition as {0}. After more than one run, the result has `outcomes`. */
struct case_result repetition_take(struct repetition *repetition);

/* Whether some runs failed, crashed or hung, and others had another outcome. */
bool result_is_unstable(const struct case_result *result);

#endif
