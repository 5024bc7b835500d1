#include "layer/output/logging.h"

#include "layer/output/output_state.h"
#include "layer/platform/reentry.h"

#include <stdio.h>

bool dc_output_has_logs(const struct dc_output *output)
{
    return !output->settings.options.callback_only;
}

bool dc_output_can_log_at_exit(const struct dc_output *output)
{
    if (!dc_output_has_logs(output) || !dc_acquire_at_exit(&dc_output_lock))
        return false;
    const bool is_own = output->process == dc_process_id();
    dc_unlock(&dc_output_lock);
    return is_own;
}

static void write_limit_note(struct dc_output *output, const struct dc_tally *tally, const char *rule)
{
    char message[DC_MAX_NOTE_LENGTH];
    if (tally->level == DC_LEVEL_DETAILS)
        snprintf(message, sizeof(message),
                 "a finding of %s has reached the repeat limit of %u, and is only counted from here on "
                 "(D3DCONFORM_REPEATS)",
                 rule, output->settings.options.repeat_limit);
    else
        snprintf(
            message, sizeof(message),
            "%s has too many different findings%s, and new ones are only counted (D3DCONFORM_REPEATS=all "
            "shows them)",
            rule, tally->level == DC_LEVEL_RULE ? "" : " at one call site");
    dc_log_sink_note(&output->sink, DC_ENTRY_LIMIT, message, "");
}

static struct dc_tally *write_or_hold_back(struct dc_output *output, const struct dc_report *report,
                                           struct dc_outcome *outcome)
{
    const unsigned limit = output->settings.options.repeat_limit;
    const bool has_limit = limit != D3DCONFORM_NO_LIMIT && !report->is_in_list;
    struct dc_tally *tally =
        dc_tally_of_report(output->tallies, report, has_limit ? DC_LEVEL_DETAILS : DC_LEVEL_RULE);
    outcome->was_written = !has_limit || tally->written < limit;
    if (outcome->was_written) {
        tally->written++;
        dc_log_sink_report(&output->sink, report);
    } else if (tally->count == tally->written) {
        /* The objects and even the module may be gone by the time of the summary. */
        struct dc_text members = {0};
        dc_report_add_members(&members, report, tally->level);
        tally->members = members.chars;
        write_limit_note(output, tally, report->finding.rule);
    }
    const bool events_matter = tally->level == DC_LEVEL_DETAILS || output->suppressions.tests_events;
    outcome->scope = events_matter ? DC_SCOPE_EVENTS : DC_SCOPE_OBJECTS;
    return tally;
}

static enum dc_repeat_scope scope_of(const struct dc_suppression *suppression)
{
    if (dc_suppression_tests(suppression, DC_FINDING_EVENT))
        return DC_SCOPE_EVENTS;
    return dc_suppression_tests(suppression, DC_FINDING_OBJECT) ? DC_SCOPE_OBJECTS : DC_SCOPE_SITE;
}

struct dc_outcome dc_output_log(struct dc_output *output, const struct dc_report *report)
{
    const struct dc_suppressions *lines = &output->suppressions.lines;
    const struct dc_suppression *suppression = dc_find_suppression(&output->suppressions, report);
    struct dc_outcome outcome = {.scope = suppression ? scope_of(suppression) : DC_SCOPE_SITE};

    dc_acquire(&dc_output_lock);
    if (!output->tallies)
        output->tallies = dc_tallies_create(lines->count);
    if (output->tallies) {
        struct dc_tally *tally =
            suppression ? dc_tally_of_suppression(output->tallies, (size_t)(suppression - lines->items))
            : report->is_denied ? dc_tally_of_denial(output->tallies, report->rule)
                                : write_or_hold_back(output, report, &outcome);
        outcome.kind = tally->kind;
        if (dc_tally_count_formatted(tally) >= DC_EXAMINED_AT_FIRST && !outcome.was_written)
            outcome.tally_to_remember = tally;
    } else {
        dc_log_sink_problem(&output->sink, "out of memory, so findings are neither counted nor suppressed");
        dc_log_sink_report(&output->sink, report);
    }
    dc_unlock(&dc_output_lock);
    return outcome;
}

void dc_output_remember(struct dc_output *output, const struct dc_repeat_keys *keys,
                        const struct dc_outcome *outcome)
{
    if (outcome->tally_to_remember && outcome->scope < keys->count)
        dc_tally_remember(output->tallies, keys->by_scope[outcome->scope], outcome->tally_to_remember);
}

struct dc_tally *dc_output_recall(struct dc_output *output, const struct dc_repeat_keys *keys)
{
    struct dc_tallies *tallies = output->tallies;
    struct dc_tally *tally = NULL;
    for (size_t scope = keys->count; tallies && !tally && scope-- > 0;)
        tally = dc_tally_recall(tallies, keys->by_scope[scope]);
    return tally && !dc_tally_is_due(tally) ? tally : NULL;
}

uint64_t dc_output_denials(struct dc_output *output)
{
    struct dc_tallies *tallies = output->tallies;
    uint64_t count = 0;
    for (enum dc_rule_id rule = 0; tallies && rule < DC_RULE_COUNT; rule++)
        count += dc_tally_of_denial(tallies, rule)->count;
    return count;
}

bool dc_output_has_callback(const struct dc_output *output)
{
    return output->settings.options.callback != NULL;
}

/* The guard prevents endless recursion when the callback itself makes an invalid Direct3D call. */
void dc_output_call_back(const struct dc_output *output, const struct d3dconform_finding *finding)
{
    static _Thread_local dc_reentry_guard guard;
    const struct d3dconform_options *options = &output->settings.options;
    if (!options->callback || !dc_guard_enter(&guard, CALLER_ADDRESS))
        return;
    options->callback(finding, options->user);
    dc_guard_leave(&guard);
}
