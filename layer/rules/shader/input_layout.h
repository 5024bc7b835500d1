/* The elements of an input layout, on their own and against a shader's input signature. */
#ifndef LAYER_RULES_SHADER_INPUT_LAYOUT_H
#define LAYER_RULES_SHADER_INPUT_LAYOUT_H

#include "layer/dxbc/signature.h"
#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

struct dc_layout_facts {
    const D3D11_INPUT_ELEMENT_DESC *elements;
    UINT count;
    const struct dc_signature *inputs; /* NULL if the bytecode cannot be read. */
};

/* What the address of an element in this format must be a multiple of. */
static inline UINT dc_element_alignment(const struct dc_format *format)
{
    return format->block.bytes < 4 ? format->block.bytes : 4;
}

void dc_check_input_layout(const struct dc_device_facts *device, const struct dc_layout_facts *layout,
                           struct dc_findings *findings);

#endif
