#include "layer/rules/arguments.h"
#include "layer/rules/feature_level.h"
#include "layer/rules/state/state.h"

#include <math.h>

enum {
    MAX_FORCED_SAMPLE_COUNT = 16
};

static void check_depth(const struct dc_device_facts *device, const D3D11_RASTERIZER_DESC2 *desc,
                        struct dc_findings *findings)
{
    const struct dc_location *clamp = DC_PARAMETER("pRasterizerDesc->DepthBiasClamp");
    if (isnan(desc->DepthBiasClamp))
        dc_findings_add_at(findings, DC_RULE_STATE_NAN, clamp, "DepthBiasClamp is NaN; it must be a number");
    else if (desc->DepthBiasClamp != 0)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL, clamp,
                              "A DepthBiasClamp other than 0", findings);
    if (isnan(desc->SlopeScaledDepthBias))
        dc_findings_add_at(findings, DC_RULE_STATE_NAN, DC_PARAMETER("pRasterizerDesc->SlopeScaledDepthBias"),
                           "SlopeScaledDepthBias is NaN; it must be a number");
    if (!desc->DepthClipEnable)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL,
                              DC_PARAMETER("pRasterizerDesc->DepthClipEnable"), "A DepthClipEnable of FALSE",
                              findings);
}

static void check_forced_samples(const struct dc_device_facts *device, UINT count,
                                 struct dc_findings *findings)
{
    const struct dc_location *location = DC_PARAMETER("pRasterizerDesc->ForcedSampleCount");
    /* Either option gives the count a use. Which use is made of it shows only at the draw. */
    const bool is_supported = device->feature_level >= D3D_FEATURE_LEVEL_11_1 ||
                              device->options.UAVOnlyRenderingForcedSampleCount ||
                              device->options.MultisampleRTVWithForcedSampleCountOne;
    if (count > MAX_FORCED_SAMPLE_COUNT || (count & (count - 1)))
        dc_findings_add_at(findings, DC_RULE_STATE_RANGE, location,
                           "ForcedSampleCount is %u; it must be 0, 1, 2, 4, 8 or 16", count);
    else if (count && !is_supported)
        dc_findings_add_at(findings, DC_RULE_STATE_OPTION, location,
                           "ForcedSampleCount is %u, which needs feature level 11_1, "
                           "UAVOnlyRenderingForcedSampleCount or MultisampleRTVWithForcedSampleCountOne",
                           count);
}

static void check_conservative(const struct dc_device_facts *device, const D3D11_RASTERIZER_DESC2 *desc,
                               struct dc_findings *findings)
{
    const struct dc_location *location = DC_PARAMETER("pRasterizerDesc->ConservativeRaster");
    dc_check_enum(&dc_d3d11_conservative_rasterization_mode_constants, desc->ConservativeRaster,
                  DC_RULE_STATE_UNKNOWN_VALUE, location, findings);
    if (desc->ConservativeRaster != D3D11_CONSERVATIVE_RASTERIZATION_MODE_ON)
        return;
    if (!device->has_conservative_rasterization)
        dc_findings_add_at(
            findings, DC_RULE_STATE_OPTION, location,
            "ConservativeRaster is ON, but the device reports no ConservativeRasterizationTier");
    if (desc->FillMode == D3D11_FILL_WIREFRAME)
        dc_findings_add_at(findings, DC_RULE_STATE_CONSERVATIVE_FILL,
                           DC_PARAMETER("pRasterizerDesc->FillMode"),
                           "FillMode is WIREFRAME; with ConservativeRaster, it must be SOLID");
}

void dc_check_rasterizer(const struct dc_device_facts *device, const D3D11_RASTERIZER_DESC2 *desc,
                         struct dc_findings *findings)
{
    dc_check_enum(&dc_d3d11_fill_mode_constants, desc->FillMode, DC_RULE_STATE_UNKNOWN_VALUE,
                  DC_PARAMETER("pRasterizerDesc->FillMode"), findings);
    dc_check_enum(&dc_d3d11_cull_mode_constants, desc->CullMode, DC_RULE_STATE_UNKNOWN_VALUE,
                  DC_PARAMETER("pRasterizerDesc->CullMode"), findings);
    check_depth(device, desc, findings);
    check_forced_samples(device, desc->ForcedSampleCount, findings);
    check_conservative(device, desc, findings);
}
