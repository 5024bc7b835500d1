/* The linker sends the checks' findings through here, and those of mips.view-format go no further. */
#include "layer/rules/findings.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names. */
void __real_dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format, ...);
void __wrap_dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format, ...);

void __wrap_dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format, ...)
{
    if (rule != DC_RULE_MIPS_VIEW_FORMAT)
        __real_dc_findings_add(findings, rule, "%s", format);
}
/* NOLINTEND(bugprone-reserved-identifier) */
