#include "runner/execute/resources/objects.h"

#include "runner/base/memory.h"

#include <stdlib.h>

static UINT at_most(UINT value, UINT limit)
{
    return value < limit ? value : limit;
}

static void free_resource_record(void *data)
{
    struct resource_record *record = data;
    if (record->content.destroy)
        record->content.destroy(record->content.data);
    free(record);
}

void record_resource(struct object *resource, const struct dc_resource_facts *description)
{
    struct resource_record *record = allocate(1, sizeof(*record));
    record->description = *description;
    resource->user_data = (struct user_data){record, free_resource_record};
}

void record_view(struct object *view, struct object *resource, const D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    const struct dc_resource_facts *whole = &resource_record(resource)->description;
    const UINT default_group = dc_is_cube(whole) ? DC_CUBE_FACES : 1;
    const struct dc_view_range range =
        desc ? dc_view_range(desc) : (struct dc_view_range){0, DC_THE_REST, 0, DC_THE_REST, default_group};

    struct view_record *record = allocate(1, sizeof(*record));
    record->resource = resource;
    record->format = desc && desc->Format != DXGI_FORMAT_UNKNOWN ? desc->Format : whole->format;
    record->first_mip = at_most(range.first_mip, whole->mip_levels);
    record->mip_count = at_most(range.mip_count, whole->mip_levels - record->first_mip);
    record->first_slice = at_most(range.first_slice, whole->array_size);
    const UINT elements_left = (whole->array_size - record->first_slice) / range.slices_per_element;
    record->slice_count = at_most(range.element_count, elements_left) * range.slices_per_element;
    record->is_cube = range.slices_per_element == DC_CUBE_FACES;
    record->dimension = desc ? desc->ViewDimension : D3D11_SRV_DIMENSION_UNKNOWN;
    if (record->dimension == D3D11_SRV_DIMENSION_BUFFER) {
        record->first_element = desc->Buffer.FirstElement;
        record->element_count = desc->Buffer.NumElements;
    }
    view->user_data = (struct user_data){record, free};
}

static void free_target_record(void *data)
{
    struct target_record *record = data;
    free(record->samples.bytes);
    free(record);
}

void record_target(struct object *view, struct object *resource, const D3D11_RENDER_TARGET_VIEW_DESC *desc)
{
    struct target_record *record = allocate(1, sizeof(*record));
    record->resource = resource;
    record->format = desc && desc->Format ? desc->Format : resource_record(resource)->description.format;
    view->user_data = (struct user_data){record, free_target_record};
}
