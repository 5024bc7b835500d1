/* Checks of the creation of views. In each, `resource` and `desc` are NULL where the application passed NULL.
 */
#ifndef LAYER_RULES_VIEW_VIEW_H
#define LAYER_RULES_VIEW_VIEW_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

void dc_check_shader_resource_view(const struct dc_device_facts *device,
                                   const struct dc_resource_facts *resource,
                                   const D3D11_SHADER_RESOURCE_VIEW_DESC *desc, struct dc_findings *findings);

void dc_check_render_target_view(const struct dc_device_facts *device,
                                 const struct dc_resource_facts *resource,
                                 const D3D11_RENDER_TARGET_VIEW_DESC *desc, struct dc_findings *findings);

void dc_check_depth_stencil_view(const struct dc_device_facts *device,
                                 const struct dc_resource_facts *resource,
                                 const D3D11_DEPTH_STENCIL_VIEW_DESC *desc, struct dc_findings *findings);

void dc_check_unordered_access_view(const struct dc_device_facts *device,
                                    const struct dc_resource_facts *resource,
                                    const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc,
                                    struct dc_findings *findings);

/* For the PlaneSlice that the 2D views of Direct3D 11.3 add. */
void dc_check_view_plane(const struct dc_resource_facts *texture, UINT plane, struct dc_findings *findings);

#endif
