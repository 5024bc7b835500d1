/* One case as it runs, and what a step can say about it. */
#ifndef RUNNER_EXECUTE_EXECUTION_H
#define RUNNER_EXECUTE_EXECUTION_H

#include "layer/rules/facts.h"
#include "runner/execute/debugging/options.h"
#include "runner/execute/device.h"
#include "runner/judge/result.h"
#include "runner/load/step.h"

#include <limits.h>

/* Stands for a step's number while the case's objects are released. */
#define CLEAN_UP_STEP UINT_MAX

/* "in step 3", or the like for CLEAN_UP_STEP. The caller frees it. */
char *describe_moment(unsigned step);

/* Is told how far a case has come, so that a crash or hang can be judged from outside the process. Its
 * functions may be NULL. */
struct case_observer {
    void (*before_step)(unsigned step);
    /*
     * From an undefined call on: the result if the driver goes no further. The `actual` of its last
     * divergence is left for the observer to fill in.
     */
    void (*result_if_lost)(const struct case_result *result);
};

/*
 * Runs test_case.steps and leaves the device clean. Returns false if the device must not be used again: it
 * was removed, or the case changed it for good.
 */
bool execute_case(struct device *device, const char *name, const char *steps,
                  const struct debug_options *debug, const struct case_observer *observer,
                  struct case_result *result);

/* The layer's callback, for any thread. `device` is the struct device. */
void execution_take_finding(const struct d3dconform_finding *finding, void *device);

/* With these, the layer gives its findings to the case that is running on the device. */
struct d3dconform_options layer_options_for(struct device *device);

struct device *execution_device(const struct execution *execution);

/* NULL unless the case has a step that needs it. */
struct case_model *execution_model(const struct execution *execution);

const struct scope *execution_scope(const struct execution *execution);

/* The step that is running. */
const struct step *execution_step(const struct execution *execution);

/* Whether the running step has raised the rule so far. Other threads may be raising findings. */
bool execution_has_raised(struct execution *execution, const struct dc_rule *rule);

/* Judges a call's HRESULT against the step's "returns". True if it was as expected. */
bool execution_returned(struct execution *execution, HRESULT result);

/* Stores an object under the name in the step's "as", and takes over the reference. `com` may be NULL. */
struct object *execution_made(struct execution *execution, void *com);

/* Calls execution_returned() and, if the Create method gave an object in `com`, execution_made(). */
void execution_created(struct execution *execution, HRESULT result, void *com);

/* Stores a query's answer under the name in the step's "as". */
void execution_answered(struct execution *execution, uint32_t answer);

/* The device did not do what the step expects. The strings are copied; the evidence is taken over. */
struct mismatch {
    const struct dc_rule *rule; /* NULL for the step's rule. An inferred rule only warns. */
    bool only_warns;
    enum side side; /* The device, unless set. */
    /*
     * Unless set, it is derived: lenient under a rule that an earlier call broke on purpose, pixels in a step
     * that has read a texture back, and otherwise answer.
     */
    enum impact impact;
    const char *cause; /* See struct divergence. */
    const char *expected;
    const char *actual;
    cJSON *evidence;
    const struct image *expected_image, *actual_image; /* For --dump. Both may be NULL. */
};

void execution_diverged(struct execution *execution, const struct mismatch *mismatch);

/* For a call that the runner makes on its own account. A failure fails the case and ends it. */
bool execution_relies_on(struct execution *execution, const char *call, HRESULT result);

/* A kind of texture whose texels the runner has moved during the case. */
struct transfer {
    struct dc_resource_facts description;
    bool was_written;
};

/* If a step reads texels back and diverges, these transfers are tested before any other rule is blamed. */
void execution_uploaded(struct execution *execution, const struct dc_resource_facts *texture);
void execution_read_back(struct execution *execution, const struct dc_resource_facts *texture);

/* Ends the case after a divergence that leaves nothing more to judge. */
void execution_end(struct execution *execution);

/* Ends the case, because something optional is absent. */
PRINTF_LIKE(2) void execution_skip(struct execution *execution, const char *format, ...);

/* For a case that needs a capability to be present or absent. `is_offered` is what the driver said. */
PRINTF_LIKE(3)
void execution_skip_for_capability(struct execution *execution, bool is_offered, const char *format, ...);

/* Ends the case as Fail, because it asks for something that makes no sense and loading could not tell. */
PRINTF_LIKE(2) void execution_reject(struct execution *execution, const char *format, ...);

/* Records something measured and not judged. A later step's other value is kept apart. */
PRINTF_LIKE(3) void execution_note(struct execution *execution, const char *key, const char *format, ...);

/* These go around the Direct3D calls of a step that also works itself. A hand-written "call" step is timed
 * whole. */
void execution_enter_driver(struct execution *execution);
void execution_leave_driver(struct execution *execution);

#endif
