/* Every kind of step. Each folder here but worker/ adds a group. */
#ifndef RUNNER_EXECUTE_STEPS_H
#define RUNNER_EXECUTE_STEPS_H

#include "runner/load/step_type.h"

extern const struct vocabulary all_steps;

extern const struct step_type *const d3d11_call_steps[];
extern const struct step_type *const resource_steps[];
extern const struct step_type *const mips_steps[];
extern const struct step_type *const drawing_steps[];
extern const struct step_type *const msaa_steps[];
extern const struct step_type *const d3d12_steps[];

#endif
