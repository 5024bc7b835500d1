/* Compares the findings that the layer raised during a step with those that the step lists. */
#ifndef RUNNER_JUDGE_RAISED_FINDINGS_H
#define RUNNER_JUDGE_RAISED_FINDINGS_H

#include "runner/load/step.h"

struct raised_finding {
    const struct dc_rule *rule;
    char *message;
};

/* Each rule once, with its first message. Starts as {0}. */
struct raised_findings {
    struct raised_finding *items;
    size_t count;
};

void raised_findings_add(struct raised_findings *raised, const struct dc_rule *rule, const char *message);
void raised_findings_clear(struct raised_findings *raised);
bool was_raised(const struct raised_findings *raised, const struct dc_rule *rule);

/* Whether any of the step's alternatives for "findings" has the rule. */
bool step_lists_rule(const struct step *step, const struct dc_rule *rule);

/* The step's alternative that has the fewest rules which were not raised, and then the most which were. */
const struct rule_set *nearest_listed_rules(const struct step *step, const struct raised_findings *raised);

/* The unlisted rule for which enforce mode stopped a call that `listed` would let through, or NULL. */
const struct dc_rule *find_unlisted_stop(const struct rule_set *listed, const struct raised_findings *raised);

/* "mips.flags, mips.null-view", or "no finding". The second adds the messages. The caller frees these. */
char *describe_listed_rules(const struct rule_set *listed);
char *describe_raised_findings(const struct raised_findings *raised);

#endif
