/* What is bound to each of the six shader stages, and the methods that set and get it. */
#ifndef RUNNER_DEVICE_STAGE_BINDINGS_H
#define RUNNER_DEVICE_STAGE_BINDINGS_H

#include "layer/api/stage.h"
#include "runner/device/device.h"

enum {
    BUILTIN_MAX_CONSTANT_BUFFERS = D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT
};

struct builtin_stage_bindings {
    void *shader;
    void *resources[D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT];
    void *samplers[D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT];
    void *constant_buffers[BUILTIN_MAX_CONSTANT_BUFFERS];
    UINT first_constants[BUILTIN_MAX_CONSTANT_BUFFERS], constant_counts[BUILTIN_MAX_CONSTANT_BUFFERS];
};

void builtin_clear_stages(ID3D11DeviceContext4 *iface);

/* clang-format off */
#define BUILTIN_STAGES(X) \
    X(VS, VERTEX, Vertex) X(HS, HULL, Hull) X(DS, DOMAIN, Domain) X(GS, GEOMETRY, Geometry) X(PS, PIXEL, Pixel) \
    X(CS, COMPUTE, Compute)

#define BUILTIN_DECLARE_STAGE(XS, STAGE, Stage) \
    void builtin_##XS##SetShader(ID3D11DeviceContext4 *, ID3D11##Stage##Shader *, ID3D11ClassInstance *const *, UINT); \
    void builtin_##XS##GetShader(ID3D11DeviceContext4 *, ID3D11##Stage##Shader **, ID3D11ClassInstance **, UINT *); \
    void builtin_##XS##SetShaderResources(ID3D11DeviceContext4 *, UINT, UINT, ID3D11ShaderResourceView *const *); \
    void builtin_##XS##GetShaderResources(ID3D11DeviceContext4 *, UINT, UINT, ID3D11ShaderResourceView **); \
    void builtin_##XS##SetSamplers(ID3D11DeviceContext4 *, UINT, UINT, ID3D11SamplerState *const *); \
    void builtin_##XS##GetSamplers(ID3D11DeviceContext4 *, UINT, UINT, ID3D11SamplerState **); \
    void builtin_##XS##SetConstantBuffers(ID3D11DeviceContext4 *, UINT, UINT, ID3D11Buffer *const *); \
    void builtin_##XS##GetConstantBuffers(ID3D11DeviceContext4 *, UINT, UINT, ID3D11Buffer **); \
    void builtin_##XS##SetConstantBuffers1(ID3D11DeviceContext4 *, UINT, UINT, ID3D11Buffer *const *, \
                                           const UINT *, const UINT *); \
    void builtin_##XS##GetConstantBuffers1(ID3D11DeviceContext4 *, UINT, UINT, ID3D11Buffer **, UINT *, UINT *);
BUILTIN_STAGES(BUILTIN_DECLARE_STAGE)

/* Initialisers of the context's vtable, for use with BUILTIN_STAGES. */
#define BUILTIN_STAGE_SLOTS(XS, STAGE, Stage) \
    .XS##SetShader = builtin_##XS##SetShader, \
    .XS##GetShader = builtin_##XS##GetShader, \
    .XS##SetShaderResources = builtin_##XS##SetShaderResources, \
    .XS##GetShaderResources = builtin_##XS##GetShaderResources, \
    .XS##SetSamplers = builtin_##XS##SetSamplers, \
    .XS##GetSamplers = builtin_##XS##GetSamplers, \
    .XS##SetConstantBuffers = builtin_##XS##SetConstantBuffers, \
    .XS##GetConstantBuffers = builtin_##XS##GetConstantBuffers, \
    .XS##SetConstantBuffers1 = builtin_##XS##SetConstantBuffers1, \
    .XS##GetConstantBuffers1 = builtin_##XS##GetConstantBuffers1,
/* clang-format on */

#endif
