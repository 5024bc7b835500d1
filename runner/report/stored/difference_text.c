#include "runner/report/stored/difference_text.h"

#include "runner/base/memory.h"
#include "runner/report/escape.h"
#include "runner/report/stored/difference.h"

#include <stdlib.h>
#include <string.h>

/* GitHub drops a job summary of more than 1 MiB. */
enum {
    MAX_MARKDOWN_ROWS = 100,
    MAX_MARKDOWN_CAUSE_LENGTH = 300
};

enum {
    HASH_DIGITS_SHOWN = 12
};

static const struct {
    const char *title, *one, *several;
    enum style style;
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_REGRESSION] = {"Regressions", "regression", "regressions", STYLE_BAD},
    [CHANGE_FIX] = {"Fixes", "fix", "fixes", STYLE_GOOD},
    [CHANGE_UNCHECKED] = {"Not checked by the new run", "case not checked", "cases not checked", STYLE_BAD},
    [CHANGE_OTHER] = {"Other changes", "other change", "other changes", STYLE_DOUBTFUL},
    [CHANGE_ADDED] = {NULL, "case added", "cases added", STYLE_PLAIN},
    [CHANGE_REMOVED] = {NULL, "skipped case removed", "skipped cases removed", STYLE_PLAIN},
};

static char *totals_of(const struct difference *difference)
{
    struct text text = {0};
    for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const size_t count = difference->counts[kind];
        if (count || kind <= CHANGE_FIX)
            text_format(&text, "%s%zu %s", kind ? ", " : "", count,
                        count == 1 ? kinds[kind].one : kinds[kind].several);
    }
    return text_take(&text);
}

static char *identity_of(const struct run *run)
{
    struct text text = {0};
    text_format(&text, "%s, target %s, %s mode", run->started, run->target, run->layer_mode);
    for (size_t i = 0; i < run->driver_count; i++) {
        const struct recorded_driver *driver = &run->drivers[i];
        text_format(&text, "; %s: %s, %s", driver->api, driver->adapter, driver->version);
        if (driver->backend)
            text_format(&text, ", %s", driver->backend);
        /* Two builds of a driver often have one version. */
        for (const cJSON *file = driver->files ? driver->files->child : NULL; file; file = file->next)
            if (cJSON_IsString(file))
                text_format(&text, ", %s %.*s", file->string, HASH_DIGITS_SHOWN, file->valuestring);
    }
    return text_take(&text);
}

static void describe_changes(struct page *page, enum change_kind kind, const struct change *changes,
                             size_t total)
{
    page_end_line(page);
    page_line(page, kinds[kind].style, "%s", kinds[kind].title);
    for (size_t first = 0, count = 0; first < total; first += count) {
        const struct change *change = &changes[first];
        count = count_alike(change, total - first);
        if (changes[0].impact && (first == 0 || change->impact != change[-1].impact))
            page_line(page, STYLE_PLAIN, "  %s", change->impact ? impact_title(change->impact) : "Other");
        page_add(page, STYLE_STRONG, "%7zu  %s -> %s", count, change->before, change->after);
        page_line(page, STYLE_PLAIN, "  %s", change->why);
        for (size_t i = 0; i < count; i++)
            page_line(page, STYLE_FAINT, "%9s%s", "", change[i].name);
    }
}

size_t describe_difference(struct page *page, const struct run *before, const struct run *after)
{
    struct difference difference = find_difference(before, after);
    char *const lines[] = {identity_of(before), identity_of(after), totals_of(&difference)};
    page_line(page, STYLE_PLAIN, "Old: %s", lines[0]);
    page_line(page, STYLE_PLAIN, "New: %s", lines[1]);
    /* This is no error, since a patched driver is often run before the one that it is compared with. */
    if (strcmp(before->started, after->started) > 0)
        page_line(page, STYLE_DOUBTFUL,
                  "The old run started after the new one. If they are swapped, the fixes are regressions.");
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (difference.listed[kind])
            describe_changes(page, kind, difference.changes[kind], difference.listed[kind]);
    page_end_line(page);
    page_line(page, count_bad_changes(&difference) ? STYLE_BAD : STYLE_GOOD, "%s", lines[2]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
    difference_free(&difference);
    return count_bad_changes(&difference);
}

/* Frees the line. */
static void add_markdown_line(struct text *markdown, const char *start, char *line, const char *end)
{
    text_add(markdown, start);
    add_for_markdown(markdown, line);
    text_add(markdown, end);
    free(line);
}

static void add_markdown_table(struct text *markdown, enum change_kind kind, const struct change *changes,
                               size_t total)
{
    text_format(markdown, "\n### %s\n\n| Cases | Old | New | Cause | Impact |\n|---|---|---|---|---|\n",
                kinds[kind].title);
    size_t first = 0;
    for (size_t rows = 0, count = 0; first < total && rows < MAX_MARKDOWN_ROWS; first += count, rows++) {
        const struct change *change = &changes[first];
        count = count_alike(change, total - first);
        add_markdown_line(markdown, "| ",
                          count > 1 ? format_string("%s and %zu more", change->name, count - 1)
                                    : copy_string(change->name),
                          "");
        text_format(markdown, " | %s | %s", change->before, change->after);
        add_markdown_line(markdown, " | ", format_string("%.*s", MAX_MARKDOWN_CAUSE_LENGTH, change->why), "");
        text_format(markdown, " | %s |\n", change->impact ? impact_names[change->impact] : "");
    }
    if (first < total)
        text_format(markdown, "\nAnd %zu more, which `d3dconform diff` lists.\n", total - first);
}

size_t add_difference_markdown(struct text *markdown, const struct run *before, const struct run *after)
{
    struct difference difference = find_difference(before, after);
    add_markdown_line(markdown, "## d3dconform: ", totals_of(&difference), "\n\n");
    add_markdown_line(markdown, "- **Old:** ", identity_of(before), "\n");
    add_markdown_line(markdown, "- **New:** ", identity_of(after), "\n");
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (difference.listed[kind])
            add_markdown_table(markdown, kind, difference.changes[kind], difference.listed[kind]);
    difference_free(&difference);
    return count_bad_changes(&difference);
}
