/* What a Direct3D 12 resource or view description amounts to, once its defaults are resolved. */
#ifndef LAYER_RULES_D3D12_DESC_H
#define LAYER_RULES_D3D12_DESC_H

#include "layer/formats/format.h"

/* A count of UINT_MAX means all the rest. The count has 64 bits because NumCubes * 6 can overflow 32. */
struct dc_d3d12_span {
    UINT first;
    UINT64 count;
};

struct dc_d3d12_view_range {
    struct dc_d3d12_span mips;
    struct dc_d3d12_span slices;
};

bool dc_d3d12_is_texture(const D3D12_RESOURCE_DESC *resource);
bool dc_d3d12_is_typeless(DXGI_FORMAT id);
bool dc_d3d12_is_tiled_layout(D3D12_TEXTURE_LAYOUT layout);
UINT dc_d3d12_full_chain(const D3D12_RESOURCE_DESC *resource);
UINT dc_d3d12_mip_levels(const D3D12_RESOURCE_DESC *resource);
UINT dc_d3d12_slices(const D3D12_RESOURCE_DESC *resource);

/* Without its prefix, and never NULL. A console build compiles this file without layer/api, so it has its own
 * names. */
const char *dc_d3d12_dimension_name(D3D12_RESOURCE_DIMENSION dimension);

/* The dimension of the view that a NULL pDesc gives. */
D3D12_SRV_DIMENSION dc_d3d12_default_dimension(const D3D12_RESOURCE_DESC *resource);

/* A dimension without fields for mips or slices covers only the first one. */
struct dc_d3d12_view_range dc_d3d12_view_range(const D3D12_SHADER_RESOURCE_VIEW_DESC *view);

/* A valid null descriptor, of the dimension that the call intended. Either argument may be NULL. */
D3D12_SHADER_RESOURCE_VIEW_DESC dc_d3d12_null_view(const D3D12_RESOURCE_DESC *resource,
                                                   const D3D12_SHADER_RESOURCE_VIEW_DESC *view);

#endif
