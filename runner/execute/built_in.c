#include "runner/execute/built_in.h"

#include "runner/execute/steps.h"

bool require_built_in_device(struct execution *execution, const char *why)
{
    const bool is_built_in = execution_device(execution)->is_built_in;
    if (!is_built_in)
        execution_skip(execution, "needs the built-in device (--target llvmpipe), %s", why);
    return is_built_in;
}

static void run_requirement(struct execution *execution, const void *arguments)
{
    (void)arguments;
    require_built_in_device(execution, "because it tests the layer and not a driver");
}

static const struct step_type require_built_in_step = {
    REQUIRE_STEP("built-in-device"),
    .about = "Skips the case on a real driver. It is for a test of the layer whose calls may crash a correct "
             "driver, or whose findings depend on how the driver treats an invalid call.",
    .run = run_requirement,
};

const struct step_type *const built_in_steps[] = {&require_built_in_step, NULL};
