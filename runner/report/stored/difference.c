#include "runner/report/stored/difference.h"

#include "runner/base/memory.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"

#include <stdlib.h>
#include <string.h>

/* GitHub drops a job summary of more than 1 MiB. */
enum {
    MOST_MARKDOWN_ROWS = 100,
    LONGEST_MARKDOWN_CAUSE = 300
};

enum change_kind {
    CHANGE_REGRESSION,
    CHANGE_FIX,
    CHANGE_OTHER,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_KIND_COUNT
};

static const struct {
    const char *title, *one, *several;
    enum style style;
} kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_REGRESSION] = {"Regressions", "regression", "regressions", STYLE_BAD},
    [CHANGE_FIX] = {"Fixes", "fix", "fixes", STYLE_GOOD},
    [CHANGE_OTHER] = {"Other changes", "other change", "other changes", STYLE_DOUBTFUL},
    [CHANGE_ADDED] = {"Only in the new run, and not passing", "case added", "cases added", STYLE_DOUBTFUL},
    [CHANGE_REMOVED] = {"Only in the old run, and not passing", "case removed", "cases removed",
                        STYLE_STRONG},
};

struct change {
    const char *name;
    const char *before, *after; /* Outcomes, or "absent". */
    char *why;                  /* The rule and cause, of the worse side. */
};

struct difference {
    struct change *changes[CHANGE_KIND_COUNT]; /* By cause, then by name. */
    size_t listed[CHANGE_KIND_COUNT];
    size_t counts[CHANGE_KIND_COUNT]; /* These include added and removed cases that pass. */
};

static int gravity(enum status outcome)
{
    return outcome == STATUS_FAIL ? 1 : status_is_bad(outcome) ? 2 : 0;
}

static enum change_kind classify(const struct case_result *before, const struct case_result *after)
{
    if (!before || !after)
        return after ? CHANGE_ADDED : CHANGE_REMOVED;
    /* Neither a known flake nor a case that did not run last time gives anything to compare with. */
    if (before->status == STATUS_KNOWN_FLAKE || after->status == STATUS_KNOWN_FLAKE ||
        before->outcome == STATUS_MISSING)
        return CHANGE_OTHER;
    if (gravity(after->outcome) > gravity(before->outcome))
        return CHANGE_REGRESSION;
    const bool is_fixed = after->outcome == STATUS_PASS && before->outcome != STATUS_SKIP;
    return is_fixed ? CHANGE_FIX : CHANGE_OTHER;
}

static char *explain_outcome(struct case_result result)
{
    struct cause cause;
    if (result.status != STATUS_FLAKE)
        result.status = result.outcome;
    next_cause(&result, &(size_t){0}, &cause);
    return cause.divergence ? format_string("%s: %s", cause.divergence->rule, cause.text)
                            : copy_string(cause.text);
}

static void note_change(struct difference *difference, const char *name, const struct case_result *before,
                        const struct case_result *after)
{
    const enum change_kind kind = classify(before, after);
    difference->counts[kind]++;
    const struct case_result *telling = after && after->outcome != STATUS_PASS ? after : before;
    if (!telling || (!(before && after) && !status_is_bad(telling->outcome)))
        return;
    *APPEND(difference->changes[kind], difference->listed[kind]) =
        (struct change){name, before ? status_names[before->outcome] : "absent",
                        after ? status_names[after->outcome] : "absent", explain_outcome(*telling)};
}

static int compare_likeness(const struct change *a, const struct change *b)
{
    int order = strcmp(a->why, b->why);
    order = order ? order : strcmp(a->before, b->before);
    return order ? order : strcmp(a->after, b->after);
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    const int order = compare_likeness(a, b);
    return order ? order : strcmp(a->name, b->name);
}

static struct difference find_difference(const struct run *before, const struct run *after)
{
    struct difference difference = {0};
    for (size_t i = 0; i < after->case_count; i++) {
        const struct recorded_case *now = &after->cases[i];
        const struct recorded_case *then = run_find(before, now->name);
        if (!then || then->result.outcome != now->result.outcome)
            note_change(&difference, now->name, then ? &then->result : NULL, &now->result);
    }
    for (size_t i = 0; i < before->case_count; i++)
        if (!run_find(after, before->cases[i].name))
            note_change(&difference, before->cases[i].name, &before->cases[i].result, NULL);
    for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (difference.changes[kind])
            qsort(difference.changes[kind], difference.listed[kind], sizeof(struct change), compare_changes);
    return difference;
}

static void difference_free(struct difference *difference)
{
    for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < difference->listed[kind]; i++)
            free(difference->changes[kind][i].why);
        free(difference->changes[kind]);
    }
}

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
    for (size_t i = 0; i < run->driver_count; i++)
        text_format(&text, "; %s: %s, %s", run->drivers[i].api, run->drivers[i].adapter,
                    run->drivers[i].version);
    return text_take(&text);
}

/* How many changes from `first` on are alike. */
static size_t count_alike(const struct change *first, size_t left)
{
    size_t count = 1;
    while (count < left && compare_likeness(first, first + count) == 0)
        count++;
    return count;
}

static void describe_changes(struct page *page, enum change_kind kind, const struct change *changes,
                             size_t total)
{
    page_end_line(page);
    page_line(page, kinds[kind].style, "%s", kinds[kind].title);
    for (size_t first = 0, count = 0; first < total; first += count) {
        const struct change *change = &changes[first];
        count = count_alike(change, total - first);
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
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (difference.listed[kind])
            describe_changes(page, kind, difference.changes[kind], difference.listed[kind]);
    page_end_line(page);
    page_line(page, difference.counts[CHANGE_REGRESSION] ? STYLE_BAD : STYLE_GOOD, "%s", lines[2]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
    difference_free(&difference);
    return difference.counts[CHANGE_REGRESSION];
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
    text_format(markdown, "\n### %s\n\n| Cases | Old | New | Cause |\n|---|---|---|---|\n",
                kinds[kind].title);
    size_t first = 0;
    for (size_t rows = 0, count = 0; first < total && rows < MOST_MARKDOWN_ROWS; first += count, rows++) {
        const struct change *change = &changes[first];
        count = count_alike(change, total - first);
        add_markdown_line(markdown, "| ",
                          count > 1 ? format_string("%s and %zu more", change->name, count - 1)
                                    : copy_string(change->name),
                          "");
        text_format(markdown, " | %s | %s", change->before, change->after);
        add_markdown_line(markdown, " | ", format_string("%.*s", LONGEST_MARKDOWN_CAUSE, change->why),
                          " |\n");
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
    return difference.counts[CHANGE_REGRESSION];
}
