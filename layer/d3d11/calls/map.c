/* The mapping of resources. */
#include "layer/rules/transfer/map.h"
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/mapping.h"

/* A texture without the later interface, as every 1D texture is, has the undefined layout. */
static bool has_defined_layout(ID3D11Resource *texture, D3D11_RESOURCE_DIMENSION dimension)
{
    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D) {
        ID3D11Texture2D1 *later = dc_query(texture, &IID_ID3D11Texture2D1);
        D3D11_TEXTURE2D_DESC1 desc = {0};
        if (later)
            ID3D11Texture2D1_GetDesc1(later, &desc);
        return desc.TextureLayout != D3D11_TEXTURE_LAYOUT_UNDEFINED;
    }
    ID3D11Texture3D1 *later = dc_query(texture, &IID_ID3D11Texture3D1);
    D3D11_TEXTURE3D_DESC1 desc = {0};
    if (later)
        ID3D11Texture3D1_GetDesc1(later, &desc);
    return desc.TextureLayout != D3D11_TEXTURE_LAYOUT_UNDEFINED;
}

void dc_check_Map(struct dc_call *call, ID3D11Resource *pResource, UINT Subresource, D3D11_MAP MapType,
                  UINT MapFlags, const D3D11_MAPPED_SUBRESOURCE *pMappedResource)
{
    struct dc_resource_facts resource;
    struct dc_map_facts map = {
        .resource = dc_describe_resource(pResource, &resource),
        .subresource = Subresource,
        .type = MapType,
        .flags = MapFlags,
        .has_output = pMappedResource != NULL,
        .is_deferred = dc_context_is_deferred(call->context),
    };
    if (pResource && resource.usage == D3D11_USAGE_DEFAULT && resource.cpu_access_flags &&
        resource.dimension >= D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        map.has_defined_layout = has_defined_layout(pResource, resource.dimension);
    dc_check_map(call->d3d11->facts, &map, &call->findings);
}

void dc_check_Unmap(struct dc_call *call, ID3D11Resource *pResource, UINT Subresource)
{
    struct dc_resource_facts resource;
    dc_check_unmap(dc_describe_resource(pResource, &resource), Subresource, &call->findings);
}

void dc_check_Map_order(struct dc_call *call, ID3D11Resource *pResource, UINT Subresource, D3D11_MAP MapType)
{
    const struct dc_resource_record *resource = dc_track_resource(call->d3d11, pResource);
    if (!resource || call->findings.blocks_call)
        return;
    const struct dc_map_history history = dc_map_history(call->context, resource, Subresource);
    dc_check_map_order(&history, MapType, &call->findings);
}

void dc_record_Map(struct dc_call *call, ID3D11Resource *pResource, UINT Subresource, D3D11_MAP MapType,
                   HRESULT result)
{
    struct dc_resource_record *resource = dc_track_resource(call->d3d11, pResource);
    if (resource && SUCCEEDED(result))
        dc_note_map(call->context, resource, Subresource, MapType);
}

/* A resource that is older than the layer's hooks may have been mapped before them too. */
void dc_check_Unmap_order(struct dc_call *call, ID3D11Resource *pResource, UINT Subresource)
{
    const struct dc_resource_record *resource = dc_track_resource(call->d3d11, pResource);
    if (!resource || !resource->base.was_created || call->findings.blocks_call ||
        call->context->uses.is_incomplete)
        return;
    const struct dc_map_history history = dc_map_history(call->context, resource, Subresource);
    dc_check_unmap_order(&history, &call->findings);
}

void dc_record_Unmap(struct dc_call *call, ID3D11Resource *pResource, UINT Subresource)
{
    struct dc_resource_record *resource = dc_track_resource(call->d3d11, pResource);
    if (resource)
        dc_note_unmap(call->context, resource, Subresource);
}
