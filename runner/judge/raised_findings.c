#include "runner/judge/raised_findings.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

void raised_findings_add(struct raised_findings *raised, const struct dc_rule *rule, const char *message)
{
    if (!was_raised(raised, rule))
        *APPEND(raised->items, raised->count) = (struct raised_finding){rule, copy_string(message)};
}

void raised_findings_clear(struct raised_findings *raised)
{
    for (size_t i = 0; i < raised->count; i++)
        free(raised->items[i].message);
    free(raised->items);
    *raised = (struct raised_findings){0};
}

bool was_raised(const struct raised_findings *raised, const struct dc_rule *rule)
{
    for (size_t i = 0; i < raised->count; i++)
        if (raised->items[i].rule == rule)
            return true;
    return false;
}

bool step_lists_rule(const struct step *step, const struct dc_rule *rule)
{
    for (unsigned i = 0; i < step->finding_set_count; i++)
        if (rule_set_has(&step->findings[i], rule))
            return true;
    return false;
}

static unsigned count_not_raised(const struct rule_set *listed, const struct raised_findings *raised)
{
    unsigned count = 0;
    for (unsigned i = 0; i < listed->count; i++)
        if (!was_raised(raised, listed->rules[i]))
            count++;
    return count;
}

const struct rule_set *nearest_listed_rules(const struct step *step, const struct raised_findings *raised)
{
    const struct rule_set *nearest = &step->findings[0];
    for (unsigned i = 1; i < step->finding_set_count; i++) {
        const struct rule_set *other = &step->findings[i];
        const unsigned absent = count_not_raised(other, raised);
        const unsigned fewest_absent = count_not_raised(nearest, raised);
        if (absent < fewest_absent || (absent == fewest_absent && other->count > nearest->count))
            nearest = other;
    }
    return nearest;
}

const struct dc_rule *find_unlisted_stop(const struct rule_set *listed, const struct raised_findings *raised)
{
    const struct dc_rule *unlisted = NULL;
    for (size_t i = 0; i < raised->count; i++) {
        const struct dc_rule *rule = raised->items[i].rule;
        if (rule->effect == DC_EFFECT_NONE)
            continue;
        if (rule_set_has(listed, rule))
            return NULL;
        if (!unlisted)
            unlisted = rule;
    }
    return unlisted;
}

char *describe_listed_rules(const struct rule_set *listed)
{
    struct text text = {0};
    for (unsigned i = 0; i < listed->count; i++)
        text_add_item(&text, ", ", listed->rules[i]->id);
    return listed->count ? text_take(&text) : copy_string("no finding");
}

char *describe_raised_findings(const struct raised_findings *raised)
{
    struct text text = {0};
    for (size_t i = 0; i < raised->count; i++) {
        text_add_item(&text, ", ", raised->items[i].rule->id);
        text_format(&text, " (%s)", raised->items[i].message);
    }
    return raised->count ? text_take(&text) : copy_string("no finding");
}
