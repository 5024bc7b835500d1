/* Checks of the render target, depth-stencil and unordered access views that one call binds. */
#ifndef LAYER_RULES_BINDING_OUTPUT_VIEWS_H
#define LAYER_RULES_BINDING_OUTPUT_VIEWS_H

#include "layer/rules/binding/slots.h"
#include "layer/rules/view/descriptions.h"

struct dc_output_view {
    UINT index;                        /* In the call's array. */
    void *view;                        /* Only to name it in a finding. */
    const struct dc_view_facts *facts; /* With its range resolved. */
    const struct dc_resource_facts *resource;
};

/* `first` is the call's first render target view, and `other` a later one or the depth-stencil view. */
void dc_check_target_pair(const struct dc_device_facts *device, const struct dc_output_view *first,
                          const struct dc_output_view *other, struct dc_findings *findings);

/* For two views of one resource. The format of a view selects a plane of a video texture. */
bool dc_are_different_planes(const struct dc_output_view *a, const struct dc_output_view *b);
bool dc_output_views_overlap(const struct dc_output_view *first, const struct dc_output_view *second);

/* For two views of one resource. `rule` depends on the method. */
void dc_check_output_overlap(const struct dc_output_view *earlier, const struct dc_output_view *later,
                             enum dc_rule_id rule, struct dc_findings *findings);

/* What the feature level allows. `range` is valid. */
void dc_check_target_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                           struct dc_findings *findings);
void dc_check_compute_uav_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                                struct dc_findings *findings);

/* Also checks that the UAVs come after the call's `target_count` render targets. */
void dc_check_graphics_uav_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                                 UINT target_count, struct dc_findings *findings);

void dc_check_initial_count(void *view, UINT index, const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc, UINT count,
                            struct dc_findings *findings);

#endif
