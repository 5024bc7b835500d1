#include "layer/rules/multisample.h"

#include "layer/rules/names.h"
#include "layer/rules/support.h"

#include <stdio.h>

/* The two patterns are enumerators, which are signed under some compilers. */
static const UINT standard_pattern = (UINT)D3D11_STANDARD_MULTISAMPLE_PATTERN;
static const UINT center_pattern = (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN;

static bool is_pattern(UINT quality)
{
    return quality == standard_pattern || quality == center_pattern;
}

/* A pattern's name, or a quality level's number. */
static struct dc_value_name quality_name(UINT quality)
{
    return dc_value_name(&dc_d3d11_standard_multisample_quality_levels_constants, quality);
}

static const struct dc_sample_parameters of_texture = {
    .count.parameter = "pDesc->SampleDesc.Count",
    .quality.parameter = "pDesc->SampleDesc.Quality",
};

static bool is_possible_count(UINT count)
{
    return count >= 1 && count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT;
}

static bool has_patterns(UINT count)
{
    return count == 1 || count == 2 || count == 4 || count == 8 || count == 16;
}

/* Whether the format's family has a colour or depth target in it. */
static bool can_be_multisampled(const struct dc_format *format)
{
    return dc_format(format->family)->kind == DC_KIND_COLOR;
}

/* D3D11.3 Functional Specification 19.2.5. */
static bool is_required_count(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format, UINT count)
{
    const UINT target = D3D11_FORMAT_SUPPORT_RENDER_TARGET | D3D11_FORMAT_SUPPORT_DEPTH_STENCIL;
    if (!format || !can_be_multisampled(format) ||
        !(dc_feature_level_support(feature_level, format).required & target))
        return false;
    if (feature_level >= D3D_FEATURE_LEVEL_11_0)
        return count == 4 || (count == 8 && dc_format_texel_bits(format) < 128);
    return feature_level == D3D_FEATURE_LEVEL_10_1 && count == 4 && dc_format_texel_bits(format) < 64;
}

static void report_unsupported_count(DXGI_FORMAT format, DXGI_SAMPLE_DESC samples,
                                     const struct dc_sample_parameters *parameters,
                                     struct dc_findings *findings)
{
    if (!is_possible_count(samples.Count)) {
        dc_findings_add_at(findings, DC_RULE_MSAA_COUNT_UNSUPPORTED, &parameters->count,
                           "SampleDesc.Count is %u; it must be 1 to %d, and 1 means no multisampling",
                           samples.Count, D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT);
        return;
    }
    dc_findings_add_at(findings, DC_RULE_MSAA_COUNT_UNSUPPORTED, &parameters->count,
                       "SampleDesc.Count is %u, at which %s has zero quality levels on this device%s",
                       samples.Count, dc_format_name(format),
                       samples.Quality == standard_pattern
                           ? "; Quality 0xffffffff looks like zero quality levels minus one"
                           : "");
}

static void check_pattern(D3D_FEATURE_LEVEL feature_level, DXGI_SAMPLE_DESC samples,
                          const struct dc_sample_parameters *parameters, struct dc_findings *findings)
{
    /* The specification defines a pattern of one sample, and no refusal of it is recorded. */
    if (samples.Count == 1)
        return;
    if (feature_level < D3D_FEATURE_LEVEL_10_1)
        dc_findings_add_at(findings, DC_RULE_MSAA_PATTERN_LEVEL, &parameters->quality,
                           "SampleDesc.Quality is %s at feature level %s; it needs 10_1",
                           quality_name(samples.Quality).text, dc_feature_level_name(feature_level));
    if (!has_patterns(samples.Count))
        dc_findings_add_at(findings, DC_RULE_MSAA_PATTERN_COUNT, &parameters->quality,
                           "SampleDesc.Quality is %s with Count %u; patterns exist for 1, 2, 4, 8 and 16",
                           quality_name(samples.Quality).text, samples.Count);
}

static void check_sample_description(const struct dc_device_facts *device, DXGI_FORMAT format,
                                     DXGI_SAMPLE_DESC samples, UINT quality_levels,
                                     const struct dc_sample_parameters *parameters,
                                     struct dc_findings *findings)
{
    if (samples.Count == 1)
        quality_levels = 1;
    if (quality_levels == 0 || !is_possible_count(samples.Count))
        report_unsupported_count(format, samples, parameters, findings);
    else if (samples.Quality >= quality_levels && !is_pattern(samples.Quality))
        dc_findings_add_at(findings, DC_RULE_MSAA_QUALITY_RANGE, &parameters->quality,
                           "SampleDesc.Quality is %u; the highest for %s at Count %u is %u%s",
                           samples.Quality, dc_format_name(format), samples.Count, quality_levels - 1,
                           samples.Quality == quality_levels ? ", one less than the number of quality levels"
                                                             : "");
    if (is_pattern(samples.Quality))
        check_pattern(device->feature_level, samples, parameters, findings);
}

static void check_sample_portability(D3D_FEATURE_LEVEL feature_level, DXGI_FORMAT format,
                                     DXGI_SAMPLE_DESC samples, const struct dc_sample_parameters *parameters,
                                     struct dc_findings *findings)
{
    if (samples.Count > 1 && !is_required_count(feature_level, dc_format(format), samples.Count))
        dc_findings_add_at(findings, DC_RULE_PORTABILITY_SAMPLE_COUNT, &parameters->count,
                           "SampleDesc.Count is %u, which feature level %s does not guarantee for %s",
                           samples.Count, dc_feature_level_name(feature_level), dc_format_name(format));
    if (is_pattern(samples.Quality) && feature_level < D3D_FEATURE_LEVEL_10_1)
        dc_findings_add_at(findings, DC_RULE_PORTABILITY_SAMPLE_QUALITY, &parameters->quality,
                           "SampleDesc.Quality is %s, which feature level %s lacks; it needs 10_1",
                           quality_name(samples.Quality).text, dc_feature_level_name(feature_level));
    if (!is_pattern(samples.Quality) && samples.Quality > 0)
        dc_findings_add_at(findings, DC_RULE_PORTABILITY_SAMPLE_QUALITY, &parameters->quality,
                           "SampleDesc.Quality is %u; a device need have no quality level but 0",
                           samples.Quality);
}

static void check_load_portability(D3D_FEATURE_LEVEL feature_level, UINT bind_flags,
                                   struct dc_findings *findings)
{
    bool is_depth = bind_flags & D3D11_BIND_DEPTH_STENCIL;
    D3D_FEATURE_LEVEL needed = is_depth ? D3D_FEATURE_LEVEL_10_1 : D3D_FEATURE_LEVEL_10_0;
    if ((bind_flags & D3D11_BIND_SHADER_RESOURCE) && feature_level < needed)
        dc_findings_add_at(
            findings, DC_RULE_PORTABILITY_SAMPLE_LOAD, DC_PARAMETER("pDesc->BindFlags"),
            "BindFlags has SHADER_RESOURCE, but loading %s samples needs feature level %s, not %s",
            is_depth ? "depth" : "colour", dc_feature_level_name(needed),
            dc_feature_level_name(feature_level));
}

/* What a texture with more than one sample may not have. */
static void check_exclusions(const struct dc_device_facts *device, const struct dc_resource_facts *texture,
                             bool has_initial_data, struct dc_findings *findings)
{
    UINT count = texture->samples.Count;
    if (texture->mip_levels > 1)
        dc_findings_add_at(findings, DC_RULE_MSAA_MIP_LEVELS, DC_PARAMETER("pDesc->MipLevels"),
                           "MipLevels is %u with %u samples; it must be 1", texture->mip_levels, count);
    else if (dc_mip_count(texture) > 1)
        dc_findings_add_at(findings, DC_RULE_MSAA_FULL_CHAIN, DC_PARAMETER("pDesc->MipLevels"),
                           "MipLevels is 0 with %u samples; it should be 1", count);
    if (has_initial_data)
        dc_findings_add_at(findings, DC_RULE_MSAA_INITIAL_DATA, DC_PARAMETER("pInitialData"),
                           "pInitialData is given with %u samples; it must be NULL", count);
    if (texture->cpu_access_flags)
        dc_findings_add_at(findings, DC_RULE_MSAA_CPU_ACCESS, DC_PARAMETER("pDesc->CPUAccessFlags"),
                           "CPUAccessFlags is %s with %u samples; it must be 0",
                           dc_cpu_access_names(texture->cpu_access_flags).text, count);
    if (device->feature_level < D3D_FEATURE_LEVEL_10_0 && (texture->bind_flags & D3D11_BIND_SHADER_RESOURCE))
        dc_findings_add_at(
            findings, DC_RULE_MSAA_SHADER_RESOURCE_LEVEL, DC_PARAMETER("pDesc->BindFlags"),
            "BindFlags has SHADER_RESOURCE with %u samples at feature level %s; that needs 10_0", count,
            dc_feature_level_name(device->feature_level));

    if (texture->bind_flags & D3D11_BIND_UNORDERED_ACCESS)
        dc_findings_add_at(findings, DC_RULE_MSAA_UNUSABLE_FLAG, DC_PARAMETER("pDesc->BindFlags"),
                           "BindFlags has UNORDERED_ACCESS with %u samples; no such view is multisampled",
                           count);
    if (texture->misc_flags & D3D11_RESOURCE_MISC_TEXTURECUBE)
        dc_findings_add_at(findings, DC_RULE_MSAA_UNUSABLE_FLAG, DC_PARAMETER("pDesc->MiscFlags"),
                           "MiscFlags has TEXTURECUBE with %u samples; no such view is multisampled", count);
}

/* Portability is checked only for a call that is valid on the actual device. */
static bool wants_portability(const struct dc_device_facts *device, const struct dc_findings *findings)
{
    return device->portability_level && !findings->blocks_call;
}

void dc_check_multisampled_texture(const struct dc_device_facts *device,
                                   const struct dc_resource_facts *texture, bool has_initial_data,
                                   UINT quality_levels, struct dc_findings *findings)
{
    check_sample_description(device, texture->format, texture->samples, quality_levels, &of_texture,
                             findings);
    if (texture->samples.Count > 1)
        check_exclusions(device, texture, has_initial_data, findings);
    if (!wants_portability(device, findings))
        return;
    check_sample_portability(device->portability_level, texture->format, texture->samples, &of_texture,
                             findings);
    if (texture->samples.Count > 1)
        check_load_portability(device->portability_level, texture->bind_flags, findings);
}

void dc_check_samples(const struct dc_device_facts *device, DXGI_FORMAT format, DXGI_SAMPLE_DESC samples,
                      UINT quality_levels, const struct dc_sample_parameters *parameters,
                      struct dc_findings *findings)
{
    check_sample_description(device, format, samples, quality_levels, parameters, findings);
    if (wants_portability(device, findings))
        check_sample_portability(device->portability_level, format, samples, parameters, findings);
}

void dc_check_view_samples(const struct dc_resource_facts *resource, bool view_is_multisampled,
                           struct dc_findings *findings)
{
    if (resource->samples.Count > 1 && !view_is_multisampled)
        dc_findings_add_at(findings, DC_RULE_MSAA_VIEW_DIMENSION, DC_PARAMETER("pDesc->ViewDimension"),
                           "ViewDimension is single-sampled, but the texture has %u samples; it must be "
                           "TEXTURE2DMS or TEXTURE2DMSARRAY",
                           resource->samples.Count);
}

struct target_text {
    char text[144];
};

static struct target_text describe_target(const struct dc_target_facts *target)
{
    char name[32] = "the depth view";
    if (!target->is_depth)
        snprintf(name, sizeof(name), "render target %u", target->slot);
    struct target_text description;
    snprintf(description.text, sizeof(description.text), "%s has Count %u and Quality %s", name,
             target->samples.Count, quality_name(target->samples.Quality).text);
    return description;
}

/* Quality makes no difference to a target with one sample. */
static bool same_samples(DXGI_SAMPLE_DESC a, DXGI_SAMPLE_DESC b)
{
    return a.Count == b.Count && (a.Count == 1 || a.Quality == b.Quality);
}

void dc_check_bound_targets(const struct dc_target_facts *targets, unsigned count,
                            struct dc_findings *findings)
{
    for (unsigned i = 1; i < count; i++)
        if (!same_samples(targets[0].samples, targets[i].samples)) {
            struct target_text first = describe_target(&targets[0]), other = describe_target(&targets[i]);
            dc_findings_add_at(findings, DC_RULE_MSAA_TARGET_MISMATCH,
                               targets[i].is_depth ? DC_PARAMETER("pDepthStencilView")
                                                   : DC_ELEMENT("ppRenderTargetViews[]", targets[i].slot),
                               "%s, but %s; they must be equal", first.text, other.text);
        }
}

void dc_check_update(const struct dc_resource_facts *destination, struct dc_findings *findings)
{
    if (destination->samples.Count > 1)
        dc_findings_add_at(findings, DC_RULE_MSAA_UPDATE, DC_PARAMETER("pDstResource"),
                           "pDstResource has %u samples; it must have 1", destination->samples.Count);
}

HRESULT dc_permitted_quality_levels(DXGI_FORMAT format, UINT count, HRESULT driver_result,
                                    UINT *quality_levels)
{
    if (!quality_levels)
        return E_INVALIDARG;
    /* Later versions of Direct3D know formats that the table does not. */
    const struct dc_format *listed = dc_format(format);
    if (!listed)
        return driver_result;
    if (!is_possible_count(count)) {
        *quality_levels = 0;
        return E_FAIL;
    }
    if (FAILED(driver_result))
        return driver_result;
    if (count == 1 && *quality_levels > 1)
        *quality_levels = 1;
    if (count > 1 && !can_be_multisampled(listed))
        *quality_levels = 0;
    return driver_result;
}
