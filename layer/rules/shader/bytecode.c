#include "layer/rules/shader/bytecode.h"

#include "layer/dxbc/checksum.h"

#include <stdio.h>

#define BYTECODE DC_PARAMETER("pShaderBytecode")

struct dc_profile_name dc_profile_name(const struct dc_program *program)
{
    struct dc_profile_name name;
    snprintf(name.text, sizeof(name.text), "%cs_%u_%u",
             program->stage < DC_STAGE_COUNT ? dc_stage_name(program->stage)[0] : '?',
             program->model >> 4 & 15, program->model & 15);
    return name;
}

bool dc_check_container(const void *bytecode, size_t length, const char *parameter, struct dc_shader *shader,
                        struct dc_findings *findings)
{
    struct dc_dxbc_bytes container;
    struct dc_dxbc_error error;
    if (!dc_dxbc_open(bytecode, length, &container, &error) || !dc_read_shader(container, shader, &error)) {
        dc_findings_add_at(findings,
                           dc_dxbc_has_other_magic(bytecode, length) ? DC_RULE_BYTECODE_FORMAT
                                                                     : DC_RULE_BYTECODE_MALFORMED,
                           DC_PARAMETER(parameter), "the bytecode cannot be read: %s", error.text);
        return false;
    }
    if (!shader->has_program && dc_dxbc_find_chunk(container, "DXIL").data) {
        dc_findings_add_at(
            findings, DC_RULE_BYTECODE_FORMAT, DC_PARAMETER(parameter),
            "the bytecode is DXIL, for shader model 6; Direct3D 11 takes only models 4.0 to 5.0");
        return false;
    }
    if (!dc_dxbc_has_right_checksum(container))
        dc_findings_add_at(findings, DC_RULE_BYTECODE_CHECKSUM, DC_PARAMETER(parameter),
                           "the checksum in the header is not that of the container's %u bytes",
                           container.size);
    if (length > container.size)
        dc_findings_add_at(findings, DC_RULE_BYTECODE_LENGTH, DC_PARAMETER("BytecodeLength"),
                           "BytecodeLength is %llu; the container's header gives its size as %u",
                           (unsigned long long)length, container.size);
    return true;
}

/* The first feature level that guarantees the stage. */
static D3D_FEATURE_LEVEL feature_level_of_stage(enum dc_stage stage)
{
    if (stage == DC_STAGE_VERTEX || stage == DC_STAGE_PIXEL)
        return D3D_FEATURE_LEVEL_9_1;
    return stage == DC_STAGE_GEOMETRY ? D3D_FEATURE_LEVEL_10_0 : D3D_FEATURE_LEVEL_11_0;
}

bool dc_check_stage_support(const struct dc_device_facts *device, enum dc_stage stage,
                            struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL needed = feature_level_of_stage(stage);
    const bool is_compute = stage == DC_STAGE_COMPUTE;
    if (device->feature_level >= needed || (is_compute && device->has_raw_and_structured_buffers))
        return true;
    dc_findings_add(findings, DC_RULE_BYTECODE_STAGE_UNSUPPORTED,
                    "%s shaders need feature level %s%s; the device has %s", dc_stage_name(stage),
                    dc_feature_level_name(needed),
                    is_compute ? ", or ComputeShaders_Plus_RawAndStructuredBuffers_Via_Shader_4_x" : "",
                    dc_feature_level_name(device->feature_level));
    return false;
}

static bool check_stage(enum dc_stage stage, const struct dc_shader *shader, struct dc_findings *findings)
{
    if (!shader->has_program)
        dc_findings_add_at(findings, DC_RULE_BYTECODE_MALFORMED, BYTECODE,
                           "the container has no SHDR or SHEX chunk; a signature alone is not a shader");
    else if (shader->program.stage != stage)
        dc_findings_add_at(findings, DC_RULE_BYTECODE_STAGE, BYTECODE,
                           "the bytecode was compiled for %s; this method needs a %s shader",
                           dc_profile_name(&shader->program).text, dc_stage_name(stage));
    return shader->has_program && shader->program.stage == stage;
}

/* 0 for a model that Direct3D 11 lacks. */
static D3D_FEATURE_LEVEL feature_level_of_model(const struct dc_shader *shader)
{
    switch (shader->program.model) {
    case DC_MODEL_4_0:
        /* Windows takes level_9_3 code at 9_1 too: Wine's d3d11 tests, test_create_shader. */
        return shader->has_level_9_code ? D3D_FEATURE_LEVEL_9_1 : D3D_FEATURE_LEVEL_10_0;
    case DC_MODEL_4_1:
        return D3D_FEATURE_LEVEL_10_1;
    case DC_MODEL_5_0:
        return D3D_FEATURE_LEVEL_11_0;
    default:
        return (D3D_FEATURE_LEVEL)0;
    }
}

static bool check_model(const struct dc_device_facts *device, const struct dc_shader *shader,
                        struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL needed = feature_level_of_model(shader);
    if (!needed)
        dc_findings_add_at(findings, DC_RULE_BYTECODE_MODEL, BYTECODE,
                           "the bytecode was compiled for %s; Direct3D 11 takes only models 4.0, 4.1 and 5.0",
                           dc_profile_name(&shader->program).text);
    else if (device->feature_level < needed)
        dc_findings_add_at(
            findings, DC_RULE_BYTECODE_MODEL, BYTECODE,
            "the bytecode was compiled for %s, which needs feature level %s; the device has %s",
            dc_profile_name(&shader->program).text, dc_feature_level_name(needed),
            dc_feature_level_name(device->feature_level));
    return needed && device->feature_level >= needed;
}

static bool is_raw_or_structured(const struct dc_declared_resource *resource)
{
    return resource->dimension == DC_DECLARED_RAW_BUFFER ||
           resource->dimension == DC_DECLARED_STRUCTURED_BUFFER;
}

/* The first feature level that allows the UAV in this slot. 0 if the slot is not declared. */
static D3D_FEATURE_LEVEL feature_level_of_uav(const struct dc_program *program, unsigned slot)
{
    if (!(program->uav_mask >> slot & 1))
        return (D3D_FEATURE_LEVEL)0;
    const bool is_compute = program->stage == DC_STAGE_COMPUTE;
    if (slot >= D3D11_PS_CS_UAV_REGISTER_COUNT || (!is_compute && program->stage != DC_STAGE_PIXEL))
        return D3D_FEATURE_LEVEL_11_1;
    return is_compute && slot == 0 && is_raw_or_structured(&program->uavs[0]) ? D3D_FEATURE_LEVEL_10_0
                                                                              : D3D_FEATURE_LEVEL_11_0;
}

/* Reports the first UAV that the feature level does not allow. */
static void check_uavs(D3D_FEATURE_LEVEL feature_level, enum dc_rule_id rule,
                       const struct dc_program *program, struct dc_findings *findings)
{
    for (unsigned slot = 0; slot < DC_UAV_SLOTS && program->uav_mask >> slot; slot++) {
        const D3D_FEATURE_LEVEL needed = feature_level_of_uav(program, slot);
        if (feature_level >= needed)
            continue;
        dc_findings_add_at(findings, rule, BYTECODE,
                           "the %s shader declares a UAV in u%u, which needs feature level %s and not %s",
                           dc_stage_name(program->stage), slot, dc_feature_level_name(needed),
                           dc_feature_level_name(feature_level));
        return;
    }
}

static void check_raw_buffers(const struct dc_program *program, struct dc_findings *findings)
{
    for (unsigned slot = 0; slot < DC_RESOURCE_SLOTS; slot++) {
        if (!is_raw_or_structured(&program->resources[slot]))
            continue;
        dc_findings_add_at(
            findings, DC_RULE_BYTECODE_OPTIONAL_FEATURE, BYTECODE,
            "the shader declares a raw or structured buffer in t%u, and the device does not report "
            "ComputeShaders_Plus_RawAndStructuredBuffers_Via_Shader_4_x",
            slot);
        return;
    }
}

static void check_features(uint32_t missing, struct dc_findings *findings)
{
    /* Each name is the member that CheckFeatureSupport must report. A message id goes by the tag. */
    static const struct {
        enum dc_shader_feature feature;
        const char *name, *parameter;
    } features[] = {
        {DC_FEATURE_DOUBLES, "DoublePrecisionFloatShaderOps", "pShaderBytecode#doubles"},
        {DC_FEATURE_DOUBLE_EXTENSIONS, "ExtendedDoublesShaderInstructions",
         "pShaderBytecode#extended-doubles"},
        {DC_FEATURE_SHADER_EXTENSIONS, "SAD4ShaderInstructions", "pShaderBytecode#sad4"},
        {DC_FEATURE_TILED_RESOURCES, "TiledResourcesTier 2", "pShaderBytecode"},
        {DC_FEATURE_STENCIL_REFERENCE, "PSSpecifiedStencilRefSupported", "pShaderBytecode"},
        {DC_FEATURE_INNER_COVERAGE, "ConservativeRasterizationTier 3", "pShaderBytecode"},
        {DC_FEATURE_TYPED_UAV_LOADS, "TypedUAVLoadAdditionalFormats", "pShaderBytecode"},
        {DC_FEATURE_RASTERIZER_ORDERED_VIEWS, "ROVsSupported", "pShaderBytecode"},
        {DC_FEATURE_ARRAY_INDEX_FROM_ANY_SHADER, "VPAndRTArrayIndexFromAnyShaderFeedingRasterizer",
         "pShaderBytecode"},
    };
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (missing & features[i].feature)
            dc_findings_add_at(
                findings, DC_RULE_BYTECODE_OPTIONAL_FEATURE, DC_PARAMETER(features[i].parameter),
                "the shader needs %s, which CheckFeatureSupport does not report", features[i].name);
}

static void check_portability(D3D_FEATURE_LEVEL portability_level, const struct dc_shader *shader,
                              struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL for_model = feature_level_of_model(shader);
    const D3D_FEATURE_LEVEL for_stage = feature_level_of_stage(shader->program.stage);
    const D3D_FEATURE_LEVEL needed = for_model > for_stage ? for_model : for_stage;
    if (portability_level < needed)
        dc_findings_add_at(findings, DC_RULE_PORTABILITY_SHADER, BYTECODE,
                           "%s is guaranteed only from feature level %s, and not at %s",
                           dc_profile_name(&shader->program).text, dc_feature_level_name(needed),
                           dc_feature_level_name(portability_level));
    else
        check_uavs(portability_level, DC_RULE_PORTABILITY_SHADER, &shader->program, findings);
}

void dc_check_shader(const struct dc_device_facts *device, uint32_t features, enum dc_stage stage,
                     const struct dc_shader *shader, struct dc_findings *findings)
{
    if (!check_stage(stage, shader, findings) || !dc_check_stage_support(device, stage, findings) ||
        !check_model(device, shader, findings))
        return;
    check_uavs(device->feature_level, DC_RULE_BYTECODE_UAV, &shader->program, findings);
    if (!device->has_raw_and_structured_buffers)
        check_raw_buffers(&shader->program, findings);
    check_features(shader->features & ~features, findings);
    if (device->portability_level && !findings->blocks_call)
        check_portability(device->portability_level, shader, findings);
}
