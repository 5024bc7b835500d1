/* Which of the bound shaders run in a draw, and what is known of them and of the input layout. */
#ifndef LAYER_RULES_DRAW_BOUND_H
#define LAYER_RULES_DRAW_BOUND_H

#include "layer/state/pipeline.h"

/* NULL if no shader is bound, or nothing is known of it. */
static inline const struct dc_shader_summary *dc_bound_summary(const struct dc_pipeline *pipeline,
                                                               enum dc_stage stage)
{
    const struct dc_shader_record *shader = dc_bound_shader(pipeline, stage);
    return shader ? shader->summary : NULL;
}

static inline const struct dc_layout_summary *dc_bound_layout(const struct dc_pipeline *pipeline)
{
    const struct dc_record *layout = dc_bound(pipeline, DC_GROUP_INPUT_LAYOUT, 0);
    return layout ? ((const struct dc_layout_record *)layout)->summary : NULL;
}

/* False too if the geometry shader is unknown, since it may have no rasterized stream. */
static inline bool dc_feeds_rasterizer(const struct dc_pipeline *pipeline)
{
    const struct dc_shader_record *geometry = dc_bound_shader(pipeline, DC_STAGE_GEOMETRY);
    return !geometry ||
           (geometry->summary && geometry->summary->rasterized_stream != D3D11_SO_NO_RASTERIZED_STREAM);
}

/* As dc_bound_summary(), but also NULL for a pixel shader that no primitive reaches. */
static inline const struct dc_shader_summary *dc_running_shader(const struct dc_pipeline *pipeline,
                                                                enum dc_stage stage)
{
    return stage == DC_STAGE_PIXEL && !dc_feeds_rasterizer(pipeline) ? NULL
                                                                     : dc_bound_summary(pipeline, stage);
}

/* The render target slots to which a colour is written, whether or not they have a view. */
uint32_t dc_written_targets(const struct dc_pipeline *pipeline);

#endif
