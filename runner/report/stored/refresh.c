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
    bool stands_alone; /* It never had lines, so it stays without them. */
    char **lines;
    size_t line_count;
};

/* A case that belongs in the baseline. */
struct failure {
    struct cause cause;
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
    return !flaked && (result_was_executed(result) || result->status == STATUS_UNEXPECTED_IMPROVEMENT);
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
    *failure = (struct failure){.record = record, .group = group};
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
                               .comment = copy_string(file->groups[j].comment),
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
    add_comment_line(&comment, "rule", id);
    add_comment_line(&comment, "cause", failure->cause.text);
    if (dc_rule_named(id))
        add_comment_line(&comment, "source", dc_rule_named(id)->source);
    return text_take(&comment);
}

/* Within a cause, those that are listed come first. */
static int compare_failures(const void *left, const void *right)
{
    const struct failure *a = left, *b = right;
    const int order = compare_causes(&a->cause, &b->cause);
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
        if (i == 0 || compare_causes(&failure[-1].cause, &failure->cause) != 0)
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

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Frees the group. */
static void write_group(struct text *text, struct group *group)
{
    if (group->line_count)
        qsort(group->lines, group->line_count, sizeof(*group->lines), compare_lines);
    if (group->line_count || group->stands_alone)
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
    for (size_t i = 0; i < refresh.group_count; i++)
        write_group(&refresh.result.files[refresh.groups[i].file].text, &refresh.groups[i]);
    free(refresh.groups);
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
