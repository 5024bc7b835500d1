/* Which cases exercise each rule. */
#ifndef RUNNER_REPORT_COVERAGE_H
#define RUNNER_REPORT_COVERAGE_H

#include "runner/load/suite.h"

struct case_count {
    size_t count;
    const char *first; /* A name, or NULL. */
};

struct rule_coverage {
    struct case_count raising, passing;
    const char *gap; /* Which kind of case the rule needs and lacks, in words. NULL if it lacks none. */
};

/* The rule may be one that the case files define. */
struct rule_coverage cover_rule(const struct suite *suite, const struct dc_rule *rule);

#endif
