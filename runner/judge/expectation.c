#include "runner/judge/expectation.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

bool hresult_is_expected(const struct step *step, HRESULT result)
{
    for (unsigned i = 0; i < step->return_count; i++)
        if (step->returns[i] == ANY_FAILURE ? FAILED(result) : step->returns[i] == (uint32_t)result)
            return true;
    return false;
}

char *describe_hresult(HRESULT result)
{
    const char *name = dc_constant_name(&hresult_constants, (uint32_t)result);
    return name ? copy_string(name) : format_string("0x%08x", (unsigned)result);
}

char *describe_expected_hresults(const struct step *step)
{
    struct text text = {0};
    for (unsigned i = 0; i < step->return_count; i++) {
        char *name = describe_hresult((HRESULT)step->returns[i]);
        text_add_item(&text, " or ", step->returns[i] == ANY_FAILURE ? "a failure" : name);
        free(name);
    }
    return text_take(&text);
}

void raised_findings_add(struct raised_findings *raised, const struct d3dconform_finding *finding)
{
    const struct dc_rule *rule = dc_rule_named(finding->rule);
    if (!rule || rule_set_has(&raised->set, rule) || raised->set.count == DC_MAX_FINDINGS)
        return;
    raised->messages[raised->set.count] = copy_string(finding->message);
    raised->set.rules[raised->set.count++] = rule;
}

void raised_findings_clear(struct raised_findings *raised)
{
    while (raised->set.count > 0)
        free(raised->messages[--raised->set.count]);
}

static unsigned count_absent(const struct rule_set *set, const struct rule_set *from)
{
    unsigned absent = 0;
    for (unsigned i = 0; i < set->count; i++)
        absent += !rule_set_has(from, set->rules[i]);
    return absent;
}

static unsigned distance(const struct rule_set *a, const struct rule_set *b)
{
    return count_absent(a, b) + count_absent(b, a);
}

static char *describe_rules(const struct rule_set *set, char *const *messages)
{
    struct text text = {0};
    for (unsigned i = 0; i < set->count; i++) {
        text_add_item(&text, ", ", set->rules[i]->id);
        if (messages)
            text_format(&text, " (%s)", messages[i]);
    }
    return set->count ? text_take(&text) : copy_string("no finding");
}

void compare_findings(const struct step *step, const struct raised_findings *raised,
                      finding_mismatch_handler handle, void *user)
{
    const struct rule_set *got = &raised->set;
    const struct rule_set *wanted = &step->findings[0];
    for (unsigned i = 1; i < step->finding_set_count; i++)
        if (distance(&step->findings[i], got) < distance(wanted, got))
            wanted = &step->findings[i];
    if (distance(wanted, got) == 0)
        return;

    char *expected = describe_rules(wanted, NULL);
    char *actual = describe_rules(got, raised->messages);
    for (unsigned i = 0; i < wanted->count; i++)
        if (!rule_set_has(got, wanted->rules[i]))
            handle(wanted->rules[i], "the layer does not raise this finding", expected, actual, user);
    for (unsigned i = 0; i < got->count; i++)
        if (!rule_set_has(wanted, got->rules[i]))
            handle(got->rules[i], "the layer raises a finding that the case does not expect", expected,
                   actual, user);
    free(actual);
    free(expected);
}
