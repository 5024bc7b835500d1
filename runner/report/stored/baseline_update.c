#include "runner/report/stored/baseline_update.h"

#include "runner/base/memory.h"
#include "runner/base/order.h"
#include "runner/load/own_rules.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const size_t NO_GROUP = SIZE_MAX;

struct group {
    size_t file;
    char *comment;
    bool stands_alone;                /* A comment that never had lines, such as a heading. It is kept. */
    const struct listed_rules *rules; /* NULL for a new group, and for one that stands alone. */
    bool has_unknown_line;            /* The run does not show how one of its cases fails. */
    enum impact impact;               /* The gravest of its cases in the run. */
    bool needs_its_impact; /* One of its cases may still fail with no graver impact than the listed one. */
    char **lines;
    size_t line_count;
};

/* A case that belongs in the baseline. */
struct failure {
    struct cause cause;
    char *rules; /* All that it breaks. */
    const struct recorded_case *record;
    size_t group; /* NO_GROUP if it is not listed yet. */
};

struct update {
    const struct run *run;
    struct updated_baseline result;
    struct group *groups;
    size_t group_count;
    struct failure *failures;
    size_t failure_count;
};

static bool is_conclusive(const struct case_result *result)
{
    const bool flaked = result->status == STATUS_FLAKE || result->status == STATUS_KNOWN_FLAKE;
    return !flaked && result_was_executed(result);
}

static bool needs_line(const struct run *run, const struct case_result *result)
{
    return is_conclusive(result) && gate_is_unexpected(&run->gate, result->outcome);
}

static void add_line(struct update *update, size_t index, const struct recorded_case *record)
{
    struct group *group = &update->groups[index];
    assert(group->file < update->result.file_count);
    *APPEND(group->lines, group->line_count) =
        format_string("%s,%s", record->name, status_names[record->result.outcome]);
    group->impact = graver_impact(group->impact, result_impact(&record->result));
    update->result.files[group->file].changed = true;
}

static void note_failure(struct update *update, const struct recorded_case *record, size_t group)
{
    struct failure *failure = APPEND(update->failures, update->failure_count);
    *failure = (struct failure){.rules = broken_rules(&record->result), .record = record, .group = group};
    /* The cause as it would be with no baseline, so that listed and new cases compare equal. */
    struct case_result plain = record->result;
    plain.status = plain.outcome;
    next_cause(&plain, &(size_t){0}, &failure->cause);
}

static bool has_outgrown(const struct baseline_entry *entry, const struct case_result *result)
{
    return status_is_bad(result->outcome) && impact_has_worsened(entry->rules->impact, result_impact(result));
}

static void revise_entry(struct update *update, const struct baseline_entry *entry, size_t index,
                         const struct run *run)
{
    struct group *group = &update->groups[index];
    const struct recorded_case *record = run_find(run, entry->name);
    const bool is_known = record && is_conclusive(&record->result);
    group->rules = entry->rules;
    group->has_unknown_line |= !is_known;
    /* Raising a group's impact for some of its cases would let the others get worse unnoticed. */
    const bool leaves_for_impact =
        is_known && group->needs_its_impact && has_outgrown(entry, &record->result);
    if (leaves_for_impact || (is_known && !listed_rules_match(entry->rules, &record->result))) {
        /* The group's reason is about another failure. */
        update->result.files[group->file].changed = true;
        update->result.removed++;
        note_failure(update, record, NO_GROUP);
        return;
    }
    if (!is_known || record->result.outcome == entry->status) {
        *APPEND(group->lines, group->line_count) = copy_string(entry->line->text);
        if (is_known)
            group->impact = graver_impact(group->impact, result_impact(&record->result));
    } else if (needs_line(run, &record->result)) {
        add_line(update, index, record);
        update->result.altered++;
    } else {
        update->result.files[group->file].changed = true;
        update->result.removed++;
    }
    /* Without a comment, a group has no reason to pass on. */
    if (is_known && needs_line(run, &record->result) && *group->comment)
        note_failure(update, record, index);
}

static size_t group_of(const struct baseline *baseline, const size_t *first_groups,
                       const struct baseline_entry *entry)
{
    return first_groups[entry->file - baseline->files] + (size_t)(entry->group - entry->file->groups);
}

static void revise_entries(struct update *update, const struct baseline *baseline, const struct run *run)
{
    size_t *first_groups = allocate(baseline->file_count, sizeof(*first_groups));
    for (size_t i = 0; i < baseline->file_count; i++) {
        const struct list_file *file = &baseline->files[i];
        APPEND(update->result.files, update->result.file_count)->path = copy_string(file->path);
        first_groups[i] = update->group_count;
        for (size_t j = 0; j < file->group_count; j++)
            *APPEND(update->groups, update->group_count) =
                (struct group){.file = i,
                               .comment = without_feature_level_comments(file->groups[j].comment),
                               .stands_alone = !file->groups[j].line_count};
    }
    for (size_t i = 0; i < baseline->entry_count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        const struct recorded_case *record = run_find(run, entry->name);
        const size_t index = group_of(baseline, first_groups, entry);
        assert(index < update->group_count);
        update->groups[index].needs_its_impact |=
            !record || !is_conclusive(&record->result) ||
            (needs_line(run, &record->result) && !has_outgrown(entry, &record->result));
    }
    for (size_t i = 0; i < baseline->entry_count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        revise_entry(update, entry, group_of(baseline, first_groups, entry), run);
    }
    free(first_groups);
}

static size_t file_for(struct updated_baseline *result, const char *folder, const char *name)
{
    if (!folder)
        return result->file_count - 1;
    const int length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    const char *separator = strchr("/\\", folder[strlen(folder) - 1]) ? "" : "/";
    char *path = length ? format_string("%s%s%.*s.txt", folder, separator, length, name)
                        : format_string("%s%sother.txt", folder, separator);
    size_t index = 0;
    while (index < result->file_count && strcmp(result->files[index].path, path) != 0)
        index++;
    if (index == result->file_count)
        APPEND(result->files, result->file_count)->path = copy_string(path);
    free(path);
    return index;
}

static void add_comment_line(struct text *comment, const char *label, const char *prose)
{
    text_format(comment, "# %s: ", label);
    add_for_terminal(comment, prose);
    text_add(comment, "\n");
}

static char *comment_for(const struct run *run, const struct failure *failure)
{
    const struct divergence *divergence = failure->cause.divergence;
    /* A crash or a hang breaks the rule that holds for every call. */
    const char *id = divergence ? divergence->rule : dc_rule(DC_RULE_API_VALID_CALL)->id;
    struct text comment = {0};
    add_comment_line(&comment, RULE_LABEL, id);
    if (divergence) {
        const char *others = strstr(failure->rules, ", ");
        add_comment_line(&comment, OTHER_RULES_LABEL, others ? others + 2 : "none");
    }
    add_comment_line(&comment, "cause", failure->cause.text);
    const struct dc_rule rule = find_any_rule(run->own_rules, id);
    if (rule.id)
        add_comment_line(&comment, "source", rule.source);
    return text_take(&comment);
}

/* 0 if one group can hold both. */
static int compare_likeness(const struct failure *a, const struct failure *b)
{
    int order = compare_causes(&a->cause, &b->cause);
    order =
        order ? order : compare_impacts(result_impact(&a->record->result), result_impact(&b->record->result));
    return order ? order : strcmp(a->rules, b->rules);
}

/* Within a cause, those that are listed come first. */
static int compare_failures(const void *left, const void *right)
{
    const struct failure *a = left, *b = right;
    const int order = compare_likeness(a, b);
    if (order)
        return order;
    return a->group == b->group ? strcmp(a->record->name, b->record->name)
                                : compare_sizes(a->group, b->group);
}

static void place_new_failures(struct update *update, const char *folder)
{
    if (update->failure_count)
        qsort(update->failures, update->failure_count, sizeof(*update->failures), compare_failures);
    size_t group = NO_GROUP;
    for (size_t i = 0; i < update->failure_count; i++) {
        const struct failure *failure = &update->failures[i];
        if (i == 0 || compare_likeness(failure - 1, failure) != 0)
            group = failure->group;
        if (failure->group != NO_GROUP)
            continue;
        const size_t file = file_for(&update->result, folder, failure->record->name);
        if (group == NO_GROUP || (folder && update->groups[group].file != file)) {
            group = update->group_count;
            *APPEND(update->groups, update->group_count) =
                (struct group){.file = file, .comment = comment_for(update->run, failure)};
        }
        add_line(update, group, failure->record);
        update->result.added++;
    }
}

/* Adds the rules of the failure that `rules` does not name, unless `others` has them. */
static void add_other_rules(struct text *others, const struct listed_rules *rules,
                            const struct case_result *result)
{
    for (size_t i = 0; i < result->divergence_count; i++) {
        const char *id = result->divergences[i].rule;
        if (!result->divergences[i].only_warns && !rule_list_has(rules->rule, id) &&
            !(others->chars && rule_list_has(others->chars, id)))
            text_add_item(others, ", ", id);
    }
}

static void insert_other_rules(struct group *group, const char *others)
{
    struct text comment = {0};
    for (char *rest = group->comment; *rest;) {
        const char *line = take_text_line(&rest);
        text_format(&comment, "%s\n", line);
        if (others && comment_value(line, RULE_LABEL)) {
            add_comment_line(&comment, OTHER_RULES_LABEL, others);
            others = NULL;
        }
    }
    free(group->comment);
    group->comment = text_take(&comment);
}

/* Gives "other rules" to the groups that have only a "rule", as those from release 0.1.0 do. */
static void complete_rules(struct update *update)
{
    struct {
        bool has_divergence;
        struct text others;
    } *found = allocate(update->group_count, sizeof(*found));
    for (size_t i = 0; i < update->failure_count; i++) {
        const struct failure *failure = &update->failures[i];
        if (failure->group == NO_GROUP || !failure->cause.divergence)
            continue;
        assert(failure->group < update->group_count);
        const struct group *group = &update->groups[failure->group];
        if (group->has_unknown_line || group->rules->other_rules || !group->rules->are_checked)
            continue;
        found[failure->group].has_divergence = true;
        add_other_rules(&found[failure->group].others, group->rules, &failure->record->result);
    }
    for (size_t i = 0; i < update->group_count; i++) {
        if (!found[i].has_divergence)
            continue;
        insert_other_rules(&update->groups[i], found[i].others.chars ? found[i].others.chars : "none");
        update->result.files[update->groups[i].file].changed = true;
        free(found[i].others.chars);
    }
    free(found);
}

/* Replaces the comment's impact, or else puts it after the rules. */
static void set_impact(struct group *group)
{
    struct text comment = {0};
    bool is_written = false, follows_rules = false;
    for (char *rest = group->comment; *rest;) {
        const char *line = take_text_line(&rest);
        const bool names_rules = comment_value(line, RULE_LABEL) || comment_value(line, OTHER_RULES_LABEL);
        if (!is_written && (listed_impact(line) || (follows_rules && !names_rules))) {
            add_comment_line(&comment, IMPACT_LABEL, impact_names[group->impact]);
            is_written = true;
        }
        if (!listed_impact(line))
            text_format(&comment, "%s\n", line);
        follows_rules = names_rules;
    }
    if (!is_written)
        add_comment_line(&comment, IMPACT_LABEL, impact_names[group->impact]);
    free(group->comment);
    group->comment = text_take(&comment);
}

/* A group that names no rule may hold any failures, so it gets no impact unless it has one already. */
static void update_impacts(struct update *update)
{
    for (size_t i = 0; i < update->group_count; i++) {
        struct group *group = &update->groups[i];
        const struct listed_rules *listed = group->rules;
        const bool is_current =
            listed && (listed->impact == group->impact || (!listed->are_checked && !listed->impact));
        if (!group->impact || group->has_unknown_line || is_current)
            continue;
        set_impact(group);
        update->result.files[group->file].changed = true;
    }
}

/* Feature levels come first in their file. None is lowered, since the run may have had no case above it. */
static void write_feature_levels(struct updated_baseline *result, const struct baseline *baseline,
                                 const struct run *run, const char *folder)
{
    for (enum api api = 0; api < API_COUNT; api++) {
        const struct listed_feature_level *listed = &baseline->feature_levels[api];
        const D3D_FEATURE_LEVEL seen = run_feature_level(run, api);
        if (!seen && !listed->feature_level)
            continue;
        size_t index = 0;
        if (listed->file)
            index = (size_t)(listed->file - baseline->files);
        else if (folder)
            index = file_for(result, folder, "feature-levels");
        assert(index < result->file_count);
        struct updated_file *file = &result->files[index];
        add_feature_level_comment(&file->text, api,
                                  seen > listed->feature_level ? seen : listed->feature_level);
        file->changed |= seen > listed->feature_level;
        result->has_feature_levels = true;
    }
}

/* Frees the group. */
static void write_group(struct text *text, struct group *group)
{
    if (group->line_count)
        qsort(group->lines, group->line_count, sizeof(*group->lines), compare_strings);
    if (group->line_count || (group->stands_alone && *group->comment))
        text_add_item(text, "\n", group->comment);
    for (size_t i = 0; i < group->line_count; i++) {
        text_format(text, "%s\n", group->lines[i]);
        free(group->lines[i]);
    }
    free(group->lines);
    free(group->comment);
}

struct updated_baseline update_baseline(const struct baseline *baseline, const struct run *run,
                                        const char *folder)
{
    struct update update = {.run = run};
    revise_entries(&update, baseline, run);
    for (size_t i = 0; i < run->case_count; i++) {
        const struct recorded_case *record = &run->cases[i];
        if (needs_line(run, &record->result) && !baseline_find(baseline, record->name))
            note_failure(&update, record, NO_GROUP);
    }
    place_new_failures(&update, folder);
    complete_rules(&update);
    update_impacts(&update);
    write_feature_levels(&update.result, baseline, run, folder);
    for (size_t i = 0; i < update.group_count; i++)
        write_group(&update.result.files[update.groups[i].file].text, &update.groups[i]);
    free(update.groups);
    for (size_t i = 0; i < update.failure_count; i++)
        free(update.failures[i].rules);
    free(update.failures);
    return update.result;
}

void updated_baseline_free(struct updated_baseline *updated)
{
    for (size_t i = 0; i < updated->file_count; i++) {
        free(updated->files[i].path);
        free(updated->files[i].text.chars);
    }
    free(updated->files);
}
