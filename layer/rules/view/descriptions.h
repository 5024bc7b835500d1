/* One form for the descriptions of all four kinds of view. */
#ifndef LAYER_RULES_VIEW_DESCRIPTIONS_H
#define LAYER_RULES_VIEW_DESCRIPTIONS_H

#include "layer/rules/facts.h"

struct dc_view_facts {
    D3D11_BIND_FLAG kind; /* The flag that the resource needs for this kind of view. */
    bool is_default;      /* pDesc is NULL, so the other members are 0. */
    DXGI_FORMAT format;
    UINT dimension; /* In the kind's own enum, for messages. */
    /* The same as a shader resource view's, whose enum has every dimension. UNKNOWN for an invalid value. */
    D3D11_SRV_DIMENSION shape;
    UINT flags;
    /* Of a texture. In an output view of a 3D texture, slices are depth slices. */
    struct dc_view_range range;
    UINT first_element, element_count; /* Of a buffer. */
};

/* In each of these, `desc` may be NULL. Returning the facts would cost a slow copy of what was just written.
 */
void dc_read_shader_resource_view(const D3D11_SHADER_RESOURCE_VIEW_DESC *desc, struct dc_view_facts *view);
void dc_read_render_target_view(const D3D11_RENDER_TARGET_VIEW_DESC *desc, struct dc_view_facts *view);
void dc_read_depth_stencil_view(const D3D11_DEPTH_STENCIL_VIEW_DESC *desc, struct dc_view_facts *view);
void dc_read_unordered_access_view(const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc, struct dc_view_facts *view);

/* Replaces each DC_THE_REST, which a driver may leave in the description of a view that it has created. */
static inline void dc_resolve_view_range(struct dc_view_facts *view, const struct dc_resource_facts *resource)
{
    struct dc_view_range *range = &view->range;
    if (range->mip_count == DC_THE_REST)
        range->mip_count = resource->mip_levels - range->first_mip;
    if (range->element_count == DC_THE_REST) {
        const UINT slices = resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D
                                ? dc_mip_size(resource->depth, range->first_mip)
                                : resource->array_size;
        range->element_count = (slices - range->first_slice) / range->slices_per_element;
    }
}

/* UAV and SRV descriptions give their RAW flags the same value. */
static inline bool dc_is_raw_view(const struct dc_view_facts *view)
{
    return view->kind != D3D11_BIND_DEPTH_STENCIL && (view->flags & D3D11_BUFFER_UAV_FLAG_RAW);
}

#endif
