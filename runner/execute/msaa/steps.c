#include "runner/execute/steps.h"

const struct step_type *const msaa_steps[] = {
    NULL,
};
