/* Reports what needs a later feature level than the device's, or than the portability level. */
#ifndef LAYER_RULES_FEATURE_LEVEL_H
#define LAYER_RULES_FEATURE_LEVEL_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* The feature level that a call must suit: the device's, or the portability level if that is lower. */
static inline D3D_FEATURE_LEVEL dc_lowest_feature_level(const struct dc_device_facts *device)
{
    return device->portability_level && device->portability_level < device->feature_level
               ? device->portability_level
               : device->feature_level;
}

/* Raises `rule` if the device is below `needed`, and otherwise state.portability. */
void dc_report_feature_level(const struct dc_device_facts *device, D3D_FEATURE_LEVEL needed,
                             enum dc_rule_id rule, const struct dc_location *location, const char *what,
                             struct dc_findings *findings);

/* `what` is the subject of the message: "An adjacency topology". */
static inline void dc_need_feature_level(const struct dc_device_facts *device, D3D_FEATURE_LEVEL needed,
                                         enum dc_rule_id rule, const struct dc_location *location,
                                         const char *what, struct dc_findings *findings)
{
    if (dc_lowest_feature_level(device) < needed)
        dc_report_feature_level(device, needed, rule, location, what, findings);
}

#endif
