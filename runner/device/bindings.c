#include "layer/platform/language.h"
#include "runner/device/context.h"
#include "runner/device/slots.h"
#include "runner/device/view.h"

#include <limits.h>

static struct builtin_bindings *bindings_of(ID3D11DeviceContext4 *iface)
{
    return &builtin_context_from(iface)->bound;
}

/* For UAVs that have just been bound. */
static void set_counters(UINT count, ID3D11UnorderedAccessView *const *uavs, const UINT *initial_counts)
{
    for (UINT i = 0; uavs && initial_counts && i < count; i++)
        if (uavs[i] && initial_counts[i] != UINT_MAX) {
            builtin_view_from(uavs[i])->counter = initial_counts[i];
            builtin_view_from(uavs[i])->is_counter_unknown = false;
        }
}

void builtin_clear_state(ID3D11DeviceContext4 *iface)
{
    builtin_set_targets(iface, 0, NULL, NULL);
    builtin_clear_stages(iface);
    builtin_set_input_layout(iface, NULL);
    builtin_set_compute_uavs(iface, 0, D3D11_1_UAV_SLOT_COUNT, NULL, NULL);
    builtin_set_vertex_buffers(iface, 0, BUILTIN_MAX_VERTEX_BUFFERS, NULL, NULL, NULL);
    builtin_set_index_buffer(iface, NULL, DXGI_FORMAT_UNKNOWN, 0);
    builtin_set_stream_targets(iface, 0, NULL, NULL);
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
    if (count != D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL)
        builtin_set_targets_and_uavs(iface, count, targets, depth, 0, 0, NULL, NULL);
}

void builtin_get_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11RenderTargetView **targets,
                         ID3D11DepthStencilView **depth)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_range(bound->targets, COUNT_OF(bound->targets), 0, count, targets);
    builtin_return_bound(bound->depth_target, depth);
}

void builtin_set_targets_and_uavs(ID3D11DeviceContext4 *iface, UINT target_count,
                                  ID3D11RenderTargetView *const *targets, ID3D11DepthStencilView *depth,
                                  UINT first_uav, UINT uav_count, ID3D11UnorderedAccessView *const *uavs,
                                  const UINT *initial_counts)
{
    struct builtin_bindings *bound = bindings_of(iface);
    const bool keeps_targets = target_count == D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL;
    const bool keeps_uavs = uav_count == D3D11_KEEP_UNORDERED_ACCESS_VIEWS;
    const UINT slot_count = COUNT_OF(bound->graphics_uavs);
    if ((!keeps_targets && target_count > COUNT_OF(bound->targets)) ||
        (!keeps_uavs && !builtin_range_fits(first_uav, uav_count, slot_count)))
        return;
    if (!keeps_targets) {
        for (UINT i = 0; i < COUNT_OF(bound->targets); i++)
            builtin_bind(&bound->targets[i], targets && i < target_count ? targets[i] : NULL);
        builtin_bind(&bound->depth_target, depth);
    }
    for (UINT slot = 0; !keeps_uavs && slot < slot_count; slot++) {
        const bool is_given = uavs && slot >= first_uav && slot - first_uav < uav_count;
        builtin_bind(&bound->graphics_uavs[slot], is_given ? uavs[slot - first_uav] : NULL);
    }
    if (!keeps_uavs)
        set_counters(uav_count, uavs, initial_counts);
}

void builtin_get_targets_and_uavs(ID3D11DeviceContext4 *iface, UINT target_count,
                                  ID3D11RenderTargetView **targets, ID3D11DepthStencilView **depth,
                                  UINT first_uav, UINT uav_count, ID3D11UnorderedAccessView **uavs)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_get_targets(iface, target_count, targets, depth);
    builtin_return_range(bound->graphics_uavs, COUNT_OF(bound->graphics_uavs), first_uav, uav_count, uavs);
}

void builtin_set_compute_uavs(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                              ID3D11UnorderedAccessView *const *uavs, const UINT *initial_counts)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind_range(bound->compute_uavs, COUNT_OF(bound->compute_uavs), first, count, uavs);
    if (builtin_range_fits(first, count, COUNT_OF(bound->compute_uavs)))
        set_counters(count, uavs, initial_counts);
}

void builtin_get_compute_uavs(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                              ID3D11UnorderedAccessView **uavs)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_range(bound->compute_uavs, COUNT_OF(bound->compute_uavs), first, count, uavs);
}

void builtin_set_vertex_buffers(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                                ID3D11Buffer *const *buffers, const UINT *strides, const UINT *offsets)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind_range(bound->vertex_buffers, BUILTIN_MAX_VERTEX_BUFFERS, first, count, buffers);
    builtin_store_numbers(bound->vertex_strides, BUILTIN_MAX_VERTEX_BUFFERS, first, count, strides, 0);
    builtin_store_numbers(bound->vertex_offsets, BUILTIN_MAX_VERTEX_BUFFERS, first, count, offsets, 0);
}

void builtin_get_vertex_buffers(ID3D11DeviceContext4 *iface, UINT first, UINT count, ID3D11Buffer **buffers,
                                UINT *strides, UINT *offsets)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_range(bound->vertex_buffers, BUILTIN_MAX_VERTEX_BUFFERS, first, count, buffers);
    builtin_return_numbers(bound->vertex_strides, BUILTIN_MAX_VERTEX_BUFFERS, first, count, strides);
    builtin_return_numbers(bound->vertex_offsets, BUILTIN_MAX_VERTEX_BUFFERS, first, count, offsets);
}

void builtin_set_index_buffer(ID3D11DeviceContext4 *iface, ID3D11Buffer *buffer, DXGI_FORMAT format,
                              UINT offset)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind(&bound->index_buffer, buffer);
    bound->index_format = format;
    bound->index_offset = offset;
}

void builtin_get_index_buffer(ID3D11DeviceContext4 *iface, ID3D11Buffer **buffer, DXGI_FORMAT *format,
                              UINT *offset)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_bound(bound->index_buffer, buffer);
    if (format)
        *format = bound->index_format;
    if (offset)
        *offset = bound->index_offset;
}

void builtin_set_stream_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11Buffer *const *buffers,
                                const UINT *offsets)
{
    (void)offsets;
    struct builtin_bindings *bound = bindings_of(iface);
    if (count > COUNT_OF(bound->stream_targets))
        return;
    for (UINT i = 0; i < COUNT_OF(bound->stream_targets); i++)
        builtin_bind(&bound->stream_targets[i], buffers && i < count ? buffers[i] : NULL);
}

void builtin_get_stream_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11Buffer **buffers)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_range(bound->stream_targets, COUNT_OF(bound->stream_targets), 0, count, buffers);
}

void builtin_set_blend_state(ID3D11DeviceContext4 *iface, ID3D11BlendState *state, const FLOAT factor[4],
                             UINT sample_mask)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind(&bound->blend_state, state);
    for (size_t i = 0; i < COUNT_OF(bound->blend_factor); i++)
        bound->blend_factor[i] = factor ? factor[i] : 1;
    bound->sample_mask = sample_mask;
}

void builtin_get_blend_state(ID3D11DeviceContext4 *iface, ID3D11BlendState **state, FLOAT factor[4],
                             UINT *sample_mask)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_bound(bound->blend_state, state);
    if (factor)
        memcpy(factor, bound->blend_factor, sizeof bound->blend_factor);
    if (sample_mask)
        *sample_mask = bound->sample_mask;
}

void builtin_set_depth_state(ID3D11DeviceContext4 *iface, ID3D11DepthStencilState *state,
                             UINT stencil_reference)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind(&bound->depth_state, state);
    bound->stencil_reference = stencil_reference;
}

void builtin_get_depth_state(ID3D11DeviceContext4 *iface, ID3D11DepthStencilState **state,
                             UINT *stencil_reference)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_bound(bound->depth_state, state);
    if (stencil_reference)
        *stencil_reference = bound->stencil_reference;
}

void builtin_set_rasterizer_state(ID3D11DeviceContext4 *iface, ID3D11RasterizerState *state)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind(&bound->rasterizer_state, state);
}

void builtin_get_rasterizer_state(ID3D11DeviceContext4 *iface, ID3D11RasterizerState **state)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_bound(bound->rasterizer_state, state);
}

void builtin_set_predication(ID3D11DeviceContext4 *iface, ID3D11Predicate *predicate, BOOL value)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_bind(&bound->predicate, predicate);
    bound->predicate_value = value;
}

void builtin_get_predication(ID3D11DeviceContext4 *iface, ID3D11Predicate **predicate, BOOL *value)
{
    struct builtin_bindings *bound = bindings_of(iface);
    builtin_return_bound(bound->predicate, predicate);
    if (value)
        *value = bound->predicate_value;
}

void builtin_set_input_layout(ID3D11DeviceContext4 *iface, ID3D11InputLayout *layout)
{
    builtin_bind(&bindings_of(iface)->input_layout, layout);
}

void builtin_get_input_layout(ID3D11DeviceContext4 *iface, ID3D11InputLayout **layout)
{
    builtin_return_bound(bindings_of(iface)->input_layout, layout);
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
