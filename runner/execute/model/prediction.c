/* The model runs no shader, so a case tells it what a draw or a dispatch writes. */
#include "runner/execute/drawing/draw_step.h"
#include "runner/execute/generated/d3d11_fields.h"
#include "runner/execute/model/operations.h"
#include "runner/execute/model/output_view.h"
#include "runner/execute/steps.h"
#include "runner/judge/model/conversion.h"

struct prediction {
    struct object *view;
    float color[CHANNEL_COUNT];
    struct object *destination, *source;
    UINT DstSubresource, DstX, DstY, DstZ, SrcSubresource;
    D3D11_BOX *box;
};

/* These give false if the model cannot follow the prediction. */

static bool apply_solid(struct case_model *model, const struct prediction *prediction, unsigned number)
{
    const D3D11_BOX *box = prediction->box;
    struct output_view view;
    if (!find_output_view(model, prediction->view, &view))
        return false;
    struct model_byte texel[MAX_TEXEL_SIZE] = {{0}};
    model_convert(texel, view.format,
                  view.format->kind == DC_KIND_DEPTH ? 1u << DC_DEPTH_CHANNEL : ALL_CHANNELS,
                  prediction->color, ROUNDS_TO_ZERO, number);
    fill_output_view(&view,
                     box ? &(D3D11_RECT){(LONG)box->left, (LONG)box->top, (LONG)box->right, (LONG)box->bottom}
                         : NULL,
                     texel);
    return true;
}

static bool apply_copy(struct case_model *model, const struct prediction *prediction, unsigned number)
{
    struct model_resource *destination = model_resource_of(model, prediction->destination);
    const struct model_resource *source = model_resource_of(model, prediction->source);
    if (destination && source)
        model_copy_region(destination, prediction->DstSubresource, prediction->DstX, prediction->DstY,
                          prediction->DstZ, source, prediction->SrcSubresource, prediction->box, number);
    return destination && source;
}

static bool is_prediction(const struct model_step *step)
{
    return step && strcmp(step->step.type->verb, "predict") == 0;
}

/* Applies the predictions that stand directly before the draw. */
static void draw(struct case_model *model, const struct model_step *step)
{
    unsigned first = step->number;
    while (is_prediction(model->steps[first - 1]))
        first--;
    bool is_known = first < step->number;
    for (unsigned i = first; i < step->number; i++) {
        const struct prediction *prediction = model->steps[i]->step.arguments;
        is_known &= (prediction->view ? apply_solid : apply_copy)(model, prediction, step->number);
    }
    if (!is_known)
        model_forget_step(model, step);
}

const struct model_operation prediction_operations[] = {
    {.name = "solid"},
    {.name = "copy"},
    {"rectangle", .apply = draw, .is_predicated = true},
    {"Draw", .apply = draw, .is_predicated = true},
    {"DrawAuto", .apply = draw, .is_predicated = true},
    {"DrawIndexed", .apply = draw, .is_predicated = true},
    {"DrawInstanced", .apply = draw, .is_predicated = true},
    {"DrawIndexedInstanced", .apply = draw, .is_predicated = true},
    {"DrawInstancedIndirect", .apply = draw, .is_predicated = true},
    {"DrawIndexedInstancedIndirect", .apply = draw, .is_predicated = true},
    {"Dispatch", .apply = draw, .is_predicated = true},
    {"DispatchIndirect", .apply = draw, .is_predicated = true},
    {0},
};

static void make_no_call(struct execution *execution, const void *arguments)
{
    (void)execution, (void)arguments;
}

static const struct field box_element = {ELEMENT(D3D11_BOX), .kind = FIELD_STRUCT, .struct_name = "D3D11_BOX",
                                         .fields = d3d11_box_fields};

/* clang-format off */
#define PREDICTION_STEP(effect) \
    .verb = "predict", .selector = "predict", .name = (effect), .arguments_size = sizeof(struct prediction), \
    .run = make_no_call
#define OBJECT_FIELD(member, object) NAMED(struct prediction, member), .kind = FIELD_OBJECT, .object_kind = &(object)
#define BOX_FIELD NAMED(struct prediction, box), .kind = FIELD_POINTER, .element = &box_element
/* clang-format on */

static const struct step_type solid_step = {
    PREDICTION_STEP("solid"),
    .about = "Tells the model that the draw or dispatch directly after the predictions writes `color` to "
             "`box` of the "
             "view, or to all "
             "of it. For a depth-stencil view, the first value is the depth.",
    .fields =
        (const struct field[]){
            {OBJECT_FIELD(view, view_kind), .required = true},
            {COLOR_FIELD(struct prediction, color), .required = true},
            {BOX_FIELD},
            {0},
        },
};

static const struct step_type copy_step = {
    PREDICTION_STEP("copy"),
    .about = "Tells the model that the draw or dispatch directly after the predictions has the effect of "
             "CopySubresourceRegion.",
    .fields =
        (const struct field[]){
            {OBJECT_FIELD(destination, resource_kind), .required = true},
            {NAMED(struct prediction, DstSubresource)},
            {NAMED(struct prediction, DstX)},
            {NAMED(struct prediction, DstY)},
            {NAMED(struct prediction, DstZ)},
            {OBJECT_FIELD(source, resource_kind), .required = true},
            {NAMED(struct prediction, SrcSubresource)},
            {BOX_FIELD},
            {0},
        },
};

const struct step_type *const prediction_steps[] = {&solid_step, &copy_step, NULL};
