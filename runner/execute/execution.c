#include "runner/execute/execution.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/execute/debugging/dump.h"
#include "runner/execute/execution_state.h"
#include "runner/judge/expectation.h"
#include "runner/load/step_text.h"

#include <stdlib.h>

/* How many divergences a case keeps. has_room_for() makes a few exceptions. */
enum {
    MAX_DIVERGENCES = 32
};

struct device *execution_device(const struct execution *execution)
{
    return execution->device;
}

struct case_model *execution_model(const struct execution *execution)
{
    return execution->model;
}

const struct scope *execution_scope(const struct execution *execution)
{
    return &execution->scope;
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
    if (execution->in_runner_calls && !stops_call && !step_lists_rule(&execution->step, rule))
        return;
    uv_mutex_lock(&execution->raised_lock);
    raised_findings_add(&execution->raised, rule, finding->message);
    uv_mutex_unlock(&execution->raised_lock);
}

struct d3dconform_options layer_options_for(struct device *device)
{
    return (struct d3dconform_options){
        .mode = device->mode,
        .callback = execution_take_finding,
        .user = device,
        .callback_only = true,
        .portability_level = device->request.portability_level,
    };
}

bool execution_has_raised(struct execution *execution, const struct dc_rule *rule)
{
    uv_mutex_lock(&execution->raised_lock);
    const bool is_raised = was_raised(&execution->raised, rule);
    uv_mutex_unlock(&execution->raised_lock);
    return is_raised;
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

bool execution_relies_on(struct execution *execution, const char *call, HRESULT result)
{
    if (SUCCEEDED(result))
        return true;
    if (FAILED(device_removal_reason(execution->device))) {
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

void execution_end(struct execution *execution)
{
    execution->ended = true;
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
