/* Occlusion predicates. */
#include "runner/execute/mips/deferred.h"
#include "runner/execute/mips/mips_steps.h"

static const struct object_kind predicate_kind = {"a predicate", NULL};

struct arguments {
    struct object *predicate;
    struct object *context;
    BOOL PredicateValue;
};

#define PREDICATE_FIELD                                                                                      \
    NAMED(struct arguments, predicate), .kind = FIELD_OBJECT, .required = true, .object_kind = &predicate_kind

static void run_create(struct execution *execution, const void *arguments)
{
    (void)arguments;
    const D3D11_QUERY_DESC desc = {D3D11_QUERY_OCCLUSION_PREDICATE, 0};
    ID3D11Predicate *predicate = NULL;
    const HRESULT result =
        ID3D11Device_CreatePredicate(execution_device(execution)->d3d11, &desc, &predicate);
    execution_created(execution, result, predicate);
}

const struct step_type create_predicate_step = {
    CALL_STEP("CreatePredicate"),
    .about = "Makes an occlusion predicate that is no mere hint. It is TRUE if a sample passes between Begin "
             "and End.",
    .makes = &predicate_kind,
    .returns_hresult = true,
    .run = run_create,
};

static const struct field bracket_fields[] = {{PREDICATE_FIELD}, {0}};

static void run_begin(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    ID3D11DeviceContext_Begin(execution_device(execution)->context, arguments->predicate->com);
}

const struct step_type begin_step = {
    CALL_STEP("Begin"),       .about = "Starts to count samples for a predicate.",
    .fields = bracket_fields, .arguments_size = sizeof(struct arguments),
    .run = run_begin,
};

static void run_end(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    ID3D11DeviceContext_End(execution_device(execution)->context, arguments->predicate->com);
}

const struct step_type end_step = {
    CALL_STEP("End"),         .about = "Settles a predicate's result.",
    .fields = bracket_fields, .arguments_size = sizeof(struct arguments),
    .run = run_end,
};

static void run_set(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    ID3D11DeviceContext_SetPredication(chosen_context(execution, arguments->context),
                                       arguments->predicate ? arguments->predicate->com : NULL,
                                       arguments->PredicateValue);
}

const struct step_type set_predication_step = {
    CALL_STEP("SetPredication"),
    .about =
        "Skips later work if the predicate's result is `PredicateValue`. Set null before a fill or check.",
    .fields =
        (const struct field[]){
            {PREDICATE_FIELD, .nullable = true},
            {NAMED(struct arguments, PredicateValue), .kind = FIELD_BOOL},
            {CONTEXT_FIELD(struct arguments)},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = run_set,
};
