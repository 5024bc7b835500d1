#include "runner/cli/check_log.h"

#include "runner/base/files.h"
#include "runner/cli/commands.h"
#include "runner/report/layer_log/log_summary.h"
#include "runner/report/layer_log/source_frames.h"
#include "runner/report/layer_log/suppression_writer.h"

#include <stdlib.h>

static bool read_settings(struct log_check *check, struct error *error)
{
    size_t threshold = D3DCONFORM_SEVERITY_ERROR;
    if (check->fail_on &&
        !parse_choice("fail-on", check->fail_on, dc_severity_names, SEVERITY_COUNT, &threshold, error))
        return false;
    check->threshold = (enum d3dconform_severity)threshold;
    for (size_t i = 0; i < check->module_folders.count; i++)
        if (!is_folder(check->module_folders.items[i]))
            return set_error(error, "--modules %s: it is not a folder", check->module_folders.items[i]);

    struct log_suppressions *suppressions = &check->log.suppressions;
    const char *written = check->write_suppressions;
    return (!check->suppress || read_suppression_file(suppressions, check->suppress, error)) &&
           (!written || !is_regular_file(written) || read_suppression_file(suppressions, written, error));
}

bool log_check_prepare(struct log_check *check, struct error *error)
{
    const bool has_old_report = check->junit && is_regular_file(check->junit);
    /* A mistyped command, such as `--junit *.jsonl`, must not cost a log. */
    if (has_old_report && !file_starts_like(check->junit, "\\A(\\z|\\W*<)"))
        return set_error(error, "--junit %s: the file exists and is not XML; choose another name",
                         check->junit);
    const bool ok = read_settings(check, error);
    if (!has_old_report)
        return ok;

    /* An earlier run's report must not pass for that of a run which is refused or killed. */
    struct text xml = {0};
    add_log_junit_error(&xml, ok ? "the check did not finish" : error->message);
    const bool is_replaced = write_file(check->junit, xml.chars, xml.length, error);
    free(xml.chars);
    return ok && is_replaced;
}

static bool read_logs(struct log_check *check, const char *const *paths, size_t count, struct error *error)
{
    struct layer_log *log = &check->log;
    if (!layer_log_read(log, paths, count, error))
        return false;
    if (log->min_severity > check->threshold)
        add_log_note(
            &log->gaps, log->min_severity_place,
            "the layer ignored everything below %s (D3DCONFORM_SEVERITY), so --fail-on %s cannot be checked",
            dc_severity_name(log->min_severity), dc_severity_name(check->threshold));
    find_source_frames(log, check->module_folders.items, check->module_folders.count);
    for (size_t i = 0; i < log->suppressions.count; i++)
        apply_suppression(&log->suppressions.items[i], log->findings, log->finding_count);
    return true;
}

/* Frees `xml`. A run whose report cannot be written has not done its job, whatever it found. */
static enum exit_status write_junit(const char *path, struct text *xml, enum exit_status status)
{
    struct error error;
    if (!write_file(path, xml->chars, xml->length, &error))
        status = could_not_run(&error);
    free(xml->chars);
    return status;
}

enum exit_status log_check_could_not_run(const struct log_check *check, const struct error *error)
{
    const enum exit_status status = could_not_run(error);
    if (!check->junit)
        return status;
    struct text xml = {0};
    add_log_junit_error(&xml, error->message);
    return write_junit(check->junit, &xml, status);
}

enum exit_status log_check_run(struct log_check *check, const char *const *paths, size_t count)
{
    struct error error;
    size_t added = 0;
    if (!read_logs(check, paths, count, &error) ||
        (check->write_suppressions &&
         !write_suppressions(&check->log, check->write_suppressions, &added, &error)))
        return log_check_could_not_run(check, &error);

    struct log_summary summary = {.log = &check->log,
                                  .threshold = check->threshold,
                                  .allows_unfinished = check->allows_unfinished,
                                  .program_failure = check->program_failure};
    summarise_log(&summary);
    struct page page = check->to_stderr ? page_for_errors() : page_for_output();
    if (check->write_suppressions)
        page_line(&page, STYLE_STRONG, "added %zu line%s to %s", added, plural(added),
                  check->write_suppressions);
    describe_log(&page, &summary);
    page_print(&page);

    enum exit_status status = log_summary_status(&summary);
    if (check->junit) {
        struct text xml = {0};
        add_log_junit(&xml, &summary);
        status = write_junit(check->junit, &xml, status);
    }
    log_summary_free(&summary);
    return status;
}

void log_check_free(struct log_check *check)
{
    layer_log_free(&check->log);
    free(check->module_folders.items);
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
