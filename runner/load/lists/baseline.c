#include "runner/load/lists/baseline.h"

#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Ends the field at `*rest`, and moves that on to the next. Spreadsheets add quotes, which no name has. */
static char *take_field(char **rest, const char *separators)
{
    char *field = *rest;
    char *end = field + strcspn(field, separators);
    *rest = end + (*end != '\0');
    *end = '\0';
    field = trimmed(field);
    const size_t length = strlen(field);
    if (length < 2 || field[0] != '"' || field[length - 1] != '"')
        return field;
    field[length - 1] = '\0';
    return field + 1;
}

static bool read_status(const char *name, enum status *status, struct error *error)
{
    if (status_from_name(name, status))
        return true;
    if (strchr(name, '#'))
        return set_error(error, "a comment needs a line of its own");
    if (same_name(name, "name") || same_name(name, "status") || same_name(name, "result") ||
        same_name(name, "outcome"))
        return set_error(error, "a baseline has no header row; remove this line, or start it with #");
    struct nearest nearest = {.wrong = name};
    for (size_t i = 0; i < STATUS_COUNT; i++)
        nearest_consider(&nearest, status_names[i]);
    return set_error(error, "\"%s\" is not a status%s", name, nearest_hint(&nearest));
}

static bool read_fields(struct baseline_entry *entry, char *line, struct error *error)
{
    /* Some spreadsheets save with semicolons or tabs. */
    const char *separators = strchr(line, ',') ? "," : ";\t";
    const char *name = take_field(&line, separators);
    const char *status = take_field(&line, separators);
    if (!*name || !*status)
        return set_error(error, "a line must be NAME,Status, with a comma between, not \"%.300s\"",
                         entry->line->text);
    if (status_from_name(name, &entry->status) && !status_from_name(status, &entry->status))
        return set_error(error, "the columns are swapped; the name comes first, as in \"%.300s,%s\"", status,
                         name);
    entry->name = copy_string(name);
    make_lower_case(entry->name);
    return read_status(status, &entry->status, error);
}

static bool read_entry(struct baseline_entry *entry, struct error *error)
{
    char *copy = copy_string(entry->line->text);
    const bool ok = read_fields(entry, copy, error);
    if (!ok)
        prefix_error(error, "%s:%zu: ", entry->file->path, entry->line->number);
    free(copy);
    return ok;
}

static bool is_empty_row(const char *line)
{
    return line[strspn(line, ",; \t")] == '\0';
}

static bool read_entries(struct baseline *baseline, const struct list_file *file, struct error *error)
{
    for (size_t i = 0; i < file->group_count; i++) {
        const struct list_group *group = &file->groups[i];
        struct listed_rules *rules = allocate(1, sizeof(*rules));
        *APPEND(baseline->rules, baseline->rules_count) = rules;
        if (!read_baseline_comment(file, group, rules, baseline->feature_levels, error))
            return false;
        for (size_t j = 0; j < group->line_count; j++) {
            if (is_empty_row(group->lines[j].text))
                continue;
            struct baseline_entry *entry = APPEND(baseline->entries, baseline->entry_count);
            *entry = (struct baseline_entry){
                .file = file, .group = group, .line = &group->lines[j], .rules = rules};
            if (!read_entry(entry, error))
                return false;
        }
    }
    return true;
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const struct baseline_entry *)left)->name, ((const struct baseline_entry *)right)->name);
}

static bool sort_entries(struct baseline *baseline, struct error *error)
{
    if (baseline->entry_count)
        qsort(baseline->entries, baseline->entry_count, sizeof(*baseline->entries), compare_entries);
    for (size_t i = 1; i < baseline->entry_count; i++) {
        const struct baseline_entry *first = &baseline->entries[i - 1];
        const struct baseline_entry *second = &baseline->entries[i];
        if (compare_entries(first, second) == 0)
            return set_error(error, "%s:%zu: %s is also listed at %s:%zu", second->file->path,
                             second->line->number, second->name, first->file->path, first->line->number);
    }
    return true;
}

struct baseline *baseline_parse(const struct baseline_source *sources, size_t count, struct error *error)
{
    struct baseline *baseline = allocate(1, sizeof(*baseline));
    baseline->sources = allocate(count, sizeof(*baseline->sources));
    baseline->files = allocate(count, sizeof(*baseline->files));
    baseline->file_count = count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        baseline->sources[i] =
            (struct baseline_source){copy_string(sources[i].path), copy_string(sources[i].text)};
        baseline->files[i] = list_file_parse(sources[i].path, sources[i].text);
        ok = read_entries(baseline, &baseline->files[i], error);
    }
    if (ok && sort_entries(baseline, error))
        return baseline;
    baseline_free(baseline);
    return NULL;
}

struct baseline *baseline_load(const char *const *paths, size_t count, struct error *error)
{
    struct path_list found = {0};
    bool ok = find_named_files(paths, count, ".txt", &found, error);
    struct baseline_source *sources = allocate(found.count, sizeof(*sources));
    for (size_t i = 0; ok && i < found.count; i++) {
        sources[i].path = found.paths[i];
        sources[i].text = read_text_file(found.paths[i], MAX_LIST_MEBIBYTES, error);
        ok = sources[i].text != NULL;
    }
    struct baseline *baseline = ok ? baseline_parse(sources, found.count, error) : NULL;
    for (size_t i = 0; i < found.count; i++)
        free(sources[i].text);
    free(sources);
    path_list_free(&found);
    return baseline;
}

void baseline_recognise_own_rules(struct baseline *baseline, const cJSON *own_rules)
{
    for (size_t i = 0; i < baseline->rules_count; i++)
        recognise_listed_rules(baseline->rules[i], own_rules);
}

void baseline_free(struct baseline *baseline)
{
    if (!baseline)
        return;
    for (size_t i = 0; i < baseline->file_count; i++) {
        free(baseline->sources[i].path);
        free(baseline->sources[i].text);
        list_file_free(&baseline->files[i]);
    }
    for (size_t i = 0; i < baseline->entry_count; i++)
        free(baseline->entries[i].name);
    for (size_t i = 0; i < baseline->rules_count; i++) {
        free(baseline->rules[i]->rule);
        free(baseline->rules[i]->other_rules);
        free(baseline->rules[i]);
    }
    free(baseline->rules);
    free(baseline->sources);
    free(baseline->files);
    free(baseline->entries);
    free(baseline);
}

static int compare_name_with_entry(const void *name, const void *entry)
{
    return strcmp(name, ((const struct baseline_entry *)entry)->name);
}

const struct baseline_entry *baseline_find(const struct baseline *baseline, const char *name)
{
    if (!baseline->entry_count)
        return NULL;
    return bsearch(name, baseline->entries, baseline->entry_count, sizeof(*baseline->entries),
                   compare_name_with_entry);
}
