#include "layer/output/output.h"

#include "layer/output/environment.h"
#include "layer/output/identity.h"
#include "layer/output/line.h"
#include "layer/output/log_sink.h"
#include "layer/output/settings.h"
#include "layer/output/tally.h"
#include "layer/platform/last_error.h"
#include "layer/platform/reentry.h"
#include "layer/rules/facts.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct dc_output {
    struct dc_settings settings; /* Constant after opening. `lock` guards the other fields. */
    struct dc_output *next;      /* In the list of outputs whose summary is still to be written. */
    unsigned long process;       /* A forked child inherits the list, but must not write the summary. */
    struct dc_log_sink sink;
    struct dc_tally tallies[DC_RULE_COUNT];
};

/* All outputs share this lock, since they share stderr. It is taken only when there is something to write. */
static dc_lock lock = DC_UNLOCKED;
static struct dc_output *pending_summaries;

PRINTF_LIKE(2) static void write_limit_note(struct dc_log_sink *sink, const char *format, ...)
{
    char message[DC_MAX_NOTE_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    dc_log_sink_note(sink, DC_ENTRY_LIMIT, message, "");
}

void dc_output_problem(struct dc_output *output, const char *format, ...)
{
    char message[DC_MAX_NOTE_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);

    struct dc_log_sink default_sink = {0};
    if (!output)
        dc_log_sink_open(&default_sink, &(struct d3dconform_options){0});
    dc_acquire(&lock);
    dc_log_sink_problem(output ? &output->sink : &default_sink, message);
    dc_unlock(&lock);
    dc_log_sink_close(&default_sink);
}

static void report_misspelt_name(void *output, const char *wrong, const char *meant)
{
    dc_output_problem(output, "ignoring the variable \"%s\": did you mean %s?", wrong, meant);
}

static void report_bad_setting(void *output, const char *name, const char *value, const char *expected)
{
    dc_output_problem(output, "ignoring \"%.200s\" in %s: it is not %s", value, name, expected);
}

struct dc_output *dc_output_open(const struct d3dconform_options *options)
{
    static atomic_uint opened_count;
    struct dc_output *output = calloc(1, sizeof(*output));
    if (!output) {
        dc_output_problem(NULL, "out of memory, so nothing is checked");
        return NULL;
    }
    if (options)
        output->settings.options = *options;
    if (output->settings.options.callback_only)
        return output;

    struct dc_log_sink *sink = &output->sink;
    sink->device = atomic_fetch_add(&opened_count, 1) + 1;
    dc_log_sink_open(sink, &output->settings.options);
    dc_read_settings(&output->settings, report_bad_setting, output);
    dc_find_misspelt_settings(report_misspelt_name, output);
    sink->quiet = output->settings.options.quiet;
    return output;
}

static void write_summary(struct dc_output *output)
{
    uint64_t totals[D3DCONFORM_SEVERITY_ERROR + 1] = {0};
    for (int id = 0; id < DC_RULE_COUNT; id++) {
        const struct dc_rule *rule = dc_rule((enum dc_rule_id)id);
        const struct dc_tally *tally = &output->tallies[id];
        totals[rule->severity] += tally->total;
        if (tally->held_back == 0)
            continue;
        char message[DC_MAX_NOTE_LENGTH];
        snprintf(message, sizeof(message), "%s was raised %" PRIu64 " times, %" PRIu64 " of them not shown",
                 rule->id, tally->total, tally->held_back);
        const struct d3dconform_finding repeats = {
            .rule = rule->id, .severity = rule->severity, .call = tally->last_call, .message = message};
        dc_log_sink_write(&output->sink, DC_ENTRY_REPEATS, &repeats, tally->held_back);
    }
    const uint64_t errors = totals[D3DCONFORM_SEVERITY_ERROR];
    const uint64_t warnings = totals[D3DCONFORM_SEVERITY_WARNING];
    const uint64_t info = totals[D3DCONFORM_SEVERITY_INFO];
    char message[160];
    snprintf(message, sizeof(message),
             "summary of device %u: %" PRIu64 " error%s, %" PRIu64 " warning%s, %" PRIu64 " info",
             output->sink.device, errors, errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s", info);
    char members[128];
    snprintf(members, sizeof(members),
             "\"errors\":%" PRIu64 ",\"warnings\":%" PRIu64 ",\"info\":%" PRIu64 ",", errors, warnings, info);
    dc_log_sink_note(&output->sink, DC_ENTRY_SUMMARY, message, members);
}

static void write_pending_summaries(void)
{
    if (!dc_acquire_at_exit(&lock))
        return;
    for (; pending_summaries; pending_summaries = pending_summaries->next)
        if (pending_summaries->process == dc_process_id())
            write_summary(pending_summaries);
    dc_unlock(&lock);
}

static void write_pending_summary(struct dc_output *output)
{
    dc_acquire(&lock);
    struct dc_output **link = &pending_summaries;
    while (*link && *link != output)
        link = &(*link)->next;
    if (*link) {
        *link = output->next;
        write_summary(output);
    }
    dc_unlock(&lock);
}

void dc_output_retire(struct dc_output *output, const struct dc_output *successor)
{
    if (output->sink.json.file && successor && successor->settings.options.callback_only)
        dc_output_problem(output, "the program attached with callback_only, so its findings are not logged");
    /* Write the summary now. At exit it would come last, and end the log with a misleading "0 errors". */
    write_pending_summary(output);
}

void dc_output_close(struct dc_output *output)
{
    write_pending_summary(output);
    dc_log_sink_close(&output->sink);
    free(output);
}

bool dc_output_enforces(const struct dc_output *output)
{
    return output->settings.options.mode == D3DCONFORM_MODE_ENFORCE;
}

unsigned dc_output_portability_level(const struct dc_output *output)
{
    return output->settings.options.portability_level;
}

bool dc_output_mutes(const struct dc_output *output, enum dc_rule_id rule)
{
    return output->settings.muted[rule];
}

bool dc_output_breaks(const struct dc_output *output)
{
    return output->settings.options.break_on_error;
}

static void add_if_known(struct dc_line *message, const char *label, const char *value)
{
    if (value[0])
        dc_line_print(message, "; %s %s", label, value);
}

static void write_active_line(struct dc_output *output, const char *subject,
                              const struct dc_identity *identity)
{
    const struct dc_settings *settings = &output->settings;
    const char *mode = dc_output_enforces(output) ? "enforce" : "report";
    const char *least_severity = dc_severity_name(settings->options.least_severity);
    const D3D_FEATURE_LEVEL portability_level = (D3D_FEATURE_LEVEL)dc_output_portability_level(output);

    struct dc_line message = {0};
    dc_line_print(&message, "layer %s active on %s (device %u, %s mode", D3DCONFORM_VERSION, subject,
                  output->sink.device, mode);
    if (portability_level)
        dc_line_print(&message, ", portability to level %s", dc_feature_level_name(portability_level));
    dc_line_print(&message, ")");
    add_if_known(&message, "driver", identity->driver);
    add_if_known(&message, "adapter", identity->adapter);
    add_if_known(&message, "muted:", settings->mute_patterns);
    if (settings->options.least_severity > D3DCONFORM_SEVERITY_INFO)
        dc_line_print(&message, "; nothing below %s is reported", least_severity);

    struct dc_line members = {0};
    dc_line_add_member(&members, "mode", mode);
    dc_line_add_member(&members, "driver", identity->driver);
    dc_line_add_member(&members, "adapter", identity->adapter);
    dc_line_add_member(&members, "muted", settings->mute_patterns);
    dc_line_add_member(&members, "least_severity", least_severity);
    dc_log_sink_note(&output->sink, DC_ENTRY_ACTIVE, message.text, members.text);
}

void dc_output_announce(struct dc_output *output, const char *subject, void *device)
{
    static atomic_flag has_exit_handler = ATOMIC_FLAG_INIT;
    if (output->settings.options.callback_only)
        return;
    if (!atomic_flag_test_and_set(&has_exit_handler))
        atexit(write_pending_summaries);

    const struct dc_identity identity = dc_identify(device);
    dc_acquire(&lock);
    output->process = dc_process_id();
    output->next = pending_summaries;
    pending_summaries = output;
    write_active_line(output, subject, &identity);
    dc_unlock(&lock);

    if (dc_mutes_every_error(&output->settings, identity.is_d3d11))
        dc_output_problem(output, "muting \"%s\" hides every error of Direct3D %d",
                          output->settings.mute_patterns, identity.is_d3d11 ? 11 : 12);
}

/* Returns false if the finding was only counted. */
static bool write_finding(struct dc_output *output, enum dc_rule_id rule,
                          const struct d3dconform_finding *finding)
{
    const unsigned limit = output->settings.options.repeat_limit;
    dc_acquire(&lock);
    const enum dc_tally_decision decision = dc_tally_add(&output->tallies[rule], finding, limit);
    if (decision == DC_WRITE)
        dc_log_sink_write(&output->sink, DC_ENTRY_FINDING, finding, 1);
    else if (decision == DC_HOLD_BACK_FIRST_REPEAT)
        write_limit_note(
            &output->sink,
            "a finding of %s has reached the repeat limit of %u, and is only counted from here on "
            "(D3DCONFORM_REPEATS)",
            finding->rule, limit);
    else if (decision == DC_HOLD_BACK_FIRST_VARIANT)
        write_limit_note(&output->sink,
                         "%s has reached the limit of %d different findings, and new ones are only counted "
                         "(D3DCONFORM_REPEATS=all shows them)",
                         finding->rule, DC_MAX_VARIANTS);
    dc_unlock(&lock);
    return decision == DC_WRITE;
}

/* The guard prevents endless recursion when the callback itself makes an invalid Direct3D call. */
static void run_callback(const struct d3dconform_options *options, const struct d3dconform_finding *finding)
{
    static _Thread_local dc_reentry_guard guard;
    if (!options->callback || !dc_guard_enter(&guard, CALLER_ADDRESS))
        return;
    options->callback(finding, options->user);
    dc_guard_leave(&guard);
}

void dc_output_report(struct dc_output *output, const struct dc_report *reports, unsigned count)
{
    const struct d3dconform_options *options = &output->settings.options;
    bool wrote_error = false;
    for (unsigned i = 0; i < count && !options->callback_only; i++)
        if (write_finding(output, reports[i].rule, &reports[i].finding))
            wrote_error |= reports[i].finding.severity == D3DCONFORM_SEVERITY_ERROR;
    /* The callbacks come after all the findings are written, since a callback may end the process. */
    for (unsigned i = 0; i < count; i++)
        run_callback(options, &reports[i].finding);
    if (wrote_error && options->break_on_error)
        dc_break();
}

struct dc_output *dc_output_without_device(void)
{
    static dc_lock opening = DC_UNLOCKED;
    static struct dc_output *shared;
    const struct dc_last_error saved = dc_save_last_error();
    dc_acquire(&opening);
    if (!shared && (shared = dc_output_open(NULL)))
        dc_output_announce(shared, "calls without an attached device", NULL);
    struct dc_output *output = shared;
    dc_unlock(&opening);
    dc_restore_last_error(saved);
    return output;
}
