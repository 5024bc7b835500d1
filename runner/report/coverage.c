#include "runner/report/coverage.h"

struct rule_coverage cover_rule(const struct suite *suite, enum dc_rule_id id)
{
    struct rule_coverage coverage = {0};
    for (size_t i = 0; i < suite->count; i++) {
        const struct test_case *test = &suite->cases[i];
        struct case_count *cases = test->rule_use[id] == RULE_RAISED ? &coverage.raising : &coverage.passing;
        if (test->rule_use[id] != RULE_UNUSED && cases->count++ == 0)
            cases->first = test->name;
    }

    const struct dc_rule *rule = dc_rule(id);
    const bool lacks_raising = rule->checked_by == DC_CHECKED_BY_LAYER && coverage.raising.count == 0;
    /* No case names the rule of --fail-on-output, which applies to all of them. */
    const bool lacks_passing = id != DC_RULE_API_DRIVER_OUTPUT &&
                               rule->checked_by != DC_CHECKED_BY_UNIT_TESTED_LAYER &&
                               coverage.passing.count == 0;
    if (lacks_raising)
        coverage.gap = lacks_passing ? "no case raises it or passes it" : "no case raises it";
    else if (lacks_passing)
        coverage.gap = "no case passes it";
    return coverage;
}
