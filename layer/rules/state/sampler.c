#include "layer/rules/arguments.h"
#include "layer/rules/feature_level.h"
#include "layer/rules/state/state.h"

#include <math.h>

/* D3D11.3 Functional Specification 7.18.3. */
#define MIN_LOD_BIAS (-16.0F)
#define MAX_LOD_BIAS 15.99F

enum {
    MAX_ANISOTROPY_AT_9_1 = 2,
    MIN_MAX_BIT = 0x100,
    ANISOTROPIC_BIT = 0x40,
};

static void check_filter(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                         struct dc_findings *findings)
{
    const struct dc_location *filter = DC_PARAMETER("pSamplerDesc->Filter");
    if (!dc_check_enum(&dc_d3d11_filter_constants, desc->Filter, DC_RULE_STATE_UNKNOWN_VALUE, filter,
                       findings))
        return;
    if ((desc->Filter & MIN_MAX_BIT) && !device->has_min_max_filters)
        dc_findings_add_at(findings, DC_RULE_STATE_OPTION, filter,
                           "Filter is %s, but the device does not report MinMaxFiltering",
                           dc_constant_name(&dc_d3d11_filter_constants, desc->Filter));
    if (dc_is_comparison_filter(desc->Filter)) {
        dc_check_enum(&dc_d3d11_comparison_func_constants, desc->ComparisonFunc, DC_RULE_STATE_UNKNOWN_VALUE,
                      DC_PARAMETER("pSamplerDesc->ComparisonFunc"), findings);
        if (!device->has_shadow_sampling)
            dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL, filter,
                                  "Without the option of shadow support, a comparison filter", findings);
    }
}

static void check_anisotropy(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                             struct dc_findings *findings)
{
    const struct dc_location *location = DC_PARAMETER("pSamplerDesc->MaxAnisotropy");
    if (desc->MaxAnisotropy > D3D11_REQ_MAXANISOTROPY)
        dc_findings_add_at(findings, DC_RULE_STATE_RANGE, location,
                           "MaxAnisotropy is %u; it must be at most %d", desc->MaxAnisotropy,
                           D3D11_REQ_MAXANISOTROPY);
    else if ((desc->Filter & ANISOTROPIC_BIT) && desc->MaxAnisotropy > MAX_ANISOTROPY_AT_9_1)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_9_2, DC_RULE_STATE_FEATURE_LEVEL, location,
                              "A MaxAnisotropy above 2", findings);
}

static void check_border_color(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                               struct dc_findings *findings)
{
    for (unsigned i = 0; i < COUNT_OF(desc->BorderColor); i++)
        if (!(desc->BorderColor[i] >= 0 && desc->BorderColor[i] <= 1))
            dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL,
                                  DC_ELEMENT("pSamplerDesc->BorderColor[]", i),
                                  "A border colour outside 0 to 1", findings);
}

static void check_addressing(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                             struct dc_findings *findings)
{
    static const struct dc_location members[] = {{.parameter = "pSamplerDesc->AddressU"},
                                                 {.parameter = "pSamplerDesc->AddressV"},
                                                 {.parameter = "pSamplerDesc->AddressW"}};
    const D3D11_TEXTURE_ADDRESS_MODE modes[] = {desc->AddressU, desc->AddressV, desc->AddressW};
    bool uses_border = false;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        dc_check_enum(&dc_d3d11_texture_address_mode_constants, modes[i], DC_RULE_STATE_UNKNOWN_VALUE,
                      &members[i], findings);
        if (modes[i] == D3D11_TEXTURE_ADDRESS_MIRROR_ONCE)
            dc_need_feature_level(device, D3D_FEATURE_LEVEL_9_2, DC_RULE_STATE_FEATURE_LEVEL, &members[i],
                                  "MIRROR_ONCE", findings);
        uses_border |= modes[i] == D3D11_TEXTURE_ADDRESS_BORDER;
    }
    if (uses_border)
        check_border_color(device, desc, findings);
}

/* From 2^23, a float has no bits for a fraction. */
static bool has_fraction(float value)
{
    const float first_without = 8388608.0F;
    return value > -first_without && value < first_without && value != (float)(int32_t)value;
}

static void check_lod(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                      struct dc_findings *findings)
{
    if (!(desc->MipLODBias >= MIN_LOD_BIAS && desc->MipLODBias <= MAX_LOD_BIAS))
        dc_findings_add_at(findings, DC_RULE_STATE_RANGE, DC_PARAMETER("pSamplerDesc->MipLODBias"),
                           "MipLODBias is %g; it must be from %g to %g", desc->MipLODBias, MIN_LOD_BIAS,
                           MAX_LOD_BIAS);

    const struct dc_location *min = DC_PARAMETER("pSamplerDesc->MinLOD");
    const struct dc_location *max = DC_PARAMETER("pSamplerDesc->MaxLOD");
    if (isnan(desc->MinLOD))
        dc_findings_add_at(findings, DC_RULE_STATE_NAN, min, "MinLOD is NaN; it must be a number");
    else if (has_fraction(desc->MinLOD))
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL, min,
                              "A MinLOD with a fraction", findings);
    if (isnan(desc->MaxLOD))
        dc_findings_add_at(findings, DC_RULE_STATE_NAN, max, "MaxLOD is NaN; it must be a number");
    else if (desc->MaxLOD < D3D11_FLOAT32_MAX)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_STATE_FEATURE_LEVEL, max,
                              "A MaxLOD below D3D11_FLOAT32_MAX", findings);
    if (desc->MinLOD > desc->MaxLOD)
        dc_findings_add_at(findings, DC_RULE_STATE_LOD_ORDER, max,
                           "MaxLOD is %g; it must be at least MinLOD, which is %g", desc->MaxLOD,
                           desc->MinLOD);
}

void dc_check_sampler(const struct dc_device_facts *device, const D3D11_SAMPLER_DESC *desc,
                      struct dc_findings *findings)
{
    check_filter(device, desc, findings);
    check_anisotropy(device, desc, findings);
    check_addressing(device, desc, findings);
    check_lod(device, desc, findings);
}
