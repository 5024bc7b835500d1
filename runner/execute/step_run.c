/* Runs one step, and compares the layer's findings with those that the step lists. */
#include "runner/base/text.h"
#include "runner/execute/calls/call.h"
#include "runner/execute/contents/round_trip.h"
#include "runner/execute/execution_state.h"
#include "runner/execute/missing_features.h"
#include "runner/judge/expectation.h"

#include <stdlib.h>

static void note_rules_broken_on_purpose(struct execution *execution)
{
    const struct step *step = &execution->step;
    for (unsigned set = 0; set < step->finding_set_count; set++) {
        for (unsigned i = 0; i < step->findings[set].count; i++) {
            const struct dc_rule *rule = step->findings[set].rules[i];
            execution->is_broken_on_purpose[rule - dc_rule(0)] = rule->severity == D3DCONFORM_SEVERITY_ERROR;
        }
    }
}

/*
 * Tests whether uploads and readbacks work for the case's textures. If they do not, that divergence replaces
 * the step's own, which start at index `first`. The case then ends, since no later readback can be trusted.
 */
static void check_transfers(struct execution *execution, size_t first)
{
    struct case_result *result = execution->result;
    const size_t end = result->divergence_count;
    const size_t count = execution->transfer_count;
    /* These tests are not part of the step, so they neither use its basis nor add to its transfers. */
    execution->in_runner_calls = true;
    const bool names_basis = execution->step.names_basis;
    execution->step.names_basis = false;
    bool is_broken = false;
    for (size_t i = 0; i < count && !is_broken && !execution->ended; i++) {
        const struct transfer transfer = execution->transfers[i];
        is_broken = transfer_is_broken(execution, &transfer);
        execution->transfers[i] = transfer;
    }
    execution->transfer_count = count;
    execution->step.names_basis = names_basis;
    if (is_broken && result->divergence_count > end) {
        result_remove_divergences(result, first, end);
        execution->ended = true;
    }
}

static void report_layer_mismatch(struct execution *execution, const struct dc_rule *rule, const char *cause,
                                  const struct rule_set *listed)
{
    char *expected = describe_listed_rules(listed);
    char *actual = describe_raised_findings(&execution->raised);
    execution_diverged(
        execution,
        &(struct mismatch){
            .rule = rule, .side = SIDE_LAYER, .cause = cause, .expected = expected, .actual = actual});
    free(actual);
    free(expected);
}

/* An unlisted finding is normally only a note, because the rule may be newer than the case. */
static void judge_findings(struct execution *execution, const struct rule_set *listed)
{
    const struct raised_findings *raised = &execution->raised;
    for (unsigned i = 0; i < listed->count; i++)
        if (!was_raised(raised, listed->rules[i]))
            report_layer_mismatch(execution, listed->rules[i], "the layer does not raise this finding",
                                  listed);

    for (size_t i = 0; i < raised->count; i++) {
        const struct raised_finding *finding = &raised->items[i];
        if (rule_set_has(listed, finding->rule))
            continue;
        if (execution->device->request.strict_findings) {
            report_layer_mismatch(execution, finding->rule,
                                  "the layer raises a finding that the case does not expect", listed);
        } else {
            char *key = format_string("unlisted finding %s", finding->rule->id);
            execution_note(execution, key, "step %u: %s", execution->number, finding->message);
            free(key);
        }
    }
}

void run_and_judge_step(struct execution *execution)
{
    const struct step *step = &execution->step;
    struct case_result *result = execution->result;
    const size_t earlier_divergences = result->divergence_count;
    const enum status earlier_outcome = result->outcome;

    execution->has_read_back = false;
    execution->in_runner_calls = !step->type->tests_its_calls;
    const bool is_call = strcmp(step->type->verb, "call") == 0;
    if (is_call)
        execution->last_call = execution->json;
    note_rules_broken_on_purpose(execution);
    const bool is_timed_whole = is_call && step->type->run != run_call;
    if (is_timed_whole)
        execution_enter_driver(execution);
    step->type->run(execution, step->arguments);
    if (is_timed_whole)
        execution_leave_driver(execution);
    if (execution->has_read_back && result->divergence_count > earlier_divergences)
        check_transfers(execution, earlier_divergences);

    const struct rule_set *listed = nearest_listed_rules(step, &execution->raised);
    const struct dc_rule *stopping_rule = execution->device->mode == D3DCONFORM_MODE_ENFORCE
                                              ? find_unlisted_stop(listed, &execution->raised)
                                              : NULL;
    struct builtin_missing_name missing;
    const bool is_missing = take_missing_feature(execution->device, &execution->scope, &missing);
    if (!stopping_rule && !is_missing) {
        if (!execution->ended)
            judge_findings(execution, listed);
        return;
    }

    /* The driver did not carry out a call that the case needs, so it cannot be judged from here on. */
    if (result->divergence_count > earlier_divergences) {
        result_remove_divergences(result, earlier_divergences, result->divergence_count);
        result->outcome = earlier_outcome;
    }
    /* A step of several calls may have ended before the one that raises its findings. */
    if (stopping_rule || is_call)
        judge_findings(execution, listed);
    if (is_missing)
        execution_skip(execution, "the built-in device lacks %s", missing.text);
    else
        execution_skip(execution,
                       "enforce mode stopped a call in step %u for %s, which the step does not list",
                       execution->number, stopping_rule->id);
}
