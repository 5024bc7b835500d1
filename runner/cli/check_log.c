#include "runner/cli/check_log.h"

#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/layer_log/layer_log.h"
#include "runner/report/terminal/page.h"

#include <inttypes.h>
#include <stdlib.h>

static void describe_logged_rule(struct page *page, const struct logged_rule *rule, bool fails)
{
    const struct log_line *first = &rule->first;
    page_add(page, fails ? STYLE_BAD : STYLE_DOUBTFUL, "%s", dc_severity_names[first->severity]);
    page_add(page, STYLE_STRONG, " %s", first->rule);
    page_line(page, STYLE_PLAIN, ": %" PRIu64 " time%s, first at %s:%zu", rule->count,
              rule->count == 1 ? "" : "s", rule->place.path, rule->place.line);
    page_paragraph(page, "call", first->call);
    page_paragraph(page, "object", first->object);
    page_paragraph(page, "message", first->message);
    page_paragraph(page, "fix", first->fix);
    page_end_line(page);
}

static void list_notes(struct page *page, enum style style, const char *label, const struct log_notes *notes)
{
    for (const struct log_note *note = notes->items; note < notes->items + notes->count; note++) {
        page_add(page, style, "%s", label);
        page_add(page, STYLE_PLAIN, " at %s", note->first.path);
        if (note->first.line)
            page_add(page, STYLE_PLAIN, ":%zu", note->first.line);
        if (note->times > 1)
            page_add(page, STYLE_PLAIN, " and %zu more", note->times - 1);
        page_line(page, STYLE_PLAIN, ": %s", note->text);
    }
    if (notes->left_out)
        page_line(page, style, "%s: %zu more not shown", label, notes->left_out);
}

/* Returns whether any finding fails. */
static bool list_findings(struct page *page, const struct layer_log *log, size_t threshold,
                          uint64_t totals[SEVERITY_COUNT])
{
    bool failed = false;
    for (size_t severity = SEVERITY_COUNT; severity-- > 0;) {
        for (size_t i = 0; i < log->rule_count; i++) {
            if (log->rules[i].first.severity != severity)
                continue;
            describe_logged_rule(page, &log->rules[i], severity >= threshold);
            totals[severity] += log->rules[i].count;
            failed |= severity >= threshold;
        }
    }
    return failed;
}

static enum exit_status judge_log(struct layer_log *log, const struct log_check *check)
{
    const size_t threshold = check->threshold;
    const bool allows_unfinished = check->allows_unfinished;
    if (log->min_severity > threshold)
        add_log_note(
            &log->gaps, log->min_severity_place,
            "the layer ignored everything below %s (D3DCONFORM_SEVERITY), so --fail-on %s cannot be checked",
            dc_severity_names[log->min_severity], dc_severity_names[threshold]);

    struct page page = check->to_stderr ? page_for_errors() : page_for_output();
    uint64_t totals[SEVERITY_COUNT] = {0};
    const bool has_failing_finding = list_findings(&page, log, threshold, totals);
    list_notes(&page, STYLE_FAINT, "device", &log->devices);
    list_notes(&page, STYLE_BAD, "layer.problem", &log->problems);
    list_notes(&page, STYLE_BAD, "incomplete", &log->gaps);
    list_notes(&page, allows_unfinished ? STYLE_DOUBTFUL : STYLE_BAD, "unfinished", &log->unfinished);

    const size_t problems = log->problems.total;
    const bool is_incomplete = log->gaps.total || (log->unfinished.total && !allows_unfinished);
    const enum style style = has_failing_finding || problems || is_incomplete ? STYLE_BAD : STYLE_GOOD;
    const uint64_t errors = totals[D3DCONFORM_SEVERITY_ERROR], warnings = totals[D3DCONFORM_SEVERITY_WARNING];
    page_add(&page, style, "%" PRIu64 " error%s, %" PRIu64 " warning%s, %" PRIu64 " info", errors,
             plural(errors), warnings, plural(warnings), totals[D3DCONFORM_SEVERITY_INFO]);
    if (problems)
        page_add(&page, style, "; %zu problem%s in the layer", problems, plural(problems));
    if (is_incomplete)
        page_add(&page, style, "; the log is incomplete, so there may be more");
    page_end_line(&page);
    page_print(&page);

    if (has_failing_finding)
        return EXIT_DIVERGED;
    if (is_incomplete)
        return EXIT_COULD_NOT_RUN;
    return problems ? EXIT_DIVERGED : EXIT_AS_EXPECTED;
}

bool log_check_prepare(struct log_check *check, struct error *error)
{
    check->threshold = D3DCONFORM_SEVERITY_ERROR;
    return !check->fail_on || parse_choice("fail-on", check->fail_on, dc_severity_names, SEVERITY_COUNT,
                                           &check->threshold, error);
}

enum exit_status log_check_run(struct log_check *check, const char *const *paths, size_t count)
{
    struct error error;
    struct layer_log log = {0};
    const enum exit_status status =
        layer_log_read(&log, paths, count, &error) ? judge_log(&log, check) : could_not_run(&error);
    layer_log_free(&log);
    return status;
}

void log_check_free(struct log_check *check)
{
    *check = (struct log_check){0};
}

static enum exit_status run_check_log(int argc, char **argv)
{
    struct log_check check = {0};
    struct arguments paths = {0};
    const struct command_option options[] = {LOG_CHECK_OPTIONS(check), {0}};
    struct error error;
    bool ok = parse_options(argc, argv, options, &paths, &error) && log_check_prepare(&check, &error);
    if (ok && paths.count == 0)
        ok = set_error(&error, "check-log needs the file that D3DCONFORM_JSON named");
    const enum exit_status status =
        ok ? log_check_run(&check, paths.items, paths.count) : could_not_run(&error);
    log_check_free(&check);
    free(paths.items);
    return status;
}

const struct command check_log_command = {
    .name = "check-log",
    .arguments = "FILE...",
    .summary = "Summarise the layer's JSON Lines log. Fails on an error, a bad setting or an incomplete log.",
    .options = LOG_CHECK_HELP,
    .run = run_check_log,
};
