/* The creation of committed, placed and reserved resources. */
#include "layer/d3d12/device.h"
#include "layer/d3d12/generated/calls.h"
#include "layer/rules/multisample.h"

/*
 * Some drivers report no levels for a typeless format that they can multisample, so its family is asked too.
 * False if no query was answered, as on a removed device: nothing is then known to be wrong.
 */
static bool find_quality_levels(const struct dc_d3d12_device *device, const D3D12_RESOURCE_DESC *texture,
                                bool is_reserved, UINT *levels)
{
    const bool is_typeless = dc_d3d12_is_typeless(texture->Format);
    const UINT first = is_typeless ? 0 : texture->Format;
    const UINT last = is_typeless ? DC_FORMAT_COUNT - 1 : first;
    bool answered = false;
    *levels = 0;
    for (UINT64 id = first; id <= last; id++) {
        if (is_typeless && dc_format((DXGI_FORMAT)id)->family != texture->Format)
            continue;
        D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS query = {
            .Format = (DXGI_FORMAT)id,
            .SampleCount = texture->SampleDesc.Count,
            .Flags = is_reserved ? D3D12_MULTISAMPLE_QUALITY_LEVELS_FLAG_TILED_RESOURCE
                                 : D3D12_MULTISAMPLE_QUALITY_LEVELS_FLAG_NONE,
        };
        if (FAILED(dc_d3d12_query_quality(device, &query)))
            continue;
        answered = true;
        if (query.NumQualityLevels > *levels)
            *levels = query.NumQualityLevels;
    }
    return answered;
}

/*
 * An older runtime fails the query for WriteableMSAATexturesSupported, and its debug layer would blame
 * the program. So the query is made only for a texture that needs the feature.
 */
static struct dc_d3d12_device_facts facts_for(const struct dc_d3d12_device *device,
                                              const D3D12_RESOURCE_DESC *desc)
{
    struct dc_d3d12_device_facts facts = device->facts;
    if (desc && desc->SampleDesc.Count > 1 && desc->Flags & D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS) {
        D3D12_FEATURE_DATA_D3D12_OPTIONS14 options = {0};
        dc_d3d12_check_feature(device->driver, D3D12_FEATURE_D3D12_OPTIONS14, &options, sizeof(options));
        facts.writes_multisampled = options.WriteableMSAATexturesSupported;
    }
    return facts;
}

void dc_check_d3d12_CreateResource(struct dc_call *call, const D3D12_RESOURCE_DESC *pDesc,
                                   UINT32 NumCastableFormats)
{
    struct dc_d3d12_device *device = call->d3d12;
    if (NumCastableFormats)
        device->has_castable_formats = true;

    const bool is_reserved =
        dc_methods[call->method].first_revision == DC_METHOD_d3d12_CreateReservedResource;
    const struct dc_d3d12_device_facts facts = facts_for(device, pDesc);
    dc_check_d3d12_resource(&facts, pDesc, is_reserved, &call->findings);
    UINT levels;
    if (pDesc && dc_d3d12_is_texture(pDesc) && dc_asks_for_multisampling(pDesc->SampleDesc) &&
        find_quality_levels(device, pDesc, is_reserved, &levels))
        dc_check_d3d12_samples(pDesc, levels, &call->findings);
}
