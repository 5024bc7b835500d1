/* Whether a texture's initial data suits its description. Part of texture.h. */
#ifndef LAYER_RULES_TEXTURE_DATA_H
#define LAYER_RULES_TEXTURE_DATA_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `data` may be NULL. Only its first entry is read, since the array may be too short. */
void dc_check_texture_data(const struct dc_resource_facts *texture, const D3D11_SUBRESOURCE_DATA *data,
                           struct dc_findings *findings);

#endif
