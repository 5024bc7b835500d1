/* Checks of shader resource views. multisample.h checks whether the dimension suits the sample count. */
#ifndef LAYER_RULES_VIEW_H
#define LAYER_RULES_VIEW_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `resource` and `view` are NULL where the application passed NULL. */
void dc_check_shader_resource_view(const struct dc_device_facts *device,
                                   const struct dc_resource_facts *resource,
                                   const D3D11_SHADER_RESOURCE_VIEW_DESC *view, struct dc_findings *findings);

#endif
