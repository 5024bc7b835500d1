/* The steps that ask which textures a device supports. */
#include "layer/api/generated/constant_sets.h"
#include "layer/formats/format.h"
#include "runner/base/text.h"
#include "runner/execute/execution.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

struct arguments {
    DXGI_FORMAT Format;
    UINT set;
    UINT clear;
    bool only_warns;
    UINT preset;
    UINT FeatureSupportDataSize;
    D3D11_FEATURE Feature;
};

/* clang-format off */
#define FORMAT_AND_BITS \
    {NAMED(struct arguments, Format), .kind = FIELD_FORMAT, .required = true}, \
    {NAMED(struct arguments, set), .kind = FIELD_FLAGS, .constants = &dc_d3d11_format_support_constants}, \
    {NAMED(struct arguments, clear), .kind = FIELD_FLAGS, .constants = &dc_d3d11_format_support_constants}
#define QUERY_FIELDS \
    FORMAT_AND_BITS, \
    {NAMED(struct arguments, only_warns), .kind = FIELD_BOOL}, \
    {NAMED(struct arguments, preset)}
/* clang-format on */

static bool validate(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    if (arguments->set & arguments->clear)
        return set_error(error, "a bit is in both \"set\" and \"clear\"");
    return true;
}

static void report_bits(struct execution *execution, const struct arguments *arguments, UINT support,
                        UINT wrong_bits, bool must_be_set)
{
    if (!wrong_bits)
        return;
    const struct dc_flag_names names = dc_flag_names(&dc_d3d11_format_support_constants, wrong_bits);
    char *expected = format_string("%s %s for %s", names.text, must_be_set ? "set" : "clear",
                                   dc_format_name(arguments->Format));
    char *actual = format_string("%s, in the mask 0x%x", must_be_set ? "clear" : "set", support);
    execution_diverged(execution, &(struct mismatch){
                                      .only_warns = arguments->only_warns,
                                      .impact = must_be_set ? IMPACT_MISSING : IMPACT_ANSWER,
                                      .cause = must_be_set ? "a required capability is not advertised"
                                                           : "a capability is advertised that must be absent",
                                      .expected = expected,
                                      .actual = actual,
                                  });
    free(expected);
    free(actual);
}

static void judge(struct execution *execution, const struct arguments *arguments, HRESULT result,
                  UINT support)
{
    if (!execution_returned(execution, result))
        return;
    report_bits(execution, arguments, support, arguments->set & ~support, true);
    report_bits(execution, arguments, support, arguments->clear & support, false);
}

static void run_format_query(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    UINT support = arguments->preset;
    const HRESULT result =
        ID3D11Device_CheckFormatSupport(execution_device(execution)->d3d11, arguments->Format, &support);
    judge(execution, arguments, result, support);
}

static const struct step_type check_format_support_step = {
    CALL_STEP("CheckFormatSupport"),
    .about = "The mask has every bit of `set` and none of `clear`. It holds `preset` before the call.",
    .fields = (const struct field[]){QUERY_FIELDS, {0}},
    .arguments_size = sizeof(struct arguments),
    .returns_hresult = true,
    .validate = validate,
    .run = run_format_query,
};

static UINT advertised(struct execution *execution, DXGI_FORMAT format)
{
    UINT support = 0;
    const HRESULT result =
        ID3D11Device_CheckFormatSupport(execution_device(execution)->d3d11, format, &support);
    return SUCCEEDED(result) ? support : 0;
}

static void run_feature_query(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    /* The second item is spare room, for a driver that writes as much as an overstated size allows. */
    D3D11_FEATURE_DATA_FORMAT_SUPPORT data[2] = {{arguments->Format, arguments->preset}};
    const HRESULT result = ID3D11Device_CheckFeatureSupport(
        execution_device(execution)->d3d11, arguments->Feature, data, arguments->FeatureSupportDataSize);
    judge(execution, arguments, result, data->OutFormatSupport);
    if (arguments->Feature != D3D11_FEATURE_FORMAT_SUPPORT)
        return;

    const UINT other = advertised(execution, arguments->Format);
    if (FAILED(result) || data->OutFormatSupport == other)
        return;
    char *expected = format_string("0x%x, as from CheckFormatSupport", other);
    char *actual = format_string("0x%x", data->OutFormatSupport);
    execution_diverged(execution, &(struct mismatch){.cause = "the two format queries disagree",
                                                     .expected = expected,
                                                     .actual = actual});
    free(expected);
    free(actual);
}

static const struct step_type check_feature_support_step = {
    CALL_STEP("CheckFeatureSupport"),
    .about = "As CheckFormatSupport, through D3D11_FEATURE_FORMAT_SUPPORT. The two must give the same mask. "
             "Another `Feature` is for testing the result of an invalid query.",
    .fields =
        (const struct field[]){
            QUERY_FIELDS,
            {NAMED(struct arguments, FeatureSupportDataSize),
             .default_value = sizeof(D3D11_FEATURE_DATA_FORMAT_SUPPORT),
             .max = 2 * sizeof(D3D11_FEATURE_DATA_FORMAT_SUPPORT)},
            {NAMED(struct arguments, Feature), .default_value = D3D11_FEATURE_FORMAT_SUPPORT},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .returns_hresult = true,
    .validate = validate,
    .run = run_feature_query,
};

static void run_requirement(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const UINT support = advertised(execution, arguments->Format);
    const UINT missing = arguments->set & ~support;
    const UINT present = arguments->clear & support;
    if (!missing && !present)
        return;
    const struct dc_flag_names names =
        dc_flag_names(&dc_d3d11_format_support_constants, missing ? missing : present);
    execution_skip_for_capability(execution, !missing, "%s %s %s on this device",
                                  dc_format_name(arguments->Format), missing ? "lacks" : "has", names.text);
}

static const struct step_type require_format_support_step = {
    REQUIRE_STEP("format-support"),
    .about = "Skips the case unless CheckFormatSupport gives every bit of `set` and none of `clear`.",
    .fields = (const struct field[]){FORMAT_AND_BITS, {0}},
    .arguments_size = sizeof(struct arguments),
    .validate = validate,
    .run = run_requirement,
};

static void run_size_requirement(struct execution *execution, const void *arguments)
{
    (void)arguments;
    D3D11_FEATURE_DATA_D3D9_OPTIONS options = {0};
    const HRESULT result = ID3D11Device_CheckFeatureSupport(
        execution_device(execution)->d3d11, D3D11_FEATURE_D3D9_OPTIONS, &options, sizeof(options));
    if (SUCCEEDED(result) && options.FullNonPow2TextureSupport)
        execution_skip_for_capability(execution, true, "this device reports FullNonPow2TextureSupport");
}

static const struct step_type require_power_of_two_step = {
    REQUIRE_STEP("power-of-two-limits"),
    .about = "Skips the case if the device reports FullNonPow2TextureSupport.",
    .run = run_size_requirement,
};

const struct step_type *const support_steps[] = {&check_format_support_step, &check_feature_support_step,
                                                 &require_format_support_step, &require_power_of_two_step,
                                                 NULL};
