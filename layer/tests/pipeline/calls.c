/* Random calls. Some are invalid, and enforce mode drops those. */
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/stage_methods.h"
#include "layer/tests/pipeline/random_bindings.h"

enum {
    MAX_OBJECTS = 3
};

/* The arguments of any Set call. */
struct arguments {
    enum dc_stage stage;
    UINT first, count;
    void *objects[MAX_OBJECTS];
    UINT numbers[2][MAX_OBJECTS];
};

/* The range is usually at the start of the slots, and sometimes at or past their end. */
static struct arguments pick_arguments(struct program *program, enum object_kind kind, UINT slot_count)
{
    struct arguments arguments = {.stage = (enum dc_stage)pick_below(program, DC_STAGE_COUNT)};
    arguments.first = pick_below(program, 8) ? pick_below(program, 3) : slot_count - pick_below(program, 3);
    arguments.count = pick_below(program, 2) ? 1 : pick_below(program, MAX_OBJECTS + 1);
    for (UINT i = 0; i < MAX_OBJECTS; i++) {
        arguments.objects[i] = pick_object(program, kind);
        for (UINT k = 0; k < 2; k++)
            arguments.numbers[k][i] = pick_below(program, 30) ? 16 * (1 + pick_below(program, 2)) : 4100;
    }
    return arguments;
}

static void set_shader(struct program *program, ID3D11DeviceContext1 *context)
{
    const enum dc_stage stage = (enum dc_stage)pick_below(program, DC_STAGE_COUNT);
    void *shader = pick_object(program, (enum object_kind)(SHADER + stage));
    if (stage == DC_STAGE_VERTEX)
        ID3D11DeviceContext1_VSSetShader(context, shader, NULL, 0);
    else if (stage == DC_STAGE_HULL)
        ID3D11DeviceContext1_HSSetShader(context, shader, NULL, 0);
    else if (stage == DC_STAGE_DOMAIN)
        ID3D11DeviceContext1_DSSetShader(context, shader, NULL, 0);
    else if (stage == DC_STAGE_GEOMETRY)
        ID3D11DeviceContext1_GSSetShader(context, shader, NULL, 0);
    else if (stage == DC_STAGE_PIXEL)
        ID3D11DeviceContext1_PSSetShader(context, shader, NULL, 0);
    else
        ID3D11DeviceContext1_CSSetShader(context, shader, NULL, 0);
}

static void set_views(struct program *program, ID3D11DeviceContext1 *context)
{
    struct arguments a = pick_arguments(program, INPUT_VIEW, DC_RESOURCE_SLOTS);
    DC_STAGE_METHOD(context, a.stage, SetShaderResources)(context, a.first, a.count, (void *)a.objects);
}

static void set_samplers(struct program *program, ID3D11DeviceContext1 *context)
{
    struct arguments a = pick_arguments(program, SAMPLER, DC_SAMPLER_SLOTS);
    DC_STAGE_METHOD(context, a.stage, SetSamplers)(context, a.first, a.count, (void *)a.objects);
}

static void set_constants(struct program *program, ID3D11DeviceContext1 *context)
{
    const enum object_kind kind = pick_below(program, 16) ? CONSTANT_BUFFER : BUFFER;
    struct arguments a = pick_arguments(program, kind, DC_CONSTANT_BUFFER_SLOTS);
    void *buffers = a.objects;
    const UINT *firsts = a.numbers[0], *counts = a.numbers[1];
    if (pick_below(program, 2)) {
        DC_STAGE_METHOD(context, a.stage, SetConstantBuffers)(context, a.first, a.count, buffers);
        return;
    }
    DC_STAGE_METHOD(context, a.stage, SetConstantBuffers1)
    (context, a.first, a.count, buffers, firsts, counts);
}

static void set_vertices(struct program *program, ID3D11DeviceContext1 *context)
{
    const enum object_kind kind = pick_below(program, 16) ? BUFFER : CONSTANT_BUFFER;
    struct arguments a = pick_arguments(program, kind, DC_VERTEX_BUFFER_SLOTS);
    ID3D11DeviceContext1_IASetVertexBuffers(context, a.first, a.count, (void *)a.objects, a.numbers[0],
                                            a.numbers[1]);
}

static void set_indices(struct program *program, ID3D11DeviceContext1 *context)
{
    static const DXGI_FORMAT formats[] = {DXGI_FORMAT_R16_UINT, DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R8_UINT};
    const struct arguments a = pick_arguments(program, BUFFER, 2);
    ID3D11DeviceContext1_IASetIndexBuffer(context, a.objects[0], formats[pick_below(program, 5) / 2],
                                          a.numbers[0][0]);
}

static void set_stream_targets(struct program *program, ID3D11DeviceContext1 *context)
{
    struct arguments a = pick_arguments(program, BUFFER, DC_STREAM_TARGET_SLOTS);
    ID3D11DeviceContext1_SOSetTargets(context, a.count, (void *)a.objects, a.numbers[0]);
}

static void set_compute_uavs(struct program *program, ID3D11DeviceContext1 *context)
{
    struct arguments a = pick_arguments(program, UNORDERED_VIEW, D3D11_PS_CS_UAV_REGISTER_COUNT);
    ID3D11DeviceContext1_CSSetUnorderedAccessViews(context, a.first, a.count, (void *)a.objects, NULL);
}

static void set_targets(struct program *program, ID3D11DeviceContext1 *context)
{
    struct arguments targets = pick_arguments(program, TARGET_VIEW, DC_RENDER_TARGET_SLOTS);
    struct arguments uavs = pick_arguments(program, UNORDERED_VIEW, D3D11_PS_CS_UAV_REGISTER_COUNT);
    void *depth = pick_object(program, DEPTH_VIEW);
    const UINT form = pick_below(program, 4);
    if (form == 0)
        ID3D11DeviceContext1_OMSetRenderTargets(context, targets.count, (void *)targets.objects, depth);
    else
        ID3D11DeviceContext1_OMSetRenderTargetsAndUnorderedAccessViews(
            context, form == 1 ? D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL : targets.count,
            (void *)targets.objects, depth, uavs.first,
            form == 2 ? D3D11_KEEP_UNORDERED_ACCESS_VIEWS : uavs.count, (void *)uavs.objects, NULL);
}

static void set_fixed_state(struct program *program, ID3D11DeviceContext1 *context)
{
    static const D3D11_RECT scissors[3] = {{0, 0, 1, 1}};
    const UINT number = pick_below(program, 4);
    const D3D11_VIEWPORT viewports[3] = {{0, 0, 8, 8, 0, pick_below(program, 4) ? 1.0F : 1000.0F}};
    switch (pick_below(program, 8)) {
    case 0:
        ID3D11DeviceContext1_OMSetBlendState(context, pick_object(program, BLEND_STATE), NULL, number);
        break;
    case 1:
        ID3D11DeviceContext1_OMSetDepthStencilState(context, pick_object(program, DEPTH_STATE), number);
        break;
    case 2:
        ID3D11DeviceContext1_RSSetState(context, pick_object(program, RASTERIZER_STATE));
        break;
    case 3:
        ID3D11DeviceContext1_IASetInputLayout(context, pick_object(program, LAYOUT));
        break;
    case 4:
        ID3D11DeviceContext1_IASetPrimitiveTopology(context, (D3D11_PRIMITIVE_TOPOLOGY)(3 + number));
        break;
    case 5:
        ID3D11DeviceContext1_SetPredication(context, pick_object(program, PREDICATE), FALSE);
        break;
    case 6:
        ID3D11DeviceContext1_RSSetViewports(context, number, viewports);
        break;
    default:
        ID3D11DeviceContext1_RSSetScissorRects(context, number, scissors);
    }
}

static void clear_state(struct program *program, ID3D11DeviceContext1 *context)
{
    (void)program;
    ID3D11DeviceContext1_ClearState(context);
}

static void finish_list(struct program *program, ID3D11DeviceContext1 *context)
{
    dc_release(program->list);
    ID3D11DeviceContext1_FinishCommandList(context, (BOOL)pick_below(program, 2), &program->list);
}

static void execute_list(struct program *program, ID3D11DeviceContext1 *context)
{
    ID3D11DeviceContext1_ExecuteCommandList(context, program->list, (BOOL)pick_below(program, 2));
}

static void swap_state(struct program *program, ID3D11DeviceContext1 *context)
{
    ID3DDeviceContextState *previous = NULL;
    ID3D11DeviceContext1_SwapDeviceContextState(context, pick_object(program, CONTEXT_STATE),
                                                pick_below(program, 2) ? &previous : NULL);
    dc_release(previous);
}

static void replace_any_object(struct program *program, ID3D11DeviceContext1 *context)
{
    (void)context;
    const enum object_kind kind = (enum object_kind)pick_below(program, KIND_COUNT);
    replace_object(program, kind, pick_below(program, CHOICES));
}

/* A library changes the driver's context, and objects that were bound may be destroyed, before a check. */
static void bypass_the_wrapper(struct program *program, ID3D11DeviceContext1 *context)
{
    struct dc_context *wrapper = dc_context_from_wrapper((ID3D11DeviceContext4 *)context);
    ID3D11DeviceContext1 *driver = (ID3D11DeviceContext1 *)wrapper->driver;
    (pick_below(program, 4) ? set_shader : clear_state)(program, driver);
    replace_any_object(program, context);
    dc_confirm_groups(wrapper, DC_ALL_GROUPS);
}

#define ACTION(function, weight)                                                                             \
    {                                                                                                        \
#function, function, weight                                                                          \
    }

static const struct action {
    const char *name;
    void (*make)(struct program *program, ID3D11DeviceContext1 *context);
    UINT weight;
} actions[] = {
    ACTION(set_shader, 4),         ACTION(set_views, 24),         ACTION(set_samplers, 4),
    ACTION(set_constants, 6),      ACTION(set_vertices, 6),       ACTION(set_indices, 4),
    ACTION(set_compute_uavs, 8),   ACTION(set_stream_targets, 6), ACTION(set_targets, 16),
    ACTION(set_fixed_state, 8),    ACTION(clear_state, 1),        ACTION(finish_list, 2),
    ACTION(execute_list, 2),       ACTION(swap_state, 3),         ACTION(replace_any_object, 10),
    ACTION(bypass_the_wrapper, 1),
};

const char *make_random_call(struct program *program, ID3D11DeviceContext1 *context)
{
    UINT total = 0;
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        total += actions[i].weight;
    const struct action *action = actions;
    for (UINT pick = pick_below(program, total); pick >= action->weight; action++)
        pick -= action->weight;
    action->make(program, context);
    return action->name;
}
