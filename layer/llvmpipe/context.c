#include "layer/llvmpipe/context.h"

#include "layer/llvmpipe/predicate.h"
#include "layer/llvmpipe/rendering.h"
#include "layer/llvmpipe/transfer.h"

#include <stddef.h>

static HRESULT query_interface(struct dc_context *self, REFIID iid, void **out)
{
    if (!dc_same_guid(iid, &dc_painter_iid))
        return dc_object_query(self, iid, out);
    dc_object_share(self);
    *out = &self->painter;
    return S_OK;
}

static struct dc_context *context_of(struct dc_painter *painter)
{
    return (struct dc_context *)((char *)painter - offsetof(struct dc_context, painter));
}

static HRESULT painter_query_interface(struct dc_painter *painter, REFIID iid, void **out)
{
    return query_interface(context_of(painter), iid, out);
}

static ULONG painter_add_reference(struct dc_painter *painter)
{
    return dc_object_add_reference(context_of(painter));
}

static ULONG painter_release(struct dc_painter *painter)
{
    return dc_object_release(context_of(painter));
}

static void painter_draw(struct dc_painter *painter, enum dc_paint_program program,
                         const struct dc_paint_vertex *vertices, UINT count)
{
    dc_paint(context_of(painter), program, vertices, count);
}

static const struct dc_painter_vtable painter_vtable = {painter_query_interface, painter_add_reference,
                                                        painter_release, painter_draw};

static D3D11_DEVICE_CONTEXT_TYPE get_type(const struct dc_context *self)
{
    (void)self;
    return D3D11_DEVICE_CONTEXT_IMMEDIATE;
}

/* Every call has finished when it returns. */
static void flush(const struct dc_context *self)
{
    (void)self;
}

/* The clamp affects only sampling, which the device does not offer. */
static void set_min_lod(const struct dc_context *self, struct dc_resource *resource, FLOAT min_lod)
{
    (void)self;
    resource->min_lod = min_lod;
}

static FLOAT get_min_lod(const struct dc_context *self, const struct dc_resource *resource)
{
    (void)self;
    return resource->min_lod;
}

/* These three get what cannot be bound. */
static void get_shader(const struct dc_context *self, void **shader, ID3D11ClassInstance **instances,
                       UINT *instance_count)
{
    (void)self, (void)instances;
    *shader = NULL;
    if (instance_count)
        *instance_count = 0;
}

static void get_input_layout(const struct dc_context *self, ID3D11InputLayout **layout)
{
    (void)self;
    *layout = NULL;
}

static void get_constant_buffers(const struct dc_context *self, UINT first, UINT count,
                                 ID3D11Buffer **buffers)
{
    (void)self, (void)first;
    memset(buffers, 0, count * sizeof *buffers);
}

DC_DEFINE_MISSING(ID3D11DeviceContext)

#define SLOT(method, function) DC_SLOT(ID3D11DeviceContext, method, function)

static const ID3D11DeviceContextVtbl vtable = {
    DC_MISSING_SLOTS(ID3D11DeviceContext) DC_CHILD_SLOTS(ID3D11DeviceContext),
    SLOT(QueryInterface, query_interface),
    SLOT(GetType, get_type),
    SLOT(Flush, flush),
    SLOT(SetResourceMinLOD, set_min_lod),
    SLOT(GetResourceMinLOD, get_min_lod),
    SLOT(VSGetShader, get_shader),
    SLOT(GSGetShader, get_shader),
    SLOT(PSGetShader, get_shader),
    SLOT(IAGetInputLayout, get_input_layout),
    SLOT(PSGetConstantBuffers, get_constant_buffers),

    SLOT(ClearState, dc_clear_state),
    SLOT(OMSetRenderTargets, dc_set_targets),
    SLOT(OMGetRenderTargets, dc_get_targets),
    SLOT(PSSetShaderResources, dc_set_shader_resources),
    SLOT(PSGetShaderResources, dc_get_shader_resources),
    SLOT(PSSetSamplers, dc_set_samplers),
    SLOT(PSGetSamplers, dc_get_samplers),
    SLOT(OMSetBlendState, dc_set_blend_state),
    SLOT(OMGetBlendState, dc_get_blend_state),
    SLOT(OMSetDepthStencilState, dc_set_depth_state),
    SLOT(OMGetDepthStencilState, dc_get_depth_state),
    SLOT(RSSetState, dc_set_rasterizer_state),
    SLOT(RSGetState, dc_get_rasterizer_state),
    SLOT(SetPredication, dc_set_predication),
    SLOT(GetPredication, dc_get_predication),
    SLOT(IASetPrimitiveTopology, dc_set_topology),
    SLOT(IAGetPrimitiveTopology, dc_get_topology),
    SLOT(RSSetViewports, dc_set_viewports),
    SLOT(RSGetViewports, dc_get_viewports),
    SLOT(RSSetScissorRects, dc_set_scissors),
    SLOT(RSGetScissorRects, dc_get_scissors),

    SLOT(Begin, dc_predicate_begin),
    SLOT(End, dc_predicate_end),
    SLOT(GetData, dc_predicate_get_data),

    SLOT(UpdateSubresource, dc_update_subresource),
    SLOT(CopySubresourceRegion, dc_copy_region),
    SLOT(CopyResource, dc_copy_resource),
    SLOT(Map, dc_map),
    SLOT(Unmap, dc_unmap),

    SLOT(GenerateMips, dc_generate_mips),
    SLOT(ResolveSubresource, dc_resolve),
    SLOT(ClearRenderTargetView, dc_clear_target),
    SLOT(ClearDepthStencilView, dc_clear_depth),
};

static void finish(void *object)
{
    dc_clear_state(object);
}

struct dc_context *dc_context_create(struct dc_device *device)
{
    static const struct dc_class class = {
        &vtable, sizeof(struct dc_context), {&IID_ID3D11DeviceChild, &IID_ID3D11DeviceContext}, finish};
    struct dc_context *self = dc_object_hold(dc_object_create(&class, device));
    self->painter.lpVtbl = &painter_vtable;
    dc_clear_state(self);
    dc_object_release(self);
    return self;
}
