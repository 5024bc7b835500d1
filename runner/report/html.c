#include "runner/report/html.h"

#include "runner/report/causes.h"
#include "runner/report/escape.h"

#include <stdlib.h>
#include <string.h>

/* Made by assets.cmake. */
extern const unsigned char report_page[];

#define DATA_MARK "@DATA@"

/* Frees the JSON. */
static void add_member(struct text *html, const char *key, cJSON *json)
{
    text_format(html, "\"%s\":", key);
    add_json(html, json);
    text_add(html, ",\n");
    cJSON_Delete(json);
}

static cJSON *rules_to_json(void)
{
    cJSON *rules = cJSON_CreateArray();
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++) {
        const struct dc_rule *rule = dc_rule(id);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "id", rule->id);
        cJSON_AddStringToObject(json, "severity", dc_severity_name(rule->severity));
        cJSON_AddStringToObject(json, "basis", dc_basis_name(rule->basis));
        cJSON_AddBoolToObject(json, "driver_only", rule->checked_by == DC_CHECKED_BY_CASES);
        cJSON_AddStringToObject(json, "summary", rule->summary);
        cJSON_AddStringToObject(json, "source", rule->source);
        cJSON_AddStringToObject(json, "explanation", rule->explanation);
        cJSON_AddStringToObject(json, "fix", rule->fix);
        if (rule->effect != DC_EFFECT_NONE && !rule->undefined)
            cJSON_AddStringToObject(json, "consequence", dc_consequence(rule, rule->effect));
        cJSON_AddItemToArray(rules, json);
    }
    return rules;
}

static cJSON *impacts_to_json(void)
{
    cJSON *titles = cJSON_CreateObject();
    for (enum impact impact = IMPACT_CRASH; impact < IMPACT_COUNT; impact++)
        cJSON_AddStringToObject(titles, impact_names[impact], impact_title(impact));
    return titles;
}

static cJSON *group_to_json(const struct cause_group *group)
{
    const struct cause *cause = &group->cause;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "status", status_names[cause->status]);
    cJSON_AddStringToObject(json, "outcome", status_names[cause->outcome]);
    cJSON_AddStringToObject(json, "cause", cause->text);
    if (cause->impact)
        cJSON_AddStringToObject(json, "impact", impact_names[cause->impact]);
    if (cause->divergence) {
        cJSON_AddStringToObject(json, "rule", cause->divergence->rule);
        cJSON_AddStringToObject(json, "side", side_name(cause->divergence->side));
    }
    cJSON *cases = cJSON_AddArrayToObject(json, "cases");
    for (size_t i = 0; i < group->case_count; i++)
        cJSON_AddItemToArray(cases, cJSON_CreateNumber((double)group->cases[i]));
    return json;
}

static cJSON *groups_to_json(const struct run *run)
{
    cJSON *groups = cJSON_CreateArray();
    struct cause_groups found = group_by_cause(run);
    for (size_t i = 0; i < found.count; i++)
        cJSON_AddItemToArray(groups, group_to_json(&found.groups[i]));
    cause_groups_free(&found);
    return groups;
}

/* What the baseline says of a case: its status, its file and the comment above its line. */
static cJSON *entry_to_json(const struct baseline_entry *entry)
{
    cJSON *json = cJSON_CreateObject();
    char *reason = list_group_reason(entry->group);
    cJSON_AddStringToObject(json, "status", status_names[entry->status]);
    cJSON_AddStringToObject(json, "file", entry->file->path);
    cJSON_AddStringToObject(json, "reason", reason);
    free(reason);
    return json;
}

/* To keep the page small, a case has only the keys that differ from the case before. null removes a key. */
static cJSON *changes_between(const cJSON *previous, cJSON *next)
{
    cJSON *changes = cJSON_CreateObject();
    for (cJSON *member = next->child; member; member = member->next)
        if (!cJSON_Compare(member, cJSON_GetObjectItemCaseSensitive(previous, member->string), true))
            cJSON_AddItemReferenceToObject(changes, member->string, member);
    for (const cJSON *member = previous->child; member; member = member->next)
        if (!cJSON_GetObjectItemCaseSensitive(next, member->string))
            cJSON_AddNullToObject(changes, member->string);
    return changes;
}

static void add_cases(struct text *html, const struct run *run)
{
    /* The stored baseline parsed when the run began. If it no longer does, the page only lacks its comments.
     */
    struct baseline *baseline = baseline_parse(run->baseline, run->baseline_count, &(struct error){0});
    cJSON *previous = cJSON_CreateObject();
    for (size_t i = 0; i < run->case_count; i++) {
        struct recorded_case shown = run->cases[i];
        shown.result.seconds = shown.result.driver_seconds = 0;
        cJSON *json = shape_to_json(&case_shape, &shown);
        if (gate_fails(&run->gate, &shown.result))
            cJSON_AddTrueToObject(json, "fails_run");
        if (result_impact(&shown.result))
            cJSON_AddStringToObject(json, "impact", impact_names[result_impact(&shown.result)]);
        const struct baseline_entry *entry = baseline ? baseline_find(baseline, shown.name) : NULL;
        if (entry)
            cJSON_AddItemToObject(json, "listed", entry_to_json(entry));

        cJSON *changes = changes_between(previous, json);
        text_add(html, i ? ",\n" : "\n");
        add_json(html, changes);
        cJSON_Delete(changes);
        cJSON_Delete(previous);
        previous = json;
    }
    cJSON_Delete(previous);
    baseline_free(baseline);
}

static void add_run(struct text *html, const struct run *run, const char *label)
{
    cJSON *heading = shape_to_json(&run_shape, run);
    cJSON *source = NULL;
    cJSON_ArrayForEach (source, cJSON_GetObjectItem(heading, "baseline"))
        cJSON_DeleteItemFromObject(source, "text");
    cJSON_AddStringToObject(heading, "label", label);
    cJSON_AddNumberToObject(heading, "exit_status", run_exit_status(run));

    text_add(html, "{");
    add_member(html, "heading", heading);
    add_member(html, "groups", groups_to_json(run));
    text_add(html, "\"cases\":[");
    add_cases(html, run);
    text_add(html, "]}");
}

void add_html(struct text *html, const struct run *runs, const char *const *labels, size_t count)
{
    const char *page = (const char *)report_page;
    const char *mark = strstr(page, DATA_MARK);
    text_add_bytes(html, page, (size_t)(mark - page));
    text_add(html, "{");
    add_member(html, "rules", rules_to_json());
    add_member(html, "impacts", impacts_to_json());
    text_add(html, "\"runs\":[");
    for (size_t i = 0; i < count; i++) {
        text_add(html, i ? ",\n" : "");
        add_run(html, &runs[i], labels ? labels[i] : "");
    }
    text_add(html, "]}");
    text_add(html, mark + strlen(DATA_MARK));
}
