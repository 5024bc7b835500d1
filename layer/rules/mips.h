/* Checks of GenerateMips. */
#ifndef LAYER_RULES_MIPS_H
#define LAYER_RULES_MIPS_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `view` is what the view's GetDesc gives. It and `resource` are NULL for a NULL view. */
void dc_check_generate_mips(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                            const D3D11_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings);

#endif
