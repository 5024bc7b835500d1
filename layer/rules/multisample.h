/* Checks of multisampled textures, their views and their use as targets. */
#ifndef LAYER_RULES_MULTISAMPLE_H
#define LAYER_RULES_MULTISAMPLE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* Whether a sample description is anything but {1, 0}, and so needs the checks below. */
static inline bool dc_asks_for_multisampling(DXGI_SAMPLE_DESC samples)
{
    return samples.Count != 1 || samples.Quality != 0;
}

/* `quality_levels` is what CheckMultisampleQualityLevels tells the application for the format and count. */
void dc_check_multisampled_texture(const struct dc_device_facts *device,
                                   const struct dc_resource_facts *texture, bool has_initial_data,
                                   UINT quality_levels, struct dc_findings *findings);

/* The parameters that hold a sample description, which differ between textures and swap chains. */
struct dc_sample_parameters {
    struct dc_location count, quality;
};

/* The part of those checks that also holds for a swap chain. */
void dc_check_samples(const struct dc_device_facts *device, DXGI_FORMAT format, DXGI_SAMPLE_DESC samples,
                      UINT quality_levels, const struct dc_sample_parameters *parameters,
                      struct dc_findings *findings);

/* For a shader resource, render target or depth view with an explicit description. */
void dc_check_view_samples(const struct dc_resource_facts *resource, bool view_is_multisampled,
                           struct dc_findings *findings);

void dc_check_bound_targets(const struct dc_target_facts *targets, unsigned count,
                            struct dc_findings *findings);

/* For UpdateSubresource. */
void dc_check_update(const struct dc_resource_facts *destination, struct dc_findings *findings);

/* Enforce mode: turns the driver's answer to CheckMultisampleQualityLevels into a permitted one. */
HRESULT dc_permitted_quality_levels(DXGI_FORMAT format, UINT count, HRESULT driver_result,
                                    UINT *quality_levels);

#endif
