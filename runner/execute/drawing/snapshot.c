/* Checks that a call leaves the pipeline's state unchanged, even if the driver implements it with a draw. */
#include "runner/base/text.h"
#include "runner/execute/execution.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

enum {
    SLOTS =
        8, /* How many slots of each kind are compared. A driver's internal draws use only the first few. */
    VIEWPORTS = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE,
};

static const struct object_kind snapshot_kind = {"a snapshot of the pipeline", NULL};

/* A snapshot is text, with a line for each answer that is not empty. This releases the object. */
static void add_object(struct text *state, const char *what, unsigned slot, void *object)
{
    if (object)
        text_format(state, "%s %u: %p\n", what, slot, object);
    dc_release(object);
}

static void add_shading(struct text *state, ID3D11DeviceContext *context)
{
    ID3D11InputLayout *layout = NULL;
    D3D11_PRIMITIVE_TOPOLOGY topology = D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED;
    ID3D11DeviceContext_IAGetInputLayout(context, &layout);
    ID3D11DeviceContext_IAGetPrimitiveTopology(context, &topology);
    add_object(state, "input layout", 0, layout);
    text_format(state, "topology: %d\n", (int)topology);

    ID3D11VertexShader *vertex_shader = NULL;
    ID3D11GeometryShader *geometry_shader = NULL;
    ID3D11PixelShader *pixel_shader = NULL;
    ID3D11DeviceContext_VSGetShader(context, &vertex_shader, NULL, NULL);
    ID3D11DeviceContext_GSGetShader(context, &geometry_shader, NULL, NULL);
    ID3D11DeviceContext_PSGetShader(context, &pixel_shader, NULL, NULL);
    add_object(state, "vertex shader", 0, vertex_shader);
    add_object(state, "geometry shader", 0, geometry_shader);
    add_object(state, "pixel shader", 0, pixel_shader);

    ID3D11ShaderResourceView *views[SLOTS] = {NULL};
    ID3D11SamplerState *samplers[SLOTS] = {NULL};
    ID3D11Buffer *buffers[SLOTS] = {NULL};
    ID3D11DeviceContext_PSGetShaderResources(context, 0, SLOTS, views);
    ID3D11DeviceContext_PSGetSamplers(context, 0, SLOTS, samplers);
    ID3D11DeviceContext_PSGetConstantBuffers(context, 0, SLOTS, buffers);
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        add_object(state, "pixel shader resource", slot, views[slot]);
        add_object(state, "pixel shader sampler", slot, samplers[slot]);
        add_object(state, "pixel shader constant buffer", slot, buffers[slot]);
    }
}

static void add_rasterizer(struct text *state, ID3D11DeviceContext *context)
{
    ID3D11RasterizerState *rasterizer = NULL;
    ID3D11DeviceContext_RSGetState(context, &rasterizer);
    add_object(state, "rasterizer state", 0, rasterizer);

    D3D11_VIEWPORT viewports[VIEWPORTS] = {{0}};
    UINT count = VIEWPORTS;
    ID3D11DeviceContext_RSGetViewports(context, &count, viewports);
    for (unsigned i = 0; i < count && i < VIEWPORTS; i++) {
        const D3D11_VIEWPORT *viewport = &viewports[i];
        text_format(state, "viewport %u: %gx%g at (%g, %g), depth %g to %g\n", i, viewport->Width,
                    viewport->Height, viewport->TopLeftX, viewport->TopLeftY, viewport->MinDepth,
                    viewport->MaxDepth);
    }

    D3D11_RECT scissors[VIEWPORTS] = {{0}};
    count = VIEWPORTS;
    ID3D11DeviceContext_RSGetScissorRects(context, &count, scissors);
    for (unsigned i = 0; i < count && i < VIEWPORTS; i++) {
        text_format(state, "scissor %u: (%ld, %ld) to (%ld, %ld)\n", i, (long)scissors[i].left,
                    (long)scissors[i].top, (long)scissors[i].right, (long)scissors[i].bottom);
    }
}

static void add_output(struct text *state, ID3D11DeviceContext *context)
{
    ID3D11RenderTargetView *targets[SLOTS] = {NULL};
    ID3D11DepthStencilView *depth_target = NULL;
    ID3D11DeviceContext_OMGetRenderTargets(context, SLOTS, targets, &depth_target);
    for (unsigned slot = 0; slot < SLOTS; slot++)
        add_object(state, "render target", slot, targets[slot]);
    add_object(state, "depth target", 0, depth_target);

    ID3D11BlendState *blend = NULL;
    FLOAT factor[4] = {0};
    UINT mask = 0;
    ID3D11DeviceContext_OMGetBlendState(context, &blend, factor, &mask);
    add_object(state, "blend state", 0, blend);
    text_format(state, "blend factor: (%g, %g, %g, %g)\nsample mask: 0x%x\n", factor[0], factor[1], factor[2],
                factor[3], mask);

    ID3D11DepthStencilState *depth = NULL;
    UINT reference = 0;
    ID3D11DeviceContext_OMGetDepthStencilState(context, &depth, &reference);
    add_object(state, "depth state", 0, depth);
    text_format(state, "stencil reference: %u\n", reference);
}

static char *take_snapshot(const struct execution *execution)
{
    ID3D11DeviceContext *context = execution_device(execution)->context;
    struct text state = {0};
    add_shading(&state, context);
    add_rasterizer(&state, context);
    add_output(&state, context);
    return text_take(&state);
}

static void run_snapshot(struct execution *execution, const void *arguments)
{
    (void)arguments;
    execution_made(execution, NULL)->user_data = (struct user_data){take_snapshot(execution), free};
}

static const struct step_type snapshot_step = {
    .verb = "snapshot",
    .selector = "snapshot",
    .name = "pipeline",
    .about = "Records what the context's Get methods say of the graphics pipeline.",
    .makes = &snapshot_kind,
    .run = run_snapshot,
};

/* The lines of `state` that `other` lacks. */
static char *lines_only_in(const char *state, const char *other)
{
    struct text lines = {0};
    for (const char *line = state; *line; line = strchr(line, '\n') + 1) {
        char *whole = format_string("%.*s", (int)strcspn(line, "\n") + 1, line);
        if (!strstr(other, whole)) {
            whole[strlen(whole) - 1] = '\0';
            text_add_item(&lines, "; ", whole);
        }
        free(whole);
    }
    if (!lines.length)
        text_add(&lines, "nothing bound there");
    return text_take(&lines);
}

struct arguments {
    struct object *check;
};

static void run_still_bound(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const char *before = arguments->check->user_data.data;
    char *after = take_snapshot(execution);
    if (strcmp(before, after) != 0) {
        char *expected = lines_only_in(before, after), *actual = lines_only_in(after, before);
        execution_diverged(execution, &(struct mismatch){.cause = "the pipeline's state has changed",
                                                         .expected = expected,
                                                         .actual = actual});
        free(actual);
        free(expected);
    }
    free(after);
}

static const struct step_type still_bound_step = {
    CHECK_STEP("still-bound"),
    .about = "The pipeline is as the snapshot found it.",
    .fields =
        (const struct field[]){
            {NAMED(struct arguments, check), .kind = FIELD_OBJECT, .required = true,
             .object_kind = &snapshot_kind},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = run_still_bound,
};

const struct step_type *const snapshot_steps[] = {&snapshot_step, &still_bound_step, NULL};
