#include "layer/d3d11/confirm.h"

#include "layer/d3d11/stage_methods.h"
#include "layer/d3d11/track.h"
#include "layer/platform/last_error.h"

/* Slots of one group, and the driver's answer for them. */
struct reading {
    enum dc_group group;
    UINT first, count;
    void *objects[DC_RESOURCE_SLOTS]; /* Each has a reference. */
};

static void read_shader(ID3D11DeviceContext4 *driver, enum dc_stage stage, void *shader)
{
    if (stage == DC_STAGE_VERTEX)
        ID3D11DeviceContext4_VSGetShader(driver, shader, NULL, NULL);
    else if (stage == DC_STAGE_HULL)
        ID3D11DeviceContext4_HSGetShader(driver, shader, NULL, NULL);
    else if (stage == DC_STAGE_DOMAIN)
        ID3D11DeviceContext4_DSGetShader(driver, shader, NULL, NULL);
    else if (stage == DC_STAGE_GEOMETRY)
        ID3D11DeviceContext4_GSGetShader(driver, shader, NULL, NULL);
    else if (stage == DC_STAGE_PIXEL)
        ID3D11DeviceContext4_PSGetShader(driver, shader, NULL, NULL);
    else
        ID3D11DeviceContext4_CSGetShader(driver, shader, NULL, NULL);
}

static void read_constant_buffers(struct dc_context *context, enum dc_stage stage, struct reading *reading)
{
    ID3D11DeviceContext4 *driver = context->driver;
    ID3D11Buffer **buffers = (ID3D11Buffer **)reading->objects;
    UINT firsts[DC_CONSTANT_BUFFER_SLOTS] = {0}, counts[DC_CONSTANT_BUFFER_SLOTS] = {0};
    if (context->has_revision_1)
        DC_STAGE_METHOD(driver, stage, GetConstantBuffers1)
    (driver, reading->first, reading->count, buffers, firsts, counts);
    else DC_STAGE_METHOD(driver, stage, GetConstantBuffers)(driver, reading->first, reading->count, buffers);

    for (UINT i = 0; i < reading->count; i++) {
        const struct dc_resource_record *buffer = dc_track_resource(context->device, buffers[i]);
        if (!buffer)
            continue;
        /* For a buffer that was bound without a range, DXVK gives the buffer's size and not 4096. */
        const UINT slot = reading->first + i, size = buffer->facts.width / 16;
        const struct dc_constant_range known = context->pipeline.constant_ranges[stage][slot];
        const struct dc_constant_range told = context->has_revision_1
                                                  ? (struct dc_constant_range){firsts[i], counts[i]}
                                                  : DC_WHOLE_CONSTANT_RANGE;
        if (known.first != told.first || known.count < size || told.count < size)
            dc_set_constant_range(&context->pipeline, stage, slot, told);
    }
}

static void read_stage_group(struct dc_context *context, struct reading *reading)
{
    ID3D11DeviceContext4 *driver = context->driver;
    const enum dc_stage stage = dc_stage_of(reading->group);
    void *objects = reading->objects;
    if (reading->group < DC_GROUP_SHADER_RESOURCES)
        read_shader(driver, stage, objects);
    else if (reading->group < DC_GROUP_SAMPLERS)
        DC_STAGE_METHOD(driver, stage, GetShaderResources)(driver, reading->first, reading->count, objects);
    else if (reading->group < DC_GROUP_CONSTANT_BUFFERS)
        DC_STAGE_METHOD(driver, stage, GetSamplers)(driver, reading->first, reading->count, objects);
    else
        read_constant_buffers(context, stage, reading);
}

static void read_vertex_buffers(struct dc_context *context, struct reading *reading)
{
    UINT strides[DC_VERTEX_BUFFER_SLOTS] = {0}, offsets[DC_VERTEX_BUFFER_SLOTS] = {0};
    ID3D11DeviceContext4_IAGetVertexBuffers(context->driver, reading->first, reading->count,
                                            (ID3D11Buffer **)reading->objects, strides, offsets);
    for (UINT i = 0; i < reading->count; i++)
        if (reading->objects[i])
            dc_set_vertex_binding(&context->pipeline, reading->first + i, strides[i], offsets[i]);
}

static void read_index_buffer(struct dc_context *context, ID3D11Buffer **buffer)
{
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    UINT offset = 0;
    ID3D11DeviceContext4_IAGetIndexBuffer(context->driver, buffer, &format, &offset);
    if (*buffer)
        dc_set_index_binding(&context->pipeline, format, offset);
}

static void read_group(struct dc_context *context, struct reading *reading)
{
    ID3D11DeviceContext4 *driver = context->driver;
    struct dc_pipeline *pipeline = &context->pipeline;
    void *objects = reading->objects;
    D3D11_PRIMITIVE_TOPOLOGY topology = D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED;
    FLOAT blend_factor[4];
    BOOL predicate_value;
    UINT number = 0;
    switch (reading->group) {
    case DC_GROUP_VERTEX_BUFFERS:
        read_vertex_buffers(context, reading);
        break;
    case DC_GROUP_INDEX_BUFFER:
        read_index_buffer(context, objects);
        break;
    case DC_GROUP_INPUT_LAYOUT:
        ID3D11DeviceContext4_IAGetInputLayout(driver, objects);
        break;
    case DC_GROUP_BLEND_STATE:
        ID3D11DeviceContext4_OMGetBlendState(driver, objects, blend_factor, &number);
        dc_set_value(pipeline, DC_GROUP_BLEND_STATE, &pipeline->sample_mask, number);
        break;
    case DC_GROUP_DEPTH_STENCIL_STATE:
        ID3D11DeviceContext4_OMGetDepthStencilState(driver, objects, &number);
        break;
    case DC_GROUP_RASTERIZER_STATE:
        ID3D11DeviceContext4_RSGetState(driver, objects);
        break;
    case DC_GROUP_PREDICATE:
        ID3D11DeviceContext4_GetPredication(driver, objects, &predicate_value);
        break;
    case DC_GROUP_RENDER_TARGETS:
        ID3D11DeviceContext4_OMGetRenderTargets(driver, reading->count, objects, NULL);
        break;
    case DC_GROUP_DEPTH_STENCIL_VIEW:
        ID3D11DeviceContext4_OMGetRenderTargets(driver, 0, NULL, objects);
        break;
    case DC_GROUP_GRAPHICS_UAVS:
        ID3D11DeviceContext4_OMGetRenderTargetsAndUnorderedAccessViews(driver, 0, NULL, NULL, reading->first,
                                                                       reading->count, objects);
        break;
    case DC_GROUP_COMPUTE_UAVS:
        ID3D11DeviceContext4_CSGetUnorderedAccessViews(driver, reading->first, reading->count, objects);
        break;
    case DC_GROUP_STREAM_TARGETS:
        ID3D11DeviceContext4_SOGetTargets(driver, reading->count, objects);
        break;
    case DC_GROUP_TOPOLOGY:
        ID3D11DeviceContext4_IAGetPrimitiveTopology(driver, &topology);
        dc_set_topology(pipeline, topology);
        break;
    case DC_GROUP_VIEWPORTS:
        ID3D11DeviceContext4_RSGetViewports(driver, &number, NULL);
        dc_set_value(pipeline, DC_GROUP_VIEWPORTS, &pipeline->viewport_count, number);
        break;
    case DC_GROUP_SCISSORS:
        ID3D11DeviceContext4_RSGetScissorRects(driver, &number, NULL);
        dc_set_value(pipeline, DC_GROUP_SCISSORS, &pipeline->scissor_count, number);
        break;
    default:
        read_stage_group(context, reading);
    }
}

/* A slot that Windows has emptied stays so, even if the driver has kept the object. */
static bool stays_empty(struct dc_pipeline *pipeline, enum dc_group group, UINT slot,
                        const struct dc_record *told)
{
    if (dc_bound(pipeline, group, slot))
        return false;
    struct dc_lost_binding *lost = &pipeline->lost[dc_layout_of(group).first + slot];
    lost->is_empty_in_driver |= !told && lost->was_presented;
    return !told || dc_is_kept_by_driver(lost, told);
}

static bool confirm_range(struct dc_context *context, enum dc_group group, UINT first, UINT count)
{
    struct dc_pipeline *pipeline = &context->pipeline;
    const uint64_t was_dirty = pipeline->dirty;
    pipeline->dirty = 0;

    /* The getters of these two have no start slot. */
    const bool starts_at_0 = group == DC_GROUP_RENDER_TARGETS || group == DC_GROUP_STREAM_TARGETS;
    struct reading reading;
    reading.group = group;
    reading.first = starts_at_0 ? 0 : first;
    reading.count = first + count - reading.first;
    memset(reading.objects, 0, reading.count * sizeof(void *));
    read_group(context, &reading);

    const struct dc_group_layout layout = dc_layout_of(group);
    for (UINT i = 0; i < reading.count && layout.count; i++) {
        struct dc_record *record = dc_track(context->device, layout.kind, reading.objects[i]);
        if (group == DC_GROUP_STREAM_TARGETS && record != dc_bound(pipeline, group, i))
            pipeline->stream_offsets[i] = DC_APPEND_OFFSET;
        if (!stays_empty(pipeline, group, reading.first + i, record))
            dc_bind(pipeline, group, reading.first + i, record);
        dc_release(reading.objects[i]);
    }

    const bool was_right = !pipeline->dirty;
    pipeline->dirty |= was_dirty;
    if (!was_right && dc_is_output_group(group))
        dc_update_output_bits(pipeline);
    return was_right && !context->device->has_untracked_objects;
}

bool dc_confirm_slot(struct dc_context *context, enum dc_group group, UINT slot)
{
    const struct dc_last_error saved = dc_save_last_error();
    const bool was_right = confirm_range(context, group, slot, 1);
    dc_restore_last_error(saved);
    return was_right;
}

bool dc_confirm_groups(struct dc_context *context, uint64_t groups)
{
    const struct dc_last_error saved = dc_save_last_error();
    bool was_right = true;
    for (enum dc_group group = 0; group < DC_GROUP_COUNT; group++) {
        if (!(groups & DC_GROUP_BIT(group)))
            continue;
        /* Microsoft's debug layer would blame the program if the layer asked for slots that do not exist. */
        const UINT count = dc_slot_count(context->device->facts, group);
        was_right &= confirm_range(context, group, 0, count);
        dc_unbind_from(&context->pipeline, group, count);
    }
    dc_restore_last_error(saved);
    return was_right;
}
