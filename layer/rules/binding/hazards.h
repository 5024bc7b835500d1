/* Finds the bindings that conflict with a new one, because one of the two writes a subresource that both
 * have. */
#ifndef LAYER_RULES_BINDING_HAZARDS_H
#define LAYER_RULES_BINDING_HAZARDS_H

#include "layer/rules/findings.h"
#include "layer/state/pipeline.h"

/* A buffer or a view in a slot. */
struct dc_binding {
    enum dc_group group;
    UINT slot;
    const struct dc_record *record;
};

/* At least one of the two is an output. An empty binding conflicts with nothing. */
bool dc_bindings_conflict(const struct dc_binding *a, const struct dc_binding *b);

/* The DC_GROUP_BITs of the groups in which the binding's resource could conflict with it. */
uint64_t dc_conflicting_groups(const struct dc_binding *binding);

/* Moves `found`, which starts as {0}, to the next slot of `groups` that conflicts. False if there is none. */
bool dc_next_conflict(const struct dc_pipeline *pipeline, const struct dc_binding *binding, uint64_t groups,
                      struct dc_binding *found);

/* The rule that `added` breaks by conflicting with `bound`. */
enum dc_rule_id dc_hazard_rule(const struct dc_binding *added, const struct dc_binding *bound);

/* Returned by value, so that `dc_slot_name(...).text` can be an argument. */
struct dc_phrase {
    char text[64];
};

/* Such as "render target 0". The binding needs no record. */
struct dc_phrase dc_slot_name(const struct dc_binding *binding);

/* `others` counts the further slots that conflict with `added` under the same rule. */
void dc_report_hazard(const struct dc_binding *added, const struct dc_binding *bound, unsigned others,
                      const struct dc_location *location, struct dc_findings *findings);

/* For a kept render target at or above `boundary`, which is UAVStartSlot, or a kept UAV below NumRTVs. */
void dc_report_shared_slot(const struct dc_binding *kept, UINT boundary, struct dc_findings *findings);

#endif
