/* Subresources and boxes, as the copies, the updates and Map see them. */
#ifndef LAYER_RULES_TRANSFER_REGION_H
#define LAYER_RULES_TRANSFER_REGION_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

static inline bool dc_is_buffer(const struct dc_resource_facts *resource)
{
    return resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
}

static inline UINT dc_subresource_count(const struct dc_resource_facts *resource)
{
    return resource->mip_levels * resource->array_size;
}

/* Raises `rule` at `parameter`, and returns false, unless the resource has that subresource. */
static inline bool dc_check_subresource(const struct dc_resource_facts *resource, UINT subresource,
                                        enum dc_rule_id rule, const char *parameter,
                                        struct dc_findings *findings)
{
    if (subresource < dc_subresource_count(resource))
        return true;
    dc_findings_add_at(findings, rule, DC_PARAMETER(parameter), "%s is %u; the %s's last subresource is %u",
                       parameter, subresource, dc_resource_noun(resource),
                       dc_subresource_count(resource) - 1);
    return false;
}

/* What a box's edges are multiples of. It is 1x1 for a buffer, and for a format that the table lacks. */
struct dc_block dc_resource_block(const struct dc_resource_facts *resource);

/* All of a subresource, rounded up to whole blocks: a compressed mip of 2x2 texels is stored as 4x4. */
D3D11_BOX dc_subresource_box(const struct dc_resource_facts *resource, UINT subresource);

static inline bool dc_box_is_empty(const D3D11_BOX *box)
{
    return box->left >= box->right || box->top >= box->bottom || box->front >= box->back;
}

/* The rules that a box can break, which differ between methods. */
struct dc_box_rules {
    const char *parameter;
    enum dc_rule_id empty, outside, block_alignment, structure_alignment;
};

/* Whether the box names some of the subresource, which must exist, and breaks none of the rules. */
bool dc_check_box(const struct dc_resource_facts *resource, UINT subresource, const D3D11_BOX *box,
                  const struct dc_box_rules *rules, struct dc_findings *findings);

/* The CopyFlags of CopySubresourceRegion1 and UpdateSubresource1. */
void dc_check_copy_flags(UINT flags, enum dc_rule_id rule, struct dc_findings *findings);

#endif
