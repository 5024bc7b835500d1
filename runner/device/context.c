#include "runner/device/context.h"

#include "runner/device/clear.h"
#include "runner/device/command_list.h"
#include "runner/device/dispatch.h"
#include "runner/device/generated/d3d11_slots.h"
#include "runner/device/query.h"
#include "runner/device/rendering.h"
#include "runner/device/saved_bindings.h"
#include "runner/device/transfer.h"

static HRESULT query_interface(ID3D11DeviceContext4 *iface, REFIID iid, void **out)
{
    struct builtin_context *self = builtin_context_from(iface);
    if (!dc_same_guid(iid, &builtin_painter_iid))
        return builtin_object_query(self, iid, out);
    builtin_object_share(self);
    *out = &self->painter;
    return S_OK;
}

static HRESULT painter_query_interface(struct builtin_painter *painter, REFIID iid, void **out)
{
    return query_interface((ID3D11DeviceContext4 *)builtin_context_of_painter(painter), iid, out);
}

static ULONG painter_add_reference(struct builtin_painter *painter)
{
    return builtin_object_add_reference(builtin_context_of_painter(painter));
}

static ULONG painter_release(struct builtin_painter *painter)
{
    return builtin_object_release(builtin_context_of_painter(painter));
}

static void painter_draw(struct builtin_painter *painter, enum builtin_paint_program program,
                         const struct builtin_paint_vertex *vertices, UINT count)
{
    builtin_paint(builtin_context_of_painter(painter), program, vertices, count);
}

const struct builtin_painter_vtable builtin_painter_vtable = {
    .QueryInterface = painter_query_interface,
    .AddRef = painter_add_reference,
    .Release = painter_release,
    .Draw = painter_draw,
};

static D3D11_DEVICE_CONTEXT_TYPE get_type(ID3D11DeviceContext4 *iface)
{
    (void)iface;
    return D3D11_DEVICE_CONTEXT_IMMEDIATE;
}

static UINT get_context_flags(ID3D11DeviceContext4 *iface)
{
    (void)iface;
    return 0;
}

static HRESULT finish_command_list(ID3D11DeviceContext4 *iface, BOOL restores_state, ID3D11CommandList **out)
{
    (void)iface, (void)restores_state;
    builtin_return_nulls(out, 1);
    return DXGI_ERROR_INVALID_CALL;
}

/* The device finishes each call before it returns, so there is nothing to flush. */
static void flush(ID3D11DeviceContext4 *iface)
{
    (void)iface;
}

static void flush1(ID3D11DeviceContext4 *iface, D3D11_CONTEXT_TYPE type, HANDLE event)
{
    (void)type;
    if (event)
        builtin_missing(iface, "ID3D11DeviceContext3::Flush1 with an event");
}

/* The minimum LOD is only stored: it affects sampling, which the device does not offer. */
static void set_min_lod(ID3D11DeviceContext4 *iface, ID3D11Resource *resource, FLOAT min_lod)
{
    (void)iface;
    if (resource)
        builtin_resource_from(resource)->min_lod = min_lod;
}

static FLOAT get_min_lod(ID3D11DeviceContext4 *iface, ID3D11Resource *resource)
{
    (void)iface;
    return resource ? builtin_resource_from(resource)->min_lod : 0;
}

const ID3D11DeviceContext4Vtbl builtin_context_vtable = {
    DEFAULT_SLOTS_ID3D11DeviceContext4, .QueryInterface = query_interface, .GetType = get_type,
    .Flush = flush, .Flush1 = flush1, .SetResourceMinLOD = set_min_lod, .GetResourceMinLOD = get_min_lod,
    .IASetInputLayout = builtin_set_input_layout, .IAGetInputLayout = builtin_get_input_layout,

    .ClearState = builtin_clear_state, .OMSetRenderTargets = builtin_set_targets,
    .OMGetRenderTargets = builtin_get_targets,
    .OMSetRenderTargetsAndUnorderedAccessViews = builtin_set_targets_and_uavs,
    .OMGetRenderTargetsAndUnorderedAccessViews = builtin_get_targets_and_uavs,
    .CSSetUnorderedAccessViews = builtin_set_compute_uavs,
    .CSGetUnorderedAccessViews = builtin_get_compute_uavs, .IASetVertexBuffers = builtin_set_vertex_buffers,
    .IAGetVertexBuffers = builtin_get_vertex_buffers, .IASetIndexBuffer = builtin_set_index_buffer,
    .IAGetIndexBuffer = builtin_get_index_buffer, .SOSetTargets = builtin_set_stream_targets,
    .SOGetTargets = builtin_get_stream_targets, .OMSetBlendState = builtin_set_blend_state,
    .OMGetBlendState = builtin_get_blend_state, .OMSetDepthStencilState = builtin_set_depth_state,
    .OMGetDepthStencilState = builtin_get_depth_state, .RSSetState = builtin_set_rasterizer_state,
    .RSGetState = builtin_get_rasterizer_state, .SetPredication = builtin_set_predication,
    .GetPredication = builtin_get_predication, .IASetPrimitiveTopology = builtin_set_topology,
    .IAGetPrimitiveTopology = builtin_get_topology, .RSSetViewports = builtin_set_viewports,
    .RSGetViewports = builtin_get_viewports, .RSSetScissorRects = builtin_set_scissors,
    .RSGetScissorRects = builtin_get_scissors,

    .GetContextFlags = get_context_flags, .FinishCommandList = finish_command_list,
    .ExecuteCommandList = builtin_execute_command_list, .SwapDeviceContextState = builtin_swap_context_state,

    .Begin = builtin_begin_query, .End = builtin_end_query, .GetData = builtin_get_query_data,

    .UpdateSubresource = builtin_update_subresource, .UpdateSubresource1 = builtin_update_subresource1,
    .CopySubresourceRegion = builtin_copy_region, .CopySubresourceRegion1 = builtin_copy_region1,
    .CopyResource = builtin_copy_resource, .CopyStructureCount = builtin_copy_structure_count,
    .Map = builtin_map, .Unmap = builtin_unmap,

    .GenerateMips = builtin_generate_mips, .ResolveSubresource = builtin_resolve,
    .ClearRenderTargetView = builtin_clear_target, .ClearDepthStencilView = builtin_clear_depth,
    .ClearUnorderedAccessViewUint = builtin_clear_unordered_uint,
    .ClearUnorderedAccessViewFloat = builtin_clear_unordered_float, .ClearView = builtin_clear_view,
    .DiscardResource = builtin_discard_resource, .DiscardView = builtin_discard_view,
    .DiscardView1 = builtin_discard_view1,

    .Draw = builtin_draw, .DrawIndexed = builtin_draw_indexed, .DrawInstanced = builtin_draw_instanced,
    .DrawIndexedInstanced = builtin_draw_indexed_instanced, .DrawAuto = builtin_draw_auto,
    .Dispatch = builtin_dispatch, .DispatchIndirect = builtin_dispatch_indirect,
    .DrawInstancedIndirect = builtin_draw_indirect, .DrawIndexedInstancedIndirect = builtin_draw_indirect,

    /* clang-format off */
    BUILTIN_STAGES(BUILTIN_STAGE_SLOTS)
    /* clang-format on */
};

static void finish(void *object)
{
    builtin_clear_state(object);
    builtin_object_drop(builtin_context_from(object)->state);
}

struct builtin_context *builtin_context_create(struct builtin_device *device)
{
    static const struct builtin_class class = {
        .vtable = &builtin_context_vtable,
        .size = sizeof(struct builtin_context),
        .iids = {BUILTIN_CONTEXT_IIDS},
        .finish = finish,
    };
    struct builtin_context *self = builtin_object_hold(builtin_object_create(&class, device));
    self->painter.lpVtbl = &builtin_painter_vtable;
    builtin_clear_state((ID3D11DeviceContext4 *)self);
    builtin_object_release(self);
    return self;
}
