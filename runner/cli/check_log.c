#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/layer_log.h"
#include "runner/report/terminal/page.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SEVERITY_COUNT = D3DCONFORM_SEVERITY_ERROR + 1
};

static void describe_logged_rule(struct page *page, const struct logged_rule *rule, bool fails)
{
    const struct log_line *first = &rule->first;
    page_add(page, fails ? STYLE_BAD : STYLE_DOUBTFUL, "%s", severity_names[first->severity]);
    page_add(page, STYLE_STRONG, " %s", first->rule);
    page_line(page, STYLE_PLAIN, ": %" PRIu64 " time%s, first at %s", rule->count,
              rule->count == 1 ? "" : "s", rule->place);
    page_paragraph(page, "call", first->call);
    page_paragraph(page, "object", first->object);
    page_paragraph(page, "message", first->message);
    page_paragraph(page, "fix", first->fix);
    page_end_line(page);
}

static enum exit_status judge_log(const struct layer_log *log, size_t threshold)
{
    struct page page = page_for_output();
    uint64_t totals[SEVERITY_COUNT] = {0};
    bool failed = false;
    for (size_t severity = SEVERITY_COUNT; severity-- > 0;) {
        for (size_t i = 0; i < log->rule_count; i++) {
            if (log->rules[i].first.severity != severity)
                continue;
            describe_logged_rule(&page, &log->rules[i], severity >= threshold);
            totals[severity] += log->rules[i].count;
            failed |= severity >= threshold;
        }
    }
    if (log->cut_short || log->devices_ended < log->devices_started)
        page_line(&page, STYLE_DOUBTFUL,
                  "The log ends early, as after a crash or a kill, so the counts may be too low.");
    const uint64_t errors = totals[D3DCONFORM_SEVERITY_ERROR], warnings = totals[D3DCONFORM_SEVERITY_WARNING];
    page_line(&page, failed ? STYLE_BAD : STYLE_GOOD,
              "%" PRIu64 " error%s, %" PRIu64 " warning%s, %" PRIu64 " info", errors, plural(errors),
              warnings, plural(warnings), totals[D3DCONFORM_SEVERITY_INFO]);
    page_print(&page);
    return failed ? EXIT_DIVERGED : EXIT_AS_EXPECTED;
}

static enum exit_status run_check_log(int argc, char **argv)
{
    const char *fail_on = severity_names[D3DCONFORM_SEVERITY_ERROR];
    struct arguments paths = {0};
    const struct command_option options[] = {{"fail-on", .value = &fail_on}, {0}};
    struct error error;
    size_t threshold = 0;
    bool ok = parse_options(argc, argv, options, &paths, &error) &&
              parse_choice("fail-on", fail_on, severity_names, SEVERITY_COUNT, &threshold, &error) &&
              (paths.count || set_error(&error, "check-log needs the file that D3DCONFORM_JSON named"));
    struct layer_log log = {0};
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = layer_log_read(&log, paths.items[i], &error);
    const enum exit_status status = ok ? judge_log(&log, threshold) : could_not_run(&error);
    layer_log_free(&log);
    free(paths.items);
    return status;
}

const struct command check_log_command = {
    .name = "check-log",
    .arguments = "FILE...",
    .summary = "Sum up the layer's JSON Lines log. Exits with 1 if it holds an error.",
    .options = "  --fail-on error|warning|info   the lowest severity that fails (default: error)\n",
    .run = run_check_log,
};
