#include "runner/execute/steps.h"

#include "runner/execute/msaa/msaa_steps.h"

const struct step_type *const msaa_steps[] = {
    &quality_query_step,
    &require_samples_step,
    &sweep_query_step,
    &sweep_creation_step,
    &sweep_family_step,
    &sweep_support_step,
    &sampled_at_step,
    &top_left_step,
    &vendor_patterns_step,
    &reported_at_step,
    &draw_noise_step,
    &mean_step,
    NULL,
};
