#include "runner/report/terminal/run_text.h"

#include "runner/base/memory.h"
#include "runner/load/own_rules.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIVERGENCES_SHOWN = 4,
    MAX_NAMES_SHOWN = 10,
};

enum style status_style(enum status status)
{
    if (status == STATUS_SKIP || status == STATUS_EXPECTED_FAIL)
        return STYLE_STRONG;
    return status_is_bad(status) ? STYLE_BAD : STYLE_DOUBTFUL;
}

void describe_identity(struct page *page, const struct run *run)
{
    page_add(page, STYLE_STRONG, "d3dconform %s: %zu case%s", run->release, run_count_cases(run),
             plural(run_count_cases(run)));
    if (run->shard_count > 1)
        page_add(page, STYLE_STRONG, " of %u (shard %u/%u)", run->selected, run->shard, run->shard_count);
    page_line(page, STYLE_STRONG, " on target %s, with the layer in %s mode", run->target, run->layer_mode);
    for (size_t i = 0; i < run->driver_count; i++) {
        const struct recorded_driver *driver = &run->drivers[i];
        page_field(page, driver->api, "library  %s", driver->library);
        page_field(page, "", "adapter  %s", driver->adapter);
        page_field(page, "", "driver   %s", driver->version);
        if (driver->backend)
            page_field(page, "", "backend  %s", driver->backend);
        for (const cJSON *file = driver->files ? driver->files->child : NULL; file; file = file->next)
            if (cJSON_IsString(file))
                page_field(page, "", "sha256   %.16s  %s", file->valuestring, file->string);
    }
}

static void describe_divergence(struct page *page, const struct run *run, const struct divergence *divergence,
                                bool rule_is_new)
{
    page_line(page, STYLE_STRONG, "  The %s diverged at step %u%s: %s", side_name(divergence->side),
              divergence->step, divergence->only_warns ? " (a warning)" : "", divergence->cause);
    page_field(page, "call", "%s", divergence->call);
    page_field(page, "expected", "%s", divergence->expected);
    page_field(page, "actual", "%s", divergence->actual);
    if (divergence->impact)
        page_field(page, "impact", "%s", impact_names[divergence->impact]);
    const struct dc_rule rule =
        rule_is_new ? find_any_rule(run->own_rules, divergence->rule) : (struct dc_rule){0};
    page_field(page, "rule", "%s (%s)%s%s", divergence->rule, dc_basis_name(divergence->basis),
               rule.id ? ": " : "", rule.id ? rule.summary : "");
    if (rule.id)
        page_paragraph(page, "source", rule.source);
}

static void describe_output(struct page *page, const char *output)
{
    for (const char *label = "output"; output && *(output += strspn(output, "\r\n")); label = "") {
        const size_t length = strcspn(output, "\r\n");
        page_field(page, label, "%.*s", (int)length, output);
        output += length;
    }
}

static void describe_list(struct page *page, const char *label, const cJSON *strings)
{
    for (const cJSON *item = strings ? strings->child : NULL; item; item = item->next, label = "")
        page_field(page, label, "%s", item->valuestring);
}

char *describe_outcomes(const struct case_result *result)
{
    struct text counts = {0};
    for (const cJSON *count = result->outcomes->child; count; count = count->next)
        text_format(&counts, "%s%.0f %s", counts.length ? ", " : "", count->valuedouble, count->string);
    return text_take(&counts);
}

void describe_failure(struct page *page, const struct run *run, const struct recorded_case *record)
{
    const struct case_result *result = &record->result;
    page_add(page, status_style(result->status), "%s", result_status_text(result));
    page_line(page, STYLE_STRONG, " %s", record->name);
    page_paragraph(page, "about", record->about);
    if (!is_device_release(record))
        page_field(page, "file", "%s:%u", record->file, record->line);
    if (result->status == STATUS_UNEXPECTED_IMPROVEMENT)
        page_field(page, "reason", "the baseline expects worse");
    if (result->reason)
        page_field(page, "reason", "%s", result->reason);
    if (result->outcomes) {
        char *counts = describe_outcomes(result);
        page_field(page, "outcomes", "%s", counts);
        free(counts);
    }
    describe_list(page, "stack", result->backtrace);
    describe_output(page, result_last_output(result));
    for (size_t i = 0; i < result->divergence_count && i < MAX_DIVERGENCES_SHOWN; i++) {
        const struct divergence *divergence = &result->divergences[i];
        describe_divergence(page, run, divergence,
                            i == 0 || strcmp(divergence->rule, divergence[-1].rule) != 0);
        describe_list(page, "dump", divergence->dump);
    }
    if (result->divergence_count > MAX_DIVERGENCES_SHOWN)
        page_line(page, STYLE_PLAIN, "  The report has %zu more.",
                  result->divergence_count - MAX_DIVERGENCES_SHOWN);
    struct text rerun = {0};
    text_add(&rerun, run->rerun);
    if (!is_device_release(record)) {
        text_add(&rerun, " ");
        add_for_shell(&rerun, record->name);
    }
    page_field(page, "rerun", "%s", rerun.chars);
    free(rerun.chars);
}

static const struct section {
    const char *title;
    size_t max_groups;
    size_t max_cases; /* To name under each group. */
} new_section = {"Unexpected", 40, 1},
  failing_warnings = {"Warnings, which fail the run because of --fail-on", 40, 1},
  sections[STATUS_COUNT] = {
      [STATUS_FLAKE] = {"Flaky, which fails the run until --flakes lists them", 8, MAX_NAMES_SHOWN},
      [STATUS_MISSING] = {"Not run", 8, 1},
      [STATUS_UNEXPECTED_IMPROVEMENT] = {"Better than the baseline, which `d3dconform baseline` updates", 8,
                                         3},
      [STATUS_WARN] = {"Warnings, which do not fail the run", 12, 1},
      [STATUS_KNOWN_FLAKE] = {"Known flakes", 8, 3},
      [STATUS_EXPECTED_FAIL] = {"Known from the baseline", 20, 0},
      [STATUS_SKIP] = {"Skipped", 8, 0},
};

static const struct section *section_of(const struct run *run, const struct cause_group *group)
{
    if (group->cause.status == STATUS_WARN && run->gate.fails_on_warn)
        return &failing_warnings;
    const struct section *section = &sections[group->cause.status];
    return section->title ? section : &new_section;
}

static void describe_group(struct page *page, const struct run *run, const struct cause_group *group)
{
    const struct cause *cause = &group->cause;
    page_add(page, STYLE_STRONG, "%7zu  ", group->case_count);
    if (cause->outcome != STATUS_MISSING && cause->status != STATUS_SKIP)
        page_add(page, STYLE_PLAIN, "%s  ", status_names[cause->outcome]);
    if (cause->divergence) {
        page_add(page, STYLE_STRONG, "%s", cause->divergence->rule);
        page_add(page, STYLE_PLAIN, " (%s): ", side_name(cause->divergence->side));
    }
    page_line(page, STYLE_PLAIN, "%s", cause->text);

    const size_t max_cases = section_of(run, group)->max_cases;
    for (size_t i = 0; i < group->case_count && i < max_cases; i++) {
        const struct recorded_case *record = &run->cases[group->cases[i]];
        page_add(page, STYLE_FAINT, "%9s%s", "", record->name);
        if (cause->status == STATUS_FLAKE && record->result.reason)
            page_add(page, STYLE_PLAIN, ": %s", record->result.reason);
        if (i + 1 == max_cases && group->case_count > max_cases)
            page_add(page, STYLE_FAINT, " and %zu more", group->case_count - max_cases);
        page_end_line(page);
    }
}

static void describe_groups(struct page *page, const struct run *run, const struct cause_groups *found)
{
    for (size_t first = 0, end = 0; first < found->count; first = end) {
        const struct section *section = section_of(run, &found->groups[first]);
        page_end_line(page);
        page_line(page, status_style(found->groups[first].cause.status), "%s", section->title);
        enum impact heading = IMPACT_NONE;
        for (; end < found->count && section_of(run, &found->groups[end]) == section; end++) {
            const struct cause_group *group = &found->groups[end];
            if (end - first >= section->max_groups)
                continue;
            if (section == &new_section && group->cause.impact != heading) {
                heading = group->cause.impact;
                page_line(page, STYLE_PLAIN, "  %s", impact_title(heading));
            }
            describe_group(page, run, group);
        }
        if (end - first > section->max_groups)
            page_line(page, STYLE_FAINT, "%9sThe report has %zu more.", "",
                      end - first - section->max_groups);
    }
}

/* One line for the unexpected failures of that impact, if there are any. Returns whether there are. */
static bool describe_impact(struct page *page, const struct run *run, const struct cause_groups *found,
                            enum impact impact, bool is_first)
{
    size_t causes = 0, cases = 0;
    bool *is_counted = allocate(run->case_count, sizeof(*is_counted));
    for (size_t i = 0; i < found->count; i++) {
        const struct cause_group *group = &found->groups[i];
        if (section_of(run, group) != &new_section || group->cause.impact != impact)
            continue;
        causes++;
        for (size_t j = 0; j < group->case_count; j++) {
            cases += !is_counted[group->cases[j]];
            is_counted[group->cases[j]] = true;
        }
    }
    free(is_counted);
    if (causes == 0)
        return false;
    if (is_first) {
        page_end_line(page);
        page_line(page, STYLE_BAD, "Unexpected failures by impact");
    }
    page_add(page, STYLE_STRONG, "  %-8s", impact_names[impact]);
    page_line(page, STYLE_PLAIN, " %zu cause%s in %zu case%s", causes, plural(causes), cases, plural(cases));
    return true;
}

static void describe_impacts(struct page *page, const struct run *run, const struct cause_groups *found)
{
    bool has_line = false;
    for (enum impact impact = IMPACT_CRASH; impact < IMPACT_COUNT; impact++)
        has_line |= describe_impact(page, run, found, impact, !has_line);
}

static void describe_stale_lines(struct page *page, const cJSON *stale)
{
    const size_t count = (size_t)cJSON_GetArraySize(stale);
    if (count == 0)
        return;
    page_end_line(page);
    page_line(page, STYLE_DOUBTFUL, "%zu stale line%s, naming no case that was loaded or no rule", count,
              plural(count));
    size_t shown = 0;
    for (const cJSON *line = stale->child; line && shown < MAX_NAMES_SHOWN; line = line->next, shown++)
        page_line(page, STYLE_PLAIN, "%9s%s", "", line->valuestring);
    if (count > shown)
        page_line(page, STYLE_FAINT, "%9sThe report has %zu more.", "", count - shown);
}

static void describe_what_was_judged(struct page *page, const struct run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->case_count; i++) {
        const enum status outcome = run->cases[i].result.outcome;
        count += run->cases[i].judges_layer && outcome != STATUS_SKIP && outcome != STATUS_MISSING;
    }
    if (count)
        page_line(page, STYLE_PLAIN, "%zu result%s the layer rather than the driver.", count,
                  count == 1 ? " judges" : "s judge");
}

static void describe_totals(struct page *page, const struct run *run)
{
    static const char *const extras[STATUS_COUNT] = {
        [STATUS_WARN] = "warned",
        [STATUS_MISSING] = "missing",
        [STATUS_EXPECTED_FAIL] = "failed as expected",
        [STATUS_KNOWN_FLAKE] = "flaked as expected",
    };
    const struct tally tally = tally_cases(run->cases, run->case_count);
    const enum exit_status status = run_exit_status(run);
    const enum style style = status == EXIT_AS_EXPECTED ? STYLE_GOOD : STYLE_BAD;
    if (status == EXIT_COULD_NOT_RUN)
        page_line(page, style, "Every case was skipped or did not run, so this run shows nothing.");
    page_add(page, style, "%zu passed, %zu failed, %zu skipped", tally.of[STATUS_PASS],
             tally.bad - tally.of[STATUS_MISSING], tally.of[STATUS_SKIP]);
    for (size_t i = 0; i < STATUS_COUNT; i++)
        if (extras[i] && tally.of[i])
            page_add(page, style, ", %zu %s", tally.of[i], extras[i]);
    page_add(page, STYLE_PLAIN, " in %.1f s.", run->seconds);
}

void describe_summary(struct page *page, const struct run *run, const char *folder)
{
    struct cause_groups found = group_by_cause(run);
    describe_groups(page, run, &found);
    describe_stale_lines(page, run->stale);
    describe_impacts(page, run, &found);
    cause_groups_free(&found);
    page_end_line(page);
    const size_t unexpected = run_count_unexpected(run);
    if (run->fail_on)
        page_line(page, STYLE_PLAIN, "With --fail-on %s, %zu result%s the run.", run->fail_on, unexpected,
                  unexpected == 1 ? " fails" : "s fail");
    describe_what_was_judged(page, run);
    describe_totals(page, run);
    if (folder)
        page_add(page, STYLE_PLAIN, " Report: %s/index.html", folder);
    page_end_line(page);
}
