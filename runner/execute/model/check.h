/* The step that compares a resource with its model. */
#ifndef RUNNER_EXECUTE_MODEL_CHECK_H
#define RUNNER_EXECUTE_MODEL_CHECK_H

#include "runner/execute/model/case_model.h"
#include "runner/execute/model/readback.h"
#include "runner/execute/model/shader_load.h"

extern const struct step_type modelled_step;

struct modelled_arguments {
    struct object *check;
    UINT through; /* enum readback */
    bool has_through;
    struct object *shader;
    DXGI_FORMAT format;
};

struct check_plan {
    const struct model_resource *resource;
    unsigned ways; /* A bit for each enum readback. */
    struct shader_load load;
};

/* Fails if the check could judge nothing. */
bool plan_check(struct case_model *model, const struct modelled_arguments *arguments, struct check_plan *plan,
                struct error *error);

#endif
