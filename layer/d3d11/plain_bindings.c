#include "layer/d3d11/plain_bindings.h"

bool dc_bind_plain_views(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                         ID3D11ShaderResourceView *const *views)
{
    struct dc_record *records[DC_RESOURCE_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!dc_find_bindable(context, DC_GROUP_SHADER_RESOURCES, views[i], &records[i]) ||
            dc_may_have_hazard(context, records[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind_view(&context->pipeline, &context->draw_cache, stage, first + i, records[i]);
    return true;
}

bool dc_bind_plain_samplers(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                            ID3D11SamplerState *const *samplers)
{
    struct dc_record *records[DC_SAMPLER_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!dc_find_bindable(context, DC_GROUP_SAMPLERS, samplers[i], &records[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind(&context->pipeline, dc_stage_group(DC_GROUP_SAMPLERS, stage), first + i, records[i]);
    return true;
}

bool dc_bind_plain_constant_buffers(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                                    ID3D11Buffer *const *buffers)
{
    struct dc_record *records[DC_CONSTANT_BUFFER_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!dc_find_plain_buffer(context, DC_GROUP_CONSTANT_BUFFERS, buffers[i], D3D11_BIND_CONSTANT_BUFFER,
                                  0, &records[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind_constant_buffer(&context->pipeline, &context->draw_cache, stage, first + i, records[i],
                                DC_WHOLE_CONSTANT_RANGE);
    return true;
}

bool dc_bind_plain_vertex_buffers(struct dc_context *context, UINT first, UINT count,
                                  ID3D11Buffer *const *buffers, const UINT *strides, const UINT *offsets)
{
    struct dc_record *records[DC_VERTEX_BUFFER_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!dc_find_plain_vertex_buffer(context, buffers[i],
                                         (struct dc_vertex_binding){strides[i], offsets[i]}, &records[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind_vertex_buffer(&context->pipeline, &context->draw_cache, first + i, records[i],
                              (struct dc_vertex_binding){strides[i], offsets[i]});
    return true;
}
