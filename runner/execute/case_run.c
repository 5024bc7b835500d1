/* Runs a case's steps in order, watches for a lost device, and cleans up. */
#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/execute/debugging/wait.h"
#include "runner/execute/execution_state.h"
#include "runner/execute/missing_features.h"
#include "runner/execute/model/case_model.h"
#include "runner/execute/shaders/compile.h"
#include "runner/execute/steps.h"
#include "runner/judge/expectation.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

static void add_loss_after_undefined_call(const struct execution *execution, struct case_result *result,
                                          const char *actual)
{
    if (result->outcome < STATUS_WARN)
        result->outcome = STATUS_WARN;
    *APPEND(result->divergences, result->divergence_count) = (struct divergence){
        .side = SIDE_DEVICE,
        .only_warns = true,
        .impact = IMPACT_CRASH,
        .step = execution->undefined.number,
        .call = describe_step(execution->undefined.json),
        .rule = copy_string(execution->undefined.rule),
        .basis = DC_BASIS_INFERRED,
        .cause = copy_string("the driver does not survive a call whose outcome is undefined"),
        .expected = copy_string("a device that still works, though no source demands it"),
        .actual = copy_string(actual),
    };
}

/*
 * After an undefined call, tells the observer which result to record if the worker dies. That result includes
 * the divergences so far, so that a crash cannot hide a failure from before the undefined call.
 */
static void announce_result_if_lost(const struct execution *execution)
{
    if (!execution->undefined.json || !execution->observer->result_if_lost)
        return;
    struct case_result copy = {0};
    struct error error;
    cJSON *json = result_to_json(execution->result);
    if (result_from_json(json, &copy, &error)) {
        add_loss_after_undefined_call(execution, &copy, "");
        execution->observer->result_if_lost(&copy);
        result_free(&copy);
    }
    cJSON_Delete(json);
}

static void watch_for_undefined_call(struct execution *execution)
{
    if (execution->undefined.json || !step_is_undefined(&execution->step, execution->device->mode))
        return;
    execution->undefined.json = execution->json;
    execution->undefined.number = execution->number;
    execution->undefined.rule = copy_string(execution->step.rule->id);
    announce_result_if_lost(execution);
}

static bool raised_an_error(const struct execution *execution)
{
    for (size_t i = 0; i < execution->raised.count; i++)
        if (execution->raised.items[i].rule->severity == D3DCONFORM_SEVERITY_ERROR)
            return true;
    return false;
}

static void run_step(struct execution *execution)
{
    if (!compile_step_shaders(execution, execution->json))
        return;
    struct step *step = &execution->step;
    struct decoder decoder = {.scope = &execution->scope};
    if (!step_decode(&decoder, &all_steps, execution->device->request.api, execution->json, step)) {
        /* The loader accepted this step, so a query's answer must have put a number out of range. */
        execution_reject(execution, "%s", decoder.cause.message);
    } else if (decoder.missing) {
        execution_skip(execution, "\"%s\" was not made, which its step allows", decoder.missing->name);
    } else {
        watch_for_undefined_call(execution);
        labels_begin_step(&execution->labels, execution->number, execution->json);
        run_and_judge_step(execution);
        labels_end_step(&execution->labels, execution->number, step->made);
        if (execution->model && !execution->ended)
            case_model_follow(execution->model, step, execution->json, execution->number,
                              raised_an_error(execution));
    }
    execution->made_invalid_call |= execution->raised.count > 0;
    raised_findings_clear(&execution->raised);
    free_allocations(&step->allocations);
}

char *describe_moment(unsigned step)
{
    return step == CLEAN_UP_STEP ? copy_string("while releasing the case's objects")
                                 : format_string("in step %u", step);
}

/* False if the device is gone. */
static bool check_device_removal(struct execution *execution, unsigned step)
{
    const struct device *device = execution->device;
    const HRESULT why = device_removal_reason(device);
    if (SUCCEEDED(why))
        return true;
    char *name = describe_hresult(why);
    char *moment = describe_moment(step);
    char *removal = format_string("the device was removed %s, with %s", moment, name);
    if (device->request.isolated && execution->made_invalid_call) {
        execution_note(execution, "device", "removed by the invalid call, with %s", name);
    } else if (execution->undefined.json) {
        add_loss_after_undefined_call(execution, execution->result, removal);
    } else {
        execution->result->outcome = STATUS_CRASH;
        free(execution->result->reason);
        execution->result->reason = copy_string(removal);
    }
    free(removal);
    free(moment);
    free(name);
    return false;
}

static void clean_up(struct execution *execution)
{
    ID3D11DeviceContext *context = execution->device->context;
    execution_enter_driver(execution);
    labels_end_case(&execution->labels);
    if (context)
        ID3D11DeviceContext_ClearState(context);
    for (size_t i = execution->scope.count; i-- > 0;) {
        const struct object *object = &execution->scope.objects[i];
        if (object->user_data.destroy)
            object->user_data.destroy(object->user_data.data);
        if (!object->is_released)
            dc_release(object->com);
    }
    /* Direct3D 11 defers the destruction of released objects until a flush. */
    if (context)
        ID3D11DeviceContext_Flush(context);
    if (execution->debug->waits_for_driver)
        wait_for_driver(execution->device);
    execution_leave_driver(execution);
}

static void announce_step(const struct case_observer *observer, unsigned step)
{
    if (observer->before_step)
        observer->before_step(step);
}

bool execute_case(struct device *device, const char *name, const char *steps,
                  const struct debug_options *debug, const struct case_observer *observer,
                  struct case_result *result)
{
    const uint64_t start = uv_hrtime();
    *result = (struct case_result){.outcome = STATUS_PASS};
    struct execution execution = {
        .device = device, .name = name, .debug = debug, .observer = observer, .result = result};
    if (debug->adds_labels)
        execution.labels = labels_begin_case(device, name);
    uv_mutex_init(&execution.raised_lock);
    device->execution = &execution;
    /* A missing feature that the layer asked for while attaching must not skip this case. */
    take_missing_feature(device, &execution.scope, &(struct builtin_missing_name){0});

    cJSON *list = cJSON_Parse(steps);
    execution.model = case_model_create(list, &execution.scope);
    bool alive = true;
    for (execution.json = list->child; execution.json && alive && !execution.ended;
         execution.json = execution.json->next) {
        execution.number++;
        announce_step(observer, execution.number);
        run_step(&execution);
        announce_result_if_lost(&execution);
        alive = check_device_removal(&execution, execution.number);
    }
    device->execution = NULL;
    announce_step(observer, CLEAN_UP_STEP);
    clean_up(&execution);
    alive = alive && check_device_removal(&execution, CLEAN_UP_STEP);
    case_model_free(execution.model);
    cJSON_Delete(list);
    uv_mutex_destroy(&execution.raised_lock);
    free(execution.transfers);
    free(execution.undefined.rule);

    result->status = result->outcome;
    result->seconds = seconds_since(start);
    return alive && !device->must_be_replaced;
}
