#include "runner/judge/gate.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

#define WARN "warn"

static bool add_word(struct gate *gate, const char *word, struct error *error)
{
    if (same_name(word, WARN)) {
        gate->fails_on_warn = true;
        return true;
    }
    if (impact_named(word)) {
        gate->excuses[impact_named(word)] = false;
        return true;
    }
    struct nearest nearest = {.wrong = word};
    for (enum impact impact = IMPACT_CRASH; impact < IMPACT_COUNT; impact++)
        nearest_consider(&nearest, impact_names[impact]);
    nearest_consider(&nearest, WARN);
    return set_error(error, "\"%.100s\" is not an impact%s", word, nearest_hint(&nearest));
}

bool gate_parse(const char *list, struct gate *gate, struct error *error)
{
    *gate = (struct gate){0};
    for (enum impact impact = IMPACT_CRASH; list && impact < IMPACT_COUNT; impact++)
        gate->excuses[impact] = true;
    const struct gate names_no_impact = *gate;
    bool ok = true;
    while (ok && list) {
        const size_t length = strcspn(list, ",");
        char *word = format_string("%.*s", (int)length, list);
        ok = add_word(gate, trimmed(word), error);
        free(word);
        list = list[length] ? list + length + 1 : NULL;
    }
    /* Whoever asks for `warn` alone wants a stricter run, and would not expect crashes to pass. */
    if (memcmp(gate->excuses, names_no_impact.excuses, sizeof(gate->excuses)) == 0)
        memset(gate->excuses, false, sizeof(gate->excuses));
    return ok;
}

char *gate_to_list(const struct gate *gate)
{
    if (memcmp(gate, &(struct gate){0}, sizeof(*gate)) == 0)
        return NULL;
    struct text list = {0};
    for (enum impact impact = IMPACT_CRASH; impact < IMPACT_COUNT; impact++)
        if (!gate->excuses[impact])
            text_add_item(&list, ",", impact_names[impact]);
    if (gate->fails_on_warn)
        text_add_item(&list, ",", WARN);
    return text_take(&list);
}

bool gate_is_unexpected(const struct gate *gate, enum status status)
{
    return status_is_bad(status) || (status == STATUS_WARN && gate->fails_on_warn);
}

static bool fails_for_divergence(const struct gate *gate, const struct divergence *divergence)
{
    if (divergence->only_warns)
        return gate->fails_on_warn;
    /* The user asked for this failure with --fail-on-output. */
    const bool is_output = strcmp(divergence->rule, dc_rule(DC_RULE_API_DRIVER_OUTPUT)->id) == 0;
    return is_output || divergence->side != SIDE_DEVICE || !gate->excuses[divergence->impact];
}

bool gate_fails(const struct gate *gate, const struct case_result *result)
{
    const enum status status = result->status;
    if (status != STATUS_FAIL && status != STATUS_CRASH && status != STATUS_TIMED_OUT)
        return gate_is_unexpected(gate, status);
    /* A crash has an impact with no divergence to carry it. */
    bool fails = !gate->excuses[result_impact(result)];
    for (size_t i = 0; i < result->divergence_count; i++)
        fails |= fails_for_divergence(gate, &result->divergences[i]);
    return fails;
}
