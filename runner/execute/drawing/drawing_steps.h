/* The step types of this folder. */
#ifndef RUNNER_EXECUTE_DRAWING_DRAWING_STEPS_H
#define RUNNER_EXECUTE_DRAWING_DRAWING_STEPS_H

#include "runner/judge/texel.h"
#include "runner/load/step_type.h"

/* For a member that is float[4]. */
extern const struct field float_element;
#define COLOR_FIELD(type, member)                                                                            \
    NAMED(type, member), .kind = FIELD_LIST, .element = &float_element, .min = CHANNEL_COUNT

#define DRAW_STEP(shape) .verb = "draw", .selector = "draw", .name = (shape)

extern const struct step_type draw_rectangle_step;
extern const struct step_type draw_triangle_step;

#endif
