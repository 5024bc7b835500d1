/* The checks that buffers and textures share. Each has its own rule for them, which the caller passes. */
#ifndef LAYER_RULES_RESOURCE_H
#define LAYER_RULES_RESOURCE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* Formats keep being added, and consoles have their own, but all of their numbers are small. */
static inline bool dc_may_be_format(DXGI_FORMAT format)
{
    return (UINT)format <= UINT8_MAX;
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
