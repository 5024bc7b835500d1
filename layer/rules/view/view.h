/* Checks of the creation of views. */
#ifndef LAYER_RULES_VIEW_VIEW_H
#define LAYER_RULES_VIEW_VIEW_H

#include "layer/rules/findings.h"
#include "layer/rules/view/descriptions.h"

/* `resource` is NULL if the application passed NULL. */
void dc_check_view(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                   const struct dc_view_facts *view, struct dc_findings *findings);

/* For the PlaneSlice that the 2D views of Direct3D 11.3 add. */
void dc_check_view_plane(const struct dc_resource_facts *texture, UINT plane, struct dc_findings *findings);

#endif
