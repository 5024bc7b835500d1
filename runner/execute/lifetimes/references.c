/* Steps that change how many objects a case holds. */
#include "runner/base/memory.h"
#include "runner/execute/execution.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

enum {
    MAX_SAMPLERS = 2 * D3D11_REQ_SAMPLER_OBJECT_COUNT_PER_DEVICE
};

struct release_arguments {
    struct object *object;
};

/* The pointer is kept, because a step on a view may use the resource that the view keeps alive. */
static void release(struct execution *execution, const void *untyped)
{
    (void)execution;
    const struct release_arguments *arguments = untyped;
    dc_release(arguments->object->com);
}

static const struct step_type release_step = {
    CALL_STEP("Release"),
    .about = "Gives up the case's reference to an object. No later step can name it.",
    .fields = (const struct field[]){{NAMED(struct release_arguments, object), .kind = FIELD_OBJECT,
                                      .object_kind = &com_object_kind, .required = true, .releases = true},
                                     {0}},
    .arguments_size = sizeof(struct release_arguments),
    .takes_foreign_objects = true,
    .run = release,
};

struct sampler_arguments {
    UINT count;
};

static void hold_samplers(struct execution *execution, const void *untyped)
{
    const struct sampler_arguments *arguments = untyped;
    ID3D11SamplerState **samplers = allocate(arguments->count, sizeof(void *));
    D3D11_SAMPLER_DESC desc = {.AddressU = D3D11_TEXTURE_ADDRESS_WRAP,
                               .AddressV = D3D11_TEXTURE_ADDRESS_WRAP,
                               .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
                               .ComparisonFunc = D3D11_COMPARISON_NEVER,
                               .MaxLOD = D3D11_FLOAT32_MAX};
    HRESULT result = S_OK;
    execution_enter_driver(execution);
    for (UINT i = 0; i < arguments->count && SUCCEEDED(result); i++) {
        desc.MinLOD = (float)i;
        result = ID3D11Device_CreateSamplerState(execution_device(execution)->d3d11, &desc, &samplers[i]);
    }
    for (UINT i = 0; i < arguments->count; i++)
        dc_release(samplers[i]);
    execution_leave_driver(execution);
    execution_returned(execution, result);
    free(samplers);
}

static const struct step_type hold_samplers_step = {
    .verb = "hold",
    .selector = "hold",
    .name = "samplers",
    .about = "Creates `count` sampler states that differ in MinLOD, and then releases them. It stops at the "
             "first failure, and `returns` is the result of the last call.",
    .fields =
        (const struct field[]){
            {NAMED(struct sampler_arguments, count), .required = true, .min = 1, .max = MAX_SAMPLERS}, {0}},
    .arguments_size = sizeof(struct sampler_arguments),
    .returns_hresult = true,
    .tests_its_calls = true,
    .run = hold_samplers,
};

const struct step_type *const reference_steps[] = {&release_step, &hold_samplers_step, NULL};
