#include "layer/rules/transfer/region.h"

#include "layer/rules/names.h"

#include <stdio.h>

struct dc_block dc_resource_block(const struct dc_resource_facts *resource)
{
    const struct dc_format *format = dc_format(resource->format);
    return format ? format->block : (struct dc_block){.width = 1, .height = 1};
}

static UINT round_up(UINT size, UINT multiple)
{
    return size + (multiple - size % multiple) % multiple;
}

D3D11_BOX dc_subresource_box(const struct dc_resource_facts *resource, UINT subresource)
{
    if (dc_is_buffer(resource))
        return (D3D11_BOX){.right = resource->width, .bottom = 1, .back = 1};
    const UINT mip = subresource % resource->mip_levels;
    const struct dc_block block = dc_resource_block(resource);
    return (D3D11_BOX){.right = round_up(dc_mip_size(resource->width, mip), block.width),
                       .bottom = round_up(dc_mip_size(resource->height, mip), block.height),
                       .back = dc_mip_size(resource->depth, mip)};
}

struct box_text {
    char text[128];
};

static struct box_text box_text(const D3D11_BOX *box)
{
    struct box_text result;
    snprintf(result.text, sizeof(result.text), "left %u, right %u, top %u, bottom %u, front %u, back %u",
             box->left, box->right, box->top, box->bottom, box->front, box->back);
    return result;
}

/*
 * A size of 0 is often meant, as when there is nothing to upload. Edges in the wrong order are not, and nor
 * is a size of 0 along an axis that the resource lacks.
 */
static bool is_empty_by_mistake(const struct dc_resource_facts *resource, const D3D11_BOX *box)
{
    return box->left > box->right || box->top > box->bottom || box->front > box->back ||
           (box->top == box->bottom && resource->dimension < D3D11_RESOURCE_DIMENSION_TEXTURE2D) ||
           (box->front == box->back && resource->dimension < D3D11_RESOURCE_DIMENSION_TEXTURE3D);
}

static bool check_alignment(const struct dc_resource_facts *resource, const D3D11_BOX *box,
                            const struct dc_box_rules *rules, struct dc_findings *findings)
{
    if (dc_is_buffer(resource)) {
        const UINT stride = resource->structure_stride;
        if (!stride || (box->left % stride == 0 && box->right % stride == 0))
            return true;
        dc_findings_add_at(
            findings, rules->structure_alignment, DC_PARAMETER(rules->parameter),
            "%s has left %u and right %u; both must be multiples of the StructureByteStride, %u",
            rules->parameter, box->left, box->right, stride);
        return false;
    }
    const struct dc_block block = dc_resource_block(resource);
    if (box->left % block.width == 0 && box->right % block.width == 0 && box->top % block.height == 0 &&
        box->bottom % block.height == 0)
        return true;
    dc_findings_add_at(findings, rules->block_alignment, DC_PARAMETER(rules->parameter),
                       "%s has %s; it must cover whole blocks of %s, which are %ux%u", rules->parameter,
                       box_text(box).text, dc_format_name(resource->format), block.width, block.height);
    return false;
}

bool dc_check_box(const struct dc_resource_facts *resource, UINT subresource, const D3D11_BOX *box,
                  const struct dc_box_rules *rules, struct dc_findings *findings)
{
    if (dc_box_is_empty(box)) {
        if (is_empty_by_mistake(resource, box))
            dc_findings_add_at(findings, rules->empty, DC_PARAMETER(rules->parameter),
                               "%s has %s; right, bottom and back must be greater than left, top and front",
                               rules->parameter, box_text(box).text);
        return false;
    }
    const D3D11_BOX whole = dc_subresource_box(resource, subresource);
    if (box->right > whole.right || box->bottom > whole.bottom || box->back > whole.back) {
        dc_findings_add_at(findings, rules->outside, DC_PARAMETER(rules->parameter),
                           "%s has %s; it must lie within subresource %u, which is %ux%ux%u",
                           rules->parameter, box_text(box).text, subresource, whole.right, whole.bottom,
                           whole.back);
        return false;
    }
    return check_alignment(resource, box, rules, findings);
}

void dc_check_copy_flags(UINT flags, enum dc_rule_id rule, struct dc_findings *findings)
{
    if (flags != 0 && flags != D3D11_COPY_NO_OVERWRITE && flags != D3D11_COPY_DISCARD)
        dc_findings_add_at(findings, rule, DC_PARAMETER("CopyFlags"),
                           "CopyFlags is %s; it must be NO_OVERWRITE, DISCARD or 0",
                           dc_flag_names(&dc_d3d11_copy_flags_constants, flags).text);
}
