/* Steps as people read them: `view = CreateShaderResourceView(resource: texture)`. */
#ifndef RUNNER_LOAD_STEP_TEXT_H
#define RUNNER_LOAD_STEP_TEXT_H

#include <cjson/cJSON.h>

/* What the step does, without what it expects. The caller frees it. */
char *describe_step(const cJSON *step);

/* The same for each step of test_case.steps, in a JSON list of strings. */
cJSON *describe_steps(const char *steps);

#endif
