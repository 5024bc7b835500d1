/* Reads a driver's context with code of its own, so that a mistake in layer/d3d11/confirm.c cannot hide. */
#include "layer/d3d11/device.h"
#include "layer/d3d11/stage_methods.h"
#include "layer/rules/binding/hazards.h"
#include "layer/tests/pipeline/random_bindings.h"

#include <stdio.h>

enum {
    UAV_SLOTS = D3D11_PS_CS_UAV_REGISTER_COUNT
};

struct comparison {
    const struct dc_pipeline *pipeline;
    ID3D11DeviceContext4 *driver;
    bool is_equal;
};

static void compare_number(struct comparison *comparison, const char *name, UINT recorded, UINT told)
{
    if (recorded == told)
        return;
    printf("the %s is %u in the record and %u in the driver\n", name, recorded, told);
    comparison->is_equal = false;
}

/* Releases the driver's objects. */
static void compare_slots(struct comparison *comparison, enum dc_group group, UINT count, void *const *told)
{
    for (UINT slot = 0; slot < count; slot++) {
        const struct dc_record *record = dc_bound(comparison->pipeline, group, slot);
        void *recorded = record ? record->object : NULL;
        if (recorded != told[slot] || (record && slot >= comparison->pipeline->ends[group])) {
            printf("slot %u of group %d has %p in the record and %p in the driver\n", slot, group, recorded,
                   told[slot]);
            comparison->is_equal = false;
        }
        dc_release(told[slot]);
    }
}

static void compare_stage(struct comparison *comparison, enum dc_stage stage)
{
    ID3D11DeviceContext4 *driver = comparison->driver;
    void *told[DC_RESOURCE_SLOTS];
    void *array = told;
    DC_STAGE_METHOD(driver, stage, GetShaderResources)(driver, 0, DC_RESOURCE_SLOTS, array);
    compare_slots(comparison, dc_stage_group(DC_GROUP_SHADER_RESOURCES, stage), DC_RESOURCE_SLOTS, told);
    DC_STAGE_METHOD(driver, stage, GetSamplers)(driver, 0, DC_SAMPLER_SLOTS, array);
    compare_slots(comparison, dc_stage_group(DC_GROUP_SAMPLERS, stage), DC_SAMPLER_SLOTS, told);

    UINT firsts[DC_CONSTANT_BUFFER_SLOTS], counts[DC_CONSTANT_BUFFER_SLOTS];
    DC_STAGE_METHOD(driver, stage, GetConstantBuffers1)(driver, 0, COUNT_OF(firsts), array, firsts, counts);
    for (UINT slot = 0; slot < DC_CONSTANT_BUFFER_SLOTS; slot++) {
        const struct dc_constant_range range = comparison->pipeline->constant_ranges[stage][slot];
        if (told[slot])
            compare_number(comparison, "first constant", range.first, firsts[slot]);
        /* Drivers differ over the count of a buffer that was bound without a range. */
        if (told[slot] && range.first)
            compare_number(comparison, "number of constants", range.count, counts[slot]);
    }
    compare_slots(comparison, dc_stage_group(DC_GROUP_CONSTANT_BUFFERS, stage), DC_CONSTANT_BUFFER_SLOTS,
                  told);
}

static void compare_shaders(struct comparison *comparison)
{
    ID3D11DeviceContext4 *driver = comparison->driver;
    void *told[DC_STAGE_COUNT];
    ID3D11DeviceContext4_VSGetShader(driver, (void *)&told[DC_STAGE_VERTEX], NULL, NULL);
    ID3D11DeviceContext4_HSGetShader(driver, (void *)&told[DC_STAGE_HULL], NULL, NULL);
    ID3D11DeviceContext4_DSGetShader(driver, (void *)&told[DC_STAGE_DOMAIN], NULL, NULL);
    ID3D11DeviceContext4_GSGetShader(driver, (void *)&told[DC_STAGE_GEOMETRY], NULL, NULL);
    ID3D11DeviceContext4_PSGetShader(driver, (void *)&told[DC_STAGE_PIXEL], NULL, NULL);
    ID3D11DeviceContext4_CSGetShader(driver, (void *)&told[DC_STAGE_COMPUTE], NULL, NULL);
    for (enum dc_stage stage = 0; stage < DC_STAGE_COUNT; stage++) {
        compare_slots(comparison, dc_stage_group(DC_GROUP_SHADER, stage), 1, &told[stage]);
        compare_stage(comparison, stage);
    }
}

static void compare_input_assembler(struct comparison *comparison)
{
    ID3D11DeviceContext4 *driver = comparison->driver;
    const struct dc_pipeline *pipeline = comparison->pipeline;
    void *told[DC_VERTEX_BUFFER_SLOTS];
    UINT strides[DC_VERTEX_BUFFER_SLOTS], offsets[DC_VERTEX_BUFFER_SLOTS];
    ID3D11DeviceContext4_IAGetVertexBuffers(driver, 0, DC_VERTEX_BUFFER_SLOTS, (void *)told, strides,
                                            offsets);
    for (UINT slot = 0; slot < DC_VERTEX_BUFFER_SLOTS; slot++) {
        if (!told[slot])
            continue;
        compare_number(comparison, "stride", pipeline->vertex_bindings[slot].stride, strides[slot]);
        compare_number(comparison, "vertex offset", pipeline->vertex_bindings[slot].offset, offsets[slot]);
    }
    compare_slots(comparison, DC_GROUP_VERTEX_BUFFERS, DC_VERTEX_BUFFER_SLOTS, told);

    DXGI_FORMAT format;
    ID3D11DeviceContext4_IAGetIndexBuffer(driver, (void *)told, &format, offsets);
    if (told[0]) {
        compare_number(comparison, "index format", pipeline->index_format, format);
        compare_number(comparison, "index offset", pipeline->index_offset, offsets[0]);
    }
    compare_slots(comparison, DC_GROUP_INDEX_BUFFER, 1, told);
    ID3D11DeviceContext4_IAGetInputLayout(driver, (void *)told);
    compare_slots(comparison, DC_GROUP_INPUT_LAYOUT, 1, told);
    D3D11_PRIMITIVE_TOPOLOGY topology;
    ID3D11DeviceContext4_IAGetPrimitiveTopology(driver, &topology);
    compare_number(comparison, "topology", pipeline->topology, topology);
}

static void compare_outputs(struct comparison *comparison)
{
    ID3D11DeviceContext4 *driver = comparison->driver;
    void *targets[DC_RENDER_TARGET_SLOTS], *depth, *uavs[UAV_SLOTS];
    ID3D11DeviceContext4_OMGetRenderTargetsAndUnorderedAccessViews(
        driver, DC_RENDER_TARGET_SLOTS, (void *)targets, (void *)&depth, 0, UAV_SLOTS, (void *)uavs);
    compare_slots(comparison, DC_GROUP_RENDER_TARGETS, DC_RENDER_TARGET_SLOTS, targets);
    compare_slots(comparison, DC_GROUP_DEPTH_STENCIL_VIEW, 1, &depth);
    compare_slots(comparison, DC_GROUP_GRAPHICS_UAVS, UAV_SLOTS, uavs);
    ID3D11DeviceContext4_CSGetUnorderedAccessViews(driver, 0, UAV_SLOTS, (void *)uavs);
    compare_slots(comparison, DC_GROUP_COMPUTE_UAVS, UAV_SLOTS, uavs);
    ID3D11DeviceContext4_SOGetTargets(driver, DC_STREAM_TARGET_SLOTS, (void *)targets);
    compare_slots(comparison, DC_GROUP_STREAM_TARGETS, DC_STREAM_TARGET_SLOTS, targets);
}

static void compare_fixed_state(struct comparison *comparison)
{
    ID3D11DeviceContext4 *driver = comparison->driver;
    void *told;
    FLOAT factor[4];
    BOOL value;
    UINT number;
    ID3D11DeviceContext4_OMGetBlendState(driver, (void *)&told, factor, &number);
    compare_slots(comparison, DC_GROUP_BLEND_STATE, 1, &told);
    compare_number(comparison, "sample mask", comparison->pipeline->sample_mask, number);
    ID3D11DeviceContext4_OMGetDepthStencilState(driver, (void *)&told, &number);
    compare_slots(comparison, DC_GROUP_DEPTH_STENCIL_STATE, 1, &told);
    ID3D11DeviceContext4_RSGetState(driver, (void *)&told);
    compare_slots(comparison, DC_GROUP_RASTERIZER_STATE, 1, &told);
    ID3D11DeviceContext4_GetPredication(driver, (void *)&told, &value);
    compare_slots(comparison, DC_GROUP_PREDICATE, 1, &told);
    ID3D11DeviceContext4_RSGetViewports(driver, &number, NULL);
    compare_number(comparison, "number of viewports", comparison->pipeline->viewport_count, number);
    ID3D11DeviceContext4_RSGetScissorRects(driver, &number, NULL);
    compare_number(comparison, "number of scissors", comparison->pipeline->scissor_count, number);
}

/* A driver that keeps both sides of a hazard would agree with a layer that had missed it. */
static void look_for_hazards(struct comparison *comparison)
{
    const struct dc_pipeline *pipeline = comparison->pipeline;
    for (enum dc_group group = DC_GROUP_RENDER_TARGETS; dc_is_output_group(group); group++) {
        for (UINT slot = 0; slot < pipeline->ends[group]; slot++) {
            const struct dc_binding output = {group, slot, dc_bound(pipeline, group, slot)};
            struct dc_binding input = {0};
            if (output.record &&
                dc_next_conflict(pipeline, &output, dc_conflicting_groups(&output) & ~DC_OUTPUT_GROUPS,
                                 &input)) {
                printf("slot %u of group %d reads what slot %u of group %d writes\n", input.slot, input.group,
                       slot, group);
                comparison->is_equal = false;
            }
        }
    }
}

bool pipeline_equals_getters(ID3D11DeviceContext1 *context)
{
    const struct dc_context *wrapper = dc_context_from_wrapper((ID3D11DeviceContext4 *)context);
    struct comparison comparison = {&wrapper->pipeline, wrapper->driver, true};
    compare_shaders(&comparison);
    compare_input_assembler(&comparison);
    compare_outputs(&comparison);
    compare_fixed_state(&comparison);
    look_for_hazards(&comparison);
    return comparison.is_equal;
}
