/* Whether bytecode can be read, and whether the device can run the shader in it. */
#ifndef LAYER_RULES_SHADER_BYTECODE_H
#define LAYER_RULES_SHADER_BYTECODE_H

#include "layer/dxbc/shader.h"
#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* Reads the bytecode into `shader`, or reports why it cannot. `parameter` is the bytecode's. */
bool dc_check_container(const void *bytecode, size_t length, const char *parameter, struct dc_shader *shader,
                        struct dc_findings *findings);

/* Reports a stage that the device lacks, and returns false. */
bool dc_check_stage_support(const struct dc_device_facts *device, enum dc_stage stage,
                            struct dc_findings *findings);

/* For a method that creates a shader of `stage`. `features` are the enum dc_shader_feature that the device
 * has. */
void dc_check_shader(const struct dc_device_facts *device, uint32_t features, enum dc_stage stage,
                     const struct dc_shader *shader, struct dc_findings *findings);

/* Returned by value, so that `dc_profile_name(...).text` can be an argument of printf. */
struct dc_profile_name {
    char text[16];
};

/* "ps_5_0". */
struct dc_profile_name dc_profile_name(const struct dc_program *program);

#endif
