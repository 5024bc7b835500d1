/* The steps that draw one shape in one colour. */
#include "runner/execute/drawing/draw_step.h"
#include "runner/execute/drawing/mesh.h"
#include "runner/execute/generated/d3d11_fields.h"
#include "runner/execute/steps.h"

const struct field float_element = {ELEMENT(float), .kind = FIELD_REAL};

struct arguments {
    float color[CHANNEL_COUNT];
    struct box box;
    bool has_box;
    struct point corners[3];
    struct object *context;
};

static struct mesh mesh_in_color(const float color[CHANNEL_COUNT])
{
    return (struct mesh){.value = {color[0], color[1], color[2], color[3]}};
}

static void draw_rectangle(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    D3D11_VIEWPORT viewport = {0};
    struct mesh mesh = mesh_in_color(arguments->color);
    mesh.deferred = arguments->context ? arguments->context->com : NULL;
    ID3D11DeviceContext_RSGetViewports(mesh.deferred ? mesh.deferred : execution_device(execution)->context,
                                       &(UINT){1}, &viewport);
    mesh_add_box(&mesh,
                 arguments->has_box ? arguments->box : (struct box){0, 0, viewport.Width, viewport.Height});
    mesh_draw(execution, &mesh, BUILTIN_PAINT_COLOR);
}

static const struct step_type draw_rectangle_step = {
    DRAW_STEP("rectangle"),
    .about =
        "Draws `box`, in pixels from the viewport's corner, or else the whole viewport. It uses the targets "
        "and states that are bound, and changes none.",
    .fields =
        (const struct field[]){
            {COLOR_FIELD(struct arguments, color), .required = true},
            {NAMED(struct arguments, box), .kind = FIELD_STRUCT,
             .count_at = MEMBER(struct arguments, has_box),
             .fields =
                 (const struct field[]){
                     {NAMED(struct box, left), .kind = FIELD_REAL},
                     {NAMED(struct box, top), .kind = FIELD_REAL},
                     {NAMED(struct box, right), .kind = FIELD_REAL, .required = true},
                     {NAMED(struct box, bottom), .kind = FIELD_REAL, .required = true},
                     {0},
                 }},
            {NAMED(struct arguments, context), .kind = FIELD_OBJECT, .object_kind = &deferred_context_kind},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = draw_rectangle,
};

static void draw_triangle(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    struct mesh mesh = mesh_in_color(arguments->color);
    mesh_add_polygon(&mesh, arguments->corners, COUNT_OF(arguments->corners));
    mesh_draw(execution, &mesh, BUILTIN_PAINT_COLOR);
}

static const struct step_type draw_triangle_step = {
    DRAW_STEP("triangle"),
    .about = "As a rectangle, with three `corners` of the form [x, y]. Clockwise is the front.",
    .fields =
        (const struct field[]){
            {COLOR_FIELD(struct arguments, color), .required = true},
            {NAMED(struct arguments, corners), .kind = FIELD_LIST, .required = true, .min = 3,
             .element = &(const struct field){ELEMENT(struct point), .kind = FIELD_LIST, .min = 2,
                                              .element = &float_element}},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = draw_triangle,
};

const struct step_type *const shape_steps[] = {&draw_rectangle_step, &draw_triangle_step, NULL};
