#include "runner/execute/steps.h"

#include "runner/execute/drawing/drawing_steps.h"

const struct step_type *const drawing_steps[] = {
    &draw_rectangle_step,
    &draw_triangle_step,
    NULL,
};
