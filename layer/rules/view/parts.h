/* One form for the descriptions of all four kinds of view, and the parts of their check. Only this folder
 * uses it. */
#ifndef LAYER_RULES_VIEW_PARTS_H
#define LAYER_RULES_VIEW_PARTS_H

#include "layer/rules/view/view.h"

struct dc_view_request {
    D3D11_BIND_FLAG kind; /* The flag that the resource needs for this kind of view. */
    bool is_default;      /* pDesc is NULL, so the other members are 0. */
    DXGI_FORMAT format;
    UINT dimension; /* In the kind's own enum, for messages. */
    /* The same as a shader resource view's, whose enum has every dimension. UNKNOWN for an invalid value. */
    D3D11_SRV_DIMENSION shape;
    UINT flags;
    struct dc_view_range
        range; /* Of a texture. In an output view of a 3D texture, slices are depth slices. */
    UINT first_element, element_count; /* Of a buffer. */
};

/* Checks all that can be known of the view. `resource` may be NULL. */
void dc_check_view(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                   const struct dc_view_request *view, struct dc_findings *findings);

/* For a view whose dimension suits the resource, or a default view. */
void dc_check_buffer_view(const struct dc_device_facts *device, const struct dc_resource_facts *buffer,
                          const struct dc_view_request *view, struct dc_findings *findings);

void dc_check_texture_view_format(const struct dc_device_facts *device,
                                  const struct dc_resource_facts *texture, const struct dc_view_request *view,
                                  struct dc_findings *findings);

/* For a typed view. Returns the format, or NULL if the view cannot have it. */
const struct dc_format *dc_check_buffer_view_format(const struct dc_device_facts *device,
                                                    const struct dc_resource_facts *buffer,
                                                    const struct dc_view_request *view,
                                                    struct dc_findings *findings);

/* For a view whose dimension suits the texture. Returns false if its mips or slices leave the texture. */
bool dc_check_view_range(const struct dc_resource_facts *texture, const struct dc_view_request *view,
                         struct dc_findings *findings);

/* For a view that is otherwise valid. `rule` is the one for the device's feature level, or for portability.
 */
void dc_check_view_feature_level(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *resource,
                                 const struct dc_view_request *view, enum dc_rule_id rule,
                                 struct dc_findings *findings);

/* UAV and SRV descriptions give their RAW flags the same value. */
static inline bool dc_is_raw_view(const struct dc_view_request *view)
{
    return view->kind != D3D11_BIND_DEPTH_STENCIL && (view->flags & D3D11_BUFFER_UAV_FLAG_RAW);
}

#endif
