/* Checks of SetResourceMinLOD and GetResourceMinLOD. */
#ifndef LAYER_RULES_BINDING_MIN_LOD_H
#define LAYER_RULES_BINDING_MIN_LOD_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `resource` may be NULL. True if it has a minimum LOD. */
bool dc_check_clamped_resource(const struct dc_resource_facts *resource, struct dc_findings *findings);

void dc_check_min_lod(const struct dc_resource_facts *resource, float min_lod, struct dc_findings *findings);

#endif
