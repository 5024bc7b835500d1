#include "runner/judge/verdict.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

/* Any other pair leaves the outcome as it is. docs/ci.md lists where this differs from deqp-runner. */
static const struct {
    enum status outcome, listed, reported;
} against_baseline[] = {
    {STATUS_FAIL, STATUS_FAIL, STATUS_EXPECTED_FAIL},
    {STATUS_FAIL, STATUS_EXPECTED_FAIL, STATUS_EXPECTED_FAIL},
    {STATUS_CRASH, STATUS_CRASH, STATUS_EXPECTED_FAIL},
    {STATUS_TIMED_OUT, STATUS_TIMED_OUT, STATUS_EXPECTED_FAIL},
    {STATUS_WARN, STATUS_WARN, STATUS_EXPECTED_FAIL},
    {STATUS_PASS, STATUS_FAIL, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_PASS, STATUS_CRASH, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_PASS, STATUS_TIMED_OUT, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_PASS, STATUS_MISSING, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_SKIP, STATUS_FAIL, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_SKIP, STATUS_CRASH, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_SKIP, STATUS_TIMED_OUT, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_SKIP, STATUS_MISSING, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_FAIL, STATUS_CRASH, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_FAIL, STATUS_TIMED_OUT, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_WARN, STATUS_FAIL, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_WARN, STATUS_CRASH, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_WARN, STATUS_TIMED_OUT, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_PASS, STATUS_EXPECTED_FAIL, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_SKIP, STATUS_EXPECTED_FAIL, STATUS_UNEXPECTED_IMPROVEMENT},
    {STATUS_WARN, STATUS_EXPECTED_FAIL, STATUS_UNEXPECTED_IMPROVEMENT},
};

static const struct baseline_entry *entry_of(const struct known_results *known, const struct test_case *test)
{
    return known->baseline ? baseline_find(known->baseline, test->name) : NULL;
}

/* Whether the baseline has a feature level for the case's API that is high enough for the case. */
static bool had_device(const struct known_results *known, const struct test_case *test)
{
    const D3D_FEATURE_LEVEL listed =
        known->baseline ? known->baseline->feature_levels[test->device.api].feature_level : 0;
    return listed && test->device.feature_level <= listed;
}

/* A skip where the baseline shows that the case used to run: less was checked than before. */
static bool is_lost(const struct known_results *known, const struct test_case *test,
                    const struct case_result *result)
{
    if (result->outcome != STATUS_SKIP || result->offers_more)
        return false;
    const struct baseline_entry *entry = entry_of(known, test);
    if (!entry)
        return result->no_device && had_device(known, test);
    return result->no_device ? entry->status != STATUS_SKIP : entry->status == STATUS_PASS;
}

static bool is_listed_as_fail(const struct baseline_entry *entry)
{
    return entry && (entry->status == STATUS_FAIL || entry->status == STATUS_EXPECTED_FAIL);
}

static bool breaks_other_rules(const struct baseline_entry *entry, const struct case_result *result)
{
    return is_listed_as_fail(entry) && !listed_rules_match(entry->rules, result);
}

static bool has_graver_impact(const struct baseline_entry *entry, const struct case_result *result)
{
    return is_listed_as_fail(entry) && exceeds_listed_impact(entry->rules, result);
}

static enum status status_of_attempt(const struct known_results *known, const struct test_case *test,
                                     const struct case_result *result)
{
    /* A case that never ran has shown nothing, flaky or not. */
    if (result->outcome == STATUS_MISSING || is_lost(known, test, result))
        return STATUS_MISSING;

    const struct baseline_entry *entry = entry_of(known, test);
    enum status status = result->outcome;
    if (entry && !breaks_other_rules(entry, result) && !has_graver_impact(entry, result))
        for (size_t i = 0; i < COUNT_OF(against_baseline); i++)
            if (against_baseline[i].outcome == result->outcome && against_baseline[i].listed == entry->status)
                status = against_baseline[i].reported;

    const bool may_be_flake = gate_is_unexpected(&known->gate, status) && known->flakes;
    return may_be_flake && name_list_reason(known->flakes, test->name) ? STATUS_KNOWN_FLAKE : status;
}

bool verdict_needs_retry(const struct known_results *known, const struct test_case *test,
                         const struct case_result *result)
{
    const enum status status = status_of_attempt(known, test, result);
    return status != STATUS_MISSING && gate_is_unexpected(&known->gate, status);
}

/* Frees `remark`. */
static void add_to_reason(struct case_result *result, char *remark)
{
    char *reason = result->reason ? format_string("%s, but %s", result->reason, remark) : copy_string(remark);
    free(remark);
    free(result->reason);
    result->reason = reason;
}

static void mark_as_missing(const struct known_results *known, const struct test_case *test,
                            struct case_result *result)
{
    const enum api api = test->device.api;
    add_to_reason(
        result, result->no_device && had_device(known, test)
                    ? format_string("the baseline has %s at feature level %s", api_name(api),
                                    dc_feature_level_name(known->baseline->feature_levels[api].feature_level))
                    : copy_string("the baseline has a result for the case"));
    result->outcome = STATUS_MISSING;
}

static void mark_as_flake(struct case_result *first, const struct case_result *retry, const char *previous)
{
    struct text reason = {0};
    text_add(&reason, status_names[first->outcome]);
    if (first->reason)
        text_format(&reason, " (%s)", first->reason);
    if (previous)
        text_format(&reason, " straight after %s", previous);
    else
        text_add(&reason, " as the first case in its worker");
    text_format(&reason, ", then %s in a fresh worker", status_names[retry->outcome]);
    free(first->reason);
    first->reason = text_take(&reason);
    first->status = STATUS_FLAKE;
}

void verdict_settle(const struct known_results *known, const struct test_case *test, const char *previous,
                    struct case_result *result, struct case_result *retry)
{
    const struct baseline_entry *entry = entry_of(known, test);
    result->status = status_of_attempt(known, test, result);
    if (is_lost(known, test, result))
        mark_as_missing(known, test, result);
    else if (breaks_other_rules(entry, result))
        add_to_reason(result, format_string("%s:%zu lists it for another failure, under %.300s",
                                            entry->file->path, entry->line->number, entry->rules->rule));
    else if (has_graver_impact(entry, result))
        add_to_reason(result,
                      format_string("%s:%zu lists it with the impact %s, which is now %s", entry->file->path,
                                    entry->line->number, impact_names[entry->rules->impact],
                                    impact_names[result_impact(result)]));
    else if (entry && entry->status == STATUS_EXPECTED_FAIL && result->outcome == STATUS_CRASH)
        add_to_reason(result,
                      format_string("%s:%zu says ExpectedFail, and a known crash must be listed as Crash",
                                    entry->file->path, entry->line->number));
    if (!retry)
        return;
    /*
     * Two attempts with the same outcome still differ if only one of them breaks the rules that the baseline
     * lists, or if --fail-on excuses only the first.
     */
    retry->status = status_of_attempt(known, test, retry);
    const bool differs = retry->outcome != result->outcome || retry->status != result->status ||
                         (gate_fails(&known->gate, retry) && !gate_fails(&known->gate, result));
    if (differs && retry->outcome != STATUS_MISSING)
        mark_as_flake(result, retry, previous);
    result_free(retry);
}
