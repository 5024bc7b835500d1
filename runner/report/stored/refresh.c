#include "runner/report/stored/refresh.h"

#include "runner/base/memory.h"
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
    bool stands_alone;                /* It never had lines, so it stays without them. */
    const struct listed_rules *rules; /* NULL for a new group, and for one that stands alone. */
    bool has_unknown_line;            /* The run does not show how one of its cases fails. */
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

struct refresh {
    struct refreshed_baseline result;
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

static void add_line(struct refresh *refresh, size_t index, const struct recorded_case *record)
{
    struct group *group = &refresh->groups[index];
    assert(group->file < refresh->result.file_count);
    *APPEND(group->lines, group->line_count) =
        format_string("%s,%s", record->name, status_names[record->result.outcome]);
    refresh->result.files[group->file].changed = true;
}

static void note_failure(struct refresh *refresh, const struct recorded_case *record, size_t group)
{
    struct failure *failure = APPEND(refresh->failures, refresh->failure_count);
    *failure = (struct failure){.rules = broken_rules(&record->result), .record = record, .group = group};
    /* The cause as it would be with no baseline, so that listed and new cases compare equal. */
    struct case_result plain = record->result;
    plain.status = plain.outcome;
    next_cause(&plain, &(size_t){0}, &failure->cause);
}

static void revise_entry(struct refresh *refresh, const struct baseline_entry *entry, size_t index,
                         const struct run *run)
{
    struct group *group = &refresh->groups[index];
    const struct recorded_case *record = run_find(run, entry->name);
    const bool is_known = record && is_conclusive(&record->result);
    group->rules = entry->rules;
    group->has_unknown_line |= !is_known;
    if (is_known && !listed_rules_match(entry->rules, &record->result)) {
        /* The group's reason is about another failure. */
        refresh->result.files[group->file].changed = true;
        refresh->result.removed++;
        note_failure(refresh, record, NO_GROUP);
        return;
    }
    if (!is_known || record->result.outcome == entry->status) {
        *APPEND(group->lines, group->line_count) = copy_string(entry->line->text);
    } else if (status_is_bad(record->result.outcome)) {
        add_line(refresh, index, record);
        refresh->result.altered++;
    } else {
        refresh->result.files[group->file].changed = true;
        refresh->result.removed++;
    }
    /* Without a comment, a group has no reason to pass on. */
    if (is_known && status_is_bad(record->result.outcome) && *group->comment)
        note_failure(refresh, record, index);
}

static void revise_entries(struct refresh *refresh, const struct baseline *baseline, const struct run *run)
{
    size_t *first_groups = allocate(baseline->file_count, sizeof(*first_groups));
    for (size_t i = 0; i < baseline->file_count; i++) {
        const struct list_file *file = &baseline->files[i];
        APPEND(refresh->result.files, refresh->result.file_count)->path = copy_string(file->path);
        first_groups[i] = refresh->group_count;
        for (size_t j = 0; j < file->group_count; j++)
            *APPEND(refresh->groups, refresh->group_count) =
                (struct group){.file = i,
                               .comment = without_feature_level_comments(file->groups[j].comment),
                               .stands_alone = !file->groups[j].line_count};
    }
    for (size_t i = 0; i < baseline->entry_count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        const size_t index =
            first_groups[entry->file - baseline->files] + (size_t)(entry->group - entry->file->groups);
        assert(index < refresh->group_count);
        revise_entry(refresh, entry, index, run);
    }
    free(first_groups);
}

static size_t file_for(struct refreshed_baseline *result, const char *folder, const char *name)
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

static char *comment_for(const struct failure *failure)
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
    if (dc_rule_named(id))
        add_comment_line(&comment, "source", dc_rule_named(id)->source);
    return text_take(&comment);
}

/* 0 if one group can hold both. */
static int compare_likeness(const struct failure *a, const struct failure *b)
{
    const int order = compare_causes(&a->cause, &b->cause);
    return order ? order : strcmp(a->rules, b->rules);
}

/* Within a cause, those that are listed come first. */
static int compare_failures(const void *left, const void *right)
{
    const struct failure *a = left, *b = right;
    const int order = compare_likeness(a, b);
    if (order)
        return order;
    return a->group == b->group ? strcmp(a->record->name, b->record->name) : a->group < b->group ? -1 : 1;
}

static void place_new_failures(struct refresh *refresh, const char *folder)
{
    if (refresh->failure_count)
        qsort(refresh->failures, refresh->failure_count, sizeof(*refresh->failures), compare_failures);
    size_t group = NO_GROUP;
    for (size_t i = 0; i < refresh->failure_count; i++) {
        const struct failure *failure = &refresh->failures[i];
        if (i == 0 || compare_likeness(failure - 1, failure) != 0)
            group = failure->group;
        if (failure->group != NO_GROUP)
            continue;
        const size_t file = file_for(&refresh->result, folder, failure->record->name);
        if (group == NO_GROUP || (folder && refresh->groups[group].file != file)) {
            group = refresh->group_count;
            *APPEND(refresh->groups, refresh->group_count) =
                (struct group){.file = file, .comment = comment_for(failure)};
        }
        add_line(refresh, group, failure->record);
        refresh->result.added++;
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
static void complete_rules(struct refresh *refresh)
{
    struct {
        bool has_divergence;
        struct text others;
    } *found = allocate(refresh->group_count, sizeof(*found));
    for (size_t i = 0; i < refresh->failure_count; i++) {
        const struct failure *failure = &refresh->failures[i];
        if (failure->group == NO_GROUP || !failure->cause.divergence)
            continue;
        assert(failure->group < refresh->group_count);
        const struct group *group = &refresh->groups[failure->group];
        if (group->has_unknown_line || group->rules->other_rules || !listed_rules_are_checked(group->rules))
            continue;
        found[failure->group].has_divergence = true;
        add_other_rules(&found[failure->group].others, group->rules, &failure->record->result);
    }
    for (size_t i = 0; i < refresh->group_count; i++) {
        if (!found[i].has_divergence)
            continue;
        insert_other_rules(&refresh->groups[i], found[i].others.chars ? found[i].others.chars : "none");
        refresh->result.files[refresh->groups[i].file].changed = true;
        free(found[i].others.chars);
    }
    free(found);
}

/* They head their files. None is lowered, since the run may have had no case of a higher feature level. */
static void write_feature_levels(struct refreshed_baseline *result, const struct baseline *baseline,
                                 const struct run *run, const char *folder)
{
    for (enum api api = 0; api < API_COUNT; api++) {
        const struct listed_feature_level *listed = &baseline->feature_levels[api];
        const D3D_FEATURE_LEVEL seen = run_feature_level(run, api);
        if (!seen && !listed->feature_level)
            continue;
        const size_t index = listed->file ? (size_t)(listed->file - baseline->files)
                             : folder     ? file_for(result, folder, "feature-levels")
                                          : 0;
        assert(index < result->file_count);
        struct refreshed_file *file = &result->files[index];
        add_feature_level_comment(&file->text, api,
                                  seen > listed->feature_level ? seen : listed->feature_level);
        file->changed |= seen > listed->feature_level;
        result->has_feature_levels = true;
    }
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Frees the group. */
static void write_group(struct text *text, struct group *group)
{
    if (group->line_count)
        qsort(group->lines, group->line_count, sizeof(*group->lines), compare_lines);
    if (group->line_count || (group->stands_alone && *group->comment))
        text_add_item(text, "\n", group->comment);
    for (size_t i = 0; i < group->line_count; i++) {
        text_format(text, "%s\n", group->lines[i]);
        free(group->lines[i]);
    }
    free(group->lines);
    free(group->comment);
}

struct refreshed_baseline refresh_baseline(const struct baseline *baseline, const struct run *run,
                                           const char *folder)
{
    struct refresh refresh = {0};
    revise_entries(&refresh, baseline, run);
    for (size_t i = 0; i < run->case_count; i++) {
        const struct recorded_case *record = &run->cases[i];
        if (is_conclusive(&record->result) && status_is_bad(record->result.outcome) &&
            !baseline_find(baseline, record->name))
            note_failure(&refresh, record, NO_GROUP);
    }
    place_new_failures(&refresh, folder);
    complete_rules(&refresh);
    write_feature_levels(&refresh.result, baseline, run, folder);
    for (size_t i = 0; i < refresh.group_count; i++)
        write_group(&refresh.result.files[refresh.groups[i].file].text, &refresh.groups[i]);
    free(refresh.groups);
    for (size_t i = 0; i < refresh.failure_count; i++)
        free(refresh.failures[i].rules);
    free(refresh.failures);
    return refresh.result;
}

void refreshed_baseline_free(struct refreshed_baseline *refreshed)
{
    for (size_t i = 0; i < refreshed->file_count; i++) {
        free(refreshed->files[i].path);
        free(refreshed->files[i].text.chars);
    }
    free(refreshed->files);
}
