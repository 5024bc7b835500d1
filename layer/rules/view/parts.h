/* The parts of the check of a view. Only this folder uses them. */
#ifndef LAYER_RULES_VIEW_PARTS_H
#define LAYER_RULES_VIEW_PARTS_H

#include "layer/rules/view/descriptions.h"
#include "layer/rules/view/view.h"

/* For a view whose dimension suits the resource, or a default view. */
void dc_check_buffer_view(const struct dc_device_facts *device, const struct dc_resource_facts *buffer,
                          const struct dc_view_facts *view, struct dc_findings *findings);

void dc_check_texture_view_format(const struct dc_device_facts *device,
                                  const struct dc_resource_facts *texture, const struct dc_view_facts *view,
                                  struct dc_findings *findings);

/* For a typed view. Returns the format, or NULL if the view cannot have it. */
const struct dc_format *dc_check_buffer_view_format(const struct dc_device_facts *device,
                                                    const struct dc_resource_facts *buffer,
                                                    const struct dc_view_facts *view,
                                                    struct dc_findings *findings);

/* For a view whose dimension suits the texture. Returns false if its mips or slices leave the texture. */
bool dc_check_view_range(const struct dc_resource_facts *texture, const struct dc_view_facts *view,
                         struct dc_findings *findings);

/* For a view that is otherwise valid. `rule` is the one for the device's feature level, or for portability.
 */
void dc_check_view_feature_level(D3D_FEATURE_LEVEL feature_level, const struct dc_resource_facts *resource,
                                 const struct dc_view_facts *view, enum dc_rule_id rule,
                                 struct dc_findings *findings);

#endif
