#include "runner/execute/steps.h"

const struct step_type *const d3d12_steps[] = {
    NULL,
};
