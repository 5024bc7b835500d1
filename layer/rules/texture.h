/* Checks of texture creation. multisample.h checks the sample description. */
#ifndef LAYER_RULES_TEXTURE_H
#define LAYER_RULES_TEXTURE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `texture` is NULL for a NULL description. Reads only the first entry of `initial_data`, which may be NULL.
 */
void dc_check_texture(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                      const D3D11_SUBRESOURCE_DATA *initial_data, struct dc_findings *findings);

/* For a TextureLayout other than UNDEFINED. */
void dc_check_texture_layout(const struct dc_resource_facts *texture, D3D11_TEXTURE_LAYOUT layout,
                             bool has_standard_swizzle, struct dc_findings *findings);

#endif
