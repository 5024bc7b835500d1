/* Checks of CreateDeferredContext and CreateDeviceContextState. */
#ifndef LAYER_RULES_CONTEXT_CREATION_H
#define LAYER_RULES_CONTEXT_CREATION_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `device_flags` are the device's D3D11_CREATE_DEVICE flags. */
void dc_check_deferred_context(UINT device_flags, UINT context_flags, struct dc_findings *findings);

void dc_check_context_state(UINT device_flags, UINT flags, const D3D_FEATURE_LEVEL *feature_levels,
                            UINT count, const IID *emulated, struct dc_findings *findings);

#endif
