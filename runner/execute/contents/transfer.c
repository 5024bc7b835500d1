#include "runner/execute/contents/transfer.h"

#include "runner/base/memory.h"

#include <stdlib.h>

struct texture_bytes allocate_texture_bytes(const struct dc_resource_facts *description)
{
    const UINT count = subresource_count(description);
    const struct texture_bytes bytes = {*description, allocate(count, sizeof(uint8_t *))};
    for (UINT i = 0; i < count; i++)
        bytes.subresources[i] = allocate(subresource_at(description, i).size, 1);
    return bytes;
}

void free_texture_bytes(struct texture_bytes *bytes)
{
    for (UINT i = 0; i < subresource_count(&bytes->description); i++)
        free(bytes->subresources[i]);
    free(bytes->subresources);
    *bytes = (struct texture_bytes){0};
}

static bool can_transfer(struct execution *execution, const struct dc_resource_facts *texture)
{
    const struct dc_format *format = dc_format(texture->format);
    /* AYUV has one plane of whole texels, as a colour format does. */
    if (!format || (format->kind == DC_KIND_VIDEO && format->id != DXGI_FORMAT_AYUV))
        execution_reject(execution, "the runner cannot read or write texels of %s",
                         dc_format_name(texture->format));
    else if (texture->samples.Count > 1)
        execution_reject(execution, "a multisampled texture can only be drawn to and resolved");
    else if (!subresource_count(texture))
        execution_reject(execution, "GetDesc says that the texture has no subresource");
    else
        return true;
    return false;
}

static bool copy_to_staging(struct execution *execution, ID3D11Resource *texture,
                            struct dc_resource_facts description, ID3D11Resource **staging)
{
    const struct device *device = execution_device(execution);
    description.samples.Quality = 0;
    description.usage = D3D11_USAGE_STAGING;
    description.bind_flags = 0;
    description.cpu_access_flags = D3D11_CPU_ACCESS_READ;
    description.misc_flags &=
        D3D11_RESOURCE_MISC_TEXTURECUBE; /* Feature levels 9_x allow an array only if it is a cube. */

    execution_enter_driver(execution);
    const HRESULT result = create_texture(device->d3d11, &description, NULL, staging);
    if (SUCCEEDED(result))
        ID3D11DeviceContext_CopyResource(device->context, *staging, texture);
    execution_leave_driver(execution);
    return execution_relies_on(execution, "creating a staging texture", result);
}

static bool map_staged(struct execution *execution, ID3D11Resource *staging, UINT index, D3D11_MAP type,
                       D3D11_MAPPED_SUBRESOURCE *mapped)
{
    ID3D11DeviceContext *context = execution_device(execution)->context;
    *mapped = (D3D11_MAPPED_SUBRESOURCE){0};
    execution_enter_driver(execution);
    const HRESULT result = ID3D11DeviceContext_Map(context, staging, index, type, 0, mapped);
    execution_leave_driver(execution);
    if (!execution_relies_on(execution, "Map", result))
        return false;
    if (mapped->pData)
        return true;

    /* Going through a NULL pData would crash in the runner's code, not the driver's. */
    ID3D11DeviceContext_Unmap(context, staging, index);
    execution_relies_on(execution, "Map", E_POINTER);
    return false;
}

static bool read_staged(struct execution *execution, ID3D11Resource *staging, UINT index,
                        const struct texture_bytes *bytes)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!map_staged(execution, staging, index, D3D11_MAP_READ, &mapped))
        return false;
    const struct subresource layout = subresource_at(&bytes->description, index);
    uint8_t *row = bytes->subresources[index];
    for (size_t z = 0; z < layout.depth; z++)
        for (size_t y = 0; y < layout.rows; y++, row += layout.row_size)
            memcpy(row, (const uint8_t *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch,
                   layout.row_size);
    ID3D11DeviceContext_Unmap(execution_device(execution)->context, staging, index);
    return true;
}

bool read_texture(struct execution *execution, ID3D11Resource *texture, struct texture_bytes *bytes)
{
    const struct dc_resource_facts description = describe_texture(texture);
    ID3D11Resource *staging = NULL;
    if (!can_transfer(execution, &description) || !copy_to_staging(execution, texture, description, &staging))
        return false;

    execution_read_back(execution, &description);
    *bytes = allocate_texture_bytes(&description);
    bool read = true;
    for (UINT i = 0; read && i < subresource_count(&description); i++)
        read = read_staged(execution, staging, i, bytes);
    dc_release(staging);
    if (!read)
        free_texture_bytes(bytes);
    return read;
}

static bool write_staged(struct execution *execution, ID3D11Resource *staging, UINT index,
                         struct subresource layout, const uint8_t *row)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!map_staged(execution, staging, index, D3D11_MAP_WRITE, &mapped))
        return false;
    for (size_t z = 0; z < layout.depth; z++)
        for (size_t y = 0; y < layout.rows; y++, row += layout.row_size)
            memcpy((uint8_t *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch, row,
                   layout.row_size);
    ID3D11DeviceContext_Unmap(execution_device(execution)->context, staging, index);
    return true;
}

/* UpdateSubresource may not write a staging texture, and the texture itself may be only for reading. */
static bool write_through_copy(struct execution *execution, ID3D11Resource *texture,
                               struct dc_resource_facts description, UINT index, const void *bytes)
{
    const struct device *device = execution_device(execution);
    ID3D11Resource *writable = NULL;
    description.cpu_access_flags = D3D11_CPU_ACCESS_WRITE;
    execution_enter_driver(execution);
    const HRESULT result = create_texture(device->d3d11, &description, NULL, &writable);
    execution_leave_driver(execution);
    const bool is_written =
        execution_relies_on(execution, "creating a staging texture", result) &&
        write_staged(execution, writable, index, subresource_at(&description, index), bytes);
    if (is_written) {
        execution_enter_driver(execution);
        ID3D11DeviceContext_CopySubresourceRegion(device->context, texture, index, 0, 0, 0, writable, index,
                                                  NULL);
        execution_leave_driver(execution);
    }
    dc_release(writable);
    return is_written;
}

bool write_subresource(struct execution *execution, ID3D11Resource *texture, UINT index, const void *bytes)
{
    const struct dc_resource_facts description = describe_texture(texture);
    if (!can_transfer(execution, &description))
        return false;
    if (description.usage == D3D11_USAGE_IMMUTABLE || description.usage == D3D11_USAGE_DYNAMIC ||
        description.bind_flags & D3D11_BIND_DEPTH_STENCIL) {
        execution_reject(execution, "UpdateSubresource cannot write an immutable, dynamic or depth texture");
        return false;
    }

    if (description.usage == D3D11_USAGE_STAGING)
        return write_through_copy(execution, texture, description, index, bytes);

    execution_uploaded(execution, &description);
    const struct subresource layout = subresource_at(&description, index);
    execution_enter_driver(execution);
    ID3D11DeviceContext_UpdateSubresource(execution_device(execution)->context, texture, index, NULL, bytes,
                                          (UINT)layout.row_size, (UINT)(layout.row_size * layout.rows));
    execution_leave_driver(execution);
    return true;
}

uint8_t *read_buffer(struct execution *execution, ID3D11Buffer *buffer, UINT size)
{
    const struct device *device = execution_device(execution);
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = size, .Usage = D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    ID3D11Buffer *staging = NULL;
    execution_enter_driver(execution);
    const HRESULT result = ID3D11Device_CreateBuffer(device->d3d11, &desc, NULL, &staging);
    const D3D11_BOX box = {.right = size, .bottom = 1, .back = 1};
    if (SUCCEEDED(result))
        ID3D11DeviceContext_CopySubresourceRegion(device->context, (ID3D11Resource *)staging, 0, 0, 0, 0,
                                                  (ID3D11Resource *)buffer, 0, &box);
    execution_leave_driver(execution);
    if (!execution_relies_on(execution, "creating a staging buffer", result))
        return NULL;

    uint8_t *bytes = allocate(size, 1);
    const bool is_read = read_staged(execution, (ID3D11Resource *)staging, 0,
                                     &(struct texture_bytes){dc_buffer_facts(&desc), &bytes});
    dc_release(staging);
    if (is_read)
        return bytes;
    free(bytes);
    return NULL;
}
