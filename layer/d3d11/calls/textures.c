/* The creation of textures. */
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/multisample.h"
#include "layer/rules/plain_texture.h"
#include "layer/rules/texture.h"
#include "layer/rules/texture_data.h"

/* `texture` is NULL if the description is. */
static void check_texture(struct dc_call *call, const struct dc_resource_facts *texture,
                          const D3D11_SUBRESOURCE_DATA *data)
{
    const struct dc_device_facts *device = call->d3d11->facts;
    dc_check_texture(device, texture, data, &call->findings);
    if (texture && dc_asks_for_multisampling(texture->samples)) {
        const UINT quality_levels =
            dc_d3d11_quality_levels(call->d3d11, texture->format, texture->samples.Count);
        dc_check_multisampled_texture(device, texture, data != NULL, quality_levels, &call->findings);
    }
}

void dc_check_CreateTexture1D(struct dc_call *call, const D3D11_TEXTURE1D_DESC *pDesc,
                              const D3D11_SUBRESOURCE_DATA *pInitialData)
{
    struct dc_resource_facts texture;
    if (pDesc)
        texture = dc_texture1d_facts(pDesc);
    check_texture(call, pDesc ? &texture : NULL, pInitialData);
}

KEPT_TOGETHER void dc_check_CreateTexture2D(struct dc_call *call, const D3D11_TEXTURE2D_DESC *pDesc,
                                            const D3D11_SUBRESOURCE_DATA *pInitialData)
{
    const bool is_plain = pDesc && dc_is_plain_texture(call->d3d11->facts, pDesc);
    if (is_plain && !pInitialData && pDesc->Usage == D3D11_USAGE_DEFAULT)
        return;
    struct dc_resource_facts texture;
    if (pDesc)
        texture = dc_texture2d_facts(pDesc);
    if (is_plain)
        dc_check_texture_data(&texture, pInitialData, &call->findings);
    else
        check_texture(call, pDesc ? &texture : NULL, pInitialData);
}

void dc_check_CreateTexture3D(struct dc_call *call, const D3D11_TEXTURE3D_DESC *pDesc,
                              const D3D11_SUBRESOURCE_DATA *pInitialData)
{
    struct dc_resource_facts texture;
    if (pDesc)
        texture = dc_texture3d_facts(pDesc);
    check_texture(call, pDesc ? &texture : NULL, pInitialData);
}

static void check_layout(struct dc_call *call, struct dc_resource_facts texture, D3D11_TEXTURE_LAYOUT layout)
{
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options = {0};
    ID3D11Device_CheckFeatureSupport(call->d3d11->driver, D3D11_FEATURE_D3D11_OPTIONS2, &options,
                                     sizeof(options));
    dc_check_texture_layout(&texture, layout, options.StandardSwizzle, &call->findings);
}

void dc_check_CreateTexture2D1_layout(struct dc_call *call, const D3D11_TEXTURE2D_DESC1 *pDesc1)
{
    if (pDesc1 && pDesc1->TextureLayout != D3D11_TEXTURE_LAYOUT_UNDEFINED)
        check_layout(call, dc_texture2d_facts((const D3D11_TEXTURE2D_DESC *)pDesc1), pDesc1->TextureLayout);
}

void dc_check_CreateTexture3D1_layout(struct dc_call *call, const D3D11_TEXTURE3D_DESC1 *pDesc1)
{
    if (pDesc1 && pDesc1->TextureLayout != D3D11_TEXTURE_LAYOUT_UNDEFINED)
        check_layout(call, dc_texture3d_facts((const D3D11_TEXTURE3D_DESC *)pDesc1), pDesc1->TextureLayout);
}
