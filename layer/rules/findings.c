#include "layer/rules/findings.h"

#include <stdarg.h>
#include <stdio.h>

void dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format, ...)
{
    findings->blocks_call |= dc_rule(rule)->effect != DC_EFFECT_NONE;
    for (unsigned i = 0; i < findings->count; i++)
        if (findings->items[i].rule == rule)
            return;
    if (findings->count == DC_MAX_FINDINGS)
        return;

    struct dc_finding *finding = &findings->items[findings->count++];
    finding->rule = rule;
    finding->effect = dc_rule(rule)->effect;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->message, sizeof(finding->message), format, arguments);
    va_end(arguments);
}

struct d3dconform_finding dc_describe_finding(const struct dc_finding *finding, const char *call,
                                              const char *object)
{
    const struct dc_rule *rule = dc_rule(finding->rule);
    return (struct d3dconform_finding){rule->id, rule->severity,   call,
                                       object,   finding->message, dc_consequence(rule, finding->effect),
                                       rule->fix};
}
