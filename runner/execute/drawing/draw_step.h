/* What the "draw" steps share. */
#ifndef RUNNER_EXECUTE_DRAWING_DRAW_STEP_H
#define RUNNER_EXECUTE_DRAWING_DRAW_STEP_H

#include "runner/judge/texel.h"
#include "runner/load/step_type.h"

#define DRAW_STEP(shape) .verb = "draw", .selector = "draw", .name = (shape)

/* For a member that is float[4]. */
extern const struct field float_element;
#define COLOR_FIELD(type, member)                                                                            \
    NAMED(type, member), .kind = FIELD_LIST, .element = &float_element, .min = CHANNEL_COUNT

#endif
