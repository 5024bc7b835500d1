/* The context's pipeline state, and the methods that set and get it. */
#ifndef LAYER_LLVMPIPE_BINDINGS_H
#define LAYER_LLVMPIPE_BINDINGS_H

#include "layer/llvmpipe/device.h"

enum {
    DC_VIEWPORT_COUNT = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE
};

/* Every pointer is NULL or a held object. */
struct dc_bindings {
    void *targets[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT], *depth_target;
    void *shader_resources[D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT];
    void *samplers[D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT];
    void *blend_state, *depth_state, *rasterizer_state, *predicate;
    FLOAT blend_factor[4];
    UINT sample_mask, stencil_reference;
    BOOL predicate_value;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    UINT viewport_count, scissor_count;
    D3D11_VIEWPORT viewports[DC_VIEWPORT_COUNT];
    D3D11_RECT scissors[DC_VIEWPORT_COUNT];
};

void dc_clear_state(struct dc_context *context);

void dc_set_targets(struct dc_context *context, UINT count, void *const *targets, void *depth);
void dc_get_targets(struct dc_context *context, UINT count, void **targets, void **depth);
void dc_set_shader_resources(struct dc_context *context, UINT first, UINT count, void *const *views);
void dc_get_shader_resources(struct dc_context *context, UINT first, UINT count, void **views);
void dc_set_samplers(struct dc_context *context, UINT first, UINT count, void *const *samplers);
void dc_get_samplers(struct dc_context *context, UINT first, UINT count, void **samplers);
void dc_set_blend_state(struct dc_context *context, void *state, const FLOAT *factor, UINT sample_mask);
void dc_get_blend_state(struct dc_context *context, void **state, FLOAT *factor, UINT *sample_mask);
void dc_set_depth_state(struct dc_context *context, void *state, UINT stencil_reference);
void dc_get_depth_state(struct dc_context *context, void **state, UINT *stencil_reference);
void dc_set_rasterizer_state(struct dc_context *context, void *state);
void dc_get_rasterizer_state(struct dc_context *context, void **state);
void dc_set_predication(struct dc_context *context, void *predicate, BOOL value);
void dc_get_predication(struct dc_context *context, void **predicate, BOOL *value);
void dc_set_topology(struct dc_context *context, D3D11_PRIMITIVE_TOPOLOGY topology);
void dc_get_topology(struct dc_context *context, D3D11_PRIMITIVE_TOPOLOGY *topology);
void dc_set_viewports(struct dc_context *context, UINT count, const D3D11_VIEWPORT *viewports);
void dc_get_viewports(struct dc_context *context, UINT *count, D3D11_VIEWPORT *viewports);
void dc_set_scissors(struct dc_context *context, UINT count, const D3D11_RECT *scissors);
void dc_get_scissors(struct dc_context *context, UINT *count, D3D11_RECT *scissors);

#endif
