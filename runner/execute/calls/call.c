#include "runner/execute/calls/call.h"

#include "runner/base/files.h"
#include "runner/base/text.h"
#include "runner/execute/calls/outputs.h"
#include "runner/load/decode.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct call_hooks no_hooks;

static const struct call_hooks *hooks_of(const struct call *call)
{
    return call->type->hooks ? call->type->hooks : &no_hooks;
}

static struct call call_of(const struct step *step)
{
    struct call call = *(const struct call *)step->arguments;
    call.type = (const struct call_type *)step->type;
    return call;
}

size_t parameter_index(const struct call *call, const char *name)
{
    const struct field *fields = call->type->step.fields;
    return (size_t)(find_field(fields, name) - fields);
}

uint64_t stated_length(const struct call *call, const struct field *array)
{
    if (array->kind == FIELD_POINTER)
        return 1;
    if (!array->length_at.size)
        return array->max;
    const uint64_t length = load_integer(call, array->length_at);
    /* In this method alone, a D3D11_KEEP_* count makes the driver ignore the array. The two KEEP constants
     * have the same value. */
    if (length == D3D11_KEEP_UNORDERED_ACCESS_VIEWS &&
        strcmp(call->type->step.name, "OMSetRenderTargetsAndUnorderedAccessViews") == 0)
        return 0;
    return length;
}

static bool is_pointer(const struct field *field)
{
    return field->kind == FIELD_POINTER || field->kind == FIELD_ARRAY || field->kind == FIELD_BYTES;
}

bool validate_call(const struct step *step, struct error *error)
{
    const struct call call = call_of(step);
    for (size_t i = 0; i < call.type->parameter_count; i++) {
        const struct field *field = &step->type->fields[i];
        const uint64_t limit = field->kind == FIELD_BYTES ? MAX_DATA_MEBIBYTES * MEBIBYTE : MAX_ARRAY_ITEMS;
        if (is_pointer(field) && stated_length(&call, field) > limit)
            return set_error(error, "%s would be %" PRIu64 " long, and the limit is %" PRIu64, field->name,
                             stated_length(&call, field), limit);
        if (field->is_output && field->length_at.size &&
            call.arguments[i].count > stated_length(&call, field))
            return set_error(error, "%s expects %" PRIu32 " items, but the call asks for %" PRIu64,
                             field->name, call.arguments[i].count, stated_length(&call, field));
    }
    return !hooks_of(&call)->validate || hooks_of(&call)->validate(&call, error);
}

double call_mebibytes(const struct step *step)
{
    const struct call call = call_of(step);
    return hooks_of(&call)->mebibytes ? hooks_of(&call)->mebibytes(&call) : 0;
}

/* Pads an array to the length that the call states, so that no case can make a driver overrun it. */
static void pass_pointer(struct call *call, const struct field *field, struct argument *argument)
{
    const size_t stated = (size_t)stated_length(call, field);
    argument->length = stated > argument->length ? stated : argument->length;
    if (field->is_output) {
        prepare_output(call, field, argument);
    } else if (argument->items) {
        const size_t item_size = field->element ? field->element->at.size : 1;
        const size_t length = argument->count > argument->length ? argument->count : argument->length;
        argument->passed = allocate_in(call->allocations, length, item_size);
        memcpy(argument->passed, argument->items, argument->count * item_size);
        noise_fill(argument->noise, argument->passed, argument->count, length);
        if (field->element && field->element->kind == FIELD_OBJECT)
            for (void **item = argument->passed; item < (void **)argument->passed + argument->count; item++)
                *item = com_or_null(*item);
    }
}

static void pass_arguments(struct call *call)
{
    for (size_t i = 0; i < call->type->parameter_count; i++) {
        const struct field *field = &call->type->step.fields[i];
        struct argument *argument = &call->arguments[i];
        if (field->kind == FIELD_OBJECT)
            argument->passed = com_or_null(argument->object);
        else if (is_pointer(field) && !argument->passed)
            pass_pointer(call, field, argument);
    }
}

bool prepare_call_arguments(const struct step *step, struct allocations *allocations, struct call *call,
                            struct error *error)
{
    *call = call_of(step);
    call->allocations = allocations;
    /* A size can be a query's answer, which loading could not know, so the call is validated again. */
    if (!validate_call(step, error) || (hooks_of(call)->prepare && !hooks_of(call)->prepare(call, error)))
        return false;
    pass_arguments(call);
    return true;
}

/* NULL if the device or context lacks the revision that has the method. */
static void *find_interface(const struct device *device, const struct call *call)
{
    if (!call->type->on_context)
        return dc_query(call->device ? call->device->com : device->d3d11, call->type->iid);
    ID3D11DeviceContext *context = call->context ? call->context->com : device->context;
    return dc_query(call->bypass_layer ? d3dconform_driver_context(context) : context, call->type->iid);
}

/* Without this check, the steps that need the object would be skipped as if the case allowed its absence. */
static void judge_created_object(struct execution *execution, const struct call *call)
{
    const struct step_type *type = &call->type->step;
    if (!type->makes || !type->returns_hresult || !call->has_output || call->created)
        return;
    char *cause = format_string("%s returns S_OK and no object", type->name);
    execution_diverged(execution,
                       &(struct mismatch){.cause = cause, .expected = type->makes->noun, .actual = "NULL"});
    free(cause);
}

static void finish_call(struct execution *execution, const struct call *call)
{
    const bool as_expected = !call->type->step.returns_hresult || execution_returned(execution, call->result);
    if (as_expected && call->result == S_OK) {
        judge_outputs(execution, call);
        judge_created_object(execution, call);
    }
    release_outputs(call);
    if (FAILED(call->result))
        return;
    struct object *created = call->created ? execution_made(execution, call->created) : NULL;
    if (hooks_of(call)->record)
        hooks_of(call)->record(execution, call, created);
}

/* The data is the caller's again once the call returns, so a driver that reads it later must get other bytes.
 */
static void erase_noise(const struct call *call)
{
    for (size_t i = 0; i < call->type->parameter_count; i++)
        if (call->arguments[i].noise.kind)
            memset(call->arguments[i].passed, 0, call->arguments[i].length);
}

void run_call(struct execution *execution, const void *arguments)
{
    (void)arguments; /* call_of() reads the same arguments from the step. */
    const struct step *step = execution_step(execution);
    struct allocations allocations = {0};
    struct call call = call_of(step);
    void *self = find_interface(execution_device(execution), &call);
    struct error error;
    if (!self) {
        execution_skip(execution, "this device lacks %s", call.type->interface_name);
    } else if (!prepare_call_arguments(step, &allocations, &call, &error)) {
        execution_reject(execution, "%s", error.message);
    } else {
        call.self = self;
        execution_enter_driver(execution);
        call.type->invoke(&call);
        execution_leave_driver(execution);
        erase_noise(&call);
        finish_call(execution, &call);
    }
    free_allocations(&allocations);
}
