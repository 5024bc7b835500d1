/* Whether a texture's format suits the rest of its description. Part of texture.h. */
#ifndef LAYER_RULES_TEXTURE_FORMAT_H
#define LAYER_RULES_TEXTURE_FORMAT_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

void dc_check_texture_format(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                             struct dc_findings *findings);

void dc_check_texture_format_portability(D3D_FEATURE_LEVEL feature_level,
                                         const struct dc_resource_facts *texture,
                                         struct dc_findings *findings);

#endif
