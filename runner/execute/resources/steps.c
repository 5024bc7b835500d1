#include "runner/execute/steps.h"

const struct step_type *const resource_steps[] = {
    NULL,
};
