/*
 * The shortcuts for the Set calls that bind one object, as engines do before each draw. An object that has no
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
#include "layer/d3d11/track.h"
#include "layer/rules/binding/buffers.h"
#include "layer/rules/draw/draw.h"

/* Binds an object that has no resource. `object` may be NULL. */
static ALWAYS_INLINE bool dc_bind_plain_object(struct dc_context *context, enum dc_group group, UINT slot,
                                               const void *object)
{
    struct dc_record *record = object ? dc_peek_own_record(context, dc_layout_of(group).kind, object) : NULL;
    if (object && !record)
        return false;
    dc_bind(&context->pipeline, group, slot, record);
    return true;
}

/* The same for a shader resource view, unless it could have a hazard that must be reported. */
static ALWAYS_INLINE bool dc_bind_plain_view(struct dc_context *context, enum dc_group group, UINT slot,
                                             const ID3D11ShaderResourceView *view, const void *caller)
{
    struct dc_pipeline *pipeline = &context->pipeline;
    if (!view) {
        dc_bind(pipeline, group, slot, NULL);
        return true;
    }
    struct dc_record *record = dc_peek_own_record(context, DC_RECORD_SHADER_RESOURCE_VIEW, view);
    if (!record)
        return false;
    if (record->hazard_bit & pipeline->output_bits)
        return dc_count_repeated_hazard(context, group, slot, record, caller);

    /* Most changes of texture need no new check. A note names its view, so it would have to be renewed. */
    const struct dc_view_record *old = dc_bound_view(pipeline, group, slot);
    const uint32_t part = DC_PART_BIT(DC_PART_SHADER_RESOURCES + dc_stage_of(group));
    if (old && dc_views_are_alike(&old->summary, &((struct dc_view_record *)record)->summary) &&
        !(context->draw_cache.noted_parts & part))
        dc_bind_alike(pipeline, group, slot, record);
    else
        dc_bind(pipeline, group, slot, record);
    return true;
}

/* The same for a buffer, which must have `bind_flag` and reach `offset`. */
static ALWAYS_INLINE bool dc_bind_plain_buffer(struct dc_context *context, enum dc_group group, UINT slot,
                                               const ID3D11Buffer *buffer, UINT bind_flag, UINT offset)
{
    struct dc_record *record = NULL;
    if (buffer) {
        record = dc_peek_own_record(context, DC_RECORD_RESOURCE, buffer);
        if (!record || (record->hazard_bit & context->pipeline.output_bits) ||
            !dc_is_plain_buffer_binding(&((struct dc_resource_record *)record)->facts, bind_flag, offset))
            return false;
    }
    dc_bind(&context->pipeline, group, slot, record);
    return true;
}

/* Whether the call names one slot, of a stage that can use all its slots at the device's feature level. */
static ALWAYS_INLINE bool dc_is_one_stage_slot(const struct dc_context *context, enum dc_group group,
                                               enum dc_stage stage, UINT first, UINT count, const void *array)
{
    const D3D_FEATURE_LEVEL needed =
        stage == DC_STAGE_HULL || stage == DC_STAGE_DOMAIN ? D3D_FEATURE_LEVEL_11_0 : D3D_FEATURE_LEVEL_10_0;
    const bool is_at_every_level =
        stage == DC_STAGE_PIXEL || group == dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, DC_STAGE_VERTEX);
    return count == 1 && first < dc_layout_of(group).count && array &&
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
    const enum dc_group group = dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage);
    return dc_is_one_stage_slot(context, group, stage, StartSlot, NumViews, ppShaderResourceViews) &&
           dc_bind_plain_view(context, group, StartSlot, ppShaderResourceViews[0], caller);
}

static ALWAYS_INLINE bool dc_shortcut_SetSamplers(struct dc_context *context, enum dc_stage stage,
                                                  UINT StartSlot, UINT NumSamplers,
                                                  ID3D11SamplerState *const *ppSamplers)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_SAMPLERS, stage);
    return dc_is_one_stage_slot(context, group, stage, StartSlot, NumSamplers, ppSamplers) &&
           dc_bind_plain_object(context, group, StartSlot, ppSamplers[0]);
}

static ALWAYS_INLINE bool dc_shortcut_SetConstantBuffers(struct dc_context *context, enum dc_stage stage,
                                                         UINT StartSlot, UINT NumBuffers,
                                                         ID3D11Buffer *const *ppConstantBuffers,
                                                         const UINT *pFirstConstant,
                                                         const UINT *pNumConstants)
{
    const enum dc_group group = dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage);
    if (!dc_is_one_stage_slot(context, group, stage, StartSlot, NumBuffers, ppConstantBuffers))
        return false;
    struct dc_constant_range range = DC_WHOLE_CONSTANT_RANGE;
    if (pFirstConstant || pNumConstants) {
        if (!pFirstConstant || !pNumConstants)
            return false;
        range = (struct dc_constant_range){pFirstConstant[0], pNumConstants[0]};
        if (!dc_is_plain_constant_range(context->device->facts, range.first, range.count))
            return false;
    }
    if (!dc_bind_plain_buffer(context, group, StartSlot, ppConstantBuffers[0], D3D11_BIND_CONSTANT_BUFFER, 0))
        return false;
    dc_set_constant_range(&context->pipeline, stage, StartSlot, range);
    return true;
}

static ALWAYS_INLINE bool dc_shortcut_IASetVertexBuffers(struct dc_context *context, UINT StartSlot,
                                                         UINT NumBuffers,
                                                         ID3D11Buffer *const *ppVertexBuffers,
                                                         const UINT *pStrides, const UINT *pOffsets)
{
    if (NumBuffers != 1 || StartSlot >= DC_VERTEX_SLOTS_AT_10_0 || !ppVertexBuffers || !pStrides ||
        !pOffsets || pStrides[0] > D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES ||
        !dc_bind_plain_buffer(context, DC_GROUP_VERTEX_BUFFERS, StartSlot, ppVertexBuffers[0],
                              D3D11_BIND_VERTEX_BUFFER, pOffsets[0]))
        return false;
    dc_set_vertex_binding(&context->pipeline, StartSlot, pStrides[0], pOffsets[0]);
    return true;
}

static ALWAYS_INLINE bool dc_shortcut_IASetIndexBuffer(struct dc_context *context,
                                                       const ID3D11Buffer *pIndexBuffer, DXGI_FORMAT Format,
                                                       UINT Offset)
{
    if (!dc_is_plain_index_format(context->device->facts, Format, Offset) ||
        !dc_bind_plain_buffer(context, DC_GROUP_INDEX_BUFFER, 0, pIndexBuffer, D3D11_BIND_INDEX_BUFFER,
                              Offset))
        return false;
    dc_set_index_binding(&context->pipeline, Format, Offset);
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
