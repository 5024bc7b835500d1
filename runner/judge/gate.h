/* Which results fail a run, as --fail-on chooses. It changes no result. */
#ifndef RUNNER_JUDGE_GATE_H
#define RUNNER_JUDGE_GATE_H

#include "runner/judge/result.h"

/* {0} is the default: every impact fails the run, and warnings do not. */
struct gate {
    bool excuses[IMPACT_COUNT];
    bool fails_on_warn;
};

/* Reads a list such as "crash,pixels". NULL gives the default. */
bool gate_parse(const char *list, struct gate *gate, struct error *error);

/* The list in a fixed order, or NULL for the default. The caller frees it. */
char *gate_to_list(const struct gate *gate);

/*
 * Only a driver's failure can be excused. A Missing case, a flake, an outdated baseline and a fault of the
 * layer or the case all mean that the run cannot be trusted.
 */
bool gate_fails(const struct gate *gate, const struct case_result *result);

/* Whether a baseline or flake list is needed to accept this status, if no impact is excused. */
bool gate_is_unexpected(const struct gate *gate, enum status status);

#endif
