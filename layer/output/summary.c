#include "layer/output/summary.h"

#include <inttypes.h>
#include <stdio.h>

struct totals {
    uint64_t reported[D3DCONFORM_SEVERITY_ERROR + 1];
    uint64_t suppressed;
};

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* The JSON log gets a line for each tally, so that check-log can tell whose repeats they are. */
static void write_repeats(struct dc_log_sink *sink, const struct dc_tally *tally, uint64_t held_back)
{
    const struct dc_rule *rule = dc_rule(tally->rule);
    char message[DC_MAX_NOTE_LENGTH];
    snprintf(message, sizeof(message), "%s was raised %" PRIu64 " more time%s", rule->id, held_back,
             plural(held_back));
    const struct d3dconform_finding repeats = {
        .rule = rule->id, .severity = rule->severity, .call = tally->call, .message = message};
    dc_log_sink_json(sink, DC_ENTRY_REPEATS, &repeats, held_back, tally->members ? tally->members : "");
}

static void write_reported(struct dc_log_sink *sink, struct dc_tallies *tallies, struct totals *totals)
{
    struct {
        uint64_t count, held_back;
    } rules[DC_RULE_COUNT] = {{0}};
    size_t tally_count;
    const struct dc_tally *all = dc_all_tallies(tallies, &tally_count);
    for (size_t i = 0; i < tally_count; i++) {
        const struct dc_tally *tally = &all[i];
        const uint64_t count = tally->count; /* Read once, since other threads may still be counting. */
        if (tally->kind != DC_TALLY_REPORTED)
            continue;
        rules[tally->rule].count += count;
        rules[tally->rule].held_back += count - tally->written;
        if (count > tally->written)
            write_repeats(sink, tally, count - tally->written);
    }
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++) {
        totals->reported[dc_rule(id)->severity] += rules[id].count;
        if (rules[id].held_back == 0)
            continue;
        char message[DC_MAX_NOTE_LENGTH];
        snprintf(message, sizeof(message), "%s was raised %" PRIu64 " times, %" PRIu64 " of them not shown",
                 dc_rule(id)->id, rules[id].count, rules[id].held_back);
        dc_log_sink_text(sink, message);
    }
}

/* `suppression` is the text of a line, or "" for the info queue's filter. */
static void write_suppressed(struct dc_log_sink *sink, const char *message, const char *suppression,
                             uint64_t count)
{
    struct dc_line members = {0};
    dc_line_add_member(&members, "suppression", suppression);
    dc_line_print(&members, "\"suppressed\":%" PRIu64 ",", count);
    dc_log_sink_note(sink, DC_ENTRY_SUPPRESSED, message, members.text);
}

static void write_denied(struct dc_log_sink *sink, struct dc_tallies *tallies, struct totals *totals)
{
    for (enum dc_rule_id id = 0; tallies && id < DC_RULE_COUNT; id++) {
        const uint64_t count = dc_tally_of_denial(tallies, id)->count;
        if (count == 0)
            continue;
        totals->suppressed += count;
        char message[DC_MAX_NOTE_LENGTH];
        snprintf(message, sizeof(message),
                 "the program's info queue filter suppressed %" PRIu64 " finding%s of %s", count,
                 plural(count), dc_rule(id)->id);
        write_suppressed(sink, message, "", count);
    }
}

static void write_suppressions(struct dc_log_sink *sink, struct dc_tallies *tallies,
                               const struct dc_suppression_file *file, struct totals *totals)
{
    char message[DC_MAX_NOTE_LENGTH];
    char unused[256] = "";
    size_t unused_count = 0;
    for (size_t i = 0; i < file->lines.count; i++) {
        const struct dc_suppression *suppression = &file->lines.items[i];
        const uint64_t count = tallies ? dc_tally_of_suppression(tallies, i)->count : 0;
        totals->suppressed += count;
        if (count > 0) {
            snprintf(message, sizeof(message), "%.400s:%u suppressed %" PRIu64 " finding%s", file->path,
                     suppression->line, count, plural(count));
            write_suppressed(sink, message, suppression->text, count);
        } else if (!dc_suppression_needs_check_log(suppression) && unused_count++ <= 20) {
            const size_t used = strlen(unused);
            snprintf(unused + used, sizeof(unused) - used, unused_count > 20 ? ", ..." : ", %u",
                     suppression->line);
        }
    }
    if (unused_count == 0)
        return;
    snprintf(message, sizeof(message), "%.400s: line%s%s matched nothing on device %u", file->path,
             plural(unused_count), unused + strlen(","), sink->device);
    dc_log_sink_text(sink, message);
}

void dc_write_summary(struct dc_log_sink *sink, struct dc_tallies *tallies,
                      const struct dc_suppression_file *file)
{
    struct totals totals = {0};
    write_reported(sink, tallies, &totals);
    write_denied(sink, tallies, &totals);
    write_suppressions(sink, tallies, file, &totals);

    const uint64_t errors = totals.reported[D3DCONFORM_SEVERITY_ERROR];
    const uint64_t warnings = totals.reported[D3DCONFORM_SEVERITY_WARNING];
    const uint64_t info = totals.reported[D3DCONFORM_SEVERITY_INFO];
    char suppressed[48] = "";
    if (totals.suppressed)
        snprintf(suppressed, sizeof(suppressed), "; %" PRIu64 " suppressed", totals.suppressed);
    char message[DC_MAX_NOTE_LENGTH];
    snprintf(message, sizeof(message),
             "summary of device %u: %" PRIu64 " error%s, %" PRIu64 " warning%s, %" PRIu64 " info%s",
             sink->device, errors, plural(errors), warnings, plural(warnings), info, suppressed);
    char members[160];
    snprintf(members, sizeof(members),
             "\"errors\":%" PRIu64 ",\"warnings\":%" PRIu64 ",\"info\":%" PRIu64 ",\"suppressed\":%" PRIu64
             ",",
             errors, warnings, info, totals.suppressed);
    dc_log_sink_note(sink, DC_ENTRY_SUMMARY, message, members);
}
