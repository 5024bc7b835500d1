#include "runner/execute/steps.h"

const struct step_type *const drawing_steps[] = {
    NULL,
};
