#include "layer/output/journal.h"

#include "layer/output/environment.h"
#include "layer/output/line.h"
#include "layer/output/log_paths.h"
#include "layer/output/tally.h"
#include "layer/rules/catalogue.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const type_names[] = {
    [DC_ENTRY_FINDING] = "finding", [DC_ENTRY_REPEATS] = "repeats", [DC_ENTRY_ACTIVE] = "active",
    [DC_ENTRY_LIMIT] = "limit",     [DC_ENTRY_PROBLEM] = "problem", [DC_ENTRY_SUMMARY] = "summary",
};

/* Programs make devices by the dozen, and each would meet the same bad setting. */
static bool is_new_problem(const char *destination, const char *message)
{
    static dc_lock lock = DC_UNLOCKED;
    static uint64_t told[64];
    static size_t count;

    const uint64_t hash = dc_hash_text(dc_hash_text(0, destination), message);
    dc_acquire(&lock);
    bool is_new = true;
    for (size_t i = 0; i < COUNT_OF(told); i++)
        is_new &= told[i] != hash;
    if (is_new)
        told[count++ % COUNT_OF(told)] = hash;
    dc_unlock(&lock);
    return is_new;
}

static void give_up_log(struct dc_journal *journal, struct dc_log *log)
{
    char reason[DC_SYSTEM_ERROR_SIZE];
    dc_describe_system_error(reason);
    dc_log_close(log->file);
    log->file = NULL;
    journal->lost_a_log = true;

    char message[DC_MAX_NOTE_LENGTH];
    snprintf(message, sizeof(message), "cannot write to \"%.400s\": %.400s. Findings go to stderr.",
             log->path, reason);
    dc_journal_problem(journal, message);
}

static void open_log(struct dc_journal *journal, struct dc_log *log, const char *variable, const char *path)
{
    log->path = dc_setting(variable);
    if (!log->path && path && path[0] && (log->path = malloc(strlen(path) + 1)))
        memcpy(log->path, path, strlen(path) + 1);
    if (!log->path)
        return;
    const char *absolute = dc_resolve_log_path(log->path);
    if (!absolute || !(log->file = dc_log_open(absolute)))
        give_up_log(journal, log);
}

void dc_journal_open(struct dc_journal *journal, const struct d3dconform_options *options)
{
    open_log(journal, &journal->json, "D3DCONFORM_JSON", options->json_path);
    open_log(journal, &journal->text, "D3DCONFORM_LOG", options->log_path);
}

void dc_journal_close(struct dc_journal *journal)
{
    dc_log_close(journal->text.file);
    dc_log_close(journal->json.file);
    free(journal->text.path);
    free(journal->json.path);
}

static void append(struct dc_journal *journal, struct dc_log *log, const struct dc_line *line)
{
    if (log->file && !dc_log_append(log->file, line->text))
        give_up_log(journal, log);
}

static void write_json(struct dc_journal *journal, enum dc_entry_type type,
                       const struct d3dconform_finding *entry, uint64_t count, const char *members)
{
    if (!journal->json.file)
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
        dc_line_add_member(&line, "consequence", entry->consequence);
        dc_line_add_member(&line, "fix", entry->fix);
    }
    dc_line_print(&line, "%s\"process\":%lu,\"device\":%u}\n", members, dc_process_id(), journal->device);
    append(journal, &journal->json, &line);
}

static void write_text(struct dc_journal *journal, const struct dc_line *line)
{
    append(journal, &journal->text, line);
    if (!journal->quiet || journal->lost_a_log)
        dc_print(line->text);
}

static void format_note(struct dc_line *line, const char *message)
{
    dc_line_print(line, "d3dconform: ");
    dc_line_add_text(line, message);
    dc_line_print(line, "\n");
}

void dc_journal_write(struct dc_journal *journal, enum dc_entry_type type,
                      const struct d3dconform_finding *finding, uint64_t count)
{
    write_json(journal, type, finding, count, "");
    struct dc_line line = {0};
    if (type == DC_ENTRY_FINDING) {
        dc_line_print(&line, "d3dconform: %s: ", dc_severity_name(finding->severity));
        dc_line_add_finding(&line, finding);
        dc_line_print(&line, "\n");
    } else {
        format_note(&line, finding->message);
    }
    write_text(journal, &line);
}

void dc_journal_note(struct dc_journal *journal, enum dc_entry_type type, const char *message,
                     const char *members)
{
    write_json(journal, type, &(struct d3dconform_finding){.message = message}, 0, members);
    struct dc_line line = {0};
    format_note(&line, message);
    write_text(journal, &line);
}

void dc_journal_problem(struct dc_journal *journal, const char *message)
{
    const struct d3dconform_finding problem = {
        .rule = "layer.problem", .severity = D3DCONFORM_SEVERITY_WARNING, .call = "", .message = message};
    if (journal->json.file && is_new_problem(journal->json.path, message))
        write_json(journal, DC_ENTRY_PROBLEM, &problem, 1, "");
    struct dc_line line = {0};
    format_note(&line, message);
    if (journal->text.file && is_new_problem(journal->text.path, message))
        append(journal, &journal->text, &line);
    if (is_new_problem("", message))
        dc_print(line.text);
}
