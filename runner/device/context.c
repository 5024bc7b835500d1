#include "runner/device/context.h"

#include "runner/device/predicate.h"
#include "runner/device/rendering.h"
#include "runner/device/transfer.h"

#include <stddef.h>

static HRESULT query_interface(struct builtin_context *self, REFIID iid, void **out)
{
    if (!dc_same_guid(iid, &builtin_painter_iid))
        return builtin_object_query(self, iid, out);
    builtin_object_share(self);
    *out = &self->painter;
    return S_OK;
}

static struct builtin_context *context_of(struct builtin_painter *painter)
{
    return (struct builtin_context *)((char *)painter - offsetof(struct builtin_context, painter));
}

static HRESULT painter_query_interface(struct builtin_painter *painter, REFIID iid, void **out)
{
    return query_interface(context_of(painter), iid, out);
}

static ULONG painter_add_reference(struct builtin_painter *painter)
{
    return builtin_object_add_reference(context_of(painter));
}

static ULONG painter_release(struct builtin_painter *painter)
{
    return builtin_object_release(context_of(painter));
}

static void painter_draw(struct builtin_painter *painter, enum builtin_paint_program program,
                         const struct builtin_paint_vertex *vertices, UINT count)
{
    builtin_paint(context_of(painter), program, vertices, count);
}

static const struct builtin_painter_vtable painter_vtable = {painter_query_interface, painter_add_reference,
                                                             painter_release, painter_draw};

static D3D11_DEVICE_CONTEXT_TYPE get_type(const struct builtin_context *self)
{
    (void)self;
    return D3D11_DEVICE_CONTEXT_IMMEDIATE;
}

/* Every call has finished when it returns. */
static void flush(const struct builtin_context *self)
{
    (void)self;
}

/* The clamp affects only sampling, which the device does not offer. */
static void set_min_lod(const struct builtin_context *self, struct builtin_resource *resource, FLOAT min_lod)
{
    (void)self;
    resource->min_lod = min_lod;
}

static FLOAT get_min_lod(const struct builtin_context *self, const struct builtin_resource *resource)
{
    (void)self;
    return resource->min_lod;
}

/* These three get what cannot be bound. */
static void get_shader(const struct builtin_context *self, void **shader, ID3D11ClassInstance **instances,
                       UINT *instance_count)
{
    (void)self, (void)instances;
    *shader = NULL;
    if (instance_count)
        *instance_count = 0;
}

static void get_input_layout(const struct builtin_context *self, ID3D11InputLayout **layout)
{
    (void)self;
    *layout = NULL;
}

static void get_constant_buffers(const struct builtin_context *self, UINT first, UINT count,
                                 ID3D11Buffer **buffers)
{
    (void)self, (void)first;
    memset(buffers, 0, count * sizeof *buffers);
}

BUILTIN_DEFINE_MISSING(ID3D11DeviceContext)

#define SLOT(method, function) BUILTIN_SLOT(ID3D11DeviceContext, method, function)

static const ID3D11DeviceContextVtbl vtable = {
    BUILTIN_MISSING_SLOTS(ID3D11DeviceContext) BUILTIN_CHILD_SLOTS(ID3D11DeviceContext),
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

    SLOT(ClearState, builtin_clear_state),
    SLOT(OMSetRenderTargets, builtin_set_targets),
    SLOT(OMGetRenderTargets, builtin_get_targets),
    SLOT(PSSetShaderResources, builtin_set_shader_resources),
    SLOT(PSGetShaderResources, builtin_get_shader_resources),
    SLOT(PSSetSamplers, builtin_set_samplers),
    SLOT(PSGetSamplers, builtin_get_samplers),
    SLOT(OMSetBlendState, builtin_set_blend_state),
    SLOT(OMGetBlendState, builtin_get_blend_state),
    SLOT(OMSetDepthStencilState, builtin_set_depth_state),
    SLOT(OMGetDepthStencilState, builtin_get_depth_state),
    SLOT(RSSetState, builtin_set_rasterizer_state),
    SLOT(RSGetState, builtin_get_rasterizer_state),
    SLOT(SetPredication, builtin_set_predication),
    SLOT(GetPredication, builtin_get_predication),
    SLOT(IASetPrimitiveTopology, builtin_set_topology),
    SLOT(IAGetPrimitiveTopology, builtin_get_topology),
    SLOT(RSSetViewports, builtin_set_viewports),
    SLOT(RSGetViewports, builtin_get_viewports),
    SLOT(RSSetScissorRects, builtin_set_scissors),
    SLOT(RSGetScissorRects, builtin_get_scissors),

    SLOT(Begin, builtin_predicate_begin),
    SLOT(End, builtin_predicate_end),
    SLOT(GetData, builtin_predicate_get_data),

    SLOT(UpdateSubresource, builtin_update_subresource),
    SLOT(CopySubresourceRegion, builtin_copy_region),
    SLOT(CopyResource, builtin_copy_resource),
    SLOT(Map, builtin_map),
    SLOT(Unmap, builtin_unmap),

    SLOT(GenerateMips, builtin_generate_mips),
    SLOT(ResolveSubresource, builtin_resolve),
    SLOT(ClearRenderTargetView, builtin_clear_target),
    SLOT(ClearDepthStencilView, builtin_clear_depth),
};

static void finish(void *object)
{
    builtin_clear_state(object);
}

struct builtin_context *builtin_context_create(struct builtin_device *device)
{
    static const struct builtin_class class = {
        &vtable, sizeof(struct builtin_context), {&IID_ID3D11DeviceChild, &IID_ID3D11DeviceContext}, finish};
    struct builtin_context *self = builtin_object_hold(builtin_object_create(&class, device));
    self->painter.lpVtbl = &painter_vtable;
    builtin_clear_state(self);
    builtin_object_release(self);
    return self;
}
