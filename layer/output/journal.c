#include "layer/output/journal.h"

#include "layer/output/line.h"
#include "layer/output/settings.h"
#include "layer/output/tally.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const type_names[] = {
    [DC_ENTRY_FINDING] = "finding", [DC_ENTRY_REPEATS] = "repeats", [DC_ENTRY_ACTIVE] = "active",
    [DC_ENTRY_LIMIT] = "limit",     [DC_ENTRY_PROBLEM] = "problem", [DC_ENTRY_SUMMARY] = "summary",
};

/* Programs make devices by the dozen, and each would meet the same bad setting. */
static bool is_new_problem(const char *message)
{
    static dc_lock lock = DC_UNLOCKED;
    static uint64_t told[64];
    static size_t count;

    const uint64_t hash = dc_hash_text(0, message);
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

    char message[DC_LONGEST_NOTE];
    snprintf(message, sizeof(message), "cannot write to \"%.400s\": %.400s. Findings go to stderr.",
             log->path, reason);
    dc_journal_note(journal, DC_ENTRY_PROBLEM, message);
}

static void open_log(struct dc_journal *journal, struct dc_log *log, const char *variable, const char *path)
{
    log->path = dc_setting(variable);
    if (!log->path && path && path[0] && (log->path = malloc(strlen(path) + 1)))
        memcpy(log->path, path, strlen(path) + 1);
    if (log->path && !(log->file = dc_log_open(log->path)))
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

static void add_member(struct dc_line *line, const char *key, const char *value)
{
    dc_line_print(line, "\"%s\":", key);
    dc_line_add_json(line, value);
    dc_line_print(line, ",");
}

static void write_json(struct dc_journal *journal, enum dc_entry_type type,
                       const struct d3dconform_finding *entry, uint64_t count)
{
    struct dc_line line = {0};
    dc_line_print(&line, "{");
    add_member(&line, "type", type_names[type]);
    if (count > 0) {
        add_member(&line, "rule", entry->rule);
        add_member(&line, "severity", dc_severity_name(entry->severity));
        add_member(&line, "call", entry->call);
        dc_line_print(&line, "\"count\":%" PRIu64 ",", count);
    }
    add_member(&line, "message", entry->message);
    if (type == DC_ENTRY_FINDING) {
        add_member(&line, "object", entry->object);
        add_member(&line, "consequence", entry->consequence);
        add_member(&line, "fix", entry->fix);
    }
    dc_line_print(&line, "\"process\":%lu,\"device\":%u}\n", dc_process_id(), journal->device);
    append(journal, &journal->json, &line);
}

static void write_text(struct dc_journal *journal, enum dc_entry_type type,
                       const struct d3dconform_finding *entry)
{
    struct dc_line line = {0};
    if (type == DC_ENTRY_FINDING) {
        dc_line_print(&line, "d3dconform: %s: ", dc_severity_name(entry->severity));
        dc_line_add_finding(&line, entry);
    } else {
        dc_line_print(&line, "d3dconform: ");
        dc_line_add_text(&line, entry->message);
    }
    dc_line_print(&line, "\n");
    append(journal, &journal->text, &line);
    if (!journal->quiet || journal->lost_a_log || type == DC_ENTRY_PROBLEM)
        dc_print(line.text);
}

void dc_journal_write(struct dc_journal *journal, enum dc_entry_type type,
                      const struct d3dconform_finding *finding, uint64_t count)
{
    if (journal->json.file)
        write_json(journal, type, finding, count);
    write_text(journal, type, finding);
}

void dc_journal_note(struct dc_journal *journal, enum dc_entry_type type, const char *message)
{
    /* A problem counts as a warning, so that a job can fail on it. The other notes count as nothing. */
    const struct d3dconform_finding problem = {
        .rule = "layer.problem", .severity = D3DCONFORM_SEVERITY_WARNING, .call = "", .message = message};
    if (type != DC_ENTRY_PROBLEM)
        dc_journal_write(journal, type, &(struct d3dconform_finding){.message = message}, 0);
    else if (is_new_problem(message))
        dc_journal_write(journal, type, &problem, 1);
}
