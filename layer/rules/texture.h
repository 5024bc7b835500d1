/* Checks of buffer and texture creation. multisample.h checks the sample description. */
#ifndef LAYER_RULES_TEXTURE_H
#define LAYER_RULES_TEXTURE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `texture` is NULL for a NULL description. Reads only the first entry of `initial_data`, which may be NULL.
 */
void dc_check_texture(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                      const D3D11_SUBRESOURCE_DATA *initial_data, struct dc_findings *findings);

void dc_check_buffer(const struct dc_resource_facts *buffer, struct dc_findings *findings);

#endif
