#include "layer/d3d11/plain_bindings.h"

/* A search may displace what an earlier one found, so each result is copied. */
static bool keep(const struct dc_bindable *found, struct dc_bindable *copy)
{
    if (found)
        *copy = *found;
    return found != NULL;
}

bool dc_bind_plain_views(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                         ID3D11ShaderResourceView *const *views)
{
    struct dc_bindable found[DC_RESOURCE_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!keep(dc_find_bindable(context, DC_GROUP_SHADER_RESOURCES, views[i]), &found[i]) ||
            dc_may_have_hazard(context, &found[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind_view(&context->pipeline, &context->draw_cache, stage, first + i, &found[i]);
    return true;
}

bool dc_bind_plain_samplers(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                            ID3D11SamplerState *const *samplers)
{
    struct dc_bindable found[DC_SAMPLER_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!keep(dc_find_bindable(context, DC_GROUP_SAMPLERS, samplers[i]), &found[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind(&context->pipeline, dc_stage_group(DC_GROUP_SAMPLERS, stage), first + i, found[i].record);
    return true;
}

bool dc_bind_plain_constant_buffers(struct dc_context *context, enum dc_stage stage, UINT first, UINT count,
                                    ID3D11Buffer *const *buffers)
{
    struct dc_bindable found[DC_CONSTANT_BUFFER_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!keep(dc_find_plain_buffer(context, DC_GROUP_CONSTANT_BUFFERS, buffers[i],
                                       D3D11_BIND_CONSTANT_BUFFER, 0),
                  &found[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind_constant_buffer(&context->pipeline, &context->draw_cache, stage, first + i, &found[i],
                                DC_WHOLE_CONSTANT_RANGE);
    return true;
}

bool dc_bind_plain_vertex_buffers(struct dc_context *context, UINT first, UINT count,
                                  ID3D11Buffer *const *buffers, const UINT *strides, const UINT *offsets)
{
    struct dc_bindable found[DC_VERTEX_BUFFER_SLOTS];
    for (UINT i = 0; i < count; i++)
        if (!keep(dc_find_plain_vertex_buffer(context, buffers[i],
                                              (struct dc_vertex_binding){strides[i], offsets[i]}),
                  &found[i]))
            return false;
    for (UINT i = 0; i < count; i++)
        dc_bind_vertex_buffer(&context->pipeline, &context->draw_cache, first + i, &found[i],
                              (struct dc_vertex_binding){strides[i], offsets[i]});
    return true;
}
