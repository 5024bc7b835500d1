#include "runner/judge/verdict.h"

#include "runner/base/text.h"

#include <stdlib.h>

/* deqp-runner's table. Any other pair leaves the outcome as it is. */
static const struct {
    enum status outcome, listed, reported;
} against_baseline[] = {
    {STATUS_FAIL, STATUS_FAIL, STATUS_EXPECTED_FAIL},
    {STATUS_FAIL, STATUS_EXPECTED_FAIL, STATUS_EXPECTED_FAIL},
    {STATUS_CRASH, STATUS_CRASH, STATUS_EXPECTED_FAIL},
    {STATUS_CRASH, STATUS_EXPECTED_FAIL, STATUS_EXPECTED_FAIL},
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
};

static enum status status_of_attempt(const struct known_results *known, const char *name, enum status outcome)
{
    const struct baseline_entry *entry = known->baseline ? baseline_find(known->baseline, name) : NULL;
    enum status status = outcome;
    for (size_t i = 0; entry && i < COUNT_OF(against_baseline); i++)
        if (against_baseline[i].outcome == outcome && against_baseline[i].listed == entry->status)
            status = against_baseline[i].reported;

    /* A case that never ran has shown nothing, flaky or not. */
    const bool may_be_flake = status_is_bad(status) && outcome != STATUS_MISSING && known->flakes;
    return may_be_flake && name_list_reason(known->flakes, name) ? STATUS_KNOWN_FLAKE : status;
}

bool verdict_needs_retry(const struct known_results *known, const char *name,
                         const struct case_result *result)
{
    return result->outcome != STATUS_MISSING &&
           status_is_bad(status_of_attempt(known, name, result->outcome));
}

static void call_it_a_flake(struct case_result *first, const struct case_result *retry, const char *previous)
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

void verdict_settle(const struct known_results *known, const char *name, const char *previous,
                    struct case_result *result, struct case_result *retry)
{
    result->status = status_of_attempt(known, name, result->outcome);
    if (!retry)
        return;
    if (retry->outcome != result->outcome && retry->outcome != STATUS_MISSING)
        call_it_a_flake(result, retry, previous);
    result_free(retry);
}
