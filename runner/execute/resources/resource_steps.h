/* The step types of this folder. */
#ifndef RUNNER_EXECUTE_RESOURCES_RESOURCE_STEPS_H
#define RUNNER_EXECUTE_RESOURCES_RESOURCE_STEPS_H

#include "runner/load/step_type.h"

extern const struct step_type texture_description_step;

extern const struct step_type view_description_step;

extern const struct step_type check_format_support_step;
extern const struct step_type check_feature_support_step;
extern const struct step_type require_format_support_step;
extern const struct step_type require_power_of_two_step;

#endif
