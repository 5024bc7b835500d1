/* Checks that an enum or a set of flags has a value that Direct3D defines. */
#ifndef LAYER_RULES_ARGUMENTS_H
#define LAYER_RULES_ARGUMENTS_H

#include "layer/api/generated/constant_sets.h"
#include "layer/rules/findings.h"

/* Each raises `rule` and returns false if the value is not defined. */
bool dc_check_enum(const struct dc_constants *constants, uint32_t value, enum dc_rule_id rule,
                   const struct dc_location *location, struct dc_findings *findings);
bool dc_check_flags(const struct dc_constants *constants, uint32_t flags, enum dc_rule_id rule,
                    const struct dc_location *location, struct dc_findings *findings);

#endif
