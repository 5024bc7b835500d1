/* The context's pipeline state, and the methods that set and get it. */
#ifndef RUNNER_DEVICE_BINDINGS_H
#define RUNNER_DEVICE_BINDINGS_H

#include "runner/device/device.h"

enum {
    BUILTIN_VIEWPORT_COUNT = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE
};

/* Every pointer is NULL or a held object. */
struct builtin_bindings {
    void *targets[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT], *depth_target;
    void *shader_resources[D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT];
    void *samplers[D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT];
    void *blend_state, *depth_state, *rasterizer_state, *predicate;
    FLOAT blend_factor[4];
    UINT sample_mask, stencil_reference;
    BOOL predicate_value;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    UINT viewport_count, scissor_count;
    D3D11_VIEWPORT viewports[BUILTIN_VIEWPORT_COUNT];
    D3D11_RECT scissors[BUILTIN_VIEWPORT_COUNT];
};

void builtin_clear_state(struct builtin_context *context);

void builtin_set_targets(struct builtin_context *context, UINT count, void *const *targets, void *depth);
void builtin_get_targets(struct builtin_context *context, UINT count, void **targets, void **depth);
void builtin_set_shader_resources(struct builtin_context *context, UINT first, UINT count,
                                  void *const *views);
void builtin_get_shader_resources(struct builtin_context *context, UINT first, UINT count, void **views);
void builtin_set_samplers(struct builtin_context *context, UINT first, UINT count, void *const *samplers);
void builtin_get_samplers(struct builtin_context *context, UINT first, UINT count, void **samplers);
void builtin_set_blend_state(struct builtin_context *context, void *state, const FLOAT *factor,
                             UINT sample_mask);
void builtin_get_blend_state(struct builtin_context *context, void **state, FLOAT *factor, UINT *sample_mask);
void builtin_set_depth_state(struct builtin_context *context, void *state, UINT stencil_reference);
void builtin_get_depth_state(struct builtin_context *context, void **state, UINT *stencil_reference);
void builtin_set_rasterizer_state(struct builtin_context *context, void *state);
void builtin_get_rasterizer_state(struct builtin_context *context, void **state);
void builtin_set_predication(struct builtin_context *context, void *predicate, BOOL value);
void builtin_get_predication(struct builtin_context *context, void **predicate, BOOL *value);
void builtin_set_topology(struct builtin_context *context, D3D11_PRIMITIVE_TOPOLOGY topology);
void builtin_get_topology(struct builtin_context *context, D3D11_PRIMITIVE_TOPOLOGY *topology);
void builtin_set_viewports(struct builtin_context *context, UINT count, const D3D11_VIEWPORT *viewports);
void builtin_get_viewports(struct builtin_context *context, UINT *count, D3D11_VIEWPORT *viewports);
void builtin_set_scissors(struct builtin_context *context, UINT count, const D3D11_RECT *scissors);
void builtin_get_scissors(struct builtin_context *context, UINT *count, D3D11_RECT *scissors);

#endif
