#include "layer/d3d11/device.h"

#include "layer/rules/multisample.h"
#include "layer/rules/plain_texture.h"
#include "layer/rules/support.h"

/* Microsoft's debug layer reports a query about these two formats, and would blame the program for ours. */
static bool may_ask_about(DXGI_FORMAT format)
{
    return format != DXGI_FORMAT_UNKNOWN && format != DXGI_FORMAT_R1_UNORM;
}

static bool has_raw_and_structured_buffers(ID3D11Device *driver, D3D_FEATURE_LEVEL feature_level)
{
    if (feature_level < D3D_FEATURE_LEVEL_10_0 || feature_level >= D3D_FEATURE_LEVEL_11_0)
        return feature_level >= D3D_FEATURE_LEVEL_11_0;
    D3D11_FEATURE_DATA_D3D10_X_HARDWARE_OPTIONS options = {0};
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D10_X_HARDWARE_OPTIONS, &options,
                                     sizeof(options));
    return options.ComputeShaders_Plus_RawAndStructuredBuffers_Via_Shader_4_x;
}

/* A runtime that does not know a query leaves its answer at zero. */
static void read_options(ID3D11Device *driver, struct dc_device_facts *facts)
{
    D3D11_FEATURE_DATA_D3D11_OPTIONS1 options1 = {0};
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options2 = {0};
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS, &facts->options,
                                     sizeof(facts->options));
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS1, &options1, sizeof(options1));
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS2, &options2, sizeof(options2));
    facts->maps_default_buffers = options1.MapOnDefaultBuffers;
    facts->maps_default_textures = options2.MapOnDefaultTextures;
    facts->has_min_max_filters = options1.MinMaxFiltering;
    facts->has_conservative_rasterization =
        options2.ConservativeRasterizationTier != D3D11_CONSERVATIVE_RASTERIZATION_NOT_SUPPORTED;
    D3D11_FEATURE_DATA_D3D9_SHADOW_SUPPORT shadows = {0};
    if (facts->feature_level < D3D_FEATURE_LEVEL_10_0)
        ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D9_SHADOW_SUPPORT, &shadows,
                                         sizeof(shadows));
    facts->has_shadow_sampling = shadows.SupportsDepthAsTextureWithLessEqualComparisonFilter;
    D3D11_FEATURE_DATA_D3D9_SIMPLE_INSTANCING_SUPPORT instancing = {0};
    if (facts->feature_level < D3D_FEATURE_LEVEL_9_3)
        ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D9_SIMPLE_INSTANCING_SUPPORT, &instancing,
                                         sizeof(instancing));
    facts->has_simple_instancing = instancing.SimpleInstancingSupported;
}

static void read_format_support2(ID3D11Device *driver, struct dc_device_facts *facts)
{
    for (int i = 0; i < DC_FORMAT_COUNT && facts->feature_level >= D3D_FEATURE_LEVEL_10_0; i++) {
        if (!(facts->format_support[i] & D3D11_FORMAT_SUPPORT_RENDER_TARGET))
            continue;
        D3D11_FEATURE_DATA_FORMAT_SUPPORT2 query = {.InFormat = (DXGI_FORMAT)i};
        const HRESULT result =
            ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_FORMAT_SUPPORT2, &query, sizeof(query));
        if (result == E_NOTIMPL)
            return; /* wined3d would print a line for each format. */
        facts->format_support2[i] = SUCCEEDED(result) ? query.OutFormatSupport2 : 0;
    }
}

void dc_d3d11_read_feature_level(struct dc_d3d11_device *device)
{
    const D3D_FEATURE_LEVEL feature_level = ID3D11Device_GetFeatureLevel(device->driver);
    struct dc_device_facts *known = device->known_facts[device->replaced_output != NULL];
    struct dc_device_facts *facts = known;
    while (facts->feature_level && facts->feature_level != feature_level &&
           facts < &known[DC_MAX_FEATURE_LEVELS - 1])
        facts++;

    if (!facts->feature_level) {
        facts->feature_level = feature_level;
        facts->portability_level = (D3D_FEATURE_LEVEL)dc_output_portability_level(device->base.output);
        D3D11_FEATURE_DATA_D3D9_OPTIONS options = {0};
        if (feature_level < D3D_FEATURE_LEVEL_10_0)
            ID3D11Device_CheckFeatureSupport(device->driver, D3D11_FEATURE_D3D9_OPTIONS, &options,
                                             sizeof(options));
        facts->has_full_non_power_of_two = options.FullNonPow2TextureSupport;
        facts->has_raw_and_structured_buffers = has_raw_and_structured_buffers(device->driver, feature_level);
        read_options(device->driver, facts);
        for (int i = 0; i < DC_FORMAT_COUNT; i++) {
            const DXGI_FORMAT format = (DXGI_FORMAT)i;
            UINT support = 0;
            if (may_ask_about(format) &&
                SUCCEEDED(ID3D11Device_CheckFormatSupport(device->driver, format, &support)))
                facts->format_support[i] = device->base.enforces
                                               ? dc_permitted_format_support(feature_level, format, support)
                                               : support;
        }
        read_format_support2(device->driver, facts);
        dc_list_plain_textures(facts);
        dc_list_format_abilities(facts);
    }
    device->facts = facts;
}

UINT dc_d3d11_quality_levels(const struct dc_d3d11_device *device, DXGI_FORMAT format, UINT count)
{
    if (!may_ask_about(format) || count == 0 || count > D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT)
        return 0;
    UINT levels = 0;
    HRESULT result = ID3D11Device_CheckMultisampleQualityLevels(device->driver, format, count, &levels);
    if (device->base.enforces)
        result = dc_permitted_quality_levels(format, count, result, &levels);
    return SUCCEEDED(result) ? levels : 0;
}
