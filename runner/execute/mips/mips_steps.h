/* The step types of this folder. */
#ifndef RUNNER_EXECUTE_MIPS_MIPS_STEPS_H
#define RUNNER_EXECUTE_MIPS_MIPS_STEPS_H

#include "runner/load/step_type.h"

extern const struct step_type fill_step;
extern const struct step_type remember_step;
extern const struct step_type unchanged_step;
extern const struct step_type color_step;
extern const struct step_type require_readback_step;
extern const struct step_type corners_step;

extern const struct step_type generated_step;
extern const struct step_type as_advertised_step;

extern const struct step_type snapshot_step;
extern const struct step_type still_bound_step;

#endif
