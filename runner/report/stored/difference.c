#include "runner/report/stored/difference.h"

#include "runner/base/memory.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"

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

enum change_kind {
    CHANGE_REGRESSION,
    CHANGE_FIX,
    CHANGE_UNCHECKED,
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
    [CHANGE_UNCHECKED] = {"Not checked by the new run", "case not checked", "cases not checked", STYLE_BAD},
    [CHANGE_OTHER] = {"Other changes", "other change", "other changes", STYLE_DOUBTFUL},
    [CHANGE_ADDED] = {NULL, "case added", "cases added", STYLE_PLAIN},
    [CHANGE_REMOVED] = {NULL, "skipped case removed", "skipped cases removed", STYLE_PLAIN},
};

struct change {
    const char *name;
    const char *before, *after; /* Outcomes, or "absent". */
    char *why;                  /* The rule and cause, of the worse side. */
};

struct difference {
    struct change *changes[CHANGE_KIND_COUNT]; /* By cause, then by name. */
    size_t listed[CHANGE_KIND_COUNT];
    size_t counts[CHANGE_KIND_COUNT]; /* Added and removed cases are counted, and not listed. */
};

bool check_comparable(const struct run *before, const struct run *after, struct error *error)
{
    if (strcmp(before->target, after->target) != 0 || strcmp(before->layer_mode, after->layer_mode) != 0)
        return set_error(error,
                         "the old run is on target %s in %s mode, and the new on target %s in %s mode; "
                         "`compare` puts such runs side by side",
                         before->target, before->layer_mode, after->target, after->layer_mode);
    const bool is_same_part =
        before->shard == after->shard && before->shard_count == after->shard_count &&
        (after->shard_count == 1 || strcmp(before->selection_digest, after->selection_digest) == 0);
    return is_same_part ||
           set_error(error,
                     "the old run is shard %u/%u of %u cases, and the new is shard %u/%u of %u; "
                     "`merge` the shards first",
                     before->shard, before->shard_count, before->selected, after->shard, after->shard_count,
                     after->selected);
}

bool have_results_in_common(const struct run *before, const struct run *after)
{
    for (size_t i = 0; i < after->case_count; i++) {
        const struct recorded_case *then = run_find(before, after->cases[i].name);
        if (then && result_was_judged(&then->result) && result_was_judged(&after->cases[i].result))
            return true;
    }
    return false;
}

static int gravity(enum status outcome)
{
    return outcome == STATUS_FAIL ? 1 : status_is_bad(outcome) ? 2 : 0;
}

/* The first failing divergence of `after` whose rule, or else whose cause, `before` does not have. */
static const struct divergence *new_divergence(const struct case_result *before,
                                               const struct case_result *after, bool by_cause)
{
    for (size_t i = 0; i < after->divergence_count; i++) {
        const struct divergence *now = &after->divergences[i];
        bool is_new = !now->only_warns;
        for (size_t j = 0; is_new && j < before->divergence_count; j++) {
            const struct divergence *then = &before->divergences[j];
            is_new = then->only_warns || strcmp(then->rule, now->rule) != 0 ||
                     (by_cause && (then->side != now->side || strcmp(then->cause, now->cause) != 0));
        }
        if (is_new)
            return now;
    }
    return NULL;
}

/* NULL unless the case fails both times, and differently. A new rule comes before a new cause. */
static const struct divergence *changed_failure(const struct case_result *before,
                                                const struct case_result *after)
{
    if (!before || !after || before->outcome != STATUS_FAIL || after->outcome != STATUS_FAIL)
        return NULL;
    const struct divergence *new_rule = new_divergence(before, after, false);
    return new_rule ? new_rule : new_divergence(before, after, true);
}

static bool has_changed(const struct case_result *before, const struct case_result *after)
{
    return !before || !after || before->outcome != after->outcome || after->outcome == STATUS_MISSING ||
           changed_failure(before, after);
}

/* A driver may stop failing by no longer offering something optional, but must not lose a pass or a device.
 */
static enum change_kind classify_skip(const struct case_result *before, const struct case_result *after)
{
    if (result_was_skip_listed(after) || after->offers_more)
        return CHANGE_OTHER;
    const bool is_lost = before->outcome == STATUS_PASS || (after->no_device && result_was_judged(before));
    return is_lost ? CHANGE_REGRESSION : CHANGE_OTHER;
}

static enum change_kind classify(const struct case_result *before, const struct case_result *after)
{
    if (!after)
        return before->outcome == STATUS_SKIP ? CHANGE_REMOVED : CHANGE_UNCHECKED;
    if (after->outcome == STATUS_MISSING)
        return before && result_was_judged(before) ? CHANGE_REGRESSION : CHANGE_UNCHECKED;
    if (after->status == STATUS_KNOWN_FLAKE)
        return CHANGE_OTHER;
    /* Nothing shows that such a failure is an old one, and the next comparison will take it for one. */
    if (!before || before->outcome == STATUS_MISSING)
        return status_is_bad(after->outcome) ? CHANGE_REGRESSION : before ? CHANGE_OTHER : CHANGE_ADDED;
    if (after->outcome == STATUS_SKIP)
        return classify_skip(before, after);
    if (gravity(after->outcome) > gravity(before->outcome) ||
        (before->outcome == STATUS_PASS && after->outcome == STATUS_WARN) ||
        (changed_failure(before, after) && new_divergence(before, after, false)))
        return CHANGE_REGRESSION;
    const bool is_fixed = after->outcome == STATUS_PASS && before->outcome != STATUS_SKIP &&
                          before->status != STATUS_KNOWN_FLAKE;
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

static char *explain_change(const struct case_result *before, const struct case_result *after)
{
    if (!after)
        return copy_string("the new run has no such case");
    const struct divergence *changed = changed_failure(before, after);
    if (!changed)
        return explain_outcome(before && after->outcome == STATUS_PASS ? *before : *after);
    char *old_cause = explain_outcome(*before);
    char *why = format_string("%s: %s (it was %s)", changed->rule, changed->cause, old_cause);
    free(old_cause);
    return why;
}

static void note_change(struct difference *difference, const char *name, const struct case_result *before,
                        const struct case_result *after)
{
    if (!has_changed(before, after))
        return;
    const enum change_kind kind = classify(before, after);
    difference->counts[kind]++;
    if (kinds[kind].title)
        *APPEND(difference->changes[kind], difference->listed[kind]) =
            (struct change){name, before ? status_names[before->outcome] : "absent",
                            after ? status_names[after->outcome] : "absent", explain_change(before, after)};
}

static size_t count_bad(const struct difference *difference)
{
    return difference->counts[CHANGE_REGRESSION] + difference->counts[CHANGE_UNCHECKED];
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

/* What it means that the other run lacks this record. A run does not store a clean release of its devices. */
static const struct case_result *result_if_absent(const struct recorded_case *record)
{
    static const struct case_result clean = {.outcome = STATUS_PASS, .status = STATUS_PASS};
    return is_device_release(record) ? &clean : NULL;
}

static struct difference find_difference(const struct run *before, const struct run *after)
{
    struct difference difference = {0};
    for (size_t i = 0; i < after->case_count; i++) {
        const struct recorded_case *now = &after->cases[i];
        const struct recorded_case *then = run_find(before, now->name);
        note_change(&difference, now->name, then ? &then->result : result_if_absent(now), &now->result);
    }
    for (size_t i = 0; i < before->case_count; i++) {
        const struct recorded_case *then = &before->cases[i];
        if (!run_find(after, then->name))
            note_change(&difference, then->name, &then->result, result_if_absent(then));
    }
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
    /* This is no error, since a patched driver is often run before the one that it is compared with. */
    if (strcmp(before->started, after->started) > 0)
        page_line(page, STYLE_DOUBTFUL,
                  "The old run started after the new one. If they are swapped, the fixes are regressions.");
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (difference.listed[kind])
            describe_changes(page, kind, difference.changes[kind], difference.listed[kind]);
    page_end_line(page);
    page_line(page, count_bad(&difference) ? STYLE_BAD : STYLE_GOOD, "%s", lines[2]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        free(lines[i]);
    difference_free(&difference);
    return count_bad(&difference);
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
    for (size_t rows = 0, count = 0; first < total && rows < MAX_MARKDOWN_ROWS; first += count, rows++) {
        const struct change *change = &changes[first];
        count = count_alike(change, total - first);
        add_markdown_line(markdown, "| ",
                          count > 1 ? format_string("%s and %zu more", change->name, count - 1)
                                    : copy_string(change->name),
                          "");
        text_format(markdown, " | %s | %s", change->before, change->after);
        add_markdown_line(markdown, " | ", format_string("%.*s", MAX_MARKDOWN_CAUSE_LENGTH, change->why),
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
    return count_bad(&difference);
}
