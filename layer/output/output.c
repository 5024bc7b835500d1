#include "layer/output/output.h"

#include "layer/output/environment.h"
#include "layer/output/identity.h"
#include "layer/output/line.h"
#include "layer/output/output_state.h"
#include "layer/output/summary.h"
#include "layer/platform/last_error.h"
#include "layer/rules/facts.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

dc_lock dc_output_lock = DC_UNLOCKED;
static struct dc_output *pending_summaries;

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
    dc_acquire(&dc_output_lock);
    dc_log_sink_problem(output ? &output->sink : &default_sink, message);
    dc_unlock(&dc_output_lock);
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

static void report_problem(void *output, const char *message)
{
    dc_output_problem(output, "%s", message);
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
    dc_suppression_file_load(&output->suppressions, report_problem, output);
    sink->quiet = output->settings.options.quiet;
    return output;
}

static void write_summary(struct dc_output *output)
{
    dc_write_summary(&output->sink, output->tallies, &output->suppressions);
}

static void write_pending_summaries(void)
{
    if (!dc_acquire_at_exit(&dc_output_lock))
        return;
    for (; pending_summaries; pending_summaries = pending_summaries->next)
        if (pending_summaries->process == dc_process_id())
            write_summary(pending_summaries);
    dc_unlock(&dc_output_lock);
}

static void write_pending_summary(struct dc_output *output)
{
    dc_acquire(&dc_output_lock);
    struct dc_output **link = &pending_summaries;
    while (*link && *link != output)
        link = &(*link)->next;
    if (*link) {
        *link = output->next;
        write_summary(output);
    }
    dc_unlock(&dc_output_lock);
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
    dc_suppression_file_free(&output->suppressions);
    dc_tallies_destroy(output->tallies);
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
    add_if_known(&message, "suppressions from", output->suppressions.path ? output->suppressions.path : "");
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
    dc_acquire(&dc_output_lock);
    output->process = dc_process_id();
    output->next = pending_summaries;
    pending_summaries = output;
    write_active_line(output, subject, &identity);
    dc_suppression_file_log(&output->suppressions, &output->sink);
    dc_unlock(&dc_output_lock);

    if (dc_mutes_every_error(&output->settings, identity.is_d3d11))
        dc_output_problem(output, "muting \"%s\" hides every error of Direct3D %d",
                          output->settings.mute_patterns, identity.is_d3d11 ? 11 : 12);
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
