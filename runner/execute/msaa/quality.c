#include "runner/execute/msaa/quality.h"

#include "runner/base/text.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

struct quality_answer ask_quality_levels(struct execution *execution, DXGI_FORMAT format, UINT count)
{
    struct quality_answer answer = {.levels = UNTOUCHED_LEVELS};
    execution_enter_driver(execution);
    answer.result = ID3D11Device_CheckMultisampleQualityLevels(execution_device(execution)->d3d11, format,
                                                               count, &answer.levels);
    execution_leave_driver(execution);
    return answer;
}

UINT usable_levels(struct quality_answer answer)
{
    return SUCCEEDED(answer.result) && answer.levels != UNTOUCHED_LEVELS ? answer.levels : 0;
}

UINT quality_levels(struct execution *execution, DXGI_FORMAT format, UINT count)
{
    return usable_levels(ask_quality_levels(execution, format, count));
}

char *describe_levels(UINT levels)
{
    if (levels == UNTOUCHED_LEVELS)
        return format_string("the output untouched");
    return format_string("%u level%s", levels, levels == 1 ? "" : "s");
}

struct arguments {
    DXGI_FORMAT Format;
    UINT SampleCount;
    bool output;
    UINT levels[4];
    unsigned alternatives;
    UINT at_least;
    bool absent;
};

/* clang-format off */
#define FORMAT_AND_COUNT \
    {NAMED(struct arguments, Format), .kind = FIELD_FORMAT, .required = true}, \
    {NAMED(struct arguments, SampleCount), .required = true}
/* clang-format on */

static void report_levels(struct execution *execution, enum impact impact, const char *cause,
                          const char *expected, UINT levels)
{
    char *actual = describe_levels(levels);
    execution_diverged(
        execution,
        &(struct mismatch){.impact = impact, .cause = cause, .expected = expected, .actual = actual});
    free(actual);
}

static void judge_alternatives(struct execution *execution, const struct arguments *arguments, UINT levels)
{
    struct text expected = {0};
    bool matches = arguments->alternatives == 0;
    for (unsigned i = 0; i < arguments->alternatives; i++) {
        matches |= levels == arguments->levels[i];
        char *alternative = describe_levels(arguments->levels[i]);
        text_add_item(&expected, " or ", alternative);
        free(alternative);
    }
    if (!matches)
        report_levels(execution, IMPACT_ANSWER, "the quality query gives the wrong number of levels",
                      expected.chars, levels);
    free(expected.chars);
}

static void run_query(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    struct quality_answer answer = {.levels = UNTOUCHED_LEVELS};
    answer.result = ID3D11Device_CheckMultisampleQualityLevels(execution_device(execution)->d3d11,
                                                               arguments->Format, arguments->SampleCount,
                                                               arguments->output ? &answer.levels : NULL);
    execution_answered(execution, usable_levels(answer));
    if (!execution_returned(execution, answer.result))
        return;
    judge_alternatives(execution, arguments, answer.levels);
    if (usable_levels(answer) < arguments->at_least) {
        char *cause = format_string("%u samples are not offered", arguments->SampleCount);
        char *expected =
            format_string("at least %u for %s", arguments->at_least, dc_format_name(arguments->Format));
        report_levels(execution, IMPACT_MISSING, cause, expected, answer.levels);
        free(expected);
        free(cause);
    }
}

static const struct dc_constants untouched = {
    .prefix = "", .items = (const struct dc_constant[]){{"untouched", UNTOUCHED_LEVELS}, {0}}};

static const struct step_type quality_query_step = {
    CALL_STEP("CheckMultisampleQualityLevels"),
    .about = "The answer is `levels`, or is `at_least` so many. `\"output\": false` passes NULL for it.",
    .fields =
        (const struct field[]){
            FORMAT_AND_COUNT,
            {NAMED(struct arguments, output), .kind = FIELD_BOOL, .default_value = 1},
            {NAMED(struct arguments, levels), .kind = FIELD_ONE_OF,
             .count_at = MEMBER(struct arguments, alternatives),
             .element = &(const struct field){ELEMENT(UINT), .constants = &untouched}},
            {NAMED(struct arguments, at_least)},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .makes = &answer_kind,
    .returns_hresult = true,
    .run = run_query,
};

static void run_requirement(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const bool is_absent = quality_levels(execution, arguments->Format, arguments->SampleCount) == 0;
    if (is_absent != arguments->absent)
        execution_skip_for_capability(execution, !is_absent, "this device %s %u samples of the case's format",
                                      is_absent ? "lacks" : "offers", arguments->SampleCount);
}

static const struct step_type require_samples_step = {
    REQUIRE_STEP("samples"),
    .about =
        "Skips the case unless the format has a quality level at that count or, with `absent`, has none.",
    .fields =
        (const struct field[]){FORMAT_AND_COUNT, {NAMED(struct arguments, absent), .kind = FIELD_BOOL}, {0}},
    .arguments_size = sizeof(struct arguments),
    .run = run_requirement,
};

const struct step_type *const quality_steps[] = {&quality_query_step, &require_samples_step, NULL};
