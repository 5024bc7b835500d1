#include "layer/rules/findings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool names_objects(const struct dc_location *location)
{
    for (size_t i = 0; i < DC_MAX_OBJECTS; i++)
        if (location->objects[i])
            return true;
    return false;
}

/* Takes from `defaults` what `own` leaves out. Either may be NULL. */
static struct dc_location complete_location(const struct dc_location *own, const struct dc_location *defaults)
{
    struct dc_location location = defaults ? *defaults : (struct dc_location){0};
    if (own && own->parameter) {
        location.parameter = own->parameter;
        location.index = own->index;
    }
    if (own && names_objects(own))
        memcpy(location.objects, own->objects, sizeof(location.objects));
    return location;
}

static bool is_same_parameter(const struct dc_location *a, const struct dc_location *b)
{
    if (!a->parameter || !b->parameter)
        return a->parameter == b->parameter && a->index == b->index;
    return a->index == b->index && strcmp(a->parameter, b->parameter) == 0;
}

static bool is_listed(const struct dc_findings *findings, enum dc_rule_id rule,
                      const struct dc_location *location)
{
    for (unsigned i = 0; i < findings->count; i++)
        if (findings->items[i].rule == rule && is_same_parameter(&findings->items[i].location, location))
            return true;
    return false;
}

static void apply_effect(struct dc_findings *findings, enum dc_rule_id rule)
{
    if (findings->blocks_call)
        return;
    findings->effect = dc_rule(rule)->effect;
    findings->blocks_call = findings->effect != DC_EFFECT_NONE;
}

/* The new item, with an empty message. NULL if the list is full and has no sink. */
static struct dc_finding *add_item(struct dc_findings *findings, enum dc_rule_id rule,
                                   const struct dc_location *location)
{
    if (findings->count == DC_MAX_FINDINGS) {
        if (!findings->sink)
            return NULL;
        findings->sink->report(findings);
        findings->count = 0;
    }
    struct dc_finding *finding = &findings->items[findings->count++];
    finding->rule = rule;
    finding->effect = dc_rule(rule)->effect;
    finding->location = *location;
    finding->message[0] = '\0';
    return finding;
}

static bool settle(struct dc_findings *findings, enum dc_rule_id rule, const struct dc_location *location)
{
    const struct dc_findings_sink *sink = findings->sink;
    if (is_listed(findings, rule, location) || (sink && !sink->wants(findings, rule, location)))
        return true;
    if (!sink || !sink->counts || !sink->counts(findings, rule, location))
        return false;
    /* It is listed so that the same call cannot count it twice. */
    add_item(findings, rule, location);
    return true;
}

bool dc_findings_settle(struct dc_findings *findings, enum dc_rule_id rule,
                        const struct dc_location *location)
{
    const struct dc_location complete = complete_location(location, findings->location);
    const bool is_settled = settle(findings, rule, &complete);
    if (is_settled)
        apply_effect(findings, rule);
    return is_settled;
}

PRINTF_LIKE_LIST(4)
static void add_finding(struct dc_findings *findings, enum dc_rule_id rule, const struct dc_location *own,
                        const char *format, va_list arguments)
{
    apply_effect(findings, rule);
    const struct dc_location location = complete_location(own, findings->location);
    struct dc_finding *finding =
        settle(findings, rule, &location) ? NULL : add_item(findings, rule, &location);
    if (finding)
        vsnprintf(finding->message, sizeof(finding->message), format, arguments);
}

void dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(findings, rule, NULL, format, arguments);
    va_end(arguments);
}

void dc_findings_add_at(struct dc_findings *findings, enum dc_rule_id rule,
                        const struct dc_location *location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(findings, rule, location, format, arguments);
    va_end(arguments);
}

struct dc_parameter_text dc_parameter_text(const struct dc_location *location)
{
    struct dc_parameter_text result;
    const char *name = location->parameter ? location->parameter : "";
    const char *brackets = strstr(name, "[]");
    if (brackets)
        snprintf(result.text, sizeof(result.text), "%.*s[%u]%s", (int)(brackets - name), name,
                 location->index, brackets + strlen("[]"));
    else
        snprintf(result.text, sizeof(result.text), "%s", name);
    /* A tag after '#' only chooses the message id. */
    result.text[strcspn(result.text, "#")] = '\0';
    return result;
}

struct d3dconform_finding dc_describe_finding(const struct dc_finding *finding, const char *call,
                                              const char *object)
{
    const struct dc_rule *rule = dc_rule(finding->rule);
    return (struct d3dconform_finding){
        .rule = rule->id,
        .severity = rule->severity,
        .call = call,
        .object = object,
        .message = finding->message,
        .consequence = dc_consequence(rule, finding->effect),
        .fix = rule->fix,
        .parameter = "",
    };
}
