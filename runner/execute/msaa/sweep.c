/*
 * The steps that try one format at many sample counts. What is right at each count depends on the device's
 * own answer there, which a case has no conditional to follow. Each step lists all that is wrong in one
 * divergence.
 */
#include "layer/api/generated/constant_sets.h"
#include "runner/base/text.h"
#include "runner/execute/msaa/quality.h"
#include "runner/execute/steps.h"
#include "runner/judge/expectation.h"

#include <stdlib.h>

#define SWEEP_STEP(what) .verb = "sweep", .selector = "sweep", .name = (what), .tests_its_calls = true

enum count_choice {
    COUNTS_OFFERED,
    COUNTS_LACKING
};

enum quality_choice {
    QUALITY_EACH,
    QUALITY_NUMBER_OF_LEVELS,
    QUALITY_STANDARD,
    QUALITY_CENTER
};

struct arguments {
    DXGI_FORMAT Format;
    UINT counts[2 * MAX_SAMPLES];
    unsigned count_total;
    HRESULT result;
    bool has_result;
    UINT levels;
    bool has_levels;
    UINT BindFlags;
    enum count_choice where;
    enum quality_choice quality;
    bool resolves;
};

/* clang-format off */
#define FORMAT {NAMED(struct arguments, Format), .kind = FIELD_FORMAT, .required = true}
#define COUNTS_AND_RESULT \
    {NAMED(struct arguments, counts), .kind = FIELD_LIST, .required = true, .min = 1, \
     .count_at = MEMBER(struct arguments, count_total), .element = &(const struct field){ELEMENT(UINT)}}, \
    {NAMED(struct arguments, result), .constants = &hresult_constants, \
     .count_at = MEMBER(struct arguments, has_result)}
/* clang-format on */

enum {
    MAX_LISTED = 4
};

struct mismatch_list {
    struct text list;
    unsigned count;
};

PRINTF_LIKE(2) static void add_mismatch(struct mismatch_list *mismatches, const char *format, ...)
{
    if (mismatches->count++ >= MAX_LISTED)
        return;
    text_add(&mismatches->list, mismatches->list.length ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&mismatches->list, format, arguments);
    va_end(arguments);
}

/* Frees `expected` and the list. */
static void report_mismatches(struct execution *execution, enum impact impact, const char *cause,
                              char *expected, struct mismatch_list *mismatches)
{
    if (mismatches->count > MAX_LISTED)
        text_format(&mismatches->list, "; and %u more", mismatches->count - MAX_LISTED);
    if (mismatches->count)
        execution_diverged(execution, &(struct mismatch){.impact = impact,
                                                         .cause = cause,
                                                         .expected = expected,
                                                         .actual = mismatches->list.chars});
    free(mismatches->list.chars);
    free(expected);
}

static bool is_wanted(const struct arguments *arguments, HRESULT result)
{
    return (uint32_t)arguments->result == ANY_FAILURE ? FAILED(result) : result == arguments->result;
}

static char *describe_answer(HRESULT result, UINT levels, bool with_levels)
{
    char *code = describe_hresult(result), *output = describe_levels(levels);
    char *both = with_levels ? format_string("%s and %s", code, output) : format_string("%s", code);
    free(output);
    free(code);
    return both;
}

static bool is_right_answer(const struct arguments *arguments, struct quality_answer answer)
{
    if (!arguments->has_result)
        return usable_levels(answer) == arguments->levels;
    return is_wanted(arguments, answer.result) &&
           (arguments->has_levels ? answer.levels == arguments->levels : answer.levels != UNTOUCHED_LEVELS);
}

static bool expects_something(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    if (!arguments->has_result && !arguments->has_levels)
        return set_error(error, "give \"result\", \"levels\" or both");
    return true;
}

static void sweep_query(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    struct mismatch_list mismatches = {0};
    for (unsigned i = 0; i < arguments->count_total; i++) {
        const struct quality_answer answer =
            ask_quality_levels(execution, arguments->Format, arguments->counts[i]);
        if (is_right_answer(arguments, answer))
            continue;
        char *actual = describe_answer(answer.result, answer.levels, true);
        add_mismatch(&mismatches, "%s at count %u", actual, arguments->counts[i]);
        free(actual);
    }
    report_mismatches(execution, IMPACT_ANSWER, "the quality query gives the wrong answer",
                      describe_answer(arguments->result, arguments->levels, arguments->has_levels),
                      &mismatches);
}

static const struct step_type sweep_query_step = {
    SWEEP_STEP("query"),
    .about = "At each of `counts`, CheckMultisampleQualityLevels gives `result` and `levels`. Without "
             "`result`, a failure counts as zero levels.",
    .fields =
        (const struct field[]){
            FORMAT,
            COUNTS_AND_RESULT,
            {NAMED(struct arguments, levels), .count_at = MEMBER(struct arguments, has_levels)},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .validate = expects_something,
    .run = sweep_query,
};

static void try_creation(struct execution *execution, const struct arguments *arguments,
                         DXGI_SAMPLE_DESC samples, struct mismatch_list *mismatches)
{
    const D3D11_TEXTURE2D_DESC desc = {.Width = 4,
                                       .Height = 4,
                                       .MipLevels = 1,
                                       .ArraySize = 1,
                                       .Format = arguments->Format,
                                       .SampleDesc = samples,
                                       .BindFlags = arguments->BindFlags};
    ID3D11Texture2D *texture = NULL;
    execution_enter_driver(execution);
    const HRESULT result =
        ID3D11Device_CreateTexture2D(execution_device(execution)->d3d11, &desc, NULL, &texture);
    if (SUCCEEDED(result))
        dc_release(texture);
    execution_leave_driver(execution);
    if (is_wanted(arguments, result))
        return;

    char *code = describe_hresult(result);
    const char *pattern =
        dc_constant_name(&dc_d3d11_standard_multisample_quality_levels_constants, samples.Quality);
    if (pattern)
        add_mismatch(mismatches, "%s at Count %u, Quality %s", code, samples.Count, pattern);
    else
        add_mismatch(mismatches, "%s at Count %u, Quality %u", code, samples.Count, samples.Quality);
    free(code);
}

static void try_count(struct execution *execution, const struct arguments *arguments, UINT count, UINT levels,
                      struct mismatch_list *mismatches)
{
    const UINT qualities[] = {
        [QUALITY_EACH] = levels ? levels - 1 : 0,
        [QUALITY_NUMBER_OF_LEVELS] = levels,
        [QUALITY_STANDARD] = (UINT)D3D11_STANDARD_MULTISAMPLE_PATTERN,
        [QUALITY_CENTER] = (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN,
    };
    const UINT last = qualities[arguments->quality];
    if (arguments->quality == QUALITY_EACH)
        for (UINT quality = 0; quality < last && quality < MAX_QUALITIES; quality++)
            try_creation(execution, arguments, (DXGI_SAMPLE_DESC){count, quality}, mismatches);
    try_creation(execution, arguments, (DXGI_SAMPLE_DESC){count, last}, mismatches);
}

static void sweep_creation(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const bool wants_offered = arguments->where == COUNTS_OFFERED;
    struct mismatch_list mismatches = {0};
    bool tried = false;
    for (unsigned i = 0; i < arguments->count_total; i++) {
        const UINT levels = quality_levels(execution, arguments->Format, arguments->counts[i]);
        if ((levels > 0) == wants_offered) {
            try_count(execution, arguments, arguments->counts[i], levels, &mismatches);
            tried = true;
        }
    }
    report_mismatches(execution, SUCCEEDED(arguments->result) ? IMPACT_MISSING : IMPACT_LENIENT,
                      SUCCEEDED(arguments->result)
                          ? "CreateTexture2D refuses what the quality query offers"
                          : "CreateTexture2D does not refuse what the quality query rules out",
                      describe_hresult(arguments->result), &mismatches);
    if (!tried)
        execution_skip_for_capability(execution, !wants_offered,
                                      "this device %s none of these sample counts of %s",
                                      wants_offered ? "offers" : "lacks", dc_format_name(arguments->Format));
}

static const struct dc_constants count_choices = {
    .prefix = "",
    .items = (const struct dc_constant[]){{"offered", COUNTS_OFFERED}, {"lacking", COUNTS_LACKING}, {0}},
};

static const struct dc_constants quality_choices = {
    .prefix = "",
    .items = (const struct dc_constant[]){{"each", QUALITY_EACH},
                                          {"number-of-levels", QUALITY_NUMBER_OF_LEVELS},
                                          {"standard", QUALITY_STANDARD},
                                          {"center", QUALITY_CENTER},
                                          {0}},
};

static const struct step_type sweep_creation_step = {
    SWEEP_STEP("creation"),
    .about =
        "CreateTexture2D gives `result` at those of `counts` that the quality query says are offered, or "
        "lacking. The case is skipped if there is none. `findings` is what all the calls raise together.",
    .fields =
        (const struct field[]){
            FORMAT,
            {NAMED(struct arguments, BindFlags), .kind = FIELD_FLAGS,
             .constants = &dc_d3d11_bind_flag_constants, .required = true},
            COUNTS_AND_RESULT,
            {NAMED(struct arguments, where), .kind = FIELD_WORD, .constants = &count_choices,
             .required = true},
            {NAMED(struct arguments, quality), .kind = FIELD_WORD, .constants = &quality_choices,
             .required = true},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = sweep_creation,
};

static bool has_typeless_parent(const struct step *step, struct error *error)
{
    const DXGI_FORMAT id = ((const struct arguments *)step->arguments)->Format;
    if (!dc_format(id) || dc_format(id)->family == id)
        return set_error(error, "%s has no typeless parent", dc_format_name(id));
    return true;
}

static void sweep_family(struct execution *execution, const void *untyped)
{
    const struct dc_format *format = dc_format(((const struct arguments *)untyped)->Format);
    struct mismatch_list mismatches = {0};
    for (UINT count = 2; format && count <= MAX_SAMPLES; count++) {
        const UINT own = quality_levels(execution, format->id, count);
        const UINT parents = quality_levels(execution, format->family, count);
        if (own != parents)
            add_mismatch(&mismatches, "at count %u, %u for %s and %u for %s", count, own, format->name,
                         parents, dc_format_name(format->family));
    }
    report_mismatches(execution, IMPACT_ANSWER,
                      "a format and its typeless parent report different quality levels",
                      format_string("equal numbers of levels"), &mismatches);
}

static const struct step_type sweep_family_step = {
    SWEEP_STEP("family"),
    .about = "At each count from 2 to 32, the format has as many quality levels as its typeless parent.",
    .fields = (const struct field[]){FORMAT, {0}},
    .arguments_size = sizeof(struct arguments),
    .validate = has_typeless_parent,
    .run = sweep_family,
};

static void expect_bit(struct execution *execution, UINT support, UINT bit, bool must_be_set,
                       const char *reason, bool only_warns)
{
    if (((support & bit) != 0) == must_be_set)
        return;
    const char *name = dc_constant_name(&dc_d3d11_format_support_constants, bit);
    char *cause = format_string("%s is %s, though %s", name, must_be_set ? "clear" : "set", reason);
    char *expected = format_string("%s %s", name, must_be_set ? "set" : "clear");
    char *actual = format_string("the mask 0x%x", support);
    execution_diverged(
        execution,
        &(struct mismatch){.only_warns = only_warns, .cause = cause, .expected = expected, .actual = actual});
    free(actual);
    free(expected);
    free(cause);
}

static void sweep_support(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    bool multisamples = false;
    for (UINT count = 2; count <= MAX_SAMPLES; count++)
        multisamples |= quality_levels(execution, arguments->Format, count) > 0;
    UINT support = 0;
    if (FAILED(
            ID3D11Device_CheckFormatSupport(execution_device(execution)->d3d11, arguments->Format, &support)))
        support = 0;

    expect_bit(execution, support, D3D11_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET, multisamples,
               multisamples ? "a count has quality levels" : "no count has a quality level", false);
    /* The format tables do not tell "disallowed" from "not applicable", so an extra bit only warns. */
    if (!arguments->resolves)
        expect_bit(execution, support, D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE, false,
                   "the format has no mean", true);
    else if (multisamples)
        expect_bit(execution, support, D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE, true,
                   "the format is multisampled", false);
}

static const struct step_type sweep_support_step = {
    SWEEP_STEP("support"),
    .about = "CheckFormatSupport has MULTISAMPLE_RENDERTARGET exactly if a count from 2 to 32 has a quality "
             "level, "
             "and then MULTISAMPLE_RESOLVE if the format `resolves`.",
    .fields =
        (const struct field[]){
            FORMAT, {NAMED(struct arguments, resolves), .kind = FIELD_BOOL, .required = true}, {0}},
    .arguments_size = sizeof(struct arguments),
    .run = sweep_support,
};

const struct step_type *const sweep_steps[] = {&sweep_query_step, &sweep_creation_step, &sweep_family_step,
                                               &sweep_support_step, NULL};
