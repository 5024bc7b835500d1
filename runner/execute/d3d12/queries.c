/* The steps that ask a Direct3D 12 device what it supports. */
#include "layer/formats/format.h"
#include "runner/base/text.h"
#include "runner/execute/execution.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

typedef D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS quality_query;

struct quality_arguments {
    DXGI_FORMAT Format;
    UINT SampleCount;
    UINT FeatureSupportDataSize;
    UINT at_least;
    UINT at_most;
    bool present;
};

/* clang-format off */
#define FORMAT_AND_COUNT \
    {NAMED(struct quality_arguments, Format), .kind = FIELD_FORMAT, .required = true}, \
    {NAMED(struct quality_arguments, SampleCount), .required = true}
/* clang-format on */

/* Preset in the output, to show an answer that was never written. No device has so many quality levels. */
#define UNWRITTEN 0xdeadbeefU

static HRESULT ask_levels(struct execution *execution, const struct quality_arguments *arguments, UINT size,
                          UINT *levels)
{
    /* The second item is spare room, for a driver that writes as much as an overstated size allows. */
    quality_query queries[2] = {
        {.Format = arguments->Format, .SampleCount = arguments->SampleCount, .NumQualityLevels = UNWRITTEN}};
    const HRESULT result = ID3D12Device_CheckFeatureSupport(
        execution_device(execution)->d3d12, D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, queries, size);
    *levels = queries->NumQualityLevels;
    return result;
}

static bool validate_query(const struct step *step, struct error *error)
{
    const struct quality_arguments *arguments = step->arguments;
    if (arguments->at_least > arguments->at_most)
        return set_error(error, "\"at_least\" is above \"at_most\"");
    return true;
}

static void run_query(struct execution *execution, const void *untyped)
{
    const struct quality_arguments *arguments = untyped;
    UINT levels;
    const HRESULT result = ask_levels(execution, arguments, arguments->FeatureSupportDataSize, &levels);
    if (!execution_returned(execution, result) || result == E_INVALIDARG)
        return;
    if (levels >= arguments->at_least && levels <= arguments->at_most) {
        execution_answered(execution, levels);
        return;
    }

    const bool too_few = levels < arguments->at_least;
    char *expected = format_string("NumQualityLevels of at %s %u", too_few ? "least" : "most",
                                   too_few ? arguments->at_least : arguments->at_most);
    char *actual = levels == UNWRITTEN ? format_string("not written") : format_string("%u", levels);
    execution_diverged(execution,
                       &(struct mismatch){.impact = too_few ? IMPACT_MISSING : IMPACT_ANSWER,
                                          .cause = too_few ? "a required sample count is not offered"
                                                           : "too many quality levels are reported",
                                          .expected = expected,
                                          .actual = actual});
    free(expected);
    free(actual);
}

static const struct step_type d3d12_quality_query_step = {
    CALL_STEP("CheckFeatureSupport"),
    .about =
        "Asks for D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS. NumQualityLevels, the answer, is from `at_least` "
        "to `at_most`, unless the call gives E_INVALIDARG.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            FORMAT_AND_COUNT,
            {NAMED(struct quality_arguments, FeatureSupportDataSize), .default_value = sizeof(quality_query),
             .max = 2 * sizeof(quality_query)},
            {NAMED(struct quality_arguments, at_least)},
            {NAMED(struct quality_arguments, at_most), .default_value = INT32_MAX},
            {0},
        },
    .arguments_size = sizeof(struct quality_arguments),
    .makes = &answer_kind,
    .returns_hresult = true,
    .validate = validate_query,
    .run = run_query,
};

static void run_samples_requirement(struct execution *execution, const void *untyped)
{
    const struct quality_arguments *arguments = untyped;
    UINT levels;
    const HRESULT result = ask_levels(execution, arguments, sizeof(quality_query), &levels);
    if (execution_relies_on(execution, "CheckFeatureSupport", result) && (levels > 0) != arguments->present)
        execution_skip_for_capability(execution, levels > 0, "this device %s %ux for %s",
                                      levels ? "offers" : "lacks", arguments->SampleCount,
                                      dc_format_name(arguments->Format));
}

static const struct step_type require_d3d12_samples_step = {
    REQUIRE_STEP("sample-count"),
    .about = "Skips the case unless the format has quality levels at this count or, with `present` false, "
             "has none.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            FORMAT_AND_COUNT,
            {NAMED(struct quality_arguments, present), .kind = FIELD_BOOL, .default_value = 1},
            {0},
        },
    .arguments_size = sizeof(struct quality_arguments),
    .run = run_samples_requirement,
};

struct tier_arguments {
    UINT tier;
    bool present;
};

static void run_tier_requirement(struct execution *execution, const void *untyped)
{
    const struct tier_arguments *arguments = untyped;
    D3D12_FEATURE_DATA_D3D12_OPTIONS options = {0};
    const HRESULT result = ID3D12Device_CheckFeatureSupport(
        execution_device(execution)->d3d12, D3D12_FEATURE_D3D12_OPTIONS, &options, sizeof(options));
    const UINT tier = options.TiledResourcesTier;
    if (execution_relies_on(execution, "CheckFeatureSupport", result) &&
        (tier >= arguments->tier) != arguments->present)
        execution_skip_for_capability(execution, tier >= arguments->tier,
                                      "this device has tiled resources tier %u", tier);
}

static const struct step_type require_tiled_tier_step = {
    REQUIRE_STEP("tiled-resources"),
    .about = "Skips the case unless the device has at least this tier or, with `present` false, is below it.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            {NAMED(struct tier_arguments, tier), .default_value = 1},
            {NAMED(struct tier_arguments, present), .kind = FIELD_BOOL, .default_value = 1},
            {0},
        },
    .arguments_size = sizeof(struct tier_arguments),
    .run = run_tier_requirement,
};

const struct step_type *const d3d12_query_steps[] = {&d3d12_quality_query_step, &require_d3d12_samples_step,
                                                     &require_tiled_tier_step, NULL};
