#include "runner/execute/model/readback.h"

#include "runner/execute/model/mapping.h"
#include "runner/execute/resources/texture.h"

#include <stdlib.h>

static struct dc_resource_facts staging_description(const struct model_resource *model)
{
    struct dc_resource_facts staging = model->description;
    staging.samples.Quality = 0;
    staging.usage = D3D11_USAGE_STAGING;
    staging.bind_flags = 0;
    staging.cpu_access_flags = D3D11_CPU_ACCESS_READ;
    /* Feature levels 9_x allow an array only if it is a cube. */
    staging.misc_flags &= D3D11_RESOURCE_MISC_TEXTURECUBE;
    return staging;
}

struct region_copy {
    struct dc_resource_facts staging;
    UINT staging_index;
    bool has_box;
    D3D11_BOX box;
};

static struct region_copy plan_region_copy(const struct model_resource *model, UINT index)
{
    const struct model_subresource *subresource = &model->subresources[index];
    struct region_copy copy = {.staging = staging_description(model)};
    copy.staging.array_size = 1;
    copy.staging.misc_flags = 0;
    /* Only a later mip can end inside a block, so such a mip is copied to the same mip. */
    if (subresource->width % model->format->block.width ||
        subresource->height % model->format->block.height) {
        copy.staging_index = subresource->mip;
        return copy;
    }
    copy.staging.width = copy.box.right = subresource->width;
    copy.staging.height = copy.box.bottom = subresource->height;
    copy.staging.depth = copy.box.back = subresource->layers;
    copy.staging.mip_levels = 1;
    copy.has_box = !(model->description.bind_flags & D3D11_BIND_DEPTH_STENCIL);
    return copy;
}

static bool create_staging(struct execution *execution, const struct dc_resource_facts *description,
                           ID3D11Resource **staging)
{
    ID3D11Device *device = execution_device(execution)->d3d11;
    const D3D11_BUFFER_DESC buffer = {.ByteWidth = description->width,
                                      .Usage = description->usage,
                                      .CPUAccessFlags = description->cpu_access_flags};
    return execution_relies_on(
        execution, "creating a staging resource",
        description->dimension == D3D11_RESOURCE_DIMENSION_BUFFER
            ? ID3D11Device_CreateBuffer(device, &buffer, NULL, (ID3D11Buffer **)staging)
            : create_texture(device, description, NULL, staging));
}

/* Stops the driver's clock, which read_back() has started, while it copies the rows. */
static bool read_mapped(struct execution *execution, ID3D11Resource *resource, UINT index,
                        const struct model_subresource *layout, uint8_t *bytes)
{
    ID3D11DeviceContext *context = execution_device(execution)->context;
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    if (!execution_relies_on(execution, "Map",
                             ID3D11DeviceContext_Map(context, resource, index, D3D11_MAP_READ, 0, &mapped)))
        return false;
    execution_leave_driver(execution);
    const bool is_usable = judge_mapping(execution, &mapped, layout->row_size, layout->rows, layout->layers);
    for (size_t z = 0; is_usable && z < layout->layers; z++)
        for (size_t y = 0; y < layout->rows; y++, bytes += layout->row_size)
            memcpy(bytes, mapped_row(&mapped, y, z), layout->row_size);
    execution_enter_driver(execution);
    ID3D11DeviceContext_Unmap(context, resource, index);
    return is_usable;
}

static bool read_by_map(struct execution *execution, ID3D11Resource *resource,
                        const struct model_resource *model, uint8_t *const *bytes)
{
    for (UINT i = 0; i < model->subresource_count; i++)
        if (!read_mapped(execution, resource, i, &model->subresources[i], bytes[i]))
            return false;
    return true;
}

static bool read_by_copy(struct execution *execution, ID3D11Resource *resource,
                         const struct model_resource *model, uint8_t *const *bytes)
{
    const struct dc_resource_facts description = staging_description(model);
    ID3D11Resource *staging = NULL;
    if (!create_staging(execution, &description, &staging))
        return false;
    ID3D11DeviceContext_CopyResource(execution_device(execution)->context, staging, resource);
    const bool is_read = read_by_map(execution, staging, model, bytes);
    dc_release(staging);
    return is_read;
}

/* Every copy comes before the first Map, so that the runner waits for the driver only once. */
static bool read_by_regions(struct execution *execution, ID3D11Resource *resource,
                            const struct model_resource *model, uint8_t *const *bytes)
{
    ID3D11Resource **stagings = allocate(model->subresource_count, sizeof(void *));
    bool is_read = true;
    for (UINT i = 0; is_read && i < model->subresource_count; i++) {
        const struct region_copy copy = plan_region_copy(model, i);
        is_read = create_staging(execution, &copy.staging, &stagings[i]);
        if (is_read)
            ID3D11DeviceContext_CopySubresourceRegion(execution_device(execution)->context, stagings[i],
                                                      copy.staging_index, 0, 0, 0, resource, i,
                                                      copy.has_box ? &copy.box : NULL);
    }
    for (UINT i = 0; i < model->subresource_count; i++) {
        is_read = is_read && read_mapped(execution, stagings[i], plan_region_copy(model, i).staging_index,
                                         &model->subresources[i], bytes[i]);
        dc_release(stagings[i]);
    }
    free(stagings);
    return is_read;
}

bool read_back(struct execution *execution, enum readback way, ID3D11Resource *resource,
               const struct model_resource *model, uint8_t *const *bytes)
{
    execution_enter_driver(execution);
    const bool is_read = way == READBACK_COPY      ? read_by_copy(execution, resource, model, bytes)
                         : way == READBACK_REGIONS ? read_by_regions(execution, resource, model, bytes)
                                                   : read_by_map(execution, resource, model, bytes);
    execution_leave_driver(execution);
    return is_read;
}
