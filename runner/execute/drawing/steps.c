#include "runner/execute/steps.h"

#include "runner/execute/drawing/drawing_steps.h"

const struct step_type *const drawing_steps[] = {
    &create_render_target_step,
    &create_depth_view_step,
    &set_targets_step,
    &get_targets_step,
    &clear_target_step,
    &create_rasterizer_state_step,
    &set_rasterizer_state_step,
    &set_viewport_step,
    &set_scissor_step,
    &create_blend_state_step,
    &set_blend_state_step,
    &create_sampler_step,
    &set_sampler_step,
    &set_shader_resource_step,
    &draw_rectangle_step,
    &draw_triangle_step,
    NULL,
};
