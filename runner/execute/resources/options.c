#include "runner/execute/resources/options.h"

#include "runner/execute/execution.h"
#include "runner/execute/steps.h"

/* The answers to every query that has an option. */
struct answers {
    D3D11_FEATURE_DATA_D3D10_X_HARDWARE_OPTIONS downlevel;
    D3D11_FEATURE_DATA_D3D11_OPTIONS options;
    D3D11_FEATURE_DATA_D3D11_OPTIONS1 options1;
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options2;
    D3D11_FEATURE_DATA_D3D9_SHADOW_SUPPORT shadows;
    D3D11_FEATURE_DATA_D3D11_OPTIONS3 options3;
    D3D11_FEATURE_DATA_DOUBLES doubles;
    D3D11_FEATURE_DATA_D3D9_SIMPLE_INSTANCING_SUPPORT instancing;
    D3D11_FEATURE_DATA_THREADING threading;
};

/* An option's value is the offset of its BOOL or tier in struct answers. */
/* clang-format off */
#define OPTION(query, member) {#member, offsetof(struct answers, query.member)} /* NOLINT(bugprone-macro-parentheses) */
/* clang-format on */
static const struct dc_constant option_items[] = {
    OPTION(downlevel, ComputeShaders_Plus_RawAndStructuredBuffers_Via_Shader_4_x),
    OPTION(options, OutputMergerLogicOp),
    OPTION(options, UAVOnlyRenderingForcedSampleCount),
    OPTION(options, ClearView),
    OPTION(options, CopyWithOverlap),
    OPTION(options, ConstantBufferPartialUpdate),
    OPTION(options, ConstantBufferOffsetting),
    OPTION(options, MapNoOverwriteOnDynamicConstantBuffer),
    OPTION(options, MapNoOverwriteOnDynamicBufferSRV),
    OPTION(options, MultisampleRTVWithForcedSampleCountOne),
    OPTION(options, SAD4ShaderInstructions),
    OPTION(options, ExtendedDoublesShaderInstructions),
    OPTION(options, ExtendedResourceSharing),
    OPTION(options1, TiledResourcesTier),
    OPTION(options1, MinMaxFiltering),
    OPTION(options1, MapOnDefaultBuffers),
    OPTION(options2, ConservativeRasterizationTier),
    OPTION(options2, MapOnDefaultTextures),
    OPTION(shadows, SupportsDepthAsTextureWithLessEqualComparisonFilter),
    OPTION(options3, VPAndRTArrayIndexFromAnyShaderFeedingRasterizer),
    OPTION(doubles, DoublePrecisionFloatShaderOps),
    OPTION(instancing, SimpleInstancingSupported),
    OPTION(threading, DriverCommandLists),
    {0},
};
static const struct dc_constants option_constants = {.prefix = "", .items = option_items};

/* clang-format off */
#define QUERY(feature, member) {#feature, D3D11_FEATURE_##feature, MEMBER(struct answers, member)}
/* clang-format on */
static const struct query {
    const char *name;
    D3D11_FEATURE feature;
    struct member at;
} queries[] = {
    QUERY(D3D10_X_HARDWARE_OPTIONS, downlevel),
    QUERY(D3D11_OPTIONS, options),
    QUERY(D3D11_OPTIONS1, options1),
    QUERY(D3D11_OPTIONS2, options2),
    QUERY(D3D9_SHADOW_SUPPORT, shadows),
    QUERY(D3D11_OPTIONS3, options3),
    QUERY(DOUBLES, doubles),
    QUERY(D3D9_SIMPLE_INSTANCING_SUPPORT, instancing),
    QUERY(THREADING, threading),
};

static const struct query *find_query(size_t option)
{
    const struct query *query = queries;
    while (option < query->at.offset || option >= query->at.offset + query->at.size)
        query++;
    return query;
}

const char *query_of_option(size_t option)
{
    return find_query(option)->name;
}

const char *name_of_option(size_t option)
{
    return dc_constant_name(&option_constants, option);
}

static void run_requirement(struct execution *execution, const void *untyped)
{
    const struct option_arguments *arguments = untyped;
    ID3D11Device *device = execution_device(execution)->d3d11;
    struct answers all = {0};
    const struct query *query = find_query(arguments->name);
    ID3D11Device_CheckFeatureSupport(device, query->feature, (char *)&all + query->at.offset,
                                     (UINT)query->at.size);

    BOOL answer;
    memcpy(&answer, (const char *)&all + arguments->name, sizeof(answer));
    const bool is_offered = answer;
    if (is_offered == arguments->absent)
        execution_skip_for_capability(execution, is_offered, "this device %s %s",
                                      is_offered ? "reports" : "lacks", name_of_option(arguments->name));
}

static const struct step_type require_option_step = {
    REQUIRE_STEP("option"),
    .about =
        "Skips the case unless CheckFeatureSupport reports the option. With `absent`, skips it if it does.",
    .fields =
        (const struct field[]){
            {NAMED(struct option_arguments, name), .kind = FIELD_WORD, .constants = &option_constants,
             .required = true},
            {NAMED(struct option_arguments, absent), .kind = FIELD_BOOL},
            {0},
        },
    .arguments_size = sizeof(struct option_arguments),
    .run = run_requirement,
};

const struct step_type *const option_steps[] = {&require_option_step, NULL};
