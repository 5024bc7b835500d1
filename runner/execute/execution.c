#include "runner/execute/execution.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/steps.h"
#include "runner/judge/expectation.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

/* A step that judges many things lists only the first few that diverge. */
enum {
    MOST_DIVERGENCES = 32
};

struct execution {
    struct device *device;
    struct case_result *result;
    struct scope scope;
    bool ended;
    bool made_invalid_call;
    const cJSON *last_call;
    /* The step that is running. */
    const cJSON *json;
    struct step step;
    unsigned number;
    struct raised_findings raised;
    /* Time inside the driver. */
    unsigned driver_depth;
    uint64_t driver_entered;
};

struct device *execution_device(const struct execution *execution)
{
    return execution->device;
}

void execution_take_finding(const struct d3dconform_finding *finding, void *device)
{
    struct execution *execution = ((struct device *)device)->execution;
    if (execution)
        raised_findings_add(&execution->raised, finding);
}

/* A check says little without the call whose effect it judges. */
static char *describe_call(const struct execution *execution)
{
    char *step = describe_step(execution->json);
    if (!execution->last_call || execution->last_call == execution->json)
        return step;
    char *call = describe_step(execution->last_call);
    char *both = format_string("%s, then %s", call, step);
    free(call);
    free(step);
    return both;
}

void execution_diverged(struct execution *execution, const struct mismatch *mismatch)
{
    const struct step *step = &execution->step;
    const struct dc_rule *rule = mismatch->rule ? mismatch->rule : step->rule;
    /* The bases are in order of certainty, and a step can only lower it. */
    const enum dc_basis basis = step->names_basis && step->basis > rule->basis ? step->basis : rule->basis;
    const bool only_warns =
        mismatch->side == SIDE_DEVICE && (mismatch->only_warns || basis == DC_BASIS_INFERRED);

    struct case_result *result = execution->result;
    const enum status outcome = only_warns ? STATUS_WARN : STATUS_FAIL;
    if (result->divergence_count >= MOST_DIVERGENCES && outcome <= result->outcome) {
        cJSON_Delete(mismatch->evidence);
        return;
    }
    if (outcome > result->outcome)
        result->outcome = outcome;
    *APPEND(result->divergences, result->divergence_count) = (struct divergence){
        .side = mismatch->side,
        .only_warns = only_warns,
        .step = execution->number,
        .call = describe_call(execution),
        .rule = copy_string(rule->id),
        .basis = basis,
        .cause = copy_string(mismatch->cause),
        .expected = copy_string(mismatch->expected),
        .actual = copy_string(mismatch->actual),
        .evidence = mismatch->evidence,
    };
}

bool execution_returned(struct execution *execution, HRESULT result)
{
    const struct step *step = &execution->step;
    if (hresult_is_expected(step, result))
        return true;
    char *expected = describe_expected_hresults(step);
    char *actual = describe_hresult(result);
    /* One missing check is one cause, whether or not the cases know which error it gives. */
    const char *call = step_type_name(step->type);
    char *cause = SUCCEEDED(result) && !hresult_is_expected(step, S_OK) && !hresult_is_expected(step, S_FALSE)
                      ? format_string("%s succeeds where it must fail", call)
                      : format_string("%s returns %s instead of %s", call, actual, expected);
    execution_diverged(execution, &(struct mismatch){.cause = cause, .expected = expected, .actual = actual});
    free(cause);
    free(actual);
    free(expected);
    return false;
}

struct object *execution_made(struct execution *execution, void *com)
{
    /* An object without a name is kept too, so that every object ends with its case. */
    struct step *step = &execution->step;
    if (!step->made) {
        step->made = &execution->scope.objects[execution->scope.count++];
        *step->made = (struct object){.name = "", .kind = step->type->makes};
    }
    dc_release(step->made->com);
    step->made->exists = true;
    step->made->com = com;
    return step->made;
}

void execution_created(struct execution *execution, HRESULT result, void *com)
{
    execution_returned(execution, result);
    if (SUCCEEDED(result) && com)
        execution_made(execution, com);
}

void execution_answered(struct execution *execution, uint32_t answer)
{
    execution_made(execution, NULL)->answer = answer;
}

/* Fails the case whatever the step's basis, since nothing after this can be judged. */
static void give_up(struct execution *execution, enum side side, const char *cause, const char *expected,
                    const char *actual)
{
    execution->step.names_basis = false;
    execution_diverged(execution, &(struct mismatch){.rule = dc_rule(DC_RULE_API_VALID_CALL),
                                                     .side = side,
                                                     .cause = cause,
                                                     .expected = expected,
                                                     .actual = actual});
    execution->ended = true;
}

bool execution_relies_on(struct execution *execution, const char *call, HRESULT result)
{
    if (SUCCEEDED(result))
        return true;
    char *cause = format_string("the runner's own call of %s fails", call);
    char *actual = describe_hresult(result);
    give_up(execution, SIDE_DEVICE, cause, "S_OK", actual);
    free(actual);
    free(cause);
    return false;
}

void execution_reject(struct execution *execution, const char *format, ...)
{
    struct text why = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&why, format, arguments);
    va_end(arguments);
    give_up(execution, SIDE_CASE, "the case is at fault, not the driver", "a step that can be carried out",
            why.chars);
    free(why.chars);
}

void execution_skip(struct execution *execution, const char *format, ...)
{
    execution->ended = true;
    if (execution->result->outcome != STATUS_PASS)
        return;
    struct text why = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&why, format, arguments);
    va_end(arguments);
    execution->result->outcome = STATUS_SKIP;
    execution->result->reason = text_take(&why);
}

void execution_note(struct execution *execution, const char *key, const char *format, ...)
{
    struct text value = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&value, format, arguments);
    va_end(arguments);

    cJSON **notes = &execution->result->notes;
    if (!*notes)
        *notes = cJSON_CreateObject();
    const cJSON *first = cJSON_GetObjectItem(*notes, key);
    char *later_key = format_string("%s at step %u", key, execution->number);
    if (!first || strcmp(first->valuestring, value.chars) != 0)
        cJSON_AddStringToObject(*notes, first ? later_key : key, value.chars);
    free(later_key);
    free(value.chars);
}

void execution_enter_driver(struct execution *execution)
{
    if (execution->driver_depth++ == 0)
        execution->driver_entered = uv_hrtime();
}

void execution_leave_driver(struct execution *execution)
{
    if (--execution->driver_depth == 0)
        execution->result->driver_seconds += seconds_since(execution->driver_entered);
}

static void record_layer_mismatch(const struct dc_rule *rule, const char *cause, const char *expected,
                                  const char *actual, void *execution)
{
    execution_diverged(
        execution,
        &(struct mismatch){
            .rule = rule, .side = SIDE_LAYER, .cause = cause, .expected = expected, .actual = actual});
}

static void run_step(struct execution *execution)
{
    struct step *step = &execution->step;
    struct decoder decoder = {.scope = &execution->scope};
    if (!step_decode(&decoder, &all_steps, execution->device->request.api, execution->json, step)) {
        /* Loading accepted the step, so an answer has put a number out of range. */
        execution_reject(execution, "%s", decoder.cause.message);
    } else if (decoder.missing) {
        execution_skip(execution, "\"%s\" was not made, which its step allows", decoder.missing->name);
    } else {
        const bool is_call = strcmp(step->type->verb, "call") == 0;
        if (is_call) {
            execution->last_call = execution->json;
            execution_enter_driver(execution);
        }
        step->type->run(execution, step->arguments);
        if (is_call)
            execution_leave_driver(execution);
        if (!execution->ended)
            compare_findings(step, &execution->raised, record_layer_mismatch, execution);
    }
    execution->made_invalid_call |= execution->raised.set.count > 0;
    raised_findings_clear(&execution->raised);
    free(step->arguments);
}

/* False if the device is gone. */
static bool check_device(struct execution *execution)
{
    const struct device *device = execution->device;
    const HRESULT why = device->d3d11 ? ID3D11Device_GetDeviceRemovedReason(device->d3d11)
                                      : ID3D12Device_GetDeviceRemovedReason(device->d3d12);
    if (SUCCEEDED(why))
        return true;
    char *name = describe_hresult(why);
    if (device->request.isolated && execution->made_invalid_call) {
        execution_note(execution, "device", "removed by the invalid call, with %s", name);
    } else {
        execution->result->outcome = STATUS_CRASH;
        free(execution->result->reason);
        execution->result->reason =
            format_string("the device was removed in step %u, with %s", execution->number, name);
    }
    free(name);
    return false;
}

static void clean_up(struct execution *execution)
{
    ID3D11DeviceContext *context = execution->device->context;
    execution_enter_driver(execution);
    if (context)
        ID3D11DeviceContext_ClearState(context);
    for (size_t i = execution->scope.count; i-- > 0;) {
        const struct object *object = &execution->scope.objects[i];
        if (object->attachment.destroy)
            object->attachment.destroy(object->attachment.data);
        dc_release(object->com);
    }
    /* Direct3D 11 destroys released objects only then. */
    if (context)
        ID3D11DeviceContext_Flush(context);
    execution_leave_driver(execution);
}

bool execute_case(struct device *device, const char *steps, void (*before_step)(unsigned step),
                  struct case_result *result)
{
    const uint64_t start = uv_hrtime();
    *result = (struct case_result){.outcome = STATUS_PASS};
    struct execution execution = {.device = device, .result = result};
    device->execution = &execution;

    cJSON *list = cJSON_Parse(steps);
    bool alive = true;
    for (execution.json = list->child; execution.json && alive && !execution.ended;
         execution.json = execution.json->next) {
        execution.number++;
        if (before_step)
            before_step(execution.number);
        run_step(&execution);
        alive = check_device(&execution);
    }
    device->execution = NULL;
    clean_up(&execution);
    alive = alive && check_device(&execution);
    cJSON_Delete(list);

    result->status = result->outcome;
    result->seconds = seconds_since(start);
    return alive && !device->request.isolated;
}
