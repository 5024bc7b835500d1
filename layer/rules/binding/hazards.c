#include "layer/rules/binding/hazards.h"

#include "layer/rules/binding/output_views.h"

#include <stdio.h>

static const struct dc_view_facts *view_of(const struct dc_binding *binding)
{
    const struct dc_record *record = binding->record;
    return dc_is_view_kind(record->kind) ? &((const struct dc_view_record *)record)->facts : NULL;
}

static const struct dc_resource_facts *resource_of(const struct dc_binding *binding)
{
    return &dc_resource_of(binding->record)->facts;
}

static struct dc_output_view output_view_of(const struct dc_binding *binding)
{
    return (struct dc_output_view){.facts = view_of(binding), .resource = resource_of(binding)};
}

static bool ranges_meet(UINT first, UINT count, UINT other_first, UINT other_count)
{
    return first < (uint64_t)other_first + other_count && other_first < (uint64_t)first + count;
}

/* The D3D11_DSV_FLAG with which a depth-stencil view leaves alone what this shader resource view reads. */
static UINT read_only_flag(const struct dc_view_facts *input)
{
    const bool reads_stencil = input->format == DXGI_FORMAT_X24_TYPELESS_G8_UINT ||
                               input->format == DXGI_FORMAT_X32_TYPELESS_G8X24_UINT;
    return reads_stencil ? D3D11_DSV_READ_ONLY_STENCIL : D3D11_DSV_READ_ONLY_DEPTH;
}

/* A buffer is one subresource, and so is each mip of a 3D texture. */
static bool reads_output(const struct dc_binding *input, const struct dc_binding *output)
{
    const D3D11_RESOURCE_DIMENSION dimension = resource_of(input)->dimension;
    const struct dc_output_view reader = output_view_of(input), writer = output_view_of(output);
    if (dimension == D3D11_RESOURCE_DIMENSION_BUFFER || !reader.facts || !writer.facts)
        return true;
    if (output->group == DC_GROUP_DEPTH_STENCIL_VIEW && (writer.facts->flags & read_only_flag(reader.facts)))
        return false;
    const struct dc_view_range *read = &reader.facts->range, *written = &writer.facts->range;
    return ranges_meet(read->first_mip, read->mip_count, written->first_mip, 1) &&
           (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D ||
            ranges_meet(read->first_slice, read->element_count * read->slices_per_element,
                        written->first_slice, written->element_count)) &&
           !dc_are_different_planes(&reader, &writer);
}

bool dc_bindings_conflict(const struct dc_binding *a, const struct dc_binding *b)
{
    if (!a->record || !b->record || dc_resource_of(a->record) != dc_resource_of(b->record))
        return false;
    if (!dc_is_output_group(a->group))
        return reads_output(a, b);
    if (!dc_is_output_group(b->group))
        return reads_output(b, a);
    const struct dc_output_view first = output_view_of(a), second = output_view_of(b);
    return !first.facts || !second.facts || dc_output_views_overlap(&first, &second);
}

uint64_t dc_conflicting_groups(const struct dc_binding *binding)
{
    const UINT flags = resource_of(binding)->bind_flags;
    const uint64_t every_stage = DC_GROUP_BIT(DC_STAGE_COUNT) - 1;
    const uint64_t uavs = DC_GROUP_BIT(DC_GROUP_GRAPHICS_UAVS) | DC_GROUP_BIT(DC_GROUP_COMPUTE_UAVS);
    const uint64_t outputs =
        (flags & D3D11_BIND_RENDER_TARGET ? DC_GROUP_BIT(DC_GROUP_RENDER_TARGETS) : 0) |
        (flags & D3D11_BIND_DEPTH_STENCIL ? DC_GROUP_BIT(DC_GROUP_DEPTH_STENCIL_VIEW) : 0) |
        (flags & D3D11_BIND_STREAM_OUTPUT ? DC_GROUP_BIT(DC_GROUP_STREAM_TARGETS) : 0) |
        (flags & D3D11_BIND_UNORDERED_ACCESS ? uavs : 0);
    if (!dc_is_output_group(binding->group))
        return outputs;
    return outputs | (flags & D3D11_BIND_SHADER_RESOURCE ? every_stage << DC_GROUP_SHADER_RESOURCES : 0) |
           (flags & D3D11_BIND_CONSTANT_BUFFER ? every_stage << DC_GROUP_CONSTANT_BUFFERS : 0) |
           (flags & D3D11_BIND_VERTEX_BUFFER ? DC_GROUP_BIT(DC_GROUP_VERTEX_BUFFERS) : 0) |
           (flags & D3D11_BIND_INDEX_BUFFER ? DC_GROUP_BIT(DC_GROUP_INDEX_BUFFER) : 0);
}

bool dc_next_conflict(const struct dc_pipeline *pipeline, const struct dc_binding *binding, uint64_t groups,
                      struct dc_binding *found)
{
    /* Group 0 has a shader, so it is never searched, and {0} comes before every slot. */
    UINT slot = found->group ? found->slot + 1 : 0;
    for (groups &= ~(DC_GROUP_BIT(found->group) - 1); groups; groups &= groups - 1) {
        const enum dc_group group = dc_first_group(groups);
        for (slot = group == found->group ? slot : 0; slot < pipeline->ends[group]; slot++) {
            const struct dc_binding bound = {group, slot, dc_bound(pipeline, group, slot)};
            if (bound.record && bound.record->hazard_bit == binding->record->hazard_bit &&
                dc_bindings_conflict(binding, &bound)) {
                *found = bound;
                return true;
            }
        }
    }
    return false;
}

enum dc_rule_id dc_hazard_rule(const struct dc_binding *added, const struct dc_binding *bound)
{
    return !dc_is_output_group(added->group)  ? DC_RULE_HAZARD_INPUT
           : dc_is_output_group(bound->group) ? DC_RULE_HAZARD_SECOND_OUTPUT
                                              : DC_RULE_HAZARD_OUTPUT;
}

struct dc_phrase dc_slot_name(const struct dc_binding *binding)
{
    static const char *const stages[DC_STAGE_COUNT] = {"VS", "HS", "DS", "GS", "PS", "CS"};
    static const char *const nouns[DC_GROUP_COUNT] = {
        [DC_GROUP_VERTEX_BUFFERS] = "vertex buffer",
        [DC_GROUP_INDEX_BUFFER] = "the index buffer",
        [DC_GROUP_RENDER_TARGETS] = "render target",
        [DC_GROUP_DEPTH_STENCIL_VIEW] = "the depth-stencil view",
        [DC_GROUP_GRAPHICS_UAVS] = "graphics UAV",
        [DC_GROUP_COMPUTE_UAVS] = "CS UAV",
        [DC_GROUP_STREAM_TARGETS] = "stream output target",
    };
    struct dc_phrase name;
    const enum dc_group group = binding->group;
    if (!nouns[group])
        snprintf(name.text, sizeof(name.text), "%s %s %u", stages[dc_stage_of(group)],
                 dc_is_shader_resource_group(group) ? "shader resource" : "constant buffer", binding->slot);
    else if (dc_layout_of(group).count == 1)
        snprintf(name.text, sizeof(name.text), "%s", nouns[group]);
    else
        snprintf(name.text, sizeof(name.text), "%s %u", nouns[group], binding->slot);
    return name;
}

/* The first subresource that both bindings have. */
static struct dc_phrase shared_part(const struct dc_binding *a, const struct dc_binding *b)
{
    const struct dc_resource_facts *resource = resource_of(a);
    const struct dc_view_facts *first = view_of(a), *second = view_of(b);
    struct dc_phrase part = {"the buffer"};
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER || !first || !second)
        return part;
    const struct dc_view_range *one = &first->range, *other = &second->range;
    const UINT mip = one->first_mip > other->first_mip ? one->first_mip : other->first_mip;
    const UINT slice = one->first_slice > other->first_slice ? one->first_slice : other->first_slice;
    if (resource->array_size > 1)
        snprintf(part.text, sizeof(part.text), "mip %u, slice %u of the texture", mip, slice);
    else if (resource->mip_levels > 1)
        snprintf(part.text, sizeof(part.text), "mip %u of the texture", mip);
    else
        snprintf(part.text, sizeof(part.text), "the texture");
    return part;
}

void dc_report_hazard(const struct dc_binding *added, const struct dc_binding *bound, unsigned others,
                      const struct dc_location *location, struct dc_findings *findings)
{
    const enum dc_rule_id rule = dc_hazard_rule(added, bound);
    struct dc_phrase more = {""};
    if (others && rule != DC_RULE_HAZARD_INPUT)
        snprintf(more.text, sizeof(more.text), " and %u more slot%s", others, others == 1 ? "" : "s");
    dc_findings_add_at(findings, rule, location,
                       "The call binds %s as %s, but it is still bound as %s; Windows sets %s%s to NULL",
                       shared_part(added, bound).text, dc_slot_name(added).text, dc_slot_name(bound).text,
                       dc_slot_name(rule == DC_RULE_HAZARD_INPUT ? added : bound).text, more.text);
}

void dc_report_shared_slot(const struct dc_binding *kept, UINT boundary, struct dc_findings *findings)
{
    const bool is_target = kept->group == DC_GROUP_RENDER_TARGETS;
    const char *parameter = is_target ? "UAVStartSlot" : "NumRTVs";
    dc_findings_add_at(findings, DC_RULE_HAZARD_SHARED_SLOT,
                       &(const struct dc_location){parameter, 0, {kept->record->object}},
                       "%s is %u, but the call keeps %s; Windows unbinds the %s slot %u", parameter, boundary,
                       dc_slot_name(kept).text, is_target ? "render targets from" : "UAVs below", boundary);
}
