/* GenerateMips, and the clamp that must not affect it. */
#include "runner/execute/mips/deferred.h"
#include "runner/execute/mips/mips_steps.h"
#include "runner/execute/resources/objects.h"

struct generate_arguments {
    struct object *view;
    struct object *context;
};

static void run_generate(struct execution *execution, const void *untyped)
{
    const struct generate_arguments *arguments = untyped;
    ID3D11DeviceContext_GenerateMips(chosen_context(execution, arguments->context),
                                     arguments->view ? arguments->view->com : NULL);
}

const struct step_type generate_mips_step = {
    CALL_STEP("GenerateMips"),
    .about = "Generates a view's lower levels. What Windows does with a null view is not known.",
    .fields =
        (const struct field[]){
            {NAMED(struct generate_arguments, view), .kind = FIELD_OBJECT, .required = true, .nullable = true,
             .object_kind = &shader_view_kind},
            {CONTEXT_FIELD(struct generate_arguments)},
            {0},
        },
    .arguments_size = sizeof(struct generate_arguments),
    .run = run_generate,
};

struct clamp_arguments {
    struct object *resource;
    FLOAT MinLOD;
};

static void run_set_min_lod(struct execution *execution, const void *untyped)
{
    const struct clamp_arguments *arguments = untyped;
    ID3D11DeviceContext_SetResourceMinLOD(execution_device(execution)->context, arguments->resource->com,
                                          arguments->MinLOD);
}

const struct step_type set_min_lod_step = {
    CALL_STEP("SetResourceMinLOD"),
    .about = "Hides the larger levels of a RESOURCE_CLAMP texture from shaders.",
    .fields =
        (const struct field[]){
            {NAMED(struct clamp_arguments, resource), .kind = FIELD_OBJECT, .required = true,
             .object_kind = &texture_kind},
            {NAMED(struct clamp_arguments, MinLOD), .kind = FIELD_REAL, .required = true},
            {0},
        },
    .arguments_size = sizeof(struct clamp_arguments),
    .run = run_set_min_lod,
};
