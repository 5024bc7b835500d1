#include "layer/d3d11/unbind.h"

#include "layer/d3d11/stage_methods.h"
#include "layer/platform/last_error.h"

static void release_all(void *const *objects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        dc_release(objects[i]);
}

/* The setters of the next three groups replace every slot, so the others are read and set again. */
static void unbind_target(ID3D11DeviceContext4 *driver, enum dc_group group, UINT slot)
{
    void *views[DC_RENDER_TARGET_SLOTS + 1] = {0};
    void **depth = &views[DC_RENDER_TARGET_SLOTS];
    void **dropped = group == DC_GROUP_RENDER_TARGETS ? &views[slot] : depth;
    ID3D11DeviceContext4_OMGetRenderTargets(driver, DC_RENDER_TARGET_SLOTS, (void *)views, (void *)depth);
    void *view = *dropped;
    *dropped = NULL;
    UINT count = DC_RENDER_TARGET_SLOTS;
    while (count > 0 && !views[count - 1])
        count--;
    if (view)
        ID3D11DeviceContext4_OMSetRenderTargetsAndUnorderedAccessViews(
            driver, count, (void *)views, *depth, 0, D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL, NULL);
    dc_release(view);
    release_all(views, COUNT_OF(views));
}

static void unbind_graphics_uav(ID3D11DeviceContext4 *driver, UINT end, UINT slot)
{
    void *views[DC_UAV_SLOTS] = {0};
    ID3D11DeviceContext4_OMGetRenderTargetsAndUnorderedAccessViews(driver, 0, NULL, NULL, 0, end,
                                                                   (void *)views);
    UINT first = 0;
    while (first < slot && !views[first])
        first++;
    void *view = views[slot];
    views[slot] = NULL;
    if (view)
        ID3D11DeviceContext4_OMSetRenderTargetsAndUnorderedAccessViews(
            driver, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL, first, end - first,
            (void *)&views[first], NULL);
    dc_release(view);
    release_all(views, end);
}

static void unbind_stream_target(ID3D11DeviceContext4 *driver, UINT slot)
{
    static const UINT offsets[] = {DC_APPEND_OFFSET, DC_APPEND_OFFSET, DC_APPEND_OFFSET, DC_APPEND_OFFSET};
    void *buffers[DC_STREAM_TARGET_SLOTS] = {0};
    ID3D11DeviceContext4_SOGetTargets(driver, DC_STREAM_TARGET_SLOTS, (void *)buffers);
    void *buffer = buffers[slot];
    buffers[slot] = NULL;
    if (buffer)
        ID3D11DeviceContext4_SOSetTargets(driver, DC_STREAM_TARGET_SLOTS, (void *)buffers, offsets);
    dc_release(buffer);
    release_all(buffers, COUNT_OF(buffers));
}

static void unbind_in_driver(const struct dc_context *context, enum dc_group group, UINT slot)
{
    ID3D11DeviceContext4 *driver = context->driver;
    const struct dc_pipeline *pipeline = &context->pipeline;
    const enum dc_stage stage = dc_stage_of(group);
    void *none[] = {NULL};
    switch (group) {
    case DC_GROUP_VERTEX_BUFFERS:
        ID3D11DeviceContext4_IASetVertexBuffers(driver, slot, 1, (void *)none,
                                                &pipeline->vertex_bindings[slot].stride,
                                                &pipeline->vertex_bindings[slot].offset);
        break;
    case DC_GROUP_INDEX_BUFFER:
        ID3D11DeviceContext4_IASetIndexBuffer(driver, NULL, pipeline->index_format, pipeline->index_offset);
        break;
    case DC_GROUP_RENDER_TARGETS:
    case DC_GROUP_DEPTH_STENCIL_VIEW:
        unbind_target(driver, group, slot);
        break;
    case DC_GROUP_GRAPHICS_UAVS:
        unbind_graphics_uav(driver, dc_slot_count(context->device->facts, group), slot);
        break;
    case DC_GROUP_COMPUTE_UAVS:
        ID3D11DeviceContext4_CSSetUnorderedAccessViews(driver, slot, 1, (void *)none, NULL);
        break;
    case DC_GROUP_STREAM_TARGETS:
        unbind_stream_target(driver, slot);
        break;
    default:
        if (dc_is_shader_resource_group(group))
            DC_STAGE_METHOD(driver, stage, SetShaderResources)(driver, slot, 1, (void *)none);
        else
            DC_STAGE_METHOD(driver, stage, SetConstantBuffers)(driver, slot, 1, (void *)none);
    }
}

void dc_unbind(struct dc_context *context, enum dc_group group, UINT slot, const struct dc_binding *output)
{
    struct dc_lost_binding lost = dc_loss_of(dc_bound(&context->pipeline, group, slot));
    if (output) {
        lost.output_group = (uint8_t)output->group;
        lost.output_slot = (uint8_t)output->slot;
    }
    dc_lose_binding(&context->pipeline, group, slot, lost);
    if (dc_is_output_group(group))
        dc_update_output_bits(&context->pipeline);
    if (context->device->base.enforces) {
        const struct dc_last_error saved = dc_save_last_error();
        unbind_in_driver(context, group, slot);
        dc_restore_last_error(saved);
    }
}
