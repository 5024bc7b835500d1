#include "runner/execute/steps.h"

#include "runner/execute/mips/mips_steps.h"

const struct step_type *const mips_steps[] = {
    &fill_step,
    &remember_step,
    &unchanged_step,
    &color_step,
    &require_readback_step,
    &corners_step,
    &generate_mips_step,
    &set_min_lod_step,
    &generated_step,
    &as_advertised_step,
    &create_deferred_context_step,
    &finish_command_list_step,
    &execute_command_list_step,
    &create_predicate_step,
    &begin_step,
    &end_step,
    &set_predication_step,
    &snapshot_step,
    &still_bound_step,
    NULL,
};
