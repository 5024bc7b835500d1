#include "runner/execute/steps.h"

#include "runner/execute/mips/mips_steps.h"

const struct step_type *const mips_steps[] = {
    &fill_step,    &remember_step,  &unchanged_step,     &color_step,    &require_readback_step,
    &corners_step, &generated_step, &as_advertised_step, &snapshot_step, &still_bound_step,
    NULL,
};
