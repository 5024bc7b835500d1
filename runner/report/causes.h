/* Groups cases by why they did not pass, so that 400 formats with one cause are reported once. */
#ifndef RUNNER_REPORT_CAUSES_H
#define RUNNER_REPORT_CAUSES_H

#include "runner/report/stored/stored_run.h"

/* It points into a result. */
struct cause {
    enum status status, outcome;
    const struct divergence *divergence; /* NULL where there is only a reason, as for a crash or a skip. */
    const char *text;
    enum impact impact; /* IMPACT_NONE for a flake or an improvement, whose group mixes all impacts. */
};

/* Sets `*cause` to the result's next one. `*position` starts as 0. A pass has none. */
bool next_cause(const struct case_result *result, size_t *position, struct cause *cause);

/* Of a result that is not a pass: the first of its causes that have the gravest impact. */
struct cause gravest_cause(const struct case_result *result);

/* Orders the most serious first. 0 for equal causes. */
int compare_causes(const struct cause *a, const struct cause *b);

struct cause_group {
    struct cause cause; /* As the first of its cases has it. */
    size_t *cases;      /* Indices into the run, in order. A case is in a group for each of its causes. */
    size_t case_count;
    size_t rule_total; /* The sum of case_count over the groups of this status, impact and rule. */
};

struct cause_groups {
    struct cause_group *groups; /* The most serious first, by status and impact; then by rule and size. */
    size_t count;
};

struct cause_groups group_by_cause(const struct run *run);
void cause_groups_free(struct cause_groups *groups);

#endif
