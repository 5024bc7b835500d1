/* The steps that make, bind and clear render target and depth views. */
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/drawing/drawing_steps.h"
#include "runner/execute/execution.h"
#include "runner/execute/resources/objects.h"

#include <stdlib.h>

const struct object_kind render_target_kind = {.noun = "a render target view"};
static const struct object_kind depth_view_kind = {.noun = "a depth view"};

const struct field float_element = {ELEMENT(float), .kind = FIELD_REAL};

/* clang-format off */
#define DIMENSIONS(prefix_) \
    CONSTANT(prefix_, TEXTURE2D), CONSTANT(prefix_, TEXTURE2DARRAY), \
    CONSTANT(prefix_, TEXTURE2DMS), CONSTANT(prefix_, TEXTURE2DMSARRAY)
#define SLICES(type) {NAMED(type, FirstArraySlice)}, {NAMED(type, ArraySize), .fallback = 1}
#define VIEW_MEMBER(desc, member, ...) \
    {NAMED(desc, member), .kind = FIELD_STRUCT, .fields = (const struct field[]){__VA_ARGS__, {0}}}
/* The two kinds of description have the same member names. `kind_` is RTV or DSV. */
#define DESC_FIELDS(desc, kind_) (const struct field[]){ \
    {NAMED(desc, Format), .kind = FIELD_FORMAT}, \
    {NAMED(desc, ViewDimension), .required = true, .constants = &(const struct constants){ \
        .prefix = "D3D11_" #kind_ "_DIMENSION_", \
        .items = (const struct constant[]){DIMENSIONS(D3D11_##kind_##_DIMENSION_), {0}}}}, \
    VIEW_MEMBER(desc, Texture2D, {NAMED(D3D11_TEX2D_##kind_, MipSlice)}), \
    VIEW_MEMBER(desc, Texture2DArray, {NAMED(D3D11_TEX2D_ARRAY_##kind_, MipSlice)}, \
                SLICES(D3D11_TEX2D_ARRAY_##kind_)), \
    VIEW_MEMBER(desc, Texture2DMSArray, SLICES(D3D11_TEX2DMS_ARRAY_##kind_)), \
    {0}}
#define VIEW_FIELDS(member, desc, kind_) (const struct field[]){ \
    {NAMED(struct view_arguments, resource), .kind = FIELD_OBJECT, .object_kind = &texture_kind, \
     .required = true}, \
    {.name = "desc", .at = MEMBER(struct view_arguments, member), .kind = FIELD_STRUCT, .nullable = true, \
     .fields = DESC_FIELDS(desc, kind_), .count_at = MEMBER(struct view_arguments, has_desc)}, \
    {0}}
/* clang-format on */

struct view_arguments {
    struct object *resource;
    bool has_desc;
    D3D11_RENDER_TARGET_VIEW_DESC color;
    D3D11_DEPTH_STENCIL_VIEW_DESC depth;
};

static void destroy_record(void *data)
{
    struct target_record *record = data;
    free(record->samples.bytes);
    free(record);
}

static void create_render_target(struct execution *execution, const void *untyped)
{
    const struct view_arguments *arguments = untyped;
    const D3D11_RENDER_TARGET_VIEW_DESC *desc = &arguments->color;
    ID3D11RenderTargetView *view = NULL;
    const HRESULT result =
        ID3D11Device_CreateRenderTargetView(execution_device(execution)->d3d11, arguments->resource->com,
                                            arguments->has_desc ? desc : NULL, &view);
    execution_returned(execution, result);
    if (FAILED(result) || !view)
        return;

    struct target_record *record = allocate(1, sizeof(*record));
    record->resource = arguments->resource;
    record->format = desc->Format ? desc->Format : resource_record(arguments->resource)->description.format;
    execution_made(execution, view)->attachment = (struct attachment){record, destroy_record};
}

const struct step_type create_render_target_step = {
    CALL_STEP("CreateRenderTargetView"),
    .about = "Creates a render target view of a 2D texture, the default one without `desc`.",
    .fields = VIEW_FIELDS(color, D3D11_RENDER_TARGET_VIEW_DESC, RTV),
    .arguments_size = sizeof(struct view_arguments),
    .makes = &render_target_kind,
    .returns_hresult = true,
    .run = create_render_target,
};

static void create_depth_view(struct execution *execution, const void *untyped)
{
    const struct view_arguments *arguments = untyped;
    ID3D11DepthStencilView *view = NULL;
    const HRESULT result =
        ID3D11Device_CreateDepthStencilView(execution_device(execution)->d3d11, arguments->resource->com,
                                            arguments->has_desc ? &arguments->depth : NULL, &view);
    execution_created(execution, result, view);
}

const struct step_type create_depth_view_step = {
    CALL_STEP("CreateDepthStencilView"),
    .about = "Creates a depth view of a 2D texture, the default one without `desc`.",
    .fields = VIEW_FIELDS(depth, D3D11_DEPTH_STENCIL_VIEW_DESC, DSV),
    .arguments_size = sizeof(struct view_arguments),
    .makes = &depth_view_kind,
    .returns_hresult = true,
    .run = create_depth_view,
};

enum {
    TARGET_SLOTS = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT
};

struct binding {
    struct object *views[TARGET_SLOTS];
    UINT count;
    struct object *depth;
};

static const struct field binding_fields[] = {
    {NAMED(struct binding, views), .kind = FIELD_LIST, .count_at = MEMBER(struct binding, count),
     .element = &(const struct field){ELEMENT(struct object *), .kind = FIELD_OBJECT,
                                      .object_kind = &render_target_kind, .nullable = true}},
    {NAMED(struct binding, depth), .kind = FIELD_OBJECT, .object_kind = &depth_view_kind, .nullable = true},
    {0},
};

static void set_targets(struct execution *execution, const void *untyped)
{
    const struct binding *binding = untyped;
    ID3D11RenderTargetView *views[TARGET_SLOTS];
    for (UINT slot = 0; slot < TARGET_SLOTS; slot++)
        views[slot] = com_or_null(binding->views[slot]);
    ID3D11DeviceContext_OMSetRenderTargets(execution_device(execution)->context, binding->count, views,
                                           com_or_null(binding->depth));
}

const struct step_type set_targets_step = {
    CALL_STEP("OMSetRenderTargets"),
    .about = "Binds `views` from slot 0, and `depth`. What is left out is unbound.",
    .fields = binding_fields,
    .arguments_size = sizeof(struct binding),
    .run = set_targets,
};

/* Takes the reference to `bound` over. */
static void expect_bound(struct execution *execution, const char *place, const struct object *wanted,
                         void *bound)
{
    if (bound != com_or_null(wanted)) {
        char *expected = wanted ? format_string("\"%s\" as %s", wanted->name, place)
                                : format_string("nothing as %s", place);
        execution_diverged(execution, &(struct mismatch){.cause = "other targets are bound than should be",
                                                         .expected = expected,
                                                         .actual = bound ? "another view" : "nothing"});
        free(expected);
    }
    dc_release(bound);
}

static void get_targets(struct execution *execution, const void *untyped)
{
    const struct binding *binding = untyped;
    ID3D11RenderTargetView *views[TARGET_SLOTS] = {0};
    ID3D11DepthStencilView *depth = NULL;
    ID3D11DeviceContext_OMGetRenderTargets(execution_device(execution)->context, TARGET_SLOTS, views, &depth);
    for (UINT slot = 0; slot < TARGET_SLOTS; slot++) {
        char *place = format_string("render target %u", slot);
        expect_bound(execution, place, binding->views[slot], views[slot]);
        free(place);
    }
    expect_bound(execution, "the depth view", binding->depth, depth);
}

const struct step_type get_targets_step = {
    CALL_STEP("OMGetRenderTargets"),
    .about = "Exactly `views` and `depth` are bound.",
    .fields = binding_fields,
    .arguments_size = sizeof(struct binding),
    .run = get_targets,
};

struct clear_arguments {
    struct object *view;
    float color[CHANNEL_COUNT];
};

static void clear_target(struct execution *execution, const void *untyped)
{
    const struct clear_arguments *arguments = untyped;
    ID3D11DeviceContext_ClearRenderTargetView(execution_device(execution)->context, arguments->view->com,
                                              arguments->color);
}

const struct step_type clear_target_step = {
    CALL_STEP("ClearRenderTargetView"),
    .about = "Sets every sample of a view to `color`, which is zero by default.",
    .fields =
        (const struct field[]){
            {NAMED(struct clear_arguments, view), .kind = FIELD_OBJECT, .object_kind = &render_target_kind,
             .required = true},
            {COLOR_FIELD(struct clear_arguments, color)},
            {0},
        },
    .arguments_size = sizeof(struct clear_arguments),
    .run = clear_target,
};
