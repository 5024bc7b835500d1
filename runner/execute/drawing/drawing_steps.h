/* The step types of this folder, and the views that they make. */
#ifndef RUNNER_EXECUTE_DRAWING_DRAWING_STEPS_H
#define RUNNER_EXECUTE_DRAWING_DRAWING_STEPS_H

#include "runner/judge/texel.h"
#include "runner/load/scope.h"
#include "runner/load/step_type.h"

extern const struct object_kind render_target_kind;

/* The attachment of a render target view: what the case asked for. */
struct target_record {
    struct object *resource;
    DXGI_FORMAT format;
    struct image samples; /* What was last drawn as noise, a depth slice for each sample. Owned. */
};

static inline struct target_record *target_record(const struct object *view)
{
    return view->attachment.data;
}

static inline void *com_or_null(const struct object *object)
{
    return object ? object->com : NULL;
}

/* For a member that is float[4]. */
extern const struct field float_element;
#define COLOR_FIELD(type, member)                                                                            \
    NAMED(type, member), .kind = FIELD_LIST, .element = &float_element, .least = CHANNEL_COUNT

#define DRAW_STEP(shape) .verb = "draw", .selector = "draw", .name = (shape)

extern const struct step_type create_render_target_step;
extern const struct step_type create_depth_view_step;
extern const struct step_type set_targets_step;
extern const struct step_type get_targets_step;
extern const struct step_type clear_target_step;

extern const struct step_type create_rasterizer_state_step;
extern const struct step_type set_rasterizer_state_step;
extern const struct step_type set_viewport_step;
extern const struct step_type set_scissor_step;
extern const struct step_type create_blend_state_step;
extern const struct step_type set_blend_state_step;
extern const struct step_type create_sampler_step;
extern const struct step_type set_sampler_step;
extern const struct step_type set_shader_resource_step;

extern const struct step_type draw_rectangle_step;
extern const struct step_type draw_triangle_step;

#endif
