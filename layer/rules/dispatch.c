#include "layer/rules/dispatch.h"

#include "layer/rules/names.h"

static void check_group_count(const struct dc_device_facts *device, const char *parameter, UINT count,
                              UINT max, struct dc_findings *findings)
{
    if (count > max)
        dc_findings_add_at(findings, DC_RULE_DISPATCH_GROUP_COUNT, DC_PARAMETER(parameter),
                           "%s is %u; at feature level %s, it must be at most %u", parameter, count,
                           dc_feature_level_name(device->feature_level), max);
    else if (count == 0)
        dc_findings_add_at(findings, DC_RULE_DISPATCH_EMPTY, DC_PARAMETER(parameter),
                           "%s is 0, so no thread runs", parameter);
}

void dc_check_dispatch(const struct dc_device_facts *device, UINT x, UINT y, UINT z,
                       struct dc_findings *findings)
{
    if (!device->has_raw_and_structured_buffers) {
        dc_findings_add(
            findings, DC_RULE_DISPATCH_FEATURE_LEVEL,
            "the device has feature level %s and no compute shaders; they need 11_0, or an option at 10_x",
            dc_feature_level_name(device->feature_level));
        return;
    }
    const UINT max = D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION;
    check_group_count(device, "ThreadGroupCountX", x, max, findings);
    check_group_count(device, "ThreadGroupCountY", y, max, findings);
    check_group_count(device, "ThreadGroupCountZ", z,
                      device->feature_level >= D3D_FEATURE_LEVEL_11_0 ? max : 1, findings);
}

void dc_check_indirect_arguments(const struct dc_device_facts *device, const D3D11_BUFFER_DESC *buffer,
                                 UINT offset, UINT size, struct dc_findings *findings)
{
    if (device->feature_level < D3D_FEATURE_LEVEL_11_0) {
        dc_findings_add(findings, DC_RULE_DISPATCH_FEATURE_LEVEL,
                        "the device has feature level %s; indirect calls need 11_0",
                        dc_feature_level_name(device->feature_level));
        return;
    }
    if (!buffer) {
        dc_findings_add_at(findings, DC_RULE_DISPATCH_ARGUMENT_BUFFER, DC_PARAMETER("pBufferForArgs"),
                           "pBufferForArgs is NULL; it must be a buffer with DRAWINDIRECT_ARGS");
        return;
    }
    if (!(buffer->MiscFlags & D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS))
        dc_findings_add_at(findings, DC_RULE_DISPATCH_ARGUMENT_BUFFER, DC_PARAMETER("pBufferForArgs"),
                           "pBufferForArgs has MiscFlags %s; it must have DRAWINDIRECT_ARGS",
                           dc_misc_flag_names(buffer->MiscFlags).text);
    if (offset % sizeof(UINT))
        dc_findings_add_at(findings, DC_RULE_DISPATCH_ARGUMENT_OFFSET,
                           DC_PARAMETER("AlignedByteOffsetForArgs#unaligned"),
                           "AlignedByteOffsetForArgs is %u; it must be a multiple of 4", offset);
    else if ((uint64_t)offset + size > buffer->ByteWidth)
        dc_findings_add_at(
            findings, DC_RULE_DISPATCH_ARGUMENT_OFFSET, DC_PARAMETER("AlignedByteOffsetForArgs"),
            "AlignedByteOffsetForArgs is %u; the arguments' %u bytes must lie within the buffer's %u", offset,
            size, buffer->ByteWidth);
}
