#include "layer/rules/buffer.h"

#include "layer/rules/names.h"
#include "layer/rules/resource.h"

enum {
    INPUT_ASSEMBLER_BINDINGS = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER,
    SHADER_BINDINGS = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
    GPU_WRITES = D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS,
    FIXED_FUNCTION_BINDINGS = INPUT_ASSEMBLER_BINDINGS | D3D11_BIND_CONSTANT_BUFFER |
                              D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_RENDER_TARGET,
    RAW = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS,
    STRUCTURED = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
    INDIRECT = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS,
    TEXTURE_FLAGS = D3D11_RESOURCE_MISC_TEXTURECUBE | D3D11_RESOURCE_MISC_RESOURCE_CLAMP |
                    D3D11_RESOURCE_MISC_GDI_COMPATIBLE,
    CONSTANT_SIZE = 16,
    MAX_READABLE_CONSTANTS_SIZE = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT * CONSTANT_SIZE,
    MIN_INDIRECT_SIZE = 3 * sizeof(UINT), /* The arguments of DispatchIndirect. */
};

/* The runtime emulates larger ones at feature levels 9_x. */
static bool has_large_constant_buffers(const struct dc_device_facts *device)
{
    return device->options.ConstantBufferOffsetting || device->feature_level < D3D_FEATURE_LEVEL_10_0;
}

static void check_size(const struct dc_device_facts *device, const struct dc_resource_facts *buffer,
                       struct dc_findings *findings)
{
    if (!buffer->width) {
        if (!(buffer->misc_flags & D3D11_RESOURCE_MISC_TILE_POOL)) /* A pool may start empty. */
            dc_findings_add_at(findings, DC_RULE_BUFFER_SIZE, DC_PARAMETER("pDesc->ByteWidth"),
                               "ByteWidth is 0; it must be at least 1");
    } else if ((buffer->bind_flags & D3D11_BIND_CONSTANT_BUFFER) && buffer->width % CONSTANT_SIZE) {
        dc_findings_add_at(findings, DC_RULE_BUFFER_SIZE, DC_PARAMETER("pDesc->ByteWidth"),
                           "ByteWidth is %u with CONSTANT_BUFFER; it must be a multiple of %d", buffer->width,
                           CONSTANT_SIZE);
    } else if ((buffer->bind_flags & D3D11_BIND_CONSTANT_BUFFER) &&
               buffer->width > MAX_READABLE_CONSTANTS_SIZE && !has_large_constant_buffers(device)) {
        dc_findings_add_at(
            findings, DC_RULE_BUFFER_SIZE, DC_PARAMETER("pDesc->ByteWidth"),
            "ByteWidth is %u with CONSTANT_BUFFER; it must be at most %d, as the device does not "
            "report ConstantBufferOffsetting",
            buffer->width, MAX_READABLE_CONSTANTS_SIZE);
    } else if ((buffer->misc_flags & INDIRECT) && buffer->width < MIN_INDIRECT_SIZE) {
        dc_findings_add_at(findings, DC_RULE_BUFFER_SIZE, DC_PARAMETER("pDesc->ByteWidth"),
                           "ByteWidth is %u with DRAWINDIRECT_ARGS; it must be at least %d", buffer->width,
                           MIN_INDIRECT_SIZE);
    } else if (!(buffer->misc_flags & (D3D11_RESOURCE_MISC_TILED | D3D11_RESOURCE_MISC_TILE_POOL))) {
        dc_check_allocation_size(device->feature_level, buffer->width, DC_RULE_BUFFER_LARGE_ALLOCATION,
                                 findings);
    }
}

static void check_bind_flags(UINT flags, struct dc_findings *findings)
{
    if (flags & D3D11_BIND_DEPTH_STENCIL)
        dc_findings_add_at(findings, DC_RULE_BUFFER_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has DEPTH_STENCIL, which is only for textures");
    else if ((flags & D3D11_BIND_CONSTANT_BUFFER) && flags != D3D11_BIND_CONSTANT_BUFFER)
        dc_findings_add_at(findings, DC_RULE_BUFFER_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags#constant"),
                           "BindFlags is %s; a constant buffer may have no other flag",
                           dc_bind_flag_names(flags).text);
    else if ((flags & D3D11_BIND_STREAM_OUTPUT) && (flags & D3D11_BIND_UNORDERED_ACCESS))
        dc_findings_add_at(findings, DC_RULE_BUFFER_BIND_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has STREAM_OUTPUT and UNORDERED_ACCESS; it may have only one of them");
}

static void check_structure(const struct dc_resource_facts *buffer, struct dc_findings *findings)
{
    const UINT stride = buffer->structure_stride;
    if (!stride || stride % sizeof(UINT) || stride > D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES)
        dc_findings_add_at(
            findings, DC_RULE_BUFFER_STRUCTURE_STRIDE, DC_PARAMETER("pDesc->StructureByteStride"),
            "StructureByteStride is %u with BUFFER_STRUCTURED; it must be a multiple of 4, from 4 to %d",
            stride, D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES);
    else if (buffer->width % stride)
        dc_findings_add_at(findings, DC_RULE_BUFFER_PARTIAL_STRUCTURE, DC_PARAMETER("pDesc->ByteWidth"),
                           "ByteWidth is %u; it must be a multiple of StructureByteStride, which is %u",
                           buffer->width, stride);

    if (buffer->misc_flags & (RAW | INDIRECT))
        dc_findings_add_at(findings, DC_RULE_BUFFER_MISC_FLAGS, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has %s, which a buffer with BUFFER_STRUCTURED may not have",
                           dc_misc_flag_names(buffer->misc_flags & (RAW | INDIRECT)).text);
    if (buffer->bind_flags & FIXED_FUNCTION_BINDINGS)
        dc_findings_add_at(
            findings, DC_RULE_BUFFER_MISC_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
            "BindFlags has %s with BUFFER_STRUCTURED; it may have only SHADER_RESOURCE and UNORDERED_ACCESS",
            dc_bind_flag_names(buffer->bind_flags & FIXED_FUNCTION_BINDINGS).text);
}

static void check_misc_flags(const struct dc_resource_facts *buffer, struct dc_findings *findings)
{
    const UINT flags = buffer->misc_flags;
    if (flags & D3D11_RESOURCE_MISC_GENERATE_MIPS)
        dc_findings_add_at(findings, DC_RULE_MIPS_CREATE_BUFFER, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has GENERATE_MIPS, which is only for textures");
    if (flags & TEXTURE_FLAGS)
        dc_findings_add_at(findings, DC_RULE_BUFFER_UNKNOWN_FLAGS, DC_PARAMETER("pDesc->MiscFlags#texture"),
                           "MiscFlags has %s, which is only for textures",
                           dc_misc_flag_names(flags & TEXTURE_FLAGS).text);
    if (flags & STRUCTURED)
        check_structure(buffer, findings);
    else if ((flags & RAW) && !(buffer->bind_flags & SHADER_BINDINGS))
        dc_findings_add_at(
            findings, DC_RULE_BUFFER_MISC_FLAGS, DC_PARAMETER("pDesc->BindFlags"),
            "BindFlags is %s with BUFFER_ALLOW_RAW_VIEWS; it must have SHADER_RESOURCE or UNORDERED_ACCESS",
            dc_bind_flag_names(buffer->bind_flags).text);
    dc_check_sharing_flags(flags, DC_RULE_BUFFER_SHARING, findings);
}

/* For IMMUTABLE and DYNAMIC buffers, which the GPU can only read. */
static void check_read_only(const char *usage, UINT cpu_access, const struct dc_resource_facts *buffer,
                            struct dc_findings *findings)
{
    if (buffer->bind_flags & GPU_WRITES)
        dc_findings_add_at(findings, DC_RULE_BUFFER_USAGE, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has %s with %s usage; only DEFAULT buffers can be written by the GPU",
                           dc_bind_flag_names(buffer->bind_flags & GPU_WRITES).text, usage);
    if (!buffer->bind_flags)
        dc_findings_add_at(findings, DC_RULE_BUFFER_USAGE, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags is 0 with %s usage; it must have VERTEX_BUFFER, INDEX_BUFFER, "
                           "CONSTANT_BUFFER or SHADER_RESOURCE",
                           usage);
    if (buffer->cpu_access_flags != cpu_access)
        dc_findings_add_at(findings, DC_RULE_BUFFER_CPU_ACCESS, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with %s usage; it must be %s",
                           dc_cpu_access_names(buffer->cpu_access_flags).text, usage,
                           cpu_access ? "WRITE alone" : "0");
}

static void check_default_access(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *buffer,
                                 struct dc_findings *findings)
{
    if (buffer->bind_flags & FIXED_FUNCTION_BINDINGS)
        dc_findings_add_at(findings, DC_RULE_BUFFER_CPU_ACCESS, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with DEFAULT usage and %s; it must be 0",
                           dc_cpu_access_names(buffer->cpu_access_flags).text,
                           dc_bind_flag_names(buffer->bind_flags & FIXED_FUNCTION_BINDINGS).text);
    else if (feature_level < D3D_FEATURE_LEVEL_11_0)
        dc_findings_add_at(findings, DC_RULE_BUFFER_CPU_ACCESS, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with DEFAULT usage; at feature level %s it must be 0",
                           dc_cpu_access_names(buffer->cpu_access_flags).text,
                           dc_feature_level_name(feature_level));
}

static void check_usage(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *buffer,
                        struct dc_findings *findings)
{
    switch (buffer->usage) {
    case D3D11_USAGE_DEFAULT:
        if (buffer->cpu_access_flags)
            check_default_access(feature_level, buffer, findings);
        break;
    case D3D11_USAGE_IMMUTABLE:
        check_read_only("IMMUTABLE", 0, buffer, findings);
        break;
    case D3D11_USAGE_DYNAMIC:
        check_read_only("DYNAMIC", D3D11_CPU_ACCESS_WRITE, buffer, findings);
        break;
    default:
        dc_check_staging_usage(buffer, DC_RULE_BUFFER_USAGE, DC_RULE_BUFFER_CPU_ACCESS, findings);
    }
}

static void check_initial_data(D3D11_USAGE usage, const D3D11_SUBRESOURCE_DATA *data,
                               struct dc_findings *findings)
{
    if (!data && usage == D3D11_USAGE_IMMUTABLE)
        dc_findings_add_at(
            findings, DC_RULE_BUFFER_INITIAL_DATA, DC_PARAMETER("pInitialData"),
            "pInitialData is NULL with IMMUTABLE usage, which has no other way to get its contents");
    if (data && !data->pSysMem)
        dc_findings_add_at(
            findings, DC_RULE_BUFFER_INITIAL_DATA, DC_PARAMETER("pInitialData->pSysMem"),
            "pSysMem is NULL; it must point to the contents, or else pInitialData must be NULL");
}

static void check_level_9_bind_flags(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *buffer,
                                     enum dc_rule_id rule, struct dc_findings *findings)
{
    const UINT flags = buffer->bind_flags;
    if (flags == D3D11_BIND_VERTEX_BUFFER || flags == D3D11_BIND_INDEX_BUFFER ||
        flags == D3D11_BIND_CONSTANT_BUFFER || (!flags && buffer->usage != D3D11_USAGE_DEFAULT))
        return;
    const char *parameter = flags == INPUT_ASSEMBLER_BINDINGS  ? "pDesc->BindFlags#both"
                            : flags & D3D11_BIND_STREAM_OUTPUT ? "pDesc->BindFlags#stream-output"
                                                               : "pDesc->BindFlags";
    dc_findings_add_at(findings, rule, DC_PARAMETER(parameter),
                       "BindFlags is %s; at feature level %s it must be exactly one of VERTEX_BUFFER, "
                       "INDEX_BUFFER and CONSTANT_BUFFER",
                       dc_bind_flag_names(flags).text, dc_feature_level_name(feature_level));
}

static void check_feature_level(D3D_FEATURE_LEVEL feature_level, bool has_raw_and_structured_buffers,
                                const struct dc_resource_facts *buffer, enum dc_rule_id rule,
                                struct dc_findings *findings)
{
    static const char need[] = "it needs 11_0, or a device that reports compute shaders at 10_x";
    if (has_raw_and_structured_buffers)
        return;
    if (feature_level < D3D_FEATURE_LEVEL_10_0)
        check_level_9_bind_flags(feature_level, buffer, rule, findings);
    else if (buffer->bind_flags & D3D11_BIND_UNORDERED_ACCESS)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has UNORDERED_ACCESS at feature level %s; %s",
                           dc_feature_level_name(feature_level), need);
    if (buffer->misc_flags & (RAW | STRUCTURED))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has %s at feature level %s; %s",
                           dc_misc_flag_names(buffer->misc_flags & (RAW | STRUCTURED)).text,
                           dc_feature_level_name(feature_level), need);
}

KEPT_TOGETHER FLATTENED void dc_check_buffer(const struct dc_device_facts *device,
                                             const struct dc_resource_facts *buffer,
                                             const D3D11_SUBRESOURCE_DATA *initial_data,
                                             struct dc_findings *findings)
{
    if (!buffer) {
        dc_findings_add_at(findings, DC_RULE_BUFFER_NULL_DESC, DC_PARAMETER("pDesc"),
                           "pDesc is NULL; it must point to a description");
        return;
    }
    check_size(device, buffer, findings);
    dc_check_known_flags(buffer, DC_RULE_BUFFER_UNKNOWN_FLAGS, findings);
    check_bind_flags(buffer->bind_flags, findings);
    if (buffer->misc_flags)
        check_misc_flags(buffer, findings);
    check_usage(device->feature_level, buffer, findings);
    check_initial_data(buffer->usage, initial_data, findings);
    check_feature_level(device->feature_level, device->has_raw_and_structured_buffers, buffer,
                        DC_RULE_BUFFER_FEATURE_LEVEL, findings);
    if (device->portability_level && !findings->blocks_call)
        check_feature_level(device->portability_level, device->portability_level >= D3D_FEATURE_LEVEL_11_0,
                            buffer, DC_RULE_PORTABILITY_BUFFER, findings);
}
