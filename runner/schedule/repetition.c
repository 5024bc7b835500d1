#include "runner/schedule/repetition.h"

#include "runner/schedule/output_filter.h"

/* Between equal outcomes, the worse one is the one that --fail-on and a baseline are less likely to excuse.
 */
static bool is_worse(const struct case_result *result, const struct case_result *other)
{
    if (result->outcome != other->outcome)
        return result->outcome > other->outcome;
    if (result_has_output_match(result) != result_has_output_match(other))
        return result_has_output_match(result);
    const enum impact impact = result_impact(other);
    return graver_impact(impact, result_impact(result)) != impact;
}

void repetition_add(struct repetition *repetition, struct case_result *result)
{
    struct case_result *worst = &repetition->worst;
    const double seconds = worst->seconds + result->seconds;
    const double driver_seconds = worst->driver_seconds + result->driver_seconds;
    /* A garbled answer may name a status that is no outcome. */
    repetition->outcomes[result->outcome < STATUS_MISSING ? result->outcome : STATUS_MISSING]++;
    if (repetition->count++ == 0 || is_worse(result, worst)) {
        result_free(worst);
        *worst = *result;
        *result = (struct case_result){0};
    }
    result_free(result);
    worst->seconds = seconds;
    worst->driver_seconds = driver_seconds;
}

struct case_result repetition_take(struct repetition *repetition)
{
    struct case_result result = repetition->worst;
    if (repetition->count > 1) {
        result.outcomes = cJSON_CreateObject();
        for (enum status outcome = 0; outcome <= STATUS_MISSING; outcome++)
            if (repetition->outcomes[outcome] > 0)
                cJSON_AddNumberToObject(result.outcomes, status_names[outcome],
                                        repetition->outcomes[outcome]);
    }
    *repetition = (struct repetition){0};
    return result;
}

bool result_is_unstable(const struct case_result *result)
{
    return cJSON_GetArraySize(result->outcomes) > 1 && result->outcome >= STATUS_FAIL &&
           result->outcome != STATUS_MISSING;
}
