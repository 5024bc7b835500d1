/* The checks that buffers and textures share. Each has its own rule for them, which the caller passes. */
#ifndef LAYER_RULES_RESOURCE_H
#define LAYER_RULES_RESOURCE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"
#include "layer/rules/support.h"

/* Formats keep being added, and consoles have their own, but all of their numbers are small. */
static inline bool dc_may_be_format(DXGI_FORMAT format)
{
    return (UINT)format <= UINT8_MAX;
}

/* A texture in such a format needs no bind flag, since the input of a video processor has none. */
static inline bool dc_may_be_video(DXGI_FORMAT id)
{
    const struct dc_format *format = dc_format(id);
    return !format || format->kind == DC_KIND_VIDEO;
}

/* Whether a texture in this format may have R32 unordered access views (Functional Specification 5.3.9.5). */
static inline bool dc_casts_to_r32(const struct dc_format *format)
{
    return format->kind == DC_KIND_COLOR && format->block.bytes == sizeof(UINT) &&
           format->id != DXGI_FORMAT_R24G8_TYPELESS && dc_format_is_typeless(format);
}

/* Whether a typed unordered access view may have this format. What is required counts as present. */
static inline bool dc_is_unordered_format(const struct dc_device_facts *device,
                                          const struct dc_format *format)
{
    return format->type != DC_TYPE_SRGB &&
           ((device->format_support[format->id] & D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW) ||
            dc_is_required_unordered_format(format));
}

/* Reports bits of BindFlags, CPUAccessFlags and MiscFlags that are not flags. */
void dc_check_known_flags(const struct dc_resource_facts *resource, enum dc_rule_id rule,
                          struct dc_findings *findings);

void dc_check_sharing_flags(UINT misc_flags, enum dc_rule_id rule, struct dc_findings *findings);

/* For a resource that is not DEFAULT, IMMUTABLE or DYNAMIC, and so should be STAGING. */
void dc_check_staging_usage(const struct dc_resource_facts *resource, enum dc_rule_id usage_rule,
                            enum dc_rule_id cpu_access_rule, struct dc_findings *findings);

/* `bytes` may leave out the smaller mips. */
void dc_check_allocation_size(D3D_FEATURE_LEVEL feature_level, uint64_t bytes, enum dc_rule_id rule,
                              struct dc_findings *findings);

#endif
