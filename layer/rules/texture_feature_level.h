/* What a feature level demands of a texture's size and shape. Part of texture.h. */
#ifndef LAYER_RULES_TEXTURE_FEATURE_LEVEL_H
#define LAYER_RULES_TEXTURE_FEATURE_LEVEL_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

void dc_check_texture_feature_level(const struct dc_device_facts *device,
                                    const struct dc_resource_facts *texture, struct dc_findings *findings);

/* The same demands, as warnings about a feature level that is not the device's. */
void dc_check_texture_feature_level_portability(D3D_FEATURE_LEVEL feature_level,
                                                const struct dc_resource_facts *texture,
                                                struct dc_findings *findings);

#endif
