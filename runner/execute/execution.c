#include "runner/execute/execution.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/execute/contents/round_trip.h"
#include "runner/execute/debugging/dump.h"
#include "runner/execute/debugging/labels.h"
#include "runner/execute/debugging/wait.h"
#include "runner/execute/missing_features.h"
#include "runner/execute/shaders/compile.h"
#include "runner/execute/steps.h"
#include "runner/judge/expectation.h"
#include "runner/judge/raised_findings.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

/* How many divergences a case keeps. has_room_for() makes a few exceptions. */
enum {
    MAX_DIVERGENCES = 32
};

struct execution {
    struct device *device;
    const char *name;
    const struct debug_options *debug;
    struct labels labels;
    const struct case_observer *observer;
    struct case_result *result;
    struct scope scope;
    bool ended;
    bool made_invalid_call;
    bool is_broken_on_purpose[DC_RULE_COUNT]; /* The errors that the steps so far list under "findings". */
    const cJSON *last_call;
    /* The first call whose outcome no source defines. From there on, nothing fails the driver. */
    struct {
        const cJSON *json;
        unsigned number;
        char *rule;
    } undefined;
    struct transfer *transfers;
    size_t transfer_count;
    /* The step that is running. */
    bool has_read_back;
    bool in_runner_calls; /* The current calls only help the runner, and are not under test. */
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

const struct step *execution_step(const struct execution *execution)
{
    return &execution->step;
}

void execution_take_finding(const struct d3dconform_finding *finding, void *device)
{
    struct execution *execution = ((struct device *)device)->execution;
    const struct dc_rule *rule = dc_rule_named(finding->rule);
    if (!execution || !rule)
        return;
    /* Even in the runner's own calls, a call that the layer stops must not be blamed on the driver. */
    const bool stops_call =
        execution->device->mode == D3DCONFORM_MODE_ENFORCE && rule->effect != DC_EFFECT_NONE;
    if (!execution->in_runner_calls || stops_call || step_lists_rule(&execution->step, rule))
        raised_findings_add(&execution->raised, rule, finding->message);
}

/* Describes the running step. A check is shown after the last call, since it judges the effect of that call.
 */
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

static void note_rules_broken_on_purpose(struct execution *execution)
{
    const struct step *step = &execution->step;
    for (unsigned set = 0; set < step->finding_set_count; set++) {
        for (unsigned i = 0; i < step->findings[set].count; i++) {
            const struct dc_rule *rule = step->findings[set].rules[i];
            execution->is_broken_on_purpose[rule - dc_rule(0)] = rule->severity == D3DCONFORM_SEVERITY_ERROR;
        }
    }
}

static enum impact impact_of(const struct execution *execution, const struct mismatch *mismatch,
                             const struct dc_rule *rule)
{
    if (mismatch->impact)
        return mismatch->impact;
    if (mismatch->side != SIDE_DEVICE)
        return IMPACT_ANSWER;
    /* The call should have done nothing, so whatever it changed shows that the driver accepted it. */
    if (rule->checked_by != DC_CHECKED_BY_CASES && execution->is_broken_on_purpose[rule - dc_rule(0)])
        return IMPACT_LENIENT;
    return execution->has_read_back || mismatch->evidence ? IMPACT_PIXELS : IMPACT_ANSWER;
}

/* Past the limit, a divergence is kept only if it could change the outcome, or what --fail-on makes of it. */
static bool has_room_for(const struct case_result *result, enum side side, bool only_warns,
                         enum impact impact)
{
    if (result->divergence_count < MAX_DIVERGENCES)
        return true;
    for (size_t i = 0; i < result->divergence_count; i++) {
        const struct divergence *kept = &result->divergences[i];
        if (kept->side == side && kept->only_warns == only_warns && kept->impact == impact)
            return false;
    }
    return true;
}

/* Writes the images for --dump. Returns the names of the files, or NULL. */
static cJSON *dump_mismatch(struct execution *execution, const struct mismatch *mismatch)
{
    const struct dump dump = {execution->debug->dump_folder, execution->name, execution->number,
                              mismatch->expected_image, mismatch->actual_image};
    cJSON *names = NULL;
    struct error error;
    if (dump.folder && dump.actual && !dump_images(&dump, &names, &error))
        execution_note(execution, DUMP_ERROR_NOTE, "%s", error.message);
    return names;
}

void execution_diverged(struct execution *execution, const struct mismatch *mismatch)
{
    const struct step *step = &execution->step;
    const struct dc_rule *rule = mismatch->rule ? mismatch->rule : step->rule;
    /* A greater dc_basis is less certain. A step can make its rule's basis less certain, but not more. */
    const enum dc_basis basis = step->names_basis && step->basis > rule->basis ? step->basis : rule->basis;
    const bool only_warns =
        (mismatch->side == SIDE_DEVICE && (mismatch->only_warns || basis == DC_BASIS_INFERRED)) ||
        (mismatch->side != SIDE_LAYER && execution->undefined.json);

    struct case_result *result = execution->result;
    const enum status outcome = only_warns ? STATUS_WARN : STATUS_FAIL;
    const enum impact impact = impact_of(execution, mismatch, rule);
    if (!has_room_for(result, mismatch->side, only_warns, impact)) {
        cJSON_Delete(mismatch->evidence);
        return;
    }
    if (outcome > result->outcome)
        result->outcome = outcome;
    *APPEND(result->divergences, result->divergence_count) = (struct divergence){
        .side = mismatch->side,
        .only_warns = only_warns,
        .impact = impact,
        .step = execution->number,
        .call = describe_call(execution),
        .rule = copy_string(rule->id),
        .basis = basis,
        .cause = copy_string(mismatch->cause),
        .expected = copy_string(mismatch->expected),
        .actual = copy_string(mismatch->actual),
        .evidence = mismatch->evidence,
        .dump = dump_mismatch(execution, mismatch),
    };
}

static enum impact impact_of_wrong_hresult(const struct step *step, HRESULT result)
{
    const bool may_succeed = hresult_is_expected(step, S_OK) || hresult_is_expected(step, S_FALSE);
    if (SUCCEEDED(result))
        return may_succeed ? IMPACT_ANSWER : IMPACT_LENIENT;
    /* These calls fail when the driver lacks what they ask for. */
    const char *call = step_type_name(step->type);
    const bool asks_for_feature =
        without_prefix(call, "Create") != call || same_name(call, "CheckFormatSupport");
    return may_succeed && asks_for_feature ? IMPACT_MISSING : IMPACT_ANSWER;
}

bool execution_returned(struct execution *execution, HRESULT result)
{
    const struct step *step = &execution->step;
    if (hresult_is_expected(step, result))
        return true;
    char *expected = describe_expected_hresults(step);
    char *actual = describe_hresult(result);
    /* The cause of an accepted invalid call omits the expected code, so that reports group such cases
     * together. */
    const char *call = step_type_name(step->type);
    const enum impact impact = impact_of_wrong_hresult(step, result);
    char *cause = impact == IMPACT_LENIENT
                      ? format_string("%s succeeds where it must fail", call)
                      : format_string("%s returns %s instead of %s", call, actual, expected);
    execution_diverged(
        execution,
        &(struct mismatch){.impact = impact, .cause = cause, .expected = expected, .actual = actual});
    free(cause);
    free(actual);
    free(expected);
    return false;
}

struct object *execution_made(struct execution *execution, void *com)
{
    /* An object without a name is kept too, so that it is released when the case ends. */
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
static void diverge_and_end_case(struct execution *execution, enum side side, const char *cause,
                                 const char *expected, const char *actual)
{
    execution->step.names_basis = false;
    execution_diverged(execution,
                       &(struct mismatch){.rule = dc_rule(DC_RULE_API_VALID_CALL),
                                          .side = side,
                                          .impact = side == SIDE_DEVICE ? IMPACT_MISSING : IMPACT_ANSWER,
                                          .cause = cause,
                                          .expected = expected,
                                          .actual = actual});
    execution->ended = true;
}

static HRESULT removal_reason(const struct device *device)
{
    return device->d3d11 ? ID3D11Device_GetDeviceRemovedReason(device->d3d11)
                         : ID3D12Device_GetDeviceRemovedReason(device->d3d12);
}

bool execution_relies_on(struct execution *execution, const char *call, HRESULT result)
{
    if (SUCCEEDED(result))
        return true;
    if (FAILED(removal_reason(execution->device))) {
        execution->ended = true; /* The removal made the call fail, and check_device_removal() judges that. */
        return false;
    }
    char *cause = format_string("the runner's own call of %s fails", call);
    char *actual = describe_hresult(result);
    diverge_and_end_case(execution, SIDE_DEVICE, cause, "S_OK", actual);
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
    diverge_and_end_case(execution, SIDE_CASE, "the case is at fault, not the driver",
                         "a step that can be carried out", why.chars);
    free(why.chars);
}

static void skip(struct execution *execution, bool offers_more, const char *format, va_list arguments)
{
    execution->ended = true;
    if (execution->result->outcome != STATUS_PASS)
        return;
    struct text why = {0};
    text_format_list(&why, format, arguments);
    execution->result->outcome = STATUS_SKIP;
    execution->result->reason = text_take(&why);
    execution->result->offers_more = offers_more;
}

void execution_skip(struct execution *execution, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    skip(execution, false, format, arguments);
    va_end(arguments);
}

void execution_skip_for_capability(struct execution *execution, bool is_offered, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    skip(execution, is_offered, format, arguments);
    va_end(arguments);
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

static struct transfer *find_transfer(struct execution *execution, const struct dc_resource_facts *texture)
{
    for (size_t i = 0; i < execution->transfer_count; i++) {
        const struct dc_resource_facts *known = &execution->transfers[i].description;
        if (known->dimension == texture->dimension && known->format == texture->format &&
            known->width == texture->width && known->height == texture->height &&
            known->depth == texture->depth && known->mip_levels == texture->mip_levels &&
            known->array_size == texture->array_size && known->bind_flags == texture->bind_flags &&
            known->misc_flags == texture->misc_flags)
            return &execution->transfers[i];
    }
    struct transfer *transfer = APPEND(execution->transfers, execution->transfer_count);
    transfer->description = *texture;
    return transfer;
}

void execution_uploaded(struct execution *execution, const struct dc_resource_facts *texture)
{
    find_transfer(execution, texture)->was_written = true;
}

void execution_read_back(struct execution *execution, const struct dc_resource_facts *texture)
{
    find_transfer(execution, texture);
    execution->has_read_back = true;
}

/*
 * Tests whether uploads and readbacks work for the case's textures. If they do not, that divergence replaces
 * the step's own, which start at index `first`. The case then ends, since no later readback can be trusted.
 */
static void check_transfers(struct execution *execution, size_t first)
{
    struct case_result *result = execution->result;
    const size_t end = result->divergence_count;
    const size_t count = execution->transfer_count;
    /* These tests are not part of the step, so they neither use its basis nor add to its transfers. */
    execution->in_runner_calls = true;
    const bool names_basis = execution->step.names_basis;
    execution->step.names_basis = false;
    bool is_broken = false;
    for (size_t i = 0; i < count && !is_broken && !execution->ended; i++) {
        const struct transfer transfer = execution->transfers[i];
        is_broken = transfer_is_broken(execution, &transfer);
        execution->transfers[i] = transfer;
    }
    execution->transfer_count = count;
    execution->step.names_basis = names_basis;
    if (is_broken && result->divergence_count > end) {
        result_remove_divergences(result, first, end);
        execution->ended = true;
    }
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

static void report_layer_mismatch(struct execution *execution, const struct dc_rule *rule, const char *cause,
                                  const struct rule_set *listed)
{
    char *expected = describe_listed_rules(listed);
    char *actual = describe_raised_findings(&execution->raised);
    execution_diverged(
        execution,
        &(struct mismatch){
            .rule = rule, .side = SIDE_LAYER, .cause = cause, .expected = expected, .actual = actual});
    free(actual);
    free(expected);
}

/* An unlisted finding is normally only a note, because the rule may be newer than the case. */
static void judge_findings(struct execution *execution, const struct rule_set *listed)
{
    const struct raised_findings *raised = &execution->raised;
    for (unsigned i = 0; i < listed->count; i++)
        if (!was_raised(raised, listed->rules[i]))
            report_layer_mismatch(execution, listed->rules[i], "the layer does not raise this finding",
                                  listed);

    for (size_t i = 0; i < raised->count; i++) {
        const struct raised_finding *finding = &raised->items[i];
        if (rule_set_has(listed, finding->rule))
            continue;
        if (execution->device->request.strict_findings) {
            report_layer_mismatch(execution, finding->rule,
                                  "the layer raises a finding that the case does not expect", listed);
        } else {
            char *key = format_string("unlisted finding %s", finding->rule->id);
            execution_note(execution, key, "step %u: %s", execution->number, finding->message);
            free(key);
        }
    }
}

/* Runs a decoded step, and judges what the device and the layer did. */
static void run_and_judge(struct execution *execution)
{
    const struct step *step = &execution->step;
    struct case_result *result = execution->result;
    const size_t earlier_divergences = result->divergence_count;
    const enum status earlier_outcome = result->outcome;

    execution->has_read_back = false;
    execution->in_runner_calls = !step->type->tests_its_calls;
    const bool is_call = strcmp(step->type->verb, "call") == 0;
    if (is_call) {
        execution->last_call = execution->json;
        execution_enter_driver(execution);
    }
    note_rules_broken_on_purpose(execution);
    step->type->run(execution, step->arguments);
    if (is_call)
        execution_leave_driver(execution);
    if (execution->has_read_back && result->divergence_count > earlier_divergences)
        check_transfers(execution, earlier_divergences);

    const struct rule_set *listed = nearest_listed_rules(step, &execution->raised);
    const struct dc_rule *stopping_rule = execution->device->mode == D3DCONFORM_MODE_ENFORCE
                                              ? find_unlisted_stop(listed, &execution->raised)
                                              : NULL;
    struct builtin_missing_name missing;
    const bool is_missing = take_missing_feature(execution->device, &missing);
    if (!stopping_rule && !is_missing) {
        if (!execution->ended)
            judge_findings(execution, listed);
        return;
    }

    /* The driver did not carry out a call that the case needs, so it cannot be judged from here on. */
    if (result->divergence_count > earlier_divergences) {
        result_remove_divergences(result, earlier_divergences, result->divergence_count);
        result->outcome = earlier_outcome;
    }
    /* A step of several calls may have ended before the one that raises its findings. */
    if (stopping_rule || is_call)
        judge_findings(execution, listed);
    if (is_missing)
        execution_skip(execution, "the built-in device lacks %s", missing.text);
    else
        execution_skip(execution,
                       "enforce mode stopped a call in step %u for %s, which the step does not list",
                       execution->number, stopping_rule->id);
}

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
        run_and_judge(execution);
        labels_end_step(&execution->labels, execution->number, step->made);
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
    const HRESULT why = removal_reason(device);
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
    device->execution = &execution;
    /* A missing feature that the layer asked for while attaching must not skip this case. */
    take_missing_feature(device, &(struct builtin_missing_name){0});

    cJSON *list = cJSON_Parse(steps);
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
    cJSON_Delete(list);
    free(execution.transfers);
    free(execution.undefined.rule);

    result->status = result->outcome;
    result->seconds = seconds_since(start);
    return alive && !device->must_be_replaced;
}
