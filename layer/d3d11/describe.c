#include "layer/d3d11/describe.h"

KEPT_TOGETHER const struct dc_resource_facts *dc_describe_resource(ID3D11Resource *resource,
                                                                   struct dc_resource_facts *facts)
{
    if (!resource)
        return NULL;
    D3D11_RESOURCE_DIMENSION dimension = D3D11_RESOURCE_DIMENSION_UNKNOWN;
    ID3D11Resource_GetType(resource, &dimension);

    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D) {
        D3D11_TEXTURE2D_DESC desc;
        ID3D11Texture2D_GetDesc((ID3D11Texture2D *)resource, &desc);
        *facts = dc_texture2d_facts(&desc);
    } else if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        D3D11_TEXTURE3D_DESC desc;
        ID3D11Texture3D_GetDesc((ID3D11Texture3D *)resource, &desc);
        *facts = dc_texture3d_facts(&desc);
    } else if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D) {
        D3D11_TEXTURE1D_DESC desc;
        ID3D11Texture1D_GetDesc((ID3D11Texture1D *)resource, &desc);
        *facts = dc_texture1d_facts(&desc);
    } else {
        D3D11_BUFFER_DESC desc;
        ID3D11Buffer_GetDesc((ID3D11Buffer *)resource, &desc);
        *facts = dc_buffer_facts(&desc);
    }
    return facts;
}

static bool could_be_back_buffer(const struct dc_resource_facts *facts, DXGI_FORMAT family)
{
    const bool is_displayable =
        family == DXGI_FORMAT_R8G8B8A8_TYPELESS || family == DXGI_FORMAT_B8G8R8A8_TYPELESS ||
        family == DXGI_FORMAT_R10G10B10A2_TYPELESS || family == DXGI_FORMAT_R16G16B16A16_TYPELESS;
    return is_displayable && facts->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D &&
           facts->mip_levels == 1 && facts->array_size == 1 && facts->bind_flags & D3D11_BIND_RENDER_TARGET;
}

/* Wine 8.0 has only a stub for GetUsage, so a texture that could be a back buffer then counts as one. */
static bool is_back_buffer(ID3D11Resource *resource, const struct dc_resource_facts *facts,
                           DXGI_FORMAT family)
{
    IDXGIResource *dxgi_resource = NULL;
    if (FAILED(ID3D11Resource_QueryInterface(resource, &IID_IDXGIResource, (void **)&dxgi_resource)))
        return false;
    DXGI_USAGE usage = 0;
    const HRESULT result = IDXGIResource_GetUsage(dxgi_resource, &usage);
    dc_release(dxgi_resource);
    return SUCCEEDED(result) ? usage & DXGI_USAGE_BACK_BUFFER : could_be_back_buffer(facts, family);
}

const struct dc_resource_facts *dc_describe_any_resource_as(ID3D11Resource *resource, DXGI_FORMAT format,
                                                            struct dc_resource_facts *facts)
{
    if (!dc_describe_resource(resource, facts))
        return NULL;
    /* Asking is slow, and matters only where a typed format is cast, which a back buffer alone allows. */
    if (format != facts->format && format != DXGI_FORMAT_UNKNOWN &&
        facts->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D) {
        const struct dc_format *stored = dc_format(facts->format);
        facts->is_back_buffer =
            stored && !dc_format_is_typeless(stored) && is_back_buffer(resource, facts, stored->family);
    }
    return facts;
}

ID3D11Resource *dc_viewed_resource(void *view)
{
    ID3D11Resource *resource = NULL;
    if (view)
        ID3D11View_GetResource((ID3D11View *)view, &resource);
    return resource;
}
