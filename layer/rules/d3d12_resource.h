/* Checks of Direct3D 12 resource creation and of the quality query, on a PC. */
#ifndef LAYER_RULES_D3D12_RESOURCE_H
#define LAYER_RULES_D3D12_RESOURCE_H

#include "layer/rules/d3d12_desc.h"
#include "layer/rules/findings.h"

struct dc_d3d12_device_facts {
    D3D12_TILED_RESOURCES_TIER tiled_tier;
    bool writes_multisampled;  /* WriteableMSAATexturesSupported. */
    bool has_standard_swizzle; /* StandardSwizzle64KBSupported. */
};

/* `resource` is NULL where the application passed NULL. */
void dc_check_d3d12_resource(const struct dc_d3d12_device_facts *device, const D3D12_RESOURCE_DESC *resource,
                             bool is_reserved, struct dc_findings *findings);

/* For a texture whose samples are not {1, 0}. `quality_levels` is the quality query's answer for it. */
void dc_check_d3d12_samples(const D3D12_RESOURCE_DESC *texture, UINT quality_levels,
                            struct dc_findings *findings);

/* `query` is read only if `size` is right. */
void dc_check_d3d12_quality_query(const D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query, UINT size,
                                  struct dc_findings *findings);

/* Enforce mode: turns the driver's answer into a permitted one. */
HRESULT dc_permitted_d3d12_quality_levels(D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query,
                                          HRESULT driver_result);

#endif
