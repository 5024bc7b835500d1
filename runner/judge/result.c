#include "runner/judge/result.h"

#include "runner/base/encoding.h"

#include <string.h>

static const char *const side_names[] = {
    [SIDE_DEVICE] = "device", [SIDE_LAYER] = "layer", [SIDE_CASE] = "case", NULL};

static const struct property divergence_properties[] = {
    {PROPERTY(divergence, side, WORD), .words = side_names},
    {PROPERTY(divergence, only_warns, FLAG), .optional = true},
    {PROPERTY(divergence, impact, WORD), .optional = true, .words = impact_names},
    {PROPERTY(divergence, step, COUNT)},
    {PROPERTY(divergence, call, TEXT)},
    {PROPERTY(divergence, rule, TEXT)},
    {PROPERTY(divergence, basis, WORD), .words = dc_basis_names},
    {PROPERTY(divergence, cause, TEXT)},
    {PROPERTY(divergence, expected, TEXT)},
    {PROPERTY(divergence, actual, TEXT)},
    {PROPERTY(divergence, evidence, OBJECT), .optional = true},
    {PROPERTY(divergence, dump, TEXTS), .optional = true},
    {0},
};

static const struct shape divergence_shape = {sizeof(struct divergence), divergence_properties};

static const struct property result_properties[] = {
    {PROPERTY(case_result, status, WORD), .words = status_names},
    {PROPERTY(case_result, outcome, WORD), .words = status_names},
    {PROPERTY(case_result, reason, TEXT), .optional = true},
    {PROPERTY(case_result, output, TEXT), .optional = true},
    {PROPERTY(case_result, backtrace, TEXTS), .optional = true},
    {PROPERTY(case_result, outcomes, OBJECT), .optional = true},
    {PROPERTY(case_result, no_device, FLAG), .optional = true},
    {PROPERTY(case_result, offers_more, FLAG), .optional = true},
    {PROPERTY(case_result, seconds, SECONDS), .optional = true},
    {PROPERTY(case_result, driver_seconds, SECONDS), .optional = true},
    {PROPERTY(case_result, notes, OBJECT), .optional = true},
    {PROPERTY(case_result, divergences, LIST), .optional = true, .shape = &divergence_shape,
     .count_offset = offsetof(struct case_result, divergence_count)},
    {0},
};

const struct shape result_shape = {sizeof(struct case_result), result_properties};

cJSON *result_to_json(const struct case_result *result)
{
    return shape_to_json(&result_shape, result);
}

bool result_from_json(const cJSON *json, struct case_result *result, struct error *error)
{
    if (shape_from_json(&result_shape, json, result, error))
        return true;
    result_free(result);
    return false;
}

void result_free(struct case_result *result)
{
    shape_free(&result_shape, result);
}

void result_remove_divergences(struct case_result *result, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        shape_free(&divergence_shape, &result->divergences[i]);
    memmove(&result->divergences[first], &result->divergences[end],
            (result->divergence_count - end) * sizeof(*result->divergences));
    result->divergence_count -= end - first;
}

const char *result_last_output(const struct case_result *result)
{
    static const size_t max_bytes = 1500;
    const char *output = result->output;
    if (!output || strlen(output) <= max_bytes)
        return output;
    const char *start = output + valid_text_length(output, strlen(output) - max_bytes);
    const char *newline = strchr(start, '\n');
    return newline ? newline + 1 : start;
}

bool result_was_executed(const struct case_result *result)
{
    return result->outcome != STATUS_MISSING && !result->no_device && !result_was_skip_listed(result);
}

bool result_was_skip_listed(const struct case_result *result)
{
    /* A case on a skip list never starts, so it is the only kind of Skip with a device that takes no time. */
    return result->outcome == STATUS_SKIP && !result->no_device && result->seconds <= 0;
}

bool result_was_judged(const struct case_result *result)
{
    return result->outcome != STATUS_SKIP && result->outcome != STATUS_MISSING;
}

enum impact result_impact(const struct case_result *result)
{
    if (result->outcome == STATUS_CRASH || result->outcome == STATUS_TIMED_OUT)
        return IMPACT_CRASH;
    /* Only a device that was refused fails with no divergence. */
    if (result->outcome == STATUS_FAIL && result->divergence_count == 0)
        return IMPACT_MISSING;
    enum impact gravest = IMPACT_NONE;
    for (size_t i = 0; i < result->divergence_count; i++)
        if (result->divergences[i].only_warns == (result->outcome == STATUS_WARN))
            gravest = graver_impact(gravest, result->divergences[i].impact);
    return gravest;
}

const char *result_status_text(const struct case_result *result)
{
    return result->status == STATUS_UNEXPECTED_IMPROVEMENT ? improvement_name(result->outcome)
                                                           : status_names[result->status];
}

const char *side_name(enum side side)
{
    return side_names[side];
}
