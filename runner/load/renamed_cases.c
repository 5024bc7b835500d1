#include "runner/load/renamed_cases.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A baseline line that names no case. */
struct unmatched_line {
    char *sorted_name;
    const struct baseline_entry *entry;
};

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static int compare_unmatched_lines(const void *left, const void *right)
{
    return strcmp(((const struct unmatched_line *)left)->sorted_name,
                  ((const struct unmatched_line *)right)->sorted_name);
}

/* The parts between the dots in alphabetical order, which is the same for every order of the axes. */
static char *sort_name(const char *name)
{
    char *copy = copy_string(name);
    char **parts = NULL;
    size_t count = 0;
    char *part = copy;
    do {
        *APPEND(parts, count) = part;
        part = strchr(part, '.');
        if (part)
            *part++ = '\0';
    } while (part);
    qsort(parts, count, sizeof(*parts), compare_strings);
    struct text sorted = {0};
    for (size_t i = 0; i < count; i++)
        text_format(&sorted, "%s.", parts[i]);
    free(parts);
    free(copy);
    return text_take(&sorted);
}

/* The length of the name as the case file has it, with the dot before the first axis. */
static size_t stem_length(const struct test_case *test)
{
    size_t length = strlen(test->name) + 1;
    for (const cJSON *axis = test->parameters->child; axis; axis = axis->next)
        length -= strlen(axis->valuestring) + 1;
    return length;
}

static const struct baseline_entry *former_line(const struct test_case *test,
                                                const struct unmatched_line *unmatched_lines, size_t count)
{
    const struct unmatched_line wanted = {.sorted_name = sort_name(test->name)};
    const struct unmatched_line *found =
        bsearch(&wanted, unmatched_lines, count, sizeof(*unmatched_lines), compare_unmatched_lines);
    free(wanted.sorted_name);
    return found && strncmp(found->entry->name, test->name, stem_length(test)) == 0 ? found->entry : NULL;
}

bool check_for_renamed_cases(const struct baseline *baseline, const struct suite *suite, struct error *error)
{
    struct unmatched_line *unmatched_lines = NULL;
    size_t count = 0;
    for (size_t i = 0; i < baseline->entry_count; i++) {
        const struct baseline_entry *entry = &baseline->entries[i];
        if (!suite_find(suite, entry->name))
            *APPEND(unmatched_lines, count) = (struct unmatched_line){sort_name(entry->name), entry};
    }
    if (count == 0)
        return true;
    qsort(unmatched_lines, count, sizeof(*unmatched_lines), compare_unmatched_lines);

    bool ok = true;
    for (size_t i = 0; ok && i < suite->count; i++) {
        const struct test_case *test = &suite->cases[i];
        const struct baseline_entry *entry =
            baseline_find(baseline, test->name) ? NULL : former_line(test, unmatched_lines, count);
        if (entry)
            ok = set_error(
                error,
                "%s:%zu: %s is now called %s, because the axes of the matrix at %s:%d are in another "
                "order.\nRestore their order, or correct this line. A matrix that is written as a list, "
                "[{\"level\": ...}, {\"format\": ...}], keeps its order when keys are sorted.",
                entry->file->path, entry->line->number, entry->name, test->name, test->file, test->line);
    }
    for (size_t i = 0; i < count; i++)
        free(unmatched_lines[i].sorted_name);
    free(unmatched_lines);
    return ok;
}
