/* Checks of buffer creation. */
#ifndef LAYER_RULES_BUFFER_H
#define LAYER_RULES_BUFFER_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `buffer` is NULL for a NULL description. `initial_data` may be NULL. */
void dc_check_buffer(const struct dc_device_facts *device, const struct dc_resource_facts *buffer,
                     const D3D11_SUBRESOURCE_DATA *initial_data, struct dc_findings *findings);

#endif
