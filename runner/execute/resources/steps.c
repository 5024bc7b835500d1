#include "runner/execute/steps.h"

#include "runner/execute/resources/resource_steps.h"

const struct step_type *const resource_steps[] = {
    &texture_description_step,
    &view_description_step,
    &check_format_support_step,
    &check_feature_support_step,
    &require_format_support_step,
    &require_power_of_two_step,
    NULL,
};
