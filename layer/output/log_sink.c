#include "layer/output/log_sink.h"

#include "layer/output/environment.h"
#include "layer/output/line.h"
#include "layer/output/log_paths.h"
#include "layer/platform/hash.h"
#include "layer/rules/catalogue.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const type_names[] = {
    [DC_ENTRY_FINDING] = "finding",         [DC_ENTRY_REPEATS] = "repeats",
    [DC_ENTRY_ACTIVE] = "active",           [DC_ENTRY_LIMIT] = "limit",
    [DC_ENTRY_PROBLEM] = "problem",         [DC_ENTRY_SUMMARY] = "summary",
    [DC_ENTRY_SUPPRESSION] = "suppression", [DC_ENTRY_SUPPRESSED] = "suppressed",
};

/* A program may create many devices, and each of them would report the same bad setting. */
static bool is_new_problem(const char *destination, const char *message)
{
    static dc_lock lock = DC_UNLOCKED;
    static uint64_t written[64];
    static size_t count;

    const uint64_t hash = dc_hash_text(dc_hash_text(0, destination), message);
    dc_acquire(&lock);
    bool is_new = true;
    for (size_t i = 0; i < COUNT_OF(written); i++)
        is_new &= written[i] != hash;
    if (is_new)
        written[count++ % COUNT_OF(written)] = hash;
    dc_unlock(&lock);
    return is_new;
}

static void close_failed_log(struct dc_log_sink *sink, struct dc_log *log)
{
    char reason[DC_SYSTEM_ERROR_SIZE];
    dc_describe_system_error(reason);
    dc_log_close(log->file);
    log->file = NULL;
    sink->lost_a_log = true;

    char message[DC_MAX_NOTE_LENGTH];
    snprintf(message, sizeof(message), "cannot write to \"%.400s\": %.400s. Findings go to stderr.",
             log->path, reason);
    dc_log_sink_problem(sink, message);
}

static void open_log(struct dc_log_sink *sink, struct dc_log *log, const char *variable, const char *path)
{
    log->path = dc_setting(variable);
    if (!log->path && path && path[0] && (log->path = malloc(strlen(path) + 1)))
        memcpy(log->path, path, strlen(path) + 1);
    if (!log->path)
        return;
    const char *absolute = dc_resolve_log_path(log->path);
    if (!absolute || !(log->file = dc_log_open(absolute)))
        close_failed_log(sink, log);
}

void dc_log_sink_open(struct dc_log_sink *sink, const struct d3dconform_options *options)
{
    open_log(sink, &sink->json, "D3DCONFORM_JSON", options->json_path);
    open_log(sink, &sink->text, "D3DCONFORM_LOG", options->log_path);
}

void dc_log_sink_close(struct dc_log_sink *sink)
{
    dc_log_close(sink->text.file);
    dc_log_close(sink->json.file);
    free(sink->text.path);
    free(sink->json.path);
}

static void append(struct dc_log_sink *sink, struct dc_log *log, const char *line)
{
    if (log->file && !dc_log_append(log->file, line))
        close_failed_log(sink, log);
}

void dc_log_sink_json(struct dc_log_sink *sink, enum dc_entry_type type,
                      const struct d3dconform_finding *entry, uint64_t count, const char *members)
{
    if (!sink->json.file)
        return;
    struct dc_line line = {0};
    dc_line_print(&line, "{");
    dc_line_add_member(&line, "type", type_names[type]);
    if (count > 0) {
        dc_line_add_member(&line, "rule", entry->rule);
        dc_line_add_member(&line, "severity", dc_severity_name(entry->severity));
        dc_line_add_member(&line, "call", entry->call);
        dc_line_print(&line, "\"count\":%" PRIu64 ",", count);
    }
    dc_line_add_member(&line, "message", entry->message);
    if (type == DC_ENTRY_FINDING) {
        dc_line_add_member(&line, "object", entry->object);
        dc_line_add_member(&line, "parameter", entry->parameter);
        dc_line_add_member(&line, "consequence", entry->consequence);
        dc_line_add_member(&line, "fix", entry->fix);
    }
    char end[64];
    snprintf(end, sizeof(end), "\"process\":%lu,\"device\":%u}\n", dc_process_id(), sink->device);
    struct dc_text whole = {0};
    dc_text_add(&whole, line.text);
    dc_text_add(&whole, members);
    dc_text_add(&whole, end);
    /* Without memory, the line still says what was found. */
    dc_line_print(&line, "%s", end);
    append(sink, &sink->json, whole.chars ? whole.chars : line.text);
    free(whole.chars);
}

static void write_text(struct dc_log_sink *sink, const struct dc_line *line)
{
    append(sink, &sink->text, line->text);
    if (!sink->quiet || sink->lost_a_log)
        dc_print(line->text);
}

static void format_note(struct dc_line *line, const char *message)
{
    dc_line_print(line, "d3dconform: ");
    dc_line_add_text(line, message);
    dc_line_print(line, "\n");
}

static void write_report_as_json(struct dc_log_sink *sink, const struct dc_report *report)
{
    struct dc_text members = {0};
    dc_report_add_members(&members, report, DC_LEVEL_DETAILS);
    char when[64];
    snprintf(when, sizeof(when), "\"frame\":%" PRIu64 ",\"thread\":%lu,", report->origin.frame,
             report->origin.thread);
    dc_text_add(&members, when);
    dc_log_sink_json(sink, DC_ENTRY_FINDING, &report->finding, 1, members.chars ? members.chars : "");
    free(members.chars);
}

void dc_log_sink_report(struct dc_log_sink *sink, const struct dc_report *report)
{
    if (sink->json.file)
        write_report_as_json(sink, report);
    struct dc_line line = {0};
    dc_line_print(&line, "d3dconform: ");
    dc_line_add_report(&line, report);
    /* Long labels can fill the line, which must still end. */
    line.length -= line.length == sizeof(line.text) - 1;
    dc_line_print(&line, "\n");
    write_text(sink, &line);
}

void dc_log_sink_text(struct dc_log_sink *sink, const char *message)
{
    struct dc_line line = {0};
    format_note(&line, message);
    write_text(sink, &line);
}

void dc_log_sink_note(struct dc_log_sink *sink, enum dc_entry_type type, const char *message,
                      const char *members)
{
    dc_log_sink_json(sink, type, &(struct d3dconform_finding){.message = message}, 0, members);
    dc_log_sink_text(sink, message);
}

void dc_log_sink_problem(struct dc_log_sink *sink, const char *message)
{
    const struct d3dconform_finding problem = {
        .rule = "layer.problem", .severity = D3DCONFORM_SEVERITY_WARNING, .call = "", .message = message};
    if (sink->json.file && is_new_problem(sink->json.path, message))
        dc_log_sink_json(sink, DC_ENTRY_PROBLEM, &problem, 1, "");
    struct dc_line line = {0};
    format_note(&line, message);
    if (sink->text.file && is_new_problem(sink->text.path, message))
        append(sink, &sink->text, line.text);
    if (is_new_problem("", message))
        dc_print(line.text);
}
