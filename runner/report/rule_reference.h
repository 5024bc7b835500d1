/* The catalogue of rules, for people. */
#ifndef RUNNER_REPORT_RULE_REFERENCE_H
#define RUNNER_REPORT_RULE_REFERENCE_H

#include "layer/rules/catalogue.h"
#include "runner/report/terminal/page.h"

/* Fills `ids` with every rule, in the order of their text ids. */
void sort_rules(enum dc_rule_id ids[DC_RULE_COUNT]);

/* All that the catalogue says of one rule. */
void describe_rule(struct page *page, const struct dc_rule *rule);

/* docs/rules.md */
void add_rule_reference(struct text *markdown);

#endif
