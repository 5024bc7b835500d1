/* Groups cases by why they did not pass, so that 400 formats with one cause are reported once. */
#ifndef RUNNER_REPORT_CAUSES_H
#define RUNNER_REPORT_CAUSES_H

#include "runner/report/stored/stored_run.h"

/* It points into a result. */
struct cause {
    enum status status, outcome;
    const struct divergence *divergence; /* NULL where there is only a reason, as for a crash or a skip. */
    const char *text;
};

/* Sets `*cause` to the result's next one. `*position` starts as 0. A pass has none. */
bool next_cause(const struct case_result *result, size_t *position, struct cause *cause);

/* Orders the most serious first. 0 for equal causes. */
int compare_causes(const struct cause *a, const struct cause *b);

struct cause_group {
    struct cause cause; /* As the first of its cases has it. */
    size_t *cases;      /* Indices into the run, in order. A case is in a group for each of its causes. */
    size_t case_count;
    size_t rule_total; /* The sum of case_count over the groups of this status and rule. */
};

struct cause_groups {
    struct cause_group *groups; /* By status, the most serious first; then by rule, and the largest first. */
    size_t count;
};

struct cause_groups group_by_cause(const struct run *run);
void cause_groups_free(struct cause_groups *groups);

#endif
