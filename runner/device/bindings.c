#include "layer/platform/language.h"
#include "runner/device/context.h"

#include <limits.h>

static struct builtin_bindings *bindings_of(ID3D11DeviceContext4 *iface)
{
    return &builtin_context_from(iface)->bound;
}

static bool range_fits(UINT first, UINT count, size_t slot_count)
{
    return (UINT64)first + count <= slot_count;
}

static void bind(void **slot, void *object)
{
    void *old = *slot;
    *slot = builtin_object_hold(object);
    builtin_object_drop(old);
}

/* `objects` is an array of interface pointers, or NULL to empty the slots. A range past the last slot is
 * ignored. */
static void bind_range(void **slots, size_t slot_count, UINT first, UINT count, const void *objects)
{
    void *const *array = objects;
    if (!range_fits(first, count, slot_count))
        return;
    for (UINT i = 0; i < count; i++)
        bind(&slots[first + i], array ? array[i] : NULL);
}

/* `out` points to an interface pointer, or is NULL. */
static void return_bound(void *object, void *out)
{
    if (out)
        *(void **)out = builtin_object_share(object);
}

/* `out` is an array of interface pointers, or NULL. A range past the last slot gives only NULLs. */
static void return_range(void *const *slots, size_t slot_count, UINT first, UINT count, void *out)
{
    void **array = out;
    if (!array || !range_fits(first, count, slot_count)) {
        builtin_return_nulls(out, count);
        return;
    }
    for (UINT i = 0; i < count; i++)
        array[i] = builtin_object_share(slots[first + i]);
}

void builtin_clear_state(ID3D11DeviceContext4 *iface)
{
    builtin_set_targets(iface, 0, NULL, NULL);
    builtin_set_shader_resources(iface, 0, D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT, NULL);
    builtin_set_samplers(iface, 0, D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT, NULL);
    builtin_set_blend_state(iface, NULL, NULL, UINT_MAX);
    builtin_set_depth_state(iface, NULL, 0);
    builtin_set_rasterizer_state(iface, NULL);
    builtin_set_predication(iface, NULL, FALSE);
    builtin_set_topology(iface, D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED);
    builtin_set_viewports(iface, 0, NULL);
    builtin_set_scissors(iface, 0, NULL);
}

void builtin_set_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11RenderTargetView *const *targets,
                         ID3D11DepthStencilView *depth)
{
    struct builtin_bindings *bound = bindings_of(iface);
    if (count > COUNT_OF(bound->targets))
        return;
    for (UINT i = 0; i < COUNT_OF(bound->targets); i++)
        bind(&bound->targets[i], targets && i < count ? targets[i] : NULL);
    bind(&bound->depth_target, depth);
}

void builtin_get_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11RenderTargetView **targets,
                         ID3D11DepthStencilView **depth)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_range(bound->targets, COUNT_OF(bound->targets), 0, count, targets);
    return_bound(bound->depth_target, depth);
}

void builtin_set_shader_resources(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                                  ID3D11ShaderResourceView *const *views)
{
    struct builtin_bindings *bound = bindings_of(iface);
    bind_range(bound->shader_resources, COUNT_OF(bound->shader_resources), first, count, views);
}

void builtin_get_shader_resources(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                                  ID3D11ShaderResourceView **views)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_range(bound->shader_resources, COUNT_OF(bound->shader_resources), first, count, views);
}

void builtin_set_samplers(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                          ID3D11SamplerState *const *samplers)
{
    struct builtin_bindings *bound = bindings_of(iface);
    bind_range(bound->samplers, COUNT_OF(bound->samplers), first, count, samplers);
}

void builtin_get_samplers(ID3D11DeviceContext4 *iface, UINT first, UINT count, ID3D11SamplerState **samplers)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_range(bound->samplers, COUNT_OF(bound->samplers), first, count, samplers);
}

void builtin_set_blend_state(ID3D11DeviceContext4 *iface, ID3D11BlendState *state, const FLOAT factor[4],
                             UINT sample_mask)
{
    struct builtin_bindings *bound = bindings_of(iface);
    bind(&bound->blend_state, state);
    for (size_t i = 0; i < COUNT_OF(bound->blend_factor); i++)
        bound->blend_factor[i] = factor ? factor[i] : 1;
    bound->sample_mask = sample_mask;
}

void builtin_get_blend_state(ID3D11DeviceContext4 *iface, ID3D11BlendState **state, FLOAT factor[4],
                             UINT *sample_mask)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_bound(bound->blend_state, state);
    if (factor)
        memcpy(factor, bound->blend_factor, sizeof bound->blend_factor);
    if (sample_mask)
        *sample_mask = bound->sample_mask;
}

void builtin_set_depth_state(ID3D11DeviceContext4 *iface, ID3D11DepthStencilState *state,
                             UINT stencil_reference)
{
    struct builtin_bindings *bound = bindings_of(iface);
    bind(&bound->depth_state, state);
    bound->stencil_reference = stencil_reference;
}

void builtin_get_depth_state(ID3D11DeviceContext4 *iface, ID3D11DepthStencilState **state,
                             UINT *stencil_reference)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_bound(bound->depth_state, state);
    if (stencil_reference)
        *stencil_reference = bound->stencil_reference;
}

void builtin_set_rasterizer_state(ID3D11DeviceContext4 *iface, ID3D11RasterizerState *state)
{
    struct builtin_bindings *bound = bindings_of(iface);
    bind(&bound->rasterizer_state, state);
}

void builtin_get_rasterizer_state(ID3D11DeviceContext4 *iface, ID3D11RasterizerState **state)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_bound(bound->rasterizer_state, state);
}

void builtin_set_predication(ID3D11DeviceContext4 *iface, ID3D11Predicate *predicate, BOOL value)
{
    struct builtin_bindings *bound = bindings_of(iface);
    bind(&bound->predicate, predicate);
    bound->predicate_value = value;
}

void builtin_get_predication(ID3D11DeviceContext4 *iface, ID3D11Predicate **predicate, BOOL *value)
{
    struct builtin_bindings *bound = bindings_of(iface);
    return_bound(bound->predicate, predicate);
    if (value)
        *value = bound->predicate_value;
}

void builtin_set_topology(ID3D11DeviceContext4 *iface, D3D11_PRIMITIVE_TOPOLOGY topology)
{
    bindings_of(iface)->topology = topology;
}

void builtin_get_topology(ID3D11DeviceContext4 *iface, D3D11_PRIMITIVE_TOPOLOGY *topology)
{
    if (topology)
        *topology = bindings_of(iface)->topology;
}

/* For viewports and scissor rectangles, whose items are `size` bytes long. */
static void set_rectangles(void *slots, UINT *bound_count, size_t size, UINT count, const void *rectangles)
{
    if (count > BUILTIN_MAX_VIEWPORTS || (count && !rectangles))
        return;
    *bound_count = count;
    memset(slots, 0, BUILTIN_MAX_VIEWPORTS * size);
    if (count)
        memcpy(slots, rectangles, count * size);
}

/* `*count` is the room in `rectangles`. It becomes the number returned or, without `rectangles`, the number
 * bound. */
static void get_rectangles(const void *slots, UINT bound_count, size_t size, UINT *count, void *rectangles)
{
    if (!count)
        return;
    const UINT room = *count;
    *count = rectangles && room < bound_count ? room : bound_count;
    if (rectangles) {
        memset(rectangles, 0, room * size);
        memcpy(rectangles, slots, *count * size);
    }
}

void builtin_set_viewports(ID3D11DeviceContext4 *iface, UINT count, const D3D11_VIEWPORT *viewports)
{
    struct builtin_bindings *bound = bindings_of(iface);
    set_rectangles(bound->viewports, &bound->viewport_count, sizeof *viewports, count, viewports);
}

void builtin_get_viewports(ID3D11DeviceContext4 *iface, UINT *count, D3D11_VIEWPORT *viewports)
{
    struct builtin_bindings *bound = bindings_of(iface);
    get_rectangles(bound->viewports, bound->viewport_count, sizeof *viewports, count, viewports);
}

void builtin_set_scissors(ID3D11DeviceContext4 *iface, UINT count, const D3D11_RECT *scissors)
{
    struct builtin_bindings *bound = bindings_of(iface);
    set_rectangles(bound->scissors, &bound->scissor_count, sizeof *scissors, count, scissors);
}

void builtin_get_scissors(ID3D11DeviceContext4 *iface, UINT *count, D3D11_RECT *scissors)
{
    struct builtin_bindings *bound = bindings_of(iface);
    get_rectangles(bound->scissors, bound->scissor_count, sizeof *scissors, count, scissors);
}
