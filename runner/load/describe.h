/* Steps as people read them: `view = CreateShaderResourceView(resource: texture)`. */
#ifndef RUNNER_LOAD_DESCRIBE_H
#define RUNNER_LOAD_DESCRIBE_H

#include <cjson/cJSON.h>

/* What the step does, without what it expects. The caller frees it. */
char *describe_step(const cJSON *step);

#endif
