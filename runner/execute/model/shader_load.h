/* Reads a resource back with a compute shader, as a program that samples it would see it. */
#ifndef RUNNER_EXECUTE_MODEL_SHADER_LOAD_H
#define RUNNER_EXECUTE_MODEL_SHADER_LOAD_H

#include "runner/execute/execution.h"
#include "runner/judge/model/resource.h"

/* The shader is one of cases/shaders/load-*.hlsl, or one with the same bindings. */
struct shader_load {
    ID3D11ComputeShader *shader;
    const struct dc_format *format; /* Of the view. */
};

/* Fails unless every texel that a shader loads through that format gives its bytes back. */
bool check_load_format(const struct model_resource *model, const struct dc_format *format,
                       struct error *error);

/* As read_back(). It calls ClearState. */
bool read_by_shader(struct execution *execution, struct shader_load load, ID3D11Resource *resource,
                    const struct model_resource *model, uint8_t *const *bytes);

#endif
