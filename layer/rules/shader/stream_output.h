/* The arguments of CreateGeometryShaderWithStreamOutput, on their own and against the output signature. */
#ifndef LAYER_RULES_SHADER_STREAM_OUTPUT_H
#define LAYER_RULES_SHADER_STREAM_OUTPUT_H

#include "layer/dxbc/shader.h"
#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

struct dc_stream_output_facts {
    const D3D11_SO_DECLARATION_ENTRY *entries;
    UINT entry_count;
    const UINT *strides;
    UINT stride_count;
    UINT rasterized_stream;
};

/* Also checks the shader, which is NULL if the bytecode cannot be read. `features` are the device's. */
void dc_check_stream_output(const struct dc_device_facts *device, uint32_t features,
                            const struct dc_stream_output_facts *output, const struct dc_shader *shader,
                            struct dc_findings *findings);

#endif
