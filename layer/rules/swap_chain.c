#include "layer/rules/swap_chain.h"

#include "layer/rules/multisample.h"
#include "layer/rules/names.h"

enum {
    MAX_SYNC_INTERVAL = 4,
    MAX_SIDE_AT_10_X = 8192
};

struct dc_swap_chain_facts dc_swap_chain_facts(const DXGI_SWAP_CHAIN_DESC *desc)
{
    return (struct dc_swap_chain_facts){
        .target = DC_TARGET_HWND,
        .desc.Width = desc->BufferDesc.Width,
        .desc.Height = desc->BufferDesc.Height,
        .desc.Format = desc->BufferDesc.Format,
        .desc.SampleDesc = desc->SampleDesc,
        .desc.BufferUsage = desc->BufferUsage,
        .desc.BufferCount = desc->BufferCount,
        .desc.Scaling = DXGI_SCALING_STRETCH,
        .desc.SwapEffect = desc->SwapEffect,
        .desc.Flags = desc->Flags,
    };
}

bool dc_is_flip_model(DXGI_SWAP_EFFECT effect)
{
    return effect == DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL || effect == DXGI_SWAP_EFFECT_FLIP_DISCARD;
}

static bool is_bitblt_model(DXGI_SWAP_EFFECT effect)
{
    return effect == DXGI_SWAP_EFFECT_SEQUENTIAL || effect == DXGI_SWAP_EFFECT_DISCARD;
}

static struct dc_value_name effect_name(DXGI_SWAP_EFFECT effect)
{
    return dc_value_name(&dc_dxgi_swap_effect_constants, effect);
}

static struct dc_flag_names flag_names(UINT flags)
{
    return dc_flag_names(&dc_dxgi_swap_chain_flag_constants, flags);
}

static void check_buffer_count(DXGI_SWAP_EFFECT effect, UINT count, const char *parameter,
                               struct dc_findings *findings)
{
    const UINT min_count = dc_is_flip_model(effect) ? 2 : 1;
    if (count < min_count || count > DXGI_MAX_SWAP_CHAIN_BUFFERS)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_BUFFER_COUNT, DC_PARAMETER(parameter),
                           "BufferCount is %u; it must be %u to %d%s", count, min_count,
                           DXGI_MAX_SWAP_CHAIN_BUFFERS, dc_is_flip_model(effect) ? " in the flip model" : "");
}

/* Feature levels 9_x may exceed the sizes that they guarantee, so only the API's own limit holds there. */
static void check_side(const struct dc_device_facts *device, enum dc_swap_chain_target target,
                       const char *name, UINT side, const char *parameter, struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL feature_level = device->feature_level;
    const bool is_10_x = feature_level == D3D_FEATURE_LEVEL_10_0 || feature_level == D3D_FEATURE_LEVEL_10_1;
    const UINT max_side = is_10_x ? MAX_SIDE_AT_10_X : D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    if (side == 0 && target == DC_TARGET_COMPOSITION)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_ZERO_SIZE, DC_PARAMETER(parameter),
                           "%s is 0 for a composition swap chain; it must be at least 1", name);
    if (side > max_side)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_SIZE_LIMIT, DC_PARAMETER(parameter),
                           "%s is %u; at feature level %s it must be at most %u", name, side,
                           dc_feature_level_name(feature_level), max_side);
}

/* Where Windows' answer is recorded, that counts and not what the driver advertises. */
static bool can_display(const struct dc_device_facts *device, const struct dc_format *format)
{
    switch (format->id) {
    case DXGI_FORMAT_R8G8B8A8_UNORM:
    case DXGI_FORMAT_R8G8B8A8_UNORM_SRGB:
    case DXGI_FORMAT_B8G8R8A8_UNORM:
    case DXGI_FORMAT_B8G8R8A8_UNORM_SRGB:
        return true;
    case DXGI_FORMAT_R16G16B16A16_FLOAT:
    case DXGI_FORMAT_R10G10B10A2_UNORM:
    case DXGI_FORMAT_R10G10B10_XR_BIAS_A2_UNORM:
        return device->feature_level >= D3D_FEATURE_LEVEL_10_0;
    default:
        return !dc_format_is_typeless(format) &&
               device->format_support[format->id] & D3D11_FORMAT_SUPPORT_DISPLAY;
    }
}

static bool can_flip(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_R8G8B8A8_UNORM || format == DXGI_FORMAT_B8G8R8A8_UNORM ||
           format == DXGI_FORMAT_R10G10B10A2_UNORM || format == DXGI_FORMAT_R16G16B16A16_FLOAT;
}

/* Returns false if the format is refused. */
static bool check_format(const struct dc_device_facts *device, DXGI_SWAP_EFFECT effect, DXGI_FORMAT id,
                         const char *parameter, struct dc_findings *findings)
{
    /* A format that the table lacks may be newer than it. */
    const struct dc_format *format = dc_format(id);
    if (!format || format->kind == DC_KIND_VIDEO)
        return true;
    if (dc_is_flip_model(effect) && id != DXGI_FORMAT_UNKNOWN && !can_flip(id)) {
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_FLIP_FORMAT, DC_PARAMETER(parameter),
                           "the format is %s; with SwapEffect %s it must be R8G8B8A8_UNORM, B8G8R8A8_UNORM, "
                           "R10G10B10A2_UNORM or R16G16B16A16_FLOAT",
                           format->name, effect_name(effect).text);
        return false;
    }
    if (!can_display(device, format)) {
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_FORMAT, DC_PARAMETER(parameter),
                           "the format is %s, which this device cannot display at feature level %s",
                           format->name, dc_feature_level_name(device->feature_level));
        return false;
    }
    return true;
}

static void check_bitblt_model(const struct dc_swap_chain_facts *swap_chain,
                               const struct dc_swap_chain_parameters *parameters,
                               struct dc_findings *findings)
{
    const DXGI_SWAP_CHAIN_DESC1 *desc = &swap_chain->desc;
    const struct dc_value_name effect = effect_name(desc->SwapEffect);
    const UINT flags = desc->Flags & (DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING | DXGI_SWAP_CHAIN_FLAG_HW_PROTECTED);
    if (swap_chain->target == DC_TARGET_COMPOSITION)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_NEEDS_FLIP_MODEL,
                           DC_PARAMETER(parameters->swap_effect),
                           "SwapEffect is %s; a composition swap chain needs the flip model", effect.text);
    if (desc->Stereo)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_NEEDS_FLIP_MODEL, DC_PARAMETER("pDesc->Stereo"),
                           "Stereo is TRUE with SwapEffect %s; it needs the flip model", effect.text);
    if (desc->Scaling == DXGI_SCALING_NONE)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_NEEDS_FLIP_MODEL, DC_PARAMETER("pDesc->Scaling"),
                           "Scaling is NONE with SwapEffect %s; it needs the flip model", effect.text);
    if (flags)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_NEEDS_FLIP_MODEL, DC_PARAMETER(parameters->flags),
                           "Flags has %s with SwapEffect %s; it needs the flip model", flag_names(flags).text,
                           effect.text);
}

static void check_target(const struct dc_swap_chain_facts *swap_chain,
                         const struct dc_swap_chain_parameters *parameters, struct dc_findings *findings)
{
    const DXGI_SWAP_CHAIN_DESC1 *desc = &swap_chain->desc;
    if (!dc_constant_name(&dc_dxgi_scaling_constants, desc->Scaling))
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_SCALING, DC_PARAMETER("pDesc->Scaling"),
                           "Scaling is %u; it must be STRETCH, NONE or ASPECT_RATIO_STRETCH",
                           (unsigned)desc->Scaling);
    if (swap_chain->target == DC_TARGET_COMPOSITION && desc->Scaling == DXGI_SCALING_NONE)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_SCALING, DC_PARAMETER("pDesc->Scaling"),
                           "Scaling is NONE for a composition swap chain; it must be STRETCH");
    const bool is_premultiplied = desc->AlphaMode == DXGI_ALPHA_MODE_PREMULTIPLIED;
    if (swap_chain->target == DC_TARGET_HWND &&
        (is_premultiplied || desc->AlphaMode == DXGI_ALPHA_MODE_STRAIGHT))
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_ALPHA_MODE, DC_PARAMETER("pDesc->AlphaMode"),
                           "AlphaMode is %s for an HWND; it must be UNSPECIFIED or IGNORE",
                           is_premultiplied ? "PREMULTIPLIED" : "STRAIGHT");
    if (swap_chain->target != DC_TARGET_CORE_WINDOW && desc->Flags & DXGI_SWAP_CHAIN_FLAG_FOREGROUND_LAYER)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_FOREGROUND_LAYER, DC_PARAMETER(parameters->flags),
                           "Flags has FOREGROUND_LAYER, which only CreateSwapChainForCoreWindow accepts");
}

static void check_usage(const struct dc_device_facts *device, const DXGI_SWAP_CHAIN_DESC1 *desc,
                        const char *parameter, struct dc_findings *findings)
{
    if (desc->BufferUsage & (DXGI_USAGE_SHARED | DXGI_USAGE_READ_ONLY))
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_USAGE, DC_PARAMETER(parameter),
                           "BufferUsage has %s, which a program may not ask for",
                           desc->BufferUsage & DXGI_USAGE_SHARED ? "SHARED" : "READ_ONLY");
    const bool is_srgb =
        desc->Format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB || desc->Format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB;
    if (desc->BufferUsage & DXGI_USAGE_UNORDERED_ACCESS &&
        (is_srgb || desc->SampleDesc.Count > 1 || device->feature_level < D3D_FEATURE_LEVEL_11_0))
        dc_findings_add_at(
            findings, DC_RULE_SWAP_CHAIN_UNORDERED_ACCESS, DC_PARAMETER(parameter),
            "BufferUsage has UNORDERED_ACCESS with %s and SampleDesc.Count %u at feature level %s; it "
            "needs 11_0, one sample and a format that is not sRGB",
            dc_format_name(desc->Format), desc->SampleDesc.Count,
            dc_feature_level_name(device->feature_level));
}

static void check_samples(const struct dc_device_facts *device, const DXGI_SWAP_CHAIN_DESC1 *desc,
                          UINT quality_levels, const struct dc_swap_chain_parameters *parameters,
                          struct dc_findings *findings)
{
    const struct dc_sample_parameters names = {.count.parameter = parameters->sample_count,
                                               .quality.parameter = parameters->sample_quality};
    if (desc->SampleDesc.Count > 1 && dc_is_flip_model(desc->SwapEffect))
        dc_findings_add_at(findings, DC_RULE_MSAA_FLIP_MODEL, &names.count,
                           "SampleDesc.Count is %u with SwapEffect %s; it must be 1", desc->SampleDesc.Count,
                           effect_name(desc->SwapEffect).text);
    dc_check_samples(device, desc->Format, desc->SampleDesc, quality_levels, &names, findings);

    /* The rules shared with textures give E_INVALIDARG there, but DXGI has its own error code. */
    if (findings->effect == DC_EFFECT_REFUSED)
        findings->effect = DC_EFFECT_REFUSED_BY_DXGI;
    for (unsigned i = 0; i < findings->count; i++)
        if (findings->items[i].effect == DC_EFFECT_REFUSED)
            findings->items[i].effect = DC_EFFECT_REFUSED_BY_DXGI;
}

void dc_check_swap_chain(const struct dc_device_facts *device, const struct dc_swap_chain_facts *swap_chain,
                         UINT quality_levels, const struct dc_swap_chain_parameters *parameters,
                         struct dc_findings *findings)
{
    /* DXGI's own refusals come first, since the first rule that stops a call gives its result. */
    const DXGI_SWAP_CHAIN_DESC1 *desc = &swap_chain->desc;
    if (is_bitblt_model(desc->SwapEffect))
        check_bitblt_model(swap_chain, parameters, findings);
    else if (!dc_is_flip_model(desc->SwapEffect))
        dc_findings_add_at(
            findings, DC_RULE_SWAP_CHAIN_SWAP_EFFECT, DC_PARAMETER(parameters->swap_effect),
            "SwapEffect is %u; it must be DISCARD, SEQUENTIAL, FLIP_SEQUENTIAL or FLIP_DISCARD",
            (unsigned)desc->SwapEffect);
    check_buffer_count(desc->SwapEffect, desc->BufferCount, parameters->buffer_count, findings);
    check_target(swap_chain, parameters, findings);
    if (check_format(device, desc->SwapEffect, desc->Format, parameters->format, findings))
        check_samples(device, desc, quality_levels, parameters, findings);
    check_side(device, swap_chain->target, "Width", desc->Width, parameters->width, findings);
    check_side(device, swap_chain->target, "Height", desc->Height, parameters->height, findings);
    check_usage(device, desc, parameters->usage, findings);
}

void dc_check_resize(const struct dc_device_facts *device, const struct dc_swap_chain_facts *created,
                     const struct dc_resize_facts *resize, struct dc_findings *findings)
{
    /* An unknown swap chain is taken for the kind that allows the most. */
    const DXGI_SWAP_EFFECT effect = created ? created->desc.SwapEffect : DXGI_SWAP_EFFECT_DISCARD;
    const enum dc_swap_chain_target target = created ? created->target : DC_TARGET_HWND;
    if (resize->buffer_count)
        check_buffer_count(effect, resize->buffer_count, "BufferCount", findings);
    if (resize->format != DXGI_FORMAT_UNKNOWN)
        check_format(device, effect, resize->format, "NewFormat", findings);
    check_side(device, target, "Width", resize->width, "Width", findings);
    check_side(device, target, "Height", resize->height, "Height", findings);

    const UINT fixed = DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING | DXGI_SWAP_CHAIN_FLAG_FOREGROUND_LAYER;
    const UINT changed = created ? (created->desc.Flags ^ resize->flags) & fixed : 0;
    if (changed)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_RESIZE_FLAGS, DC_PARAMETER("SwapChainFlags"),
                           "SwapChainFlags is %s, but the swap chain was created with %s; %s cannot change",
                           flag_names(resize->flags).text, flag_names(created->desc.Flags).text,
                           flag_names(changed).text);
}

void dc_check_present(const struct dc_swap_chain_facts *created, UINT sync_interval, UINT flags,
                      struct dc_findings *findings)
{
    /* A test presents nothing, and no source says that it looks at the other arguments. */
    if (flags & DXGI_PRESENT_TEST)
        return;
    if (sync_interval > MAX_SYNC_INTERVAL)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_SYNC_INTERVAL, DC_PARAMETER("SyncInterval"),
                           "SyncInterval is %u; it must be at most %d", sync_interval, MAX_SYNC_INTERVAL);
    if (!(flags & DXGI_PRESENT_ALLOW_TEARING))
        return;
    if (sync_interval != 0)
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_TEARING, DC_PARAMETER("SyncInterval"),
                           "SyncInterval is %u with DXGI_PRESENT_ALLOW_TEARING; it must be 0", sync_interval);
    if (created && !(created->desc.Flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING))
        dc_findings_add_at(findings, DC_RULE_SWAP_CHAIN_TEARING, DC_PARAMETER("Flags"),
                           "Flags has DXGI_PRESENT_ALLOW_TEARING, but the swap chain was created with the "
                           "flags %s; it needs ALLOW_TEARING",
                           flag_names(created->desc.Flags).text);
}
