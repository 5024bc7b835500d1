/*
 * Follows a case's steps, and keeps a model of each of its resources. It never asks the device anything, so
 * `export` gets the same expectations as a run. What it cannot follow becomes unknown.
 */
#ifndef RUNNER_EXECUTE_MODEL_CASE_MODEL_H
#define RUNNER_EXECUTE_MODEL_CASE_MODEL_H

#include "runner/execute/calls/call.h"
#include "runner/judge/model/resource.h"

struct model_operation;

/* A step that has run or been recorded. It lasts as long as the model. */
struct model_step {
    unsigned number;
    const cJSON *json;
    struct step step;
    const struct model_operation *operation; /* NULL if the model has none for it. */
    struct call call;             /* For a call with an operation: its arguments as the driver gets them. */
    const struct object *context; /* The deferred context, or NULL. */
    bool is_valid;
};

struct model_object {
    const struct model_step *creation; /* Its call has a view's description, if that call has an operation. */
    struct model_resource *resource;   /* Of a resource or a view. NULL if it has no model. */
    /* What a deferred context or a command list has recorded. */
    const struct model_step **commands;
    size_t command_count;
    bool is_false; /* A predicate whose result is known to be FALSE. */
};

enum model_predication {
    PREDICATION_RUNS, /* No predicate is set, or it lets calls run. */
    PREDICATION_SKIPS,
    PREDICATION_UNKNOWN,
};

enum model_answer {
    ANSWER_UNKNOWN,
    ANSWER_FALSE,
    ANSWER_TRUE,
};

/* What ClearState resets, and what a command list starts without. */
struct model_pipeline {
    enum model_predication predication;
};

struct case_model {
    const struct scope *scope;
    struct model_object objects[MAX_STEPS];  /* As the scope's objects. */
    struct model_step *steps[MAX_STEPS + 1]; /* By number. */
    struct model_pipeline pipeline;
    enum model_answer driver_command_lists; /* As a step has required it. */
    unsigned replay_count;
};

/* NULL unless one of the steps needs a model, so that other cases pay nothing for it. */
struct case_model *case_model_create(const cJSON *steps, const struct scope *scope);
void case_model_free(struct case_model *model);

/* Call it after each step, with `broke_rule` if the layer found an error. It takes over the step's
 * allocations. */
void case_model_follow(struct case_model *model, struct step *decoded, const cJSON *json, unsigned number,
                       bool broke_rule);

struct model_object *model_object(struct case_model *model, const struct object *object);

/* Of a resource, or of the resource of a view. NULL for NULL, and for a resource without a model. */
struct model_resource *model_resource_of(struct case_model *model, const struct object *object);

/* Makes unknown all that the step could have written. */
void model_forget_step(struct case_model *model, const struct model_step *step);

static inline const struct argument *model_argument(const struct model_step *step, const char *name)
{
    return &step->call.arguments[parameter_index(&step->call, name)];
}

#endif
