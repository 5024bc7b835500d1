/* Checks of the values that Set calls give to the fixed-function stages. */
#ifndef LAYER_RULES_BINDING_FIXED_FUNCTION_H
#define LAYER_RULES_BINDING_FIXED_FUNCTION_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

void dc_check_topology(const struct dc_device_facts *device, D3D11_PRIMITIVE_TOPOLOGY topology,
                       struct dc_findings *findings);

void dc_check_viewports(const struct dc_device_facts *device, UINT count, const D3D11_VIEWPORT *viewports,
                        struct dc_findings *findings);

void dc_check_scissors(const struct dc_device_facts *device, UINT count, const D3D11_RECT *scissors,
                       struct dc_findings *findings);

void dc_check_sample_mask(const struct dc_device_facts *device, UINT sample_mask,
                          struct dc_findings *findings);

#endif
