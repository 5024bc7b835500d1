#include "runner/schedule/attempt.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/schedule/output_filter.h"
#include "runner/schedule/repetition.h"

#include <stdlib.h>

char *symptom_of(const struct case_result *result)
{
    if (result->divergence_count == 0)
        return format_string("%d", result->outcome);
    const struct divergence *first = &result->divergences[0];
    return format_string("%d %s %s", result->outcome, first->rule, first->cause);
}

bool attempt_needs_retry(const struct run_setup *setup, const struct attempt *attempt)
{
    return !result_is_unstable(&attempt->result) &&
           verdict_needs_retry(&setup->known, setup->cases[attempt->index], &attempt->result);
}

void mark_unconfirmed(struct case_result *result, const char *machine_failure)
{
    char *reason = format_string("%s, so its %s%s%s could not be confirmed", machine_failure,
                                 status_names[result->outcome], result->reason ? " by " : "",
                                 result->reason ? result->reason : "");
    char *output = copy_string(result->output);
    result_free(result);
    *result = (struct case_result){.outcome = STATUS_MISSING, .reason = reason, .output = output};
}

/* For a case that fails both times, but whose matching line only the shared worker printed. */
static void drop_unconfirmed_match(struct case_result *first, const struct case_result *retry)
{
    if (first->outcome == retry->outcome && first->divergence_count > 1 && result_has_output_match(first) &&
        !result_has_output_match(retry))
        result_remove_divergences(first, first->divergence_count - 1, first->divergence_count);
}

static void mark_as_unstable(const struct known_results *known, const struct test_case *test,
                             struct case_result *result)
{
    const bool is_listed = known->flakes && name_list_reason(known->flakes, test->name);
    result->status = is_listed ? STATUS_KNOWN_FLAKE : STATUS_FLAKE;
    char *reason = format_string("%s%s%s%s in only some of its runs", status_names[result->outcome],
                                 result->reason ? " (" : "", result->reason ? result->reason : "",
                                 result->reason ? ")" : "");
    free(result->reason);
    result->reason = reason;
}

void record_attempts(const struct run_setup *setup, struct recorder *recorder, struct attempt *first,
                     struct attempt *retry)
{
    const enum status outcome = first->result.outcome;
    if (retry && retry->result.outcome == STATUS_MISSING &&
        (outcome == STATUS_CRASH || outcome == STATUS_TIMED_OUT))
        mark_unconfirmed(&first->result, retry->result.reason);
    if (retry)
        drop_unconfirmed_match(&first->result, &retry->result);
    verdict_settle(&setup->known, setup->cases[first->index], first->previous, &first->result,
                   retry ? &retry->result : NULL);
    if (result_is_unstable(&first->result))
        mark_as_unstable(&setup->known, setup->cases[first->index], &first->result);
    recorder_add(recorder, first->index, &first->result);
    *first = (struct attempt){0};
    if (retry)
        *retry = (struct attempt){0};
}
