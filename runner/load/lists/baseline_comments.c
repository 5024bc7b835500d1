#include "runner/load/lists/baseline_comments.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/load/device_request.h"
#include "runner/load/own_rules.h"

#include <stdlib.h>
#include <string.h>

#define FEATURE_LEVEL_LABEL "feature level"

/* Spreadsheets end a comment with the separators of its empty cells. */
static const char separators[] = ",; \t";

static char *first_word(const char *text)
{
    return format_string("%.*s", (int)strcspn(text, separators), text);
}

/* NULL if the line does not give a feature level. */
static const char *feature_level_value(const char *line, enum api *api)
{
    const char *start = line + strspn(line, "# \t");
    for (*api = 0; *api < API_COUNT; ++*api) {
        const char *rest = without_prefix(start, api_name(*api));
        const char *value = rest == start ? NULL : comment_value(rest, FEATURE_LEVEL_LABEL);
        if (value)
            return value;
    }
    return NULL;
}

static bool read_feature_level(const char *line, const struct list_file *file,
                               struct listed_feature_level feature_levels[API_COUNT], struct error *error)
{
    enum api api;
    const char *value = feature_level_value(line, &api);
    if (!value)
        return true;
    char *name = first_word(value);
    const D3D_FEATURE_LEVEL feature_level = feature_level_named(name);
    free(name);
    if (feature_level > feature_levels[api].feature_level)
        feature_levels[api] = (struct listed_feature_level){feature_level, file};
    if (!feature_level)
        return set_error(error, "\"%.300s\" is not a feature level, such as 11_0", value);
    return true;
}

/* A label may be repeated. */
static void add_ids(struct text *list, const char *ids)
{
    if (ids)
        text_add_item(list, ", ", ids);
}

static char *take_ids(struct text *list)
{
    if (list->chars)
        make_lower_case(list->chars);
    return list->chars;
}

bool read_baseline_comment(const struct list_file *file, const struct list_group *group,
                           struct listed_rules *rules, struct listed_feature_level feature_levels[API_COUNT],
                           struct error *error)
{
    *rules = (struct listed_rules){.file = file};
    struct text rule = {0}, other_rules = {0};
    char *copy = copy_string(group->comment);
    char *rest = copy;
    bool ok = true;
    for (size_t number = group->comment_number; ok && *rest; number++) {
        const char *line = take_text_line(&rest);
        rules->line_number = rule.chars ? rules->line_number : number;
        add_ids(&rule, comment_value(line, RULE_LABEL));
        add_ids(&other_rules, comment_value(line, OTHER_RULES_LABEL));
        rules->impact = graver_impact(rules->impact, listed_impact(line));
        if (!read_feature_level(line, file, feature_levels, error))
            ok = prefix_error(error, "%s:%zu: ", file->path, number);
    }
    free(copy);
    rules->rule = take_ids(&rule);
    rules->other_rules = take_ids(&other_rules);
    recognise_listed_rules(rules, NULL);
    return ok;
}

void recognise_listed_rules(struct listed_rules *rules, const cJSON *own_rules)
{
    char *id = first_word(rules->rule ? rules->rule : "");
    rules->are_checked = find_any_rule(own_rules, id).id != NULL;
    free(id);
}

bool exceeds_listed_impact(const struct listed_rules *rules, const struct case_result *result)
{
    return result->outcome == STATUS_FAIL && impact_has_worsened(rules->impact, result_impact(result));
}

bool rule_list_has(const char *list, const char *id)
{
    for (size_t length; *(list += strspn(list, separators)); list += length) {
        length = strcspn(list, separators);
        if (length == strlen(id) && strncmp(list, id, length) == 0)
            return true;
    }
    return false;
}

bool listed_rules_match(const struct listed_rules *rules, const struct case_result *result)
{
    if (result->outcome != STATUS_FAIL || !rules->are_checked)
        return true;
    /* A device that was refused fails with no divergence, and `baseline` lists it under this rule. */
    if (result->divergence_count == 0)
        return rule_list_has(rules->rule, dc_rule(DC_RULE_API_VALID_CALL)->id);

    bool breaks_the_rule = false;
    for (size_t i = 0; i < result->divergence_count; i++) {
        const struct divergence *divergence = &result->divergences[i];
        if (divergence->only_warns)
            continue;
        if (rule_list_has(rules->rule, divergence->rule))
            breaks_the_rule = true;
        else if (rules->other_rules && !rule_list_has(rules->other_rules, divergence->rule))
            return false;
    }
    return breaks_the_rule;
}

char *broken_rules(const struct case_result *result)
{
    struct text list = {0};
    for (size_t i = 0; i < result->divergence_count; i++) {
        const struct divergence *divergence = &result->divergences[i];
        if (!divergence->only_warns && !(list.chars && rule_list_has(list.chars, divergence->rule)))
            text_add_item(&list, ", ", divergence->rule);
    }
    return text_take(&list);
}

void add_feature_level_comment(struct text *comment, enum api api, D3D_FEATURE_LEVEL feature_level)
{
    text_format(comment, "# %s " FEATURE_LEVEL_LABEL ": %s\n", api_name(api),
                dc_feature_level_name(feature_level));
}

char *without_feature_level_comments(const char *comment)
{
    struct text kept = {0};
    char *copy = copy_string(comment);
    for (char *rest = copy; *rest;) {
        const char *line = take_text_line(&rest);
        if (!feature_level_value(line, &(enum api){0}))
            text_format(&kept, "%s\n", line);
    }
    free(copy);
    return text_take(&kept);
}
