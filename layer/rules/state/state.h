/* Checks of the descriptions of state objects. No description is NULL. */
#ifndef LAYER_RULES_STATE_STATE_H
#define LAYER_RULES_STATE_STATE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

static inline bool dc_is_comparison_filter(D3D11_FILTER filter)
{
    const UINT reduction_bits = 0x180, comparison = 0x80;
    return (filter & reduction_bits) == comparison;
}

void dc_check_sampler(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                      struct dc_findings *findings);

void dc_check_blend(const struct dc_device_facts *device, const D3D11_BLEND_DESC1 *desc,
                    struct dc_findings *findings);

/* The same description in its latest revision. */
D3D11_BLEND_DESC1 dc_latest_blend_desc(const D3D11_BLEND_DESC *desc);

void dc_check_depth_stencil(const struct dc_device_facts *device, const D3D11_DEPTH_STENCIL_DESC *desc,
                            struct dc_findings *findings);

void dc_check_rasterizer(const struct dc_device_facts *device, const D3D11_RASTERIZER_DESC2 *desc,
                         struct dc_findings *findings);

#endif
