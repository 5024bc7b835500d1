#include "runner/execute/resources/texture.h"

struct dc_resource_facts describe_texture(ID3D11Resource *texture)
{
    D3D11_RESOURCE_DIMENSION dimension = D3D11_RESOURCE_DIMENSION_UNKNOWN;
    ID3D11Resource_GetType(texture, &dimension);
    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D) {
        D3D11_TEXTURE1D_DESC desc = {0};
        ID3D11Texture1D_GetDesc((ID3D11Texture1D *)texture, &desc);
        return dc_texture1d_facts(&desc);
    }
    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        D3D11_TEXTURE3D_DESC desc = {0};
        ID3D11Texture3D_GetDesc((ID3D11Texture3D *)texture, &desc);
        return dc_texture3d_facts(&desc);
    }
    D3D11_TEXTURE2D_DESC desc = {0};
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)texture, &desc);
    return dc_texture2d_facts(&desc);
}

#define SHARED_FIELDS(from)                                                                                  \
    .Width = (from)->width, .MipLevels = (from)->mip_levels, .Format = (from)->format,                       \
    .Usage = (from)->usage, .BindFlags = (from)->bind_flags, .CPUAccessFlags = (from)->cpu_access_flags,     \
    .MiscFlags = (from)->misc_flags

HRESULT create_texture(ID3D11Device *device, const struct dc_resource_facts *description,
                       const D3D11_SUBRESOURCE_DATA *initial_data, ID3D11Resource **texture)
{
    if (description->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D) {
        const D3D11_TEXTURE1D_DESC desc = {SHARED_FIELDS(description), .ArraySize = description->array_size};
        return ID3D11Device_CreateTexture1D(device, &desc, initial_data, (ID3D11Texture1D **)texture);
    }
    if (description->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        const D3D11_TEXTURE3D_DESC desc = {SHARED_FIELDS(description), .Height = description->height,
                                           .Depth = description->depth};
        return ID3D11Device_CreateTexture3D(device, &desc, initial_data, (ID3D11Texture3D **)texture);
    }
    const D3D11_TEXTURE2D_DESC desc = {SHARED_FIELDS(description), .Height = description->height,
                                       .ArraySize = description->array_size,
                                       .SampleDesc = description->samples};
    return ID3D11Device_CreateTexture2D(device, &desc, initial_data, (ID3D11Texture2D **)texture);
}

/* A format of unknown size gets the room of the widest. */
static const struct dc_format *sized_format(DXGI_FORMAT id)
{
    const struct dc_format *format = dc_format(id);
    return format && format->block.bytes ? format : dc_format(DXGI_FORMAT_R32G32B32A32_FLOAT);
}

UINT max_texel_bits(DXGI_FORMAT format)
{
    return dc_format_texel_bits(sized_format(format));
}

struct subresource region_layout(const struct dc_resource_facts *resource, UINT width, UINT height,
                                 UINT depth)
{
    const bool is_buffer = resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
    const struct dc_format *format = sized_format(is_buffer ? DXGI_FORMAT_R8_UINT : resource->format);
    struct subresource result = {.width = width, .height = height, .depth = depth};
    result.rows = dc_format_row_count(format, height);
    result.row_size = dc_format_row_bytes(format, width);
    result.size = result.row_size * result.rows * depth;
    return result;
}

struct subresource subresource_at(const struct dc_resource_facts *texture, UINT index)
{
    const UINT mip = index % texture->mip_levels;
    struct subresource result =
        region_layout(texture, dc_mip_size(texture->width, mip), dc_mip_size(texture->height, mip),
                      dc_mip_size(texture->depth, mip));
    result.mip = mip;
    result.slice = index / texture->mip_levels;
    return result;
}
