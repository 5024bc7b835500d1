#include "runner/load/own_rules.h"

#include "runner/base/json.h"
#include "runner/load/decode.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_OWN_RULES = 1000,
    MAX_ID_LENGTH = 100,
    MAX_TEXT_LENGTH = 2000,
};

const struct field own_rule_fields[] = {
    {NAMED(struct dc_rule, summary), .kind = FIELD_TEXT, .required = true},
    {NAMED(struct dc_rule, source), .kind = FIELD_TEXT, .required = true},
    {0},
};

/* An id is a word of a baseline's comment, and a pattern for --rule. */
static const char *objection_to_id(const char *id)
{
    const size_t length = strlen(id);
    if (length == 0 || length > MAX_ID_LENGTH ||
        strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789._-") != length)
        return "must have from 1 to 100 letters, digits, dots, dashes and underscores";
    return dc_rule_named(id) ? "is that of a built-in rule; start yours with the name of your project" : NULL;
}

static bool is_fitting_text(const char *text)
{
    return *text && strlen(text) <= MAX_TEXT_LENGTH;
}

static bool add_rule(cJSON **own_rules, struct decoder *decoder, const char *id, const cJSON *written)
{
    if (objection_to_id(id))
        return refuse(decoder, written, "the rule id \"%.200s\" %s", id, objection_to_id(id));
    struct dc_rule rule = {0};
    if (!decode_struct(decoder, written, own_rule_fields, &rule))
        return prefix_error(&decoder->place, ".rules.%s", id);
    if (!is_fitting_text(rule.summary) || !is_fitting_text(rule.source))
        return refuse(decoder, written, "the summary and the source of \"%s\" each need from 1 to %d bytes",
                      id, MAX_TEXT_LENGTH);

    const struct dc_rule earlier = find_any_rule(*own_rules, id);
    if (earlier.id)
        return (strcmp(earlier.summary, rule.summary) == 0 && strcmp(earlier.source, rule.source) == 0) ||
               refuse(decoder, written, "the rule \"%s\" is already defined, with another summary or source",
                      id);
    if (cJSON_GetArraySize(*own_rules) == MAX_OWN_RULES)
        return refuse(decoder, written, "the case files define more than the limit of %d rules",
                      MAX_OWN_RULES);
    if (!*own_rules)
        *own_rules = cJSON_CreateObject();
    cJSON *kept = cJSON_AddObjectToObject(*own_rules, id);
    cJSON_AddStringToObject(kept, "summary", rule.summary);
    cJSON_AddStringToObject(kept, "source", rule.source);
    return true;
}

bool own_rules_add(cJSON **own_rules, struct decoder *decoder, const cJSON *written)
{
    if (written && !cJSON_IsObject(written))
        return refuse(decoder, written, "\"rules\" must be an object, not %s", json_kind(written));
    bool ok = true;
    for (const cJSON *rule = written ? written->child : NULL; ok && rule; rule = rule->next) {
        char *id = copy_string(rule->string);
        make_lower_case(id);
        ok = add_rule(own_rules, decoder, id, rule);
        free(id);
    }
    return ok;
}

struct dc_rule own_rule_with_id(const char *id)
{
    return (struct dc_rule){.id = id,
                            .severity = D3DCONFORM_SEVERITY_ERROR,
                            .basis = DC_BASIS_DOCUMENTED,
                            .checked_by = DC_CHECKED_BY_CASES,
                            .summary = "",
                            .source = ""};
}

/* A set that was read from results.json may lack the key. */
static const char *text_of(const cJSON *rule, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(rule, key));
    return text ? text : "";
}

struct dc_rule find_any_rule(const cJSON *own_rules, const char *id)
{
    /* The set comes first, because a stored run may be older than a built-in rule of the same id. */
    const cJSON *own = cJSON_GetObjectItemCaseSensitive(own_rules, id);
    if (!own)
        return dc_rule_named(id) ? *dc_rule_named(id) : (struct dc_rule){0};
    struct dc_rule rule = own_rule_with_id(own->string);
    rule.summary = text_of(own, "summary");
    rule.source = text_of(own, "source");
    return rule;
}

void consider_rule_ids(struct nearest *nearest, const cJSON *own_rules)
{
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        nearest_consider(nearest, dc_rule(id)->id);
    for (const cJSON *rule = own_rules ? own_rules->child : NULL; rule; rule = rule->next)
        nearest_consider(nearest, rule->string);
}

bool refuse_unknown_rule(struct decoder *decoder, const cJSON *value, const cJSON *own_rules)
{
    struct nearest nearest = {.wrong = value->valuestring};
    consider_rule_ids(&nearest, own_rules);
    return refuse(decoder, value, "unknown rule \"%s\"%s", value->valuestring, nearest_hint(&nearest));
}
