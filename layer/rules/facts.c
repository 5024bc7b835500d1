#include "layer/rules/facts.h"

const char *dc_resource_noun(const struct dc_resource_facts *resource)
{
    switch (resource->dimension) {
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
        return "1D texture";
    case D3D11_RESOURCE_DIMENSION_TEXTURE2D:
        return dc_is_cube(resource) ? "cube texture" : "2D texture";
    case D3D11_RESOURCE_DIMENSION_TEXTURE3D:
        return "3D texture";
    default:
        return "buffer";
    }
}

static const struct dc_constant feature_levels[] = {DC_FEATURE_LEVEL_NAMES, {0}};
const struct dc_constants dc_feature_level_constants = {.prefix = "D3D_FEATURE_LEVEL_",
                                                        .items = feature_levels};

const char *dc_feature_level_name(D3D_FEATURE_LEVEL feature_level)
{
    const char *name = dc_constant_name(&dc_feature_level_constants, feature_level);
    if (name)
        return name;
    return feature_level > D3D_FEATURE_LEVEL_12_1 ? "above 12_1" : "unknown";
}
