/* What each kind of step does to the model. */
#ifndef RUNNER_EXECUTE_MODEL_OPERATIONS_H
#define RUNNER_EXECUTE_MODEL_OPERATIONS_H

#include "runner/execute/model/case_model.h"

struct model_operation {
    /* As step_type_name() gives it. A call's name also serves its later revisions. */
    const char *name;
    /*
     * Runs when the immediate context would carry the step out, and only if the step is valid. NULL if the
     * step changes no resource.
     */
    void (*apply)(struct case_model *model, const struct model_step *step);
    bool is_predicated;
};

/* Each ends with {0}. */
extern const struct model_operation transfer_operations[], rendering_operations[], prediction_operations[];

#endif
