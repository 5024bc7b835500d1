#include "runner/execute/steps.h"

const struct step_type *const mips_steps[] = {
    NULL,
};
