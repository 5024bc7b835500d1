#include "layer/platform/language.h"
#include "runner/device/context.h"

#include <limits.h>

/* NULL `objects` empties the slots. */
static void bind(void **slots, size_t count, void *const *objects)
{
    for (size_t i = 0; i < count; i++) {
        void *old = slots[i];
        slots[i] = objects ? builtin_object_hold(objects[i]) : NULL;
        builtin_object_drop(old);
    }
}

static void share(void *const *slots, size_t count, void **objects)
{
    for (size_t i = 0; objects && i < count; i++)
        objects[i] = builtin_object_share(slots[i]);
}

void builtin_clear_state(struct builtin_context *context)
{
    builtin_set_targets(context, 0, NULL, NULL);
    builtin_set_shader_resources(context, 0, COUNT_OF(context->bound.shader_resources), NULL);
    builtin_set_samplers(context, 0, COUNT_OF(context->bound.samplers), NULL);
    builtin_set_blend_state(context, NULL, NULL, UINT_MAX);
    builtin_set_depth_state(context, NULL, 0);
    builtin_set_rasterizer_state(context, NULL);
    builtin_set_predication(context, NULL, FALSE);
    builtin_set_topology(context, D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED);
    builtin_set_viewports(context, 0, NULL);
    builtin_set_scissors(context, 0, NULL);
}

void builtin_set_targets(struct builtin_context *context, UINT count, void *const *targets, void *depth)
{
    bind(context->bound.targets, count, targets);
    bind(context->bound.targets + count, COUNT_OF(context->bound.targets) - count, NULL);
    bind(&context->bound.depth_target, 1, &depth);
}

void builtin_get_targets(struct builtin_context *context, UINT count, void **targets, void **depth)
{
    share(context->bound.targets, count, targets);
    share(&context->bound.depth_target, 1, depth);
}

void builtin_set_shader_resources(struct builtin_context *context, UINT first, UINT count, void *const *views)
{
    bind(context->bound.shader_resources + first, count, views);
}

void builtin_get_shader_resources(struct builtin_context *context, UINT first, UINT count, void **views)
{
    share(context->bound.shader_resources + first, count, views);
}

void builtin_set_samplers(struct builtin_context *context, UINT first, UINT count, void *const *samplers)
{
    bind(context->bound.samplers + first, count, samplers);
}

void builtin_get_samplers(struct builtin_context *context, UINT first, UINT count, void **samplers)
{
    share(context->bound.samplers + first, count, samplers);
}

void builtin_set_blend_state(struct builtin_context *context, void *state, const FLOAT *factor,
                             UINT sample_mask)
{
    bind(&context->bound.blend_state, 1, &state);
    for (size_t i = 0; i < COUNT_OF(context->bound.blend_factor); i++)
        context->bound.blend_factor[i] = factor ? factor[i] : 1;
    context->bound.sample_mask = sample_mask;
}

void builtin_get_blend_state(struct builtin_context *context, void **state, FLOAT *factor, UINT *sample_mask)
{
    share(&context->bound.blend_state, 1, state);
    if (factor)
        memcpy(factor, context->bound.blend_factor, sizeof context->bound.blend_factor);
    if (sample_mask)
        *sample_mask = context->bound.sample_mask;
}

void builtin_set_depth_state(struct builtin_context *context, void *state, UINT stencil_reference)
{
    bind(&context->bound.depth_state, 1, &state);
    context->bound.stencil_reference = stencil_reference;
}

void builtin_get_depth_state(struct builtin_context *context, void **state, UINT *stencil_reference)
{
    share(&context->bound.depth_state, 1, state);
    if (stencil_reference)
        *stencil_reference = context->bound.stencil_reference;
}

void builtin_set_rasterizer_state(struct builtin_context *context, void *state)
{
    bind(&context->bound.rasterizer_state, 1, &state);
}

void builtin_get_rasterizer_state(struct builtin_context *context, void **state)
{
    share(&context->bound.rasterizer_state, 1, state);
}

void builtin_set_predication(struct builtin_context *context, void *predicate, BOOL value)
{
    bind(&context->bound.predicate, 1, &predicate);
    context->bound.predicate_value = value;
}

void builtin_get_predication(struct builtin_context *context, void **predicate, BOOL *value)
{
    share(&context->bound.predicate, 1, predicate);
    if (value)
        *value = context->bound.predicate_value;
}

void builtin_set_topology(struct builtin_context *context, D3D11_PRIMITIVE_TOPOLOGY topology)
{
    context->bound.topology = topology;
}

void builtin_get_topology(struct builtin_context *context, D3D11_PRIMITIVE_TOPOLOGY *topology)
{
    *topology = context->bound.topology;
}

/* Viewports and scissor rectangles. The slots past `count` hold zeros. */
static void set_rectangles(void *slots, size_t size, UINT count, const void *rectangles)
{
    memset(slots, 0, BUILTIN_VIEWPORT_COUNT * size);
    if (count)
        memcpy(slots, rectangles, count * size);
}

static void get_rectangles(const void *slots, size_t size, UINT bound, UINT *count, void *rectangles)
{
    if (rectangles)
        memcpy(rectangles, slots, *count * size);
    if (!rectangles || *count > bound)
        *count = bound;
}

void builtin_set_viewports(struct builtin_context *context, UINT count, const D3D11_VIEWPORT *viewports)
{
    context->bound.viewport_count = count;
    set_rectangles(context->bound.viewports, sizeof *viewports, count, viewports);
}

void builtin_get_viewports(struct builtin_context *context, UINT *count, D3D11_VIEWPORT *viewports)
{
    get_rectangles(context->bound.viewports, sizeof *viewports, context->bound.viewport_count, count,
                   viewports);
}

void builtin_set_scissors(struct builtin_context *context, UINT count, const D3D11_RECT *scissors)
{
    context->bound.scissor_count = count;
    set_rectangles(context->bound.scissors, sizeof *scissors, count, scissors);
}

void builtin_get_scissors(struct builtin_context *context, UINT *count, D3D11_RECT *scissors)
{
    get_rectangles(context->bound.scissors, sizeof *scissors, context->bound.scissor_count, count, scissors);
}
