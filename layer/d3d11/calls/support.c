/* Questions about what the device supports. Enforce mode takes out of the answers what the documents forbid.
 */
#include "layer/rules/support.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/multisample.h"

HRESULT dc_record_CheckFormatSupport(struct dc_call *call, DXGI_FORMAT Format, UINT *pFormatSupport,
                                     HRESULT result)
{
    if (!call->device->enforces || FAILED(result) || !pFormatSupport)
        return result;
    const D3D_FEATURE_LEVEL feature_level = ID3D11Device_GetFeatureLevel(call->d3d11->driver);
    *pFormatSupport = dc_permitted_format_support(feature_level, Format, *pFormatSupport);
    /* Windows gives E_FAIL for a format that supports nothing: Wine's d3d11 tests, test_format_support. */
    return *pFormatSupport ? S_OK : E_FAIL;
}

HRESULT dc_record_CheckFeatureSupport(struct dc_call *call, D3D11_FEATURE Feature, void *pFeatureSupportData,
                                      UINT FeatureSupportDataSize, HRESULT result)
{
    D3D11_FEATURE_DATA_FORMAT_SUPPORT *query = pFeatureSupportData;
    if (FAILED(result) || Feature != D3D11_FEATURE_FORMAT_SUPPORT || !query ||
        FeatureSupportDataSize != sizeof(*query))
        return result;
    return dc_record_CheckFormatSupport(call, query->InFormat, &query->OutFormatSupport, result);
}

HRESULT dc_record_CheckMultisampleQualityLevels(struct dc_call *call, DXGI_FORMAT Format, UINT SampleCount,
                                                UINT *pNumQualityLevels, HRESULT result)
{
    if (!call->device->enforces)
        return result;
    return dc_permitted_quality_levels(Format, SampleCount, result, pNumQualityLevels);
}
