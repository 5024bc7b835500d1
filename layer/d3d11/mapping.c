#include "layer/d3d11/mapping.h"

#include <stdlib.h>

static UINT subresource_count(const struct dc_resource_record *resource)
{
    return resource->facts.mip_levels * resource->facts.array_size;
}

static bool is_mapped_on_immediate(const struct dc_resource_record *resource, UINT subresource)
{
    return resource->mapped_count && subresource < subresource_count(resource) &&
           (!resource->is_mapped || resource->is_mapped[subresource]);
}

struct dc_map_history dc_map_history(const struct dc_context *context,
                                     const struct dc_resource_record *resource, UINT subresource)
{
    struct dc_map_history history = {&resource->facts, subresource == DC_EVERY_SUBRESOURCE ? 0 : subresource,
                                     .is_deferred = dc_context_is_deferred(context)};
    /* A deferred context maps only dynamic resources, which have one subresource. */
    if (history.is_deferred) {
        const struct dc_use *use = dc_find_use(&context->uses, resource->base.serial, history.subresource);
        history.is_mapped = use && use->is_mapped;
        history.was_discarded = (use && use->was_discarded) || context->uses.is_incomplete;
        return history;
    }
    while (subresource == DC_EVERY_SUBRESOURCE && resource->mapped_count &&
           history.subresource + 1 < subresource_count(resource) &&
           !is_mapped_on_immediate(resource, history.subresource))
        history.subresource++;
    history.is_mapped = is_mapped_on_immediate(resource, history.subresource);
    return history;
}

static UINT *count_for(struct dc_context *context, const struct dc_resource_record *resource)
{
    return resource->facts.usage == D3D11_USAGE_STAGING ? &context->uses.staging_maps
                                                        : &context->uses.bindable_maps;
}

static bool mark_on_immediate(struct dc_context *context, struct dc_resource_record *resource,
                              UINT subresource)
{
    if (subresource >= subresource_count(resource) || is_mapped_on_immediate(resource, subresource))
        return false;
    if (subresource_count(resource) > 1) {
        if (!resource->is_mapped)
            resource->is_mapped = calloc(subresource_count(resource), sizeof(*resource->is_mapped));
        if (!resource->is_mapped) {
            context->uses.is_incomplete = true;
            return false;
        }
        resource->is_mapped[subresource] = true;
    }
    resource->mapped_count++;
    return true;
}

static bool mark_on_deferred(struct dc_context *context, const struct dc_record *resource, UINT subresource,
                             D3D11_MAP type)
{
    struct dc_use *use = dc_add_use(&context->uses, resource->serial, resource->object, subresource);
    if (!use)
        return false;
    const bool was_mapped = use->is_mapped;
    use->is_mapped = true;
    use->was_discarded |= type == D3D11_MAP_WRITE_DISCARD;
    return !was_mapped;
}

void dc_note_map(struct dc_context *context, struct dc_resource_record *resource, UINT subresource,
                 D3D11_MAP type)
{
    if (dc_context_is_deferred(context) ? mark_on_deferred(context, &resource->base, subresource, type)
                                        : mark_on_immediate(context, resource, subresource))
        ++*count_for(context, resource);
}

void dc_note_unmap(struct dc_context *context, struct dc_resource_record *resource, UINT subresource)
{
    if (dc_context_is_deferred(context)) {
        struct dc_use *use = dc_find_use(&context->uses, resource->base.serial, subresource);
        if (!use || !use->is_mapped)
            return;
        use->is_mapped = false;
    } else {
        if (!is_mapped_on_immediate(resource, subresource))
            return;
        if (resource->is_mapped)
            resource->is_mapped[subresource] = false;
        resource->mapped_count--;
    }
    --*count_for(context, resource);
}

/* The mips and array slices of a view, or all those of a resource. */
struct coverage {
    UINT first_mip, mip_count, first_slice, slice_count;
};

static struct coverage coverage_of(const struct dc_record *record)
{
    const struct dc_resource_facts *resource = &dc_resource_of(record)->facts;
    if (!dc_is_view_kind(record->kind) || resource->mip_levels * resource->array_size == 1)
        return (struct coverage){0, resource->mip_levels, 0, resource->array_size};
    const struct dc_view_range *range = &((const struct dc_view_record *)record)->facts.range;
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        return (struct coverage){range->first_mip, range->mip_count, 0, 1};
    return (struct coverage){range->first_mip, range->mip_count, range->first_slice,
                             range->element_count * range->slices_per_element};
}

/* Subresource number `index` of those that are covered. */
static UINT covered_subresource(const struct dc_resource_record *resource, struct coverage coverage,
                                UINT index)
{
    return coverage.first_mip + index % coverage.mip_count +
           (coverage.first_slice + index / coverage.mip_count) * resource->facts.mip_levels;
}

struct dc_map_history dc_map_history_of_binding(const struct dc_context *context,
                                                const struct dc_record *bound)
{
    const struct dc_resource_record *resource = dc_resource_of(bound);
    struct dc_map_history history = {.resource = &resource->facts};
    if (!resource->facts.cpu_access_flags)
        return history;
    const struct coverage coverage = coverage_of(bound);
    for (UINT i = 0; i < coverage.mip_count * coverage.slice_count && !history.is_mapped; i++)
        history = dc_map_history(context, resource, covered_subresource(resource, coverage, i));
    return history;
}

/* The immediate context may have the subresource mapped when it executes the command list. */
static void add_to_command_list(struct dc_context *context, const struct dc_record *record, UINT subresource)
{
    const struct dc_resource_record *resource = dc_resource_of(record);
    if (!dc_is_view_kind(record->kind)) {
        dc_add_use(&context->uses, record->serial, record->object, subresource);
        return;
    }
    const struct coverage coverage = coverage_of(record);
    for (UINT i = 0; i < coverage.mip_count * coverage.slice_count; i++)
        dc_add_use(&context->uses, resource->base.serial, resource->base.object,
                   covered_subresource(resource, coverage, i));
}

void dc_check_unmapped(struct dc_call *call, void *object, UINT subresource, const char *parameter)
{
    /* An object without a record has never been mapped. */
    const struct dc_record *record = call->findings.blocks_call ? NULL : dc_find_record(object);
    if (!record || !dc_is_resource_or_view(record->kind))
        return;
    const struct dc_resource_record *resource = dc_resource_of(record);
    if (!resource->facts.cpu_access_flags)
        return;
    const struct dc_map_history history = dc_is_view_kind(record->kind)
                                              ? dc_map_history_of_binding(call->context, record)
                                              : dc_map_history(call->context, resource, subresource);
    const struct dc_location location = {.parameter = parameter, .objects = {object}};
    dc_check_use_while_mapped(&history, &location, &call->findings);
    if (dc_context_is_deferred(call->context))
        add_to_command_list(call->context, record, subresource);
}
