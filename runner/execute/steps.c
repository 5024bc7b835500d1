#include "runner/execute/steps.h"

static const struct step_type *const *const groups[] = {
    resource_steps, mips_steps, drawing_steps, msaa_steps, d3d11_call_steps, d3d12_steps, NULL,
};

const struct vocabulary all_steps = {groups};
