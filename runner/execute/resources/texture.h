/* Textures of any dimension, handled alike. */
#ifndef RUNNER_EXECUTE_RESOURCES_TEXTURE_H
#define RUNNER_EXECUTE_RESOURCES_TEXTURE_H

#include "layer/rules/facts.h"

/* What the texture's GetDesc says. */
struct dc_resource_facts describe_texture(ID3D11Resource *texture);

/* Calls CreateTexture1D, 2D or 3D, by the description's dimension. The initial data and the output may be
 * NULL. */
HRESULT create_texture(ID3D11Device *device, const struct dc_resource_facts *description,
                       const D3D11_SUBRESOURCE_DATA *initial_data, ID3D11Resource **texture);

/* Bits per texel, or those of the widest format for one that is not in the table. */
UINT max_texel_bits(DXGI_FORMAT format);

/* A subresource's place, and its size with no gap between rows or planes. */
struct subresource {
    UINT mip;
    UINT slice;
    UINT width;
    UINT height;
    UINT depth;
    UINT rows; /* In one plane. A row of a compressed format is a row of blocks. */
    size_t row_size;
    size_t size;
};

static inline UINT subresource_count(const struct dc_resource_facts *texture)
{
    return texture->mip_levels * texture->array_size;
}

/* The layout of so many texels of the resource, or bytes of a buffer. */
struct subresource region_layout(const struct dc_resource_facts *resource, UINT width, UINT height,
                                 UINT depth);

/* `index` is mip + slice x MipLevels, so MipLevels must not be 0. */
struct subresource subresource_at(const struct dc_resource_facts *texture, UINT index);

#endif
