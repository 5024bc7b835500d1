#include "runner/schedule/attempt.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

char *symptom_of(const struct case_result *result)
{
    if (result->divergence_count == 0)
        return format_string("%d", result->outcome);
    const struct divergence *first = &result->divergences[0];
    return format_string("%d %s %s", result->outcome, first->rule, first->cause);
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

void record_attempts(const struct run_setup *setup, struct recorder *recorder, struct attempt *first,
                     struct attempt *retry)
{
    const enum status outcome = first->result.outcome;
    if (retry && retry->result.outcome == STATUS_MISSING &&
        (outcome == STATUS_CRASH || outcome == STATUS_TIMED_OUT))
        mark_unconfirmed(&first->result, retry->result.reason);
    verdict_settle(&setup->known, setup->cases[first->index], first->previous, &first->result,
                   retry ? &retry->result : NULL);
    recorder_add(recorder, first->index, &first->result);
    *first = (struct attempt){0};
    if (retry)
        *retry = (struct attempt){0};
}
