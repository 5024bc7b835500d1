/* Checks of the device's methods that neither create a resource nor describe a format. */
#ifndef LAYER_RULES_DEVICE_QUERIES_H
#define LAYER_RULES_DEVICE_QUERIES_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* The arguments of CheckFeatureSupport. */
void dc_check_feature_query(D3D11_FEATURE feature, bool has_data_pointer, UINT size,
                            struct dc_findings *findings);

/* For CreateCounter and CheckCounter. `desc` may be NULL, and `last` is the LastDeviceDependentCounter. */
void dc_check_counter(const D3D11_COUNTER_DESC *desc, D3D11_COUNTER last, bool is_creation,
                      struct dc_findings *findings);

void dc_check_exception_mode(UINT flags, struct dc_findings *findings);

#endif
