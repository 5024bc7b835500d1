#include "layer/rules/arguments.h"

#include <inttypes.h>

bool dc_check_enum(const struct dc_constants *constants, uint32_t value, enum dc_rule_id rule,
                   const struct dc_location *location, struct dc_findings *findings)
{
    if (dc_constant_name(constants, value))
        return true;
    dc_findings_add_at(findings, rule, location, "%s is %" PRIu32 "; it must be one of the %s* values",
                       dc_parameter_text(location).text, value, constants->prefix);
    return false;
}

bool dc_check_flags(const struct dc_constants *constants, uint32_t flags, enum dc_rule_id rule,
                    const struct dc_location *location, struct dc_findings *findings)
{
    const uint32_t unknown = dc_unknown_flags(constants, flags);
    if (unknown)
        dc_findings_add_at(findings, rule, location,
                           "%s has the bits 0x%" PRIx32 "; it may have only %s* flags",
                           dc_parameter_text(location).text, unknown, constants->prefix);
    return !unknown;
}
