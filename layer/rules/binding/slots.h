/* Checks of the range of slots that a Set or Get call names. */
#ifndef LAYER_RULES_BINDING_SLOTS_H
#define LAYER_RULES_BINDING_SLOTS_H

#include "layer/api/stage.h"
#include "layer/rules/feature_level.h"

/* One array of slots in the pipeline, with the names of the parameters that refer to it. */
struct dc_slots {
    UINT count;
    const char *noun; /* "sampler" */
    const char *count_parameter;
    const char *array_parameter;
    const char *element_parameter;
    bool sets_all; /* A Set call also empties the slots that it does not name, so a count of 0 has a use. */
};

/* clang-format off */
#define DC_SLOTS(count, noun, count_parameter, array, sets_all) {count, noun, count_parameter, array, array "[]", sets_all}
/* clang-format on */

void dc_report_set_range(const struct dc_slots *slots, UINT first, UINT count, const void *array,
                         struct dc_findings *findings);

static inline bool dc_names_slots(const struct dc_slots *slots, UINT first, UINT count)
{
    return count > 0 && (uint64_t)first + count <= slots->count;
}

/* True if `array` has items, and it is safe to read them. */
static inline bool dc_check_set_range(const struct dc_slots *slots, UINT first, UINT count, const void *array,
                                      struct dc_findings *findings)
{
    if (dc_names_slots(slots, first, count) && array)
        return true;
    dc_report_set_range(slots, first, count, array, findings);
    return false;
}

void dc_check_get_range(const struct dc_slots *slots, UINT first, UINT count, struct dc_findings *findings);

/* For a second array of a Set call, such as the strides. True if it is not NULL. */
bool dc_check_array(const char *parameter, const void *array, UINT count, struct dc_findings *findings);

/* The objects of one Set call. Programs empty slots that their feature level lacks, so NULL is always
 * allowed. */
struct dc_slot_range {
    const struct dc_slots *slots;
    UINT first;
    UINT count;
    void *const *objects;
};

/* Reports each object at or past `first_new_slot`, unless the feature level is at least `needed`. */
void dc_check_new_slots(const struct dc_device_facts *device, const struct dc_slot_range *range,
                        UINT first_new_slot, D3D_FEATURE_LEVEL needed, const char *what,
                        struct dc_findings *findings);

/* Reports each object that is bound to a stage which the device lacks, or which cannot read it. */
void dc_check_stage(const struct dc_device_facts *device, enum dc_stage stage, bool is_for_sampling,
                    const struct dc_slot_range *range, struct dc_findings *findings);

#endif
