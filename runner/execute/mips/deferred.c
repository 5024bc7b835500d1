#include "runner/execute/mips/deferred.h"

#include "runner/execute/mips/mips_steps.h"

const struct object_kind deferred_context_kind = {"a deferred context", NULL};
static const struct object_kind command_list_kind = {"a command list", NULL};

struct arguments {
    struct object *context;
    struct object *list;
    BOOL RestoreContextState;
};

static void run_create(struct execution *execution, const void *arguments)
{
    (void)arguments;
    ID3D11DeviceContext *context = NULL;
    const HRESULT result =
        ID3D11Device_CreateDeferredContext(execution_device(execution)->d3d11, 0, &context);
    execution_created(execution, result, context);
}

const struct step_type create_deferred_context_step = {
    CALL_STEP("CreateDeferredContext"),
    .about = "Makes a context that records the calls whose `context` names it.",
    .makes = &deferred_context_kind,
    .returns_hresult = true,
    .run = run_create,
};

static void run_finish(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    ID3D11CommandList *list = NULL;
    const HRESULT result =
        ID3D11DeviceContext_FinishCommandList(chosen_context(execution, arguments->context), FALSE, &list);
    execution_created(execution, result, list);
}

const struct step_type finish_command_list_step = {
    CALL_STEP("FinishCommandList"),
    .about = "Turns what a deferred context has recorded into a command list.",
    .fields = (const struct field[]){{CONTEXT_FIELD(struct arguments), .required = true}, {0}},
    .arguments_size = sizeof(struct arguments),
    .makes = &command_list_kind,
    .returns_hresult = true,
    .run = run_finish,
};

static void run_execute(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    ID3D11DeviceContext_ExecuteCommandList(chosen_context(execution, arguments->context),
                                           arguments->list->com, arguments->RestoreContextState);
}

const struct step_type execute_command_list_step = {
    CALL_STEP("ExecuteCommandList"),
    .about = "Runs a command list, or records it on another deferred context.",
    .fields =
        (const struct field[]){
            {NAMED(struct arguments, list), .kind = FIELD_OBJECT, .required = true,
             .object_kind = &command_list_kind},
            {NAMED(struct arguments, RestoreContextState), .kind = FIELD_BOOL},
            {CONTEXT_FIELD(struct arguments)},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = run_execute,
};
