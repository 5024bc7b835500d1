/* The creation of shaders and input layouts. */
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/track.h"
#include "layer/rules/shader/bytecode.h"
#include "layer/rules/shader/input_layout.h"
#include "layer/rules/shader/stream_output.h"

/* Few shaders need an optional feature, so the driver is asked only then. A query that fails leaves zeros. */
static uint32_t supported_features(ID3D11Device *driver, uint32_t needed)
{
    D3D11_FEATURE_DATA_DOUBLES doubles = {0};
    D3D11_FEATURE_DATA_D3D11_OPTIONS options = {0};
    D3D11_FEATURE_DATA_D3D11_OPTIONS1 options1 = {0};
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options2 = {0};
    D3D11_FEATURE_DATA_D3D11_OPTIONS3 options3 = {0};
    if (!needed)
        return 0;
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_DOUBLES, &doubles, sizeof(doubles));
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS, &options, sizeof(options));
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS1, &options1, sizeof(options1));
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS2, &options2, sizeof(options2));
    ID3D11Device_CheckFeatureSupport(driver, D3D11_FEATURE_D3D11_OPTIONS3, &options3, sizeof(options3));
    return (doubles.DoublePrecisionFloatShaderOps ? DC_FEATURE_DOUBLES : 0U) |
           (options.ExtendedDoublesShaderInstructions ? DC_FEATURE_DOUBLE_EXTENSIONS : 0U) |
           (options.SAD4ShaderInstructions ? DC_FEATURE_SHADER_EXTENSIONS : 0U) |
           (options1.TiledResourcesTier >= D3D11_TILED_RESOURCES_TIER_2 ? DC_FEATURE_TILED_RESOURCES : 0U) |
           (options2.PSSpecifiedStencilRefSupported ? DC_FEATURE_STENCIL_REFERENCE : 0U) |
           (options2.ConservativeRasterizationTier >= D3D11_CONSERVATIVE_RASTERIZATION_TIER_3
                ? DC_FEATURE_INNER_COVERAGE
                : 0U) |
           (options2.TypedUAVLoadAdditionalFormats ? DC_FEATURE_TYPED_UAV_LOADS : 0U) |
           (options2.ROVsSupported ? DC_FEATURE_RASTERIZER_ORDERED_VIEWS : 0U) |
           (options3.VPAndRTArrayIndexFromAnyShaderFeedingRasterizer ? DC_FEATURE_ARRAY_INDEX_FROM_ANY_SHADER
                                                                     : 0U);
}

void dc_check_CreateShader(struct dc_call *call, enum dc_stage stage, const void *pShaderBytecode,
                           SIZE_T BytecodeLength)
{
    struct dc_shader shader;
    if (dc_check_container(pShaderBytecode, BytecodeLength, "pShaderBytecode", &shader, &call->findings))
        dc_check_shader(call->d3d11->facts, supported_features(call->d3d11->driver, shader.features), stage,
                        &shader, &call->findings);
}

void dc_check_CreateGeometryShaderWithStreamOutput(struct dc_call *call, const void *pShaderBytecode,
                                                   SIZE_T BytecodeLength,
                                                   const D3D11_SO_DECLARATION_ENTRY *pSODeclaration,
                                                   UINT NumEntries, const UINT *pBufferStrides,
                                                   UINT NumStrides, UINT RasterizedStream)
{
    const struct dc_stream_output_facts output = {pSODeclaration, NumEntries, pBufferStrides, NumStrides,
                                                  RasterizedStream};
    struct dc_shader shader;
    const bool is_readable =
        dc_check_container(pShaderBytecode, BytecodeLength, "pShaderBytecode", &shader, &call->findings);
    const uint32_t features = is_readable ? supported_features(call->d3d11->driver, shader.features) : 0;
    dc_check_stream_output(call->d3d11->facts, features, &output, is_readable ? &shader : NULL,
                           &call->findings);
}

void dc_check_CreateInputLayout(struct dc_call *call, const D3D11_INPUT_ELEMENT_DESC *pInputElementDescs,
                                UINT NumElements, const void *pShaderBytecodeWithInputSignature,
                                SIZE_T BytecodeLength)
{
    const struct dc_device_facts *device = call->d3d11->facts;
    struct dc_shader shader;
    const bool is_readable =
        dc_check_container(pShaderBytecodeWithInputSignature, BytecodeLength,
                           "pShaderBytecodeWithInputSignature", &shader, &call->findings);
    const struct dc_layout_facts layout = {
        .elements = pInputElementDescs,
        .count = NumElements,
        .inputs = is_readable ? &shader.signatures[DC_SIGNATURE_INPUT] : NULL,
    };
    dc_check_input_layout(device, &layout, &call->findings);
}

/* NULL if the call created nothing. `output` is the method's last argument. */
static void *created_record(const void *output, HRESULT result, enum dc_record_kind kind)
{
    void *object = SUCCEEDED(result) && output ? *(void *const *)output : NULL;
    struct dc_record *record = object ? dc_find_record(object) : NULL;
    return record && record->kind == kind ? record : NULL;
}

void dc_record_CreateShader_summary(const void *pShaderBytecode, SIZE_T BytecodeLength,
                                    ID3D11DeviceChild **ppShader, HRESULT result)
{
    struct dc_shader_record *shader = created_record(ppShader, result, DC_RECORD_SHADER);
    if (shader && !shader->summary)
        shader->summary = dc_summarise_shader(pShaderBytecode, BytecodeLength, NULL);
}

void dc_record_CreateGeometryShaderWithStreamOutput_summary(const void *pShaderBytecode,
                                                            SIZE_T BytecodeLength,
                                                            const D3D11_SO_DECLARATION_ENTRY *pSODeclaration,
                                                            UINT NumEntries, const UINT *pBufferStrides,
                                                            UINT NumStrides, UINT RasterizedStream,
                                                            ID3D11DeviceChild **ppShader, HRESULT result)
{
    const struct dc_stream_output_facts output = {pSODeclaration, NumEntries, pBufferStrides, NumStrides,
                                                  RasterizedStream};
    struct dc_shader_record *shader = created_record(ppShader, result, DC_RECORD_SHADER);
    if (shader && !shader->summary)
        shader->summary = dc_summarise_shader(pShaderBytecode, BytecodeLength, &output);
}

void dc_record_CreateInputLayout_summary(const D3D11_INPUT_ELEMENT_DESC *pInputElementDescs, UINT NumElements,
                                         const void *pShaderBytecodeWithInputSignature, SIZE_T BytecodeLength,
                                         ID3D11InputLayout **ppInputLayout, HRESULT result)
{
    struct dc_layout_record *layout = created_record(ppInputLayout, result, DC_RECORD_INPUT_LAYOUT);
    if (layout && !layout->summary)
        layout->summary = dc_summarise_layout(pInputElementDescs, NumElements,
                                              pShaderBytecodeWithInputSignature, BytecodeLength);
}
