#include "runner/report/coverage.h"

#include <string.h>

static enum rule_use use_of_own_rule(const struct test_case *test, const char *id)
{
    const cJSON *own = NULL;
    cJSON_ArrayForEach (own, test->own_rule_ids)
        if (strcmp(own->valuestring, id) == 0)
            return RULE_PASSED;
    return RULE_UNUSED;
}

struct rule_coverage cover_rule(const struct suite *suite, const struct dc_rule *rule)
{
    const struct dc_rule *built_in = dc_rule_named(rule->id);
    struct rule_coverage coverage = {0};
    for (size_t i = 0; i < suite->count; i++) {
        const struct test_case *test = &suite->cases[i];
        const enum rule_use use =
            built_in ? test->rule_use[built_in - dc_rule(0)] : use_of_own_rule(test, rule->id);
        struct case_count *cases = use == RULE_RAISED ? &coverage.raising : &coverage.passing;
        if (use != RULE_UNUSED && cases->count++ == 0)
            cases->first = test->name;
    }

    const bool lacks_raising = rule->checked_by == DC_CHECKED_BY_LAYER && coverage.raising.count == 0;
    /* No case names the rule of --fail-on-output, which applies to all of them. */
    const bool lacks_passing = built_in != dc_rule(DC_RULE_API_DRIVER_OUTPUT) && coverage.passing.count == 0;
    if (lacks_raising)
        coverage.gap = lacks_passing ? "no case raises it or passes it" : "no case raises it";
    else if (lacks_passing)
        coverage.gap = "no case passes it";
    return coverage;
}
