/*
 * The shortcuts for the Set calls that engines make before each draw. An object that has no
 * hazard bit of an output leaves nothing for these to do:
 *
 *     dc_check_SetShaderResources_hazards    dc_record_SetShaderResources_hazards
 *     dc_check_SetConstantBuffers_hazards    dc_record_SetConstantBuffers_hazards
 *     dc_check_IASetVertexBuffers_hazards    dc_record_IASetVertexBuffers_hazards
 *     dc_check_IASetIndexBuffer_hazards      dc_record_IASetIndexBuffer_hazards
 */
#ifndef LAYER_D3D11_SHORTCUTS_BINDINGS_H
#define LAYER_D3D11_SHORTCUTS_BINDINGS_H

#include "layer/d3d11/hazard_repeats.h"
#include "layer/d3d11/plain_bindings.h"

/* Binds an object that has no resource. `object` may be NULL. */
static ALWAYS_INLINE bool dc_bind_plain_object(struct dc_context *context, enum dc_group group, UINT slot,
                                               const void *object)
{
    const struct dc_bindable *found = dc_find_bindable(context, group, object);
    if (!found)
        return false;
    dc_bind(&context->pipeline, group, slot, found->record);
    return true;
}

/* Whether a range has at least one slot, and only slots below `limit`. */
static ALWAYS_INLINE bool dc_is_plain_range(UINT first, UINT count, UINT limit)
{
    return first < limit && (count == 1 || count - 1 < limit - first);
}

/* The same for the slots of a stage, which must be able to use them all at the device's feature level. */
static ALWAYS_INLINE bool dc_is_plain_stage_range(const struct dc_context *context, enum dc_group first_group,
                                                  enum dc_stage stage, UINT first, UINT count,
                                                  const void *array)
{
    const D3D_FEATURE_LEVEL needed =
        stage == DC_STAGE_HULL || stage == DC_STAGE_DOMAIN ? D3D_FEATURE_LEVEL_11_0 : D3D_FEATURE_LEVEL_10_0;
    const bool is_at_every_level =
        stage == DC_STAGE_PIXEL || (stage == DC_STAGE_VERTEX && first_group == DC_GROUP_CONSTANT_BUFFERS);
    return dc_is_plain_range(first, count, dc_layout_of(first_group).count) && array &&
           (is_at_every_level || context->device->facts->feature_level >= needed);
}

static ALWAYS_INLINE bool dc_shortcut_SetShader(struct dc_context *context, enum dc_stage stage,
                                                const ID3D11DeviceChild *pShader, UINT NumClassInstances)
{
    return NumClassInstances == 0 &&
           dc_bind_plain_object(context, dc_stage_group(DC_GROUP_SHADER, stage), 0, pShader);
}

static ALWAYS_INLINE bool
dc_shortcut_SetShaderResources(struct dc_context *context, const void *caller, enum dc_stage stage,
                               UINT StartSlot, UINT NumViews,
                               ID3D11ShaderResourceView *const *ppShaderResourceViews)
{
    if (!dc_is_plain_stage_range(context, DC_GROUP_SHADER_RESOURCES, stage, StartSlot, NumViews,
                                 ppShaderResourceViews))
        return false;
    if (NumViews > 1)
        return dc_bind_plain_views(context, stage, StartSlot, NumViews, ppShaderResourceViews);
    const enum dc_group group = dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage);
    const struct dc_bindable *view = dc_find_bindable(context, group, ppShaderResourceViews[0]);
    if (!view)
        return false;
    if (dc_may_have_hazard(context, view))
        return dc_count_repeated_hazard(context, group, StartSlot, view->record, caller);
    dc_bind_view(&context->pipeline, &context->draw_cache, stage, StartSlot, view);
    return true;
}

static ALWAYS_INLINE bool dc_shortcut_SetSamplers(struct dc_context *context, enum dc_stage stage,
                                                  UINT StartSlot, UINT NumSamplers,
                                                  ID3D11SamplerState *const *ppSamplers)
{
    if (!dc_is_plain_stage_range(context, DC_GROUP_SAMPLERS, stage, StartSlot, NumSamplers, ppSamplers))
        return false;
    if (NumSamplers > 1)
        return dc_bind_plain_samplers(context, stage, StartSlot, NumSamplers, ppSamplers);
    return dc_bind_plain_object(context, dc_stage_group(DC_GROUP_SAMPLERS, stage), StartSlot, ppSamplers[0]);
}

static ALWAYS_INLINE bool dc_shortcut_SetConstantBuffers(struct dc_context *context, enum dc_stage stage,
                                                         UINT StartSlot, UINT NumBuffers,
                                                         ID3D11Buffer *const *ppConstantBuffers,
                                                         const UINT *pFirstConstant,
                                                         const UINT *pNumConstants)
{
    if (!dc_is_plain_stage_range(context, DC_GROUP_CONSTANT_BUFFERS, stage, StartSlot, NumBuffers,
                                 ppConstantBuffers))
        return false;
    if (NumBuffers > 1)
        return !pFirstConstant && !pNumConstants &&
               dc_bind_plain_constant_buffers(context, stage, StartSlot, NumBuffers, ppConstantBuffers);
    struct dc_constant_range range = DC_WHOLE_CONSTANT_RANGE;
    if (pFirstConstant || pNumConstants) {
        if (!pFirstConstant || !pNumConstants)
            return false;
        range = (struct dc_constant_range){pFirstConstant[0], pNumConstants[0]};
        if (!dc_is_plain_constant_range(context->device->facts, range.first, range.count))
            return false;
    }
    const struct dc_bindable *buffer = dc_find_plain_buffer(
        context, DC_GROUP_CONSTANT_BUFFERS, ppConstantBuffers[0], D3D11_BIND_CONSTANT_BUFFER, 0);
    if (!buffer)
        return false;
    dc_bind_constant_buffer(&context->pipeline, &context->draw_cache, stage, StartSlot, buffer, range);
    return true;
}

static ALWAYS_INLINE bool dc_shortcut_IASetVertexBuffers(struct dc_context *context, UINT StartSlot,
                                                         UINT NumBuffers,
                                                         ID3D11Buffer *const *ppVertexBuffers,
                                                         const UINT *pStrides, const UINT *pOffsets)
{
    if (!dc_is_plain_range(StartSlot, NumBuffers, DC_VERTEX_SLOTS_AT_10_0) || !ppVertexBuffers || !pStrides ||
        !pOffsets)
        return false;
    if (NumBuffers > 1)
        return dc_bind_plain_vertex_buffers(context, StartSlot, NumBuffers, ppVertexBuffers, pStrides,
                                            pOffsets);
    const struct dc_vertex_binding binding = {pStrides[0], pOffsets[0]};
    const struct dc_bindable *buffer = dc_find_plain_vertex_buffer(context, ppVertexBuffers[0], binding);
    if (!buffer)
        return false;
    dc_bind_vertex_buffer(&context->pipeline, &context->draw_cache, StartSlot, buffer, binding);
    return true;
}

static ALWAYS_INLINE bool dc_shortcut_IASetIndexBuffer(struct dc_context *context,
                                                       const ID3D11Buffer *pIndexBuffer, DXGI_FORMAT Format,
                                                       UINT Offset)
{
    const struct dc_bindable *buffer =
        dc_find_plain_buffer(context, DC_GROUP_INDEX_BUFFER, pIndexBuffer, D3D11_BIND_INDEX_BUFFER, Offset);
    if (!buffer || !dc_is_plain_index_format(context->device->facts, Format, Offset))
        return false;
    dc_bind_index_buffer(&context->pipeline, &context->draw_cache, buffer, Format, Offset);
    return true;
}

static ALWAYS_INLINE bool dc_shortcut_IASetInputLayout(struct dc_context *context,
                                                       const ID3D11InputLayout *pInputLayout)
{
    return dc_bind_plain_object(context, DC_GROUP_INPUT_LAYOUT, 0, pInputLayout);
}

static ALWAYS_INLINE bool dc_shortcut_RSSetState(struct dc_context *context,
                                                 const ID3D11RasterizerState *pRasterizerState)
{
    return dc_bind_plain_object(context, DC_GROUP_RASTERIZER_STATE, 0, pRasterizerState);
}

#endif
