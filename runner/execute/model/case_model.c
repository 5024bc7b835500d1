#include "runner/execute/model/case_model.h"

#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/execute/model/check.h"
#include "runner/execute/model/operations.h"
#include "runner/execute/resources/objects.h"
#include "runner/load/decode.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    /* Command lists within command lists can multiply a few steps without bound. */
    MAX_REPLAYED_STEPS = 1 << 14,
    OUTPUT_BIND_FLAGS = D3D11_BIND_RENDER_TARGET | D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_UNORDERED_ACCESS |
                        D3D11_BIND_STREAM_OUTPUT,
};

struct case_model *case_model_create(const cJSON *steps, const struct scope *scope)
{
    for (const cJSON *step = steps->child; step; step = step->next) {
        const char *property = cJSON_GetStringValue(json_member(step, modelled_step.selector));
        if (property && same_name(property, modelled_step.name)) {
            struct case_model *model = allocate(1, sizeof(*model));
            model->scope = scope;
            return model;
        }
    }
    return NULL;
}

void case_model_free(struct case_model *model)
{
    if (!model)
        return;
    for (size_t i = 0; i < model->scope->count; i++) {
        if (object_is_of_kind(&model->scope->objects[i], &resource_kind))
            model_resource_free(model->objects[i].resource);
        free(model->objects[i].commands);
    }
    for (size_t i = 0; i < COUNT_OF(model->steps); i++) {
        if (model->steps[i])
            free_allocations(&model->steps[i]->step.allocations);
        free(model->steps[i]);
    }
    free(model);
}

struct model_object *model_object(struct case_model *model, const struct object *object)
{
    return &model->objects[object - model->scope->objects];
}

struct model_resource *model_resource_of(struct case_model *model, const struct object *object)
{
    return object ? model_object(model, object)->resource : NULL;
}

/* NULL unless the field holds an object. */
static const struct object *object_in(const struct step *step, const struct field *field)
{
    const struct object *object = NULL;
    if (field && field->kind == FIELD_OBJECT)
        memcpy(&object, (const char *)step->arguments + field->at.offset, sizeof(void *));
    return object;
}

static const struct object *object_named(const struct step *step, const char *key)
{
    return object_in(step, find_field(step->type->fields, key));
}

static bool is_call(const struct model_step *step)
{
    return step->step.type->run == run_call;
}

static bool name_has(const struct model_step *step, const char *part)
{
    return strstr(step_type_name(step->step.type), part) != NULL;
}

static void forget_bound_as(struct case_model *model, UINT bind_flags, unsigned number)
{
    for (size_t i = 0; i < model->scope->count; i++) {
        struct model_resource *resource = model->objects[i].resource;
        if (resource && object_is_of_kind(&model->scope->objects[i], &resource_kind) &&
            (!bind_flags || resource->description.bind_flags & bind_flags))
            model_forget(resource, number);
    }
}

void model_forget_step(struct case_model *model, const struct model_step *step)
{
    const bool is_draw =
        name_has(step, "Draw") || name_has(step, "Dispatch") || strcmp(step->step.type->verb, "draw") == 0;
    /* A hand-written step that the model has no operation for may draw too. */
    if (is_draw || (!is_call(step) && !step->operation))
        forget_bound_as(model, OUTPUT_BIND_FLAGS, step->number);
    if (is_draw)
        return;
    for (const struct field *field = step->step.type->fields; field && field->name; field++) {
        struct model_resource *resource = model_resource_of(model, object_in(&step->step, field));
        if (resource && !strstr(field->name, "Src"))
            model_forget(resource, step->number);
    }
}

/* For a step without an operation. */
static bool changes_no_resource(const struct model_step *step)
{
    /* Present changes only a swap chain's buffers, which have no model. */
    static const char *const harmless_parts[] = {"Set",    "Get",     "Create",       "Check",
                                                 "Flush",  "Begin",   "End",          "Release",
                                                 "Report", "Present", "ResizeBuffers"};
    static const char *const harmless_verbs[] = {"require", "report", "hold", "threads"};
    const char *verb = step->step.type->verb;
    for (size_t i = 0; strcmp(verb, "call") == 0 && i < COUNT_OF(harmless_parts); i++)
        if (name_has(step, harmless_parts[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(harmless_verbs); i++)
        if (strcmp(verb, harmless_verbs[i]) == 0)
            return true;
    return false;
}

static void carry_out(struct case_model *model, const struct model_step *step)
{
    const struct model_operation *operation = step->operation;
    if (operation ? !operation->apply : changes_no_resource(step))
        return;
    const enum model_predication predication =
        operation && operation->is_predicated ? model->pipeline.predication : PREDICATION_RUNS;
    if (!operation || !step->is_valid || predication == PREDICATION_UNKNOWN)
        model_forget_step(model, step);
    else if (predication == PREDICATION_RUNS)
        operation->apply(model, step);
}

/* The model counts no samples, so it knows only that a predicate with nothing between Begin and End is FALSE.
 */
static void end_query(struct case_model *model, const struct model_step *step)
{
    const struct object *query = model_argument(step, "pAsync")->object;
    const struct model_step *previous = model->steps[step->number - 1];
    if (!query || query->kind != &predicate_kind)
        return;
    struct model_object *predicate = model_object(model, query);
    const D3D11_QUERY_DESC *desc = model_argument(predicate->creation, "pPredicateDesc")->items;
    const bool is_empty = previous && name_has(previous, "Begin") && previous->context == step->context &&
                          object_named(&previous->step, "pAsync") == query;
    predicate->is_false = is_empty && desc && !(desc->MiscFlags & D3D11_QUERY_MISC_PREDICATEHINT);
}

static void set_predication(struct case_model *model, const struct model_step *step)
{
    const struct object *predicate = model_argument(step, "pPredicate")->object;
    if (predicate && !model_object(model, predicate)->is_false)
        model->pipeline.predication = PREDICATION_UNKNOWN;
    else if (predicate && !model_argument(step, "PredicateValue")->number)
        model->pipeline.predication = PREDICATION_SKIPS;
    else
        model->pipeline.predication = PREDICATION_RUNS;
}

static void clear_state(struct case_model *model, const struct model_step *step)
{
    (void)step;
    model->pipeline = (struct model_pipeline){0};
}

static void swap_state(struct case_model *model, const struct model_step *step)
{
    (void)step;
    model->pipeline = (struct model_pipeline){.predication = PREDICATION_UNKNOWN};
}

static void execute_list(struct case_model *model, const struct model_step *step)
{
    const struct object *object = model_argument(step, "pCommandList")->object;
    if (!object)
        return;
    const struct model_object *list = model_object(model, object);
    const struct model_pipeline before = model->pipeline;
    clear_state(model, step);
    for (size_t i = 0; i < list->command_count && model->replay_count < MAX_REPLAYED_STEPS; i++) {
        model->replay_count++;
        carry_out(model, list->commands[i]);
    }
    if (model->replay_count >= MAX_REPLAYED_STEPS)
        forget_bound_as(model, 0, step->number);
    clear_state(model, step);
    if (model_argument(step, "RestoreContextState")->number)
        model->pipeline = before;
}

static const struct model_operation context_operations[] = {
    {.name = "CreatePredicate"},
    {"End", .apply = end_query},
    {"SetPredication", .apply = set_predication},
    {"ClearState", .apply = clear_state},
    {"SwapDeviceContextState", .apply = swap_state},
    {"ExecuteCommandList", .apply = execute_list},
    {.name = "FinishCommandList"},
    {0},
};

static const struct model_operation *find_operation(const struct step_type *type)
{
    const struct model_operation *const groups[] = {context_operations, transfer_operations,
                                                    rendering_operations, prediction_operations};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const struct model_operation *operation = groups[i]; operation->name; operation++) {
            const char *name = step_type_name(type);
            const size_t length = strlen(operation->name);
            if (strncmp(name, operation->name, length) == 0 &&
                (!name[length] || isdigit((unsigned char)name[length])))
                return operation;
        }
    }
    return NULL;
}

static bool resets_state(const struct model_step *step)
{
    return step->operation &&
           (step->operation->apply == clear_state ||
            (step->operation->apply == execute_list && !model_argument(step, "RestoreContextState")->number));
}

/* If the context keeps its state, its next list starts with the calls that made that state. */
static void finish_list(struct case_model *model, const struct model_step *step)
{
    struct model_object *context = model_object(model, step->context);
    const struct model_object finished = *context;
    context->commands = NULL;
    context->command_count = 0;
    for (size_t i = 0;
         model_argument(step, "RestoreDeferredContextState")->number && i < finished.command_count; i++) {
        if (name_has(finished.commands[i], "Set"))
            *APPEND(context->commands, context->command_count) = finished.commands[i];
        else if (resets_state(finished.commands[i]))
            context->command_count = 0;
    }
    if (step->step.made) {
        model_object(model, step->step.made)->commands = finished.commands;
        model_object(model, step->step.made)->command_count = finished.command_count;
    } else {
        free(finished.commands);
    }
}

static void note_creation(struct case_model *model, const struct model_step *step)
{
    const struct object *made = step->step.made;
    struct model_object *object = model_object(model, made);
    object->creation = step;
    /* A swap chain's buffer can have several names, and Present moves its contents. */
    if (name_has(step, "GetBuffer"))
        return;
    if (object_is_of_kind(made, &view_kind))
        object->resource = model_resource_of(model, object_named(&step->step, "pResource"));
    else if (object_is_of_kind(made, &resource_kind) && resource_record(made))
        object->resource = model_resource_create(&resource_record(made)->description, step->number);
}

static bool is_expected_to_work(const struct step *step)
{
    for (unsigned set = 0; set < step->finding_set_count; set++)
        for (unsigned i = 0; i < step->findings[set].count; i++)
            if (step->findings[set].rules[i]->severity == D3DCONFORM_SEVERITY_ERROR)
                return false;
    for (unsigned i = 0; i < step->return_count; i++)
        if (FAILED((HRESULT)step->returns[i]))
            return false;
    return !step_is_undefined(step, D3DCONFORM_MODE_REPORT);
}

void case_model_follow(struct case_model *model, struct step *decoded, const cJSON *json, unsigned number,
                       bool broke_rule)
{
    struct model_step *step = model->steps[number] = allocate(1, sizeof(*step));
    *step = (struct model_step){.number = number,
                                .json = json,
                                .step = *decoded,
                                .operation = find_operation(decoded->type),
                                .context = object_named(decoded, "context"),
                                .is_valid = !broke_rule && is_expected_to_work(decoded)};
    decoded->allocations = (struct allocations){0};
    if (is_call(step) && step->operation &&
        !prepare_call_arguments(&step->step, &step->step.allocations, &step->call, &(struct error){0}))
        step->is_valid = false;
    if (step->step.made)
        note_creation(model, step);

    if (!step->context) {
        carry_out(model, step);
    } else if (name_has(step, "FinishCommandList")) {
        finish_list(model, step);
    } else {
        struct model_object *context = model_object(model, step->context);
        *APPEND(context->commands, context->command_count) = step;
    }
}
