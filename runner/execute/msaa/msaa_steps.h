/* The step types of this folder. */
#ifndef RUNNER_EXECUTE_MSAA_MSAA_STEPS_H
#define RUNNER_EXECUTE_MSAA_MSAA_STEPS_H

#include "runner/load/step_type.h"

extern const struct step_type quality_query_step;
extern const struct step_type require_samples_step;

extern const struct step_type sweep_query_step;
extern const struct step_type sweep_creation_step;
extern const struct step_type sweep_family_step;
extern const struct step_type sweep_support_step;

extern const struct step_type sampled_at_step;
extern const struct step_type top_left_step;
extern const struct step_type vendor_patterns_step;
extern const struct step_type reported_at_step;

extern const struct step_type draw_noise_step;
extern const struct step_type mean_step;

#endif
