#include "layer/rules/binding/slots.h"

static void report_range(const struct dc_slots *slots, UINT first, UINT count, enum dc_rule_id rule,
                         struct dc_findings *findings)
{
    const struct dc_location *location = DC_PARAMETER(slots->count_parameter);
    if (count == 0)
        dc_findings_add_at(findings, DC_RULE_BINDING_EMPTY, location, "%s is 0, so the call does nothing",
                           slots->count_parameter);
    else
        dc_findings_add_at(findings, rule, location, "%s is %u from slot %u, but there are only %u %s slots",
                           slots->count_parameter, count, first, slots->count, slots->noun);
}

void dc_report_set_range(const struct dc_slots *slots, UINT first, UINT count, const void *array,
                         struct dc_findings *findings)
{
    if (dc_names_slots(slots, first, count))
        dc_check_array(slots->array_parameter, array, count, findings);
    else if (count > 0 || !slots->sets_all)
        report_range(slots, first, count, DC_RULE_BINDING_SLOT_RANGE, findings);
}

void dc_check_get_range(const struct dc_slots *slots, UINT first, UINT count, struct dc_findings *findings)
{
    if (!dc_names_slots(slots, first, count))
        report_range(slots, first, count, DC_RULE_BINDING_GET_RANGE, findings);
}

bool dc_check_array(const char *parameter, const void *array, UINT count, struct dc_findings *findings)
{
    if (!array)
        dc_findings_add_at(findings, DC_RULE_BINDING_NULL_ARRAY, DC_PARAMETER(parameter),
                           "%s is NULL; it must point to an array of %u", parameter, count);
    return array != NULL;
}

static struct dc_location location_of(const struct dc_slot_range *range, UINT index)
{
    return (struct dc_location){range->slots->element_parameter, index, {range->objects[index]}};
}

void dc_check_new_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                        UINT first_new_slot, D3D_FEATURE_LEVEL needed, const char *what,
                        struct dc_findings *findings)
{
    if (dc_lowest_feature_level(device) >= needed)
        return;
    for (UINT i = 0; i < range->count; i++) {
        const struct dc_location location = location_of(range, i);
        if (range->objects[i] && range->first + i >= first_new_slot)
            dc_report_feature_level(device, needed, DC_RULE_BINDING_FEATURE_LEVEL, &location, what, findings);
    }
}

void dc_check_stage(const struct dc_device_facts *device, enum dc_stage stage, bool is_for_sampling,
                    const struct dc_slot_range *range, struct dc_findings *findings)
{
    static const struct {
        D3D_FEATURE_LEVEL needed;
        const char *what;
    } stages[DC_STAGE_COUNT] = {
        [DC_STAGE_VERTEX] = {D3D_FEATURE_LEVEL_10_0, "Sampling in the vertex shader"},
        [DC_STAGE_HULL] = {D3D_FEATURE_LEVEL_11_0, "The hull shader stage"},
        [DC_STAGE_DOMAIN] = {D3D_FEATURE_LEVEL_11_0, "The domain shader stage"},
        [DC_STAGE_GEOMETRY] = {D3D_FEATURE_LEVEL_10_0, "The geometry shader stage"},
        [DC_STAGE_PIXEL] = {D3D_FEATURE_LEVEL_9_1, "The pixel shader stage"},
        [DC_STAGE_COMPUTE] = {D3D_FEATURE_LEVEL_10_0, "The compute shader stage"},
    };
    if (device->feature_level >= stages[stage].needed || (stage == DC_STAGE_VERTEX && !is_for_sampling))
        return;
    for (UINT i = 0; i < range->count; i++) {
        const struct dc_location location = location_of(range, i);
        if (range->objects[i])
            dc_report_feature_level(device, stages[stage].needed, DC_RULE_BINDING_ABSENT_STAGE, &location,
                                    stages[stage].what, findings);
    }
}
