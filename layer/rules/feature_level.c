#include "layer/rules/feature_level.h"

void dc_report_feature_level(const struct dc_device_facts *device, D3D_FEATURE_LEVEL needed,
                             enum dc_rule_id rule, const struct dc_location *location, const char *what,
                             struct dc_findings *findings)
{
    if (device->feature_level < needed)
        dc_findings_add_at(findings, rule, location, "%s needs feature level %s, and the device has %s", what,
                           dc_feature_level_name(needed), dc_feature_level_name(device->feature_level));
    else
        dc_findings_add_at(findings, DC_RULE_STATE_PORTABILITY, location,
                           "%s needs feature level %s, and the portability level is %s", what,
                           dc_feature_level_name(needed), dc_feature_level_name(device->portability_level));
}
