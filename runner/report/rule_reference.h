/* The catalogue of rules, for people. */
#ifndef RUNNER_REPORT_RULE_REFERENCE_H
#define RUNNER_REPORT_RULE_REFERENCE_H

#include "layer/rules/catalogue.h"
#include "runner/report/terminal/page.h"

#include <cjson/cJSON.h>

/* The owner frees `rules`. */
struct rule_list {
    struct dc_rule *rules;
    size_t count;
};

/* The catalogue's rules and those of `own_rules`, which may be NULL, in the order of their ids. */
struct rule_list sort_rules(const cJSON *own_rules);

/* All that the catalogue says of one rule. */
void describe_rule(struct page *page, const struct dc_rule *rule);

/* docs/rules.md */
void add_rule_reference(struct text *markdown);

#endif
