/*
 * Keeps each context's pipeline as Windows would have it. A call that Windows drops changes nothing here,
 * even if report mode sends it to a driver that accepts it.
 */
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/track.h"

/* False if Windows drops the call. Otherwise the range is valid, and a NULL `objects` empties it. */
static bool bind_range(struct dc_call *call, enum dc_group group, UINT first, UINT count, const void *objects)
{
    if (call->findings.blocks_call)
        return false;
    const enum dc_record_kind kind = dc_layout_of(group).kind;
    void *const *array = objects;
    for (UINT i = 0; i < count; i++)
        dc_bind(&call->context->pipeline, group, first + i,
                array ? dc_track(call->d3d11, kind, array[i]) : NULL);
    return true;
}

static bool bind_one(struct dc_call *call, enum dc_group group, void *object)
{
    return bind_range(call, group, 0, 1, &object);
}

/* For the methods that also empty the slots which they do not name. */
static bool bind_only(struct dc_call *call, enum dc_group group, UINT first, UINT count, const void *objects)
{
    if (!bind_range(call, group, first, count, objects))
        return false;
    if (count)
        bind_range(call, group, 0, first, NULL);
    dc_unbind_from(&call->context->pipeline, group, count ? first + count : 0);
    return true;
}

void dc_record_SetShader(struct dc_call *call, enum dc_stage stage, ID3D11DeviceChild *pShader)
{
    bind_one(call, dc_stage_group(DC_GROUP_SHADER, stage), pShader);
}

void dc_record_SetShaderResources(struct dc_call *call, enum dc_stage stage, UINT StartSlot, UINT NumViews,
                                  ID3D11ShaderResourceView *const *ppShaderResourceViews)
{
    bind_range(call, dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), StartSlot, NumViews,
               ppShaderResourceViews);
}

void dc_record_SetSamplers(struct dc_call *call, enum dc_stage stage, UINT StartSlot, UINT NumSamplers,
                           ID3D11SamplerState *const *ppSamplers)
{
    bind_range(call, dc_stage_group(DC_GROUP_SAMPLERS, stage), StartSlot, NumSamplers, ppSamplers);
}

void dc_record_SetConstantBuffers(struct dc_call *call, enum dc_stage stage, UINT StartSlot, UINT NumBuffers,
                                  ID3D11Buffer *const *ppConstantBuffers, const UINT *pFirstConstant,
                                  const UINT *pNumConstants)
{
    if (!bind_range(call, dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage), StartSlot, NumBuffers,
                    ppConstantBuffers))
        return;
    for (UINT i = 0; i < NumBuffers; i++)
        dc_set_constant_range(&call->context->pipeline, stage, StartSlot + i,
                              pFirstConstant ? (struct dc_constant_range){pFirstConstant[i], pNumConstants[i]}
                                             : DC_WHOLE_CONSTANT_RANGE);
}

void dc_record_IASetVertexBuffers(struct dc_call *call, UINT StartSlot, UINT NumBuffers,
                                  ID3D11Buffer *const *ppVertexBuffers, const UINT *pStrides,
                                  const UINT *pOffsets)
{
    if (bind_range(call, DC_GROUP_VERTEX_BUFFERS, StartSlot, NumBuffers, ppVertexBuffers))
        for (UINT i = 0; i < NumBuffers; i++)
            dc_set_vertex_binding(&call->context->pipeline, StartSlot + i, pStrides[i], pOffsets[i]);
}

void dc_record_IASetIndexBuffer(struct dc_call *call, ID3D11Buffer *pIndexBuffer, DXGI_FORMAT Format,
                                UINT Offset)
{
    if (bind_one(call, DC_GROUP_INDEX_BUFFER, pIndexBuffer))
        dc_set_index_binding(&call->context->pipeline, Format, Offset);
}

void dc_record_IASetInputLayout(struct dc_call *call, ID3D11InputLayout *pInputLayout)
{
    bind_one(call, DC_GROUP_INPUT_LAYOUT, pInputLayout);
}

void dc_record_IASetPrimitiveTopology(struct dc_call *call, D3D11_PRIMITIVE_TOPOLOGY Topology)
{
    if (!call->findings.blocks_call)
        dc_set_topology(&call->context->pipeline, Topology);
}

void dc_record_RSSetViewports(struct dc_call *call, UINT NumViewports)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    if (!call->findings.blocks_call)
        dc_set_value(pipeline, DC_GROUP_VIEWPORTS, &pipeline->viewport_count, NumViewports);
}

void dc_record_RSSetScissorRects(struct dc_call *call, UINT NumRects)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    if (!call->findings.blocks_call)
        dc_set_value(pipeline, DC_GROUP_SCISSORS, &pipeline->scissor_count, NumRects);
}

void dc_record_RSSetState(struct dc_call *call, ID3D11RasterizerState *pRasterizerState)
{
    bind_one(call, DC_GROUP_RASTERIZER_STATE, pRasterizerState);
}

void dc_record_OMSetBlendState(struct dc_call *call, ID3D11BlendState *pBlendState, UINT SampleMask)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    if (bind_one(call, DC_GROUP_BLEND_STATE, pBlendState))
        dc_set_value(pipeline, DC_GROUP_BLEND_STATE, &pipeline->sample_mask, SampleMask);
}

void dc_record_OMSetDepthStencilState(struct dc_call *call, ID3D11DepthStencilState *pDepthStencilState)
{
    bind_one(call, DC_GROUP_DEPTH_STENCIL_STATE, pDepthStencilState);
}

void dc_record_SetPredication(struct dc_call *call, ID3D11Predicate *pPredicate)
{
    bind_one(call, DC_GROUP_PREDICATE, pPredicate);
}

void dc_record_OMSetRenderTargetsAndUnorderedAccessViews(
    struct dc_call *call, UINT NumRTVs, ID3D11RenderTargetView *const *ppRenderTargetViews,
    ID3D11DepthStencilView *pDepthStencilView, UINT UAVStartSlot, UINT NumUAVs,
    ID3D11UnorderedAccessView *const *ppUnorderedAccessViews)
{
    if (NumRTVs != D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL) {
        bind_only(call, DC_GROUP_RENDER_TARGETS, 0, NumRTVs, ppRenderTargetViews);
        bind_one(call, DC_GROUP_DEPTH_STENCIL_VIEW, pDepthStencilView);
    }
    if (NumUAVs != D3D11_KEEP_UNORDERED_ACCESS_VIEWS)
        bind_only(call, DC_GROUP_GRAPHICS_UAVS, UAVStartSlot, NumUAVs, ppUnorderedAccessViews);
    dc_update_output_bits(&call->context->pipeline);
}

/* It also unbinds the pixel shader's UAVs, which wined3d keeps. */
void dc_record_OMSetRenderTargets(struct dc_call *call, UINT NumViews,
                                  ID3D11RenderTargetView *const *ppRenderTargetViews,
                                  ID3D11DepthStencilView *pDepthStencilView)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    for (UINT slot = 0; slot < pipeline->ends[DC_GROUP_GRAPHICS_UAVS] && !call->findings.blocks_call;
         slot++) {
        const struct dc_record *uav = dc_bound(pipeline, DC_GROUP_GRAPHICS_UAVS, slot);
        if (uav) {
            dc_lose_binding(pipeline, DC_GROUP_GRAPHICS_UAVS, slot, dc_loss_of(uav));
        } else if (dc_was_presented(pipeline, DC_GROUP_GRAPHICS_UAVS, slot)) {
            /* This call would have emptied the slot, even if Present had not. */
            struct dc_lost_binding lost = *dc_lost(pipeline, DC_GROUP_GRAPHICS_UAVS, slot);
            lost.was_presented = false;
            dc_lose_binding(pipeline, DC_GROUP_GRAPHICS_UAVS, slot, lost);
        }
    }
    dc_record_OMSetRenderTargetsAndUnorderedAccessViews(
        call, NumViews, ppRenderTargetViews, pDepthStencilView, 0, D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL);
}

void dc_record_CSSetUnorderedAccessViews(struct dc_call *call, UINT StartSlot, UINT NumUAVs,
                                         ID3D11UnorderedAccessView *const *ppUnorderedAccessViews)
{
    bind_range(call, DC_GROUP_COMPUTE_UAVS, StartSlot, NumUAVs, ppUnorderedAccessViews);
    dc_update_output_bits(&call->context->pipeline);
}

void dc_record_SOSetTargets(struct dc_call *call, UINT NumBuffers, ID3D11Buffer *const *ppSOTargets,
                            const UINT *pOffsets)
{
    struct dc_pipeline *pipeline = &call->context->pipeline;
    if (!bind_only(call, DC_GROUP_STREAM_TARGETS, 0, NumBuffers, ppSOTargets))
        return;
    for (UINT i = 0; i < NumBuffers; i++)
        dc_set_value(pipeline, DC_GROUP_STREAM_TARGETS, &pipeline->stream_offsets[i],
                     pOffsets ? pOffsets[i] : DC_APPEND_OFFSET);
    dc_update_output_bits(pipeline);
}

void dc_record_ClearState(struct dc_call *call)
{
    dc_clear_pipeline(&call->context->pipeline);
}

void dc_record_FinishCommandList_pipeline(struct dc_call *call, BOOL RestoreDeferredContextState)
{
    if (!call->findings.blocks_call && !RestoreDeferredContextState)
        dc_clear_pipeline(&call->context->pipeline);
}

void dc_record_ExecuteCommandList(struct dc_call *call, BOOL RestoreContextState)
{
    if (!call->findings.blocks_call && !RestoreContextState)
        dc_clear_pipeline(&call->context->pipeline);
}
