/* Compiles the shaders of a case that have no DXBC file, with the target's own compiler. */
#ifndef RUNNER_EXECUTE_SHADERS_COMPILE_H
#define RUNNER_EXECUTE_SHADERS_COMPILE_H

#include "runner/execute/execution.h"

/* Adds the bytecode to the step's JSON. Ends the case and returns false if a shader cannot be had. */
bool compile_step_shaders(struct execution *execution, const cJSON *step);

/* The platform's part. Gives the bytecode in hexadecimal for the caller to free, or ends the case. */
char *compile_hlsl(struct execution *execution, const char *name, const char *source);

#endif
