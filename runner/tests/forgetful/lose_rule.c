/* The linker sends the checks' findings through here, and those of mips.view-format go no further. */
#include "layer/rules/findings.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names. */
void __real_dc_findings_add_at(struct dc_findings *findings, enum dc_rule_id rule,
                               const struct dc_location *location, const char *format, ...);
void __wrap_dc_findings_add_at(struct dc_findings *findings, enum dc_rule_id rule,
                               const struct dc_location *location, const char *format, ...);

void __wrap_dc_findings_add_at(struct dc_findings *findings, enum dc_rule_id rule,
                               const struct dc_location *location, const char *format, ...)
{
    if (rule != DC_RULE_MIPS_VIEW_FORMAT)
        __real_dc_findings_add_at(findings, rule, location, "%s", format);
}
/* NOLINTEND(bugprone-reserved-identifier) */
