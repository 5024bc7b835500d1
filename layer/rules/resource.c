#include "layer/rules/resource.h"

#include "layer/rules/names.h"

#include <inttypes.h>

/* Flags that are newer than Direct3D 11.4's headers continue from HW_PROTECTED, so the next few bits pass. */
enum {
    KNOWN_BIND_FLAGS = 0xff | D3D11_BIND_DECODER | D3D11_BIND_VIDEO_ENCODER,
    KNOWN_CPU_ACCESS_FLAGS = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE,
    UNUSED_MISC_FLAGS = 0x8 | 0x400 | 0x10000,
    KNOWN_MISC_FLAGS = 0xffffff & ~UNUSED_MISC_FLAGS,
    SHARING_FLAGS = D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX,
};

void dc_check_known_flags(const struct dc_resource_facts *resource, enum dc_rule_id rule,
                          struct dc_findings *findings)
{
    if (resource->bind_flags & ~(UINT)KNOWN_BIND_FLAGS)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has the bits 0x%x, which are no D3D11_BIND_FLAG",
                           resource->bind_flags & ~(UINT)KNOWN_BIND_FLAGS);
    if (resource->cpu_access_flags & ~(UINT)KNOWN_CPU_ACCESS_FLAGS)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s; it may have only READ and WRITE",
                           dc_cpu_access_names(resource->cpu_access_flags).text);
    if (resource->misc_flags & ~(UINT)KNOWN_MISC_FLAGS)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has the bits 0x%x, which are no D3D11_RESOURCE_MISC_FLAG",
                           resource->misc_flags & ~(UINT)KNOWN_MISC_FLAGS);
}

void dc_check_sharing_flags(UINT misc_flags, enum dc_rule_id rule, struct dc_findings *findings)
{
    if ((misc_flags & SHARING_FLAGS) == SHARING_FLAGS)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has SHARED and SHARED_KEYEDMUTEX; it may have only one of them");
    if ((misc_flags & D3D11_RESOURCE_MISC_SHARED_NTHANDLE) && !(misc_flags & SHARING_FLAGS))
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has SHARED_NTHANDLE; it must also have SHARED or SHARED_KEYEDMUTEX");
}

void dc_check_staging_usage(const struct dc_resource_facts *resource, enum dc_rule_id usage_rule,
                            enum dc_rule_id cpu_access_rule, struct dc_findings *findings)
{
    if (resource->usage != D3D11_USAGE_STAGING) {
        dc_findings_add_at(findings, usage_rule, DC_PARAMETER("pDesc->Usage"),
                           "Usage is %u; it must be DEFAULT, IMMUTABLE, DYNAMIC or STAGING",
                           (UINT)resource->usage);
        return;
    }
    if (resource->bind_flags)
        dc_findings_add_at(findings, usage_rule, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags is %s with STAGING usage; it must be 0",
                           dc_bind_flag_names(resource->bind_flags).text);
    if (!resource->cpu_access_flags)
        dc_findings_add_at(findings, cpu_access_rule, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is 0 with STAGING usage; it must be READ, WRITE or both");
}

void dc_check_allocation_size(D3D_FEATURE_LEVEL feature_level, uint64_t bytes, enum dc_rule_id rule,
                              struct dc_findings *findings)
{
    /* From 11_0 the guarantee grows with the video memory, so only its ceiling is known. 9_x has none. */
    const uint64_t megabyte = UINT64_C(1) << 20;
    const uint64_t max_megabytes = feature_level >= D3D_FEATURE_LEVEL_11_0 ? 2048 : 128;
    if (bytes > max_megabytes * megabyte && feature_level >= D3D_FEATURE_LEVEL_10_0)
        dc_findings_add_at(findings, rule, DC_PARAMETER("pDesc"),
                           "the resource needs at least %" PRIu64
                           " bytes; no device at feature level %s guarantees more than %" PRIu64 " MB",
                           bytes, dc_feature_level_name(feature_level), max_megabytes);
}
