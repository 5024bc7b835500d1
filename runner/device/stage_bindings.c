#include "layer/platform/language.h"
#include "runner/device/context.h"
#include "runner/device/slots.h"

static struct builtin_stage_bindings *stage_of(ID3D11DeviceContext4 *iface, enum dc_stage stage)
{
    return &builtin_context_from(iface)->bound.stages[stage];
}

/* The device cannot create class instances, so none is ever bound. */
static void get_shader(const struct builtin_stage_bindings *stage, void *shader, UINT *instance_count)
{
    builtin_return_bound(stage->shader, shader);
    if (instance_count)
        *instance_count = 0;
}

static void set_resources(struct builtin_stage_bindings *stage, UINT first, UINT count, const void *views)
{
    builtin_bind_range(stage->resources, COUNT_OF(stage->resources), first, count, views);
}

static void get_resources(const struct builtin_stage_bindings *stage, UINT first, UINT count, void *views)
{
    builtin_return_range(stage->resources, COUNT_OF(stage->resources), first, count, views);
}

static void set_samplers(struct builtin_stage_bindings *stage, UINT first, UINT count, const void *samplers)
{
    builtin_bind_range(stage->samplers, COUNT_OF(stage->samplers), first, count, samplers);
}

static void get_samplers(const struct builtin_stage_bindings *stage, UINT first, UINT count, void *samplers)
{
    builtin_return_range(stage->samplers, COUNT_OF(stage->samplers), first, count, samplers);
}

/* Without a range, Windows reports 4096 constants: Wine's d3d11 tests, test_constant_buffer_offset. */
static void set_constants(struct builtin_stage_bindings *stage, UINT first, UINT count, const void *buffers,
                          const UINT *first_constants, const UINT *constant_counts)
{
    const size_t slot_count = BUILTIN_MAX_CONSTANT_BUFFERS;
    builtin_bind_range(stage->constant_buffers, slot_count, first, count, buffers);
    builtin_store_numbers(stage->first_constants, slot_count, first, count, first_constants, 0);
    builtin_store_numbers(stage->constant_counts, slot_count, first, count, constant_counts,
                          D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT);
}

static void get_constants(const struct builtin_stage_bindings *stage, UINT first, UINT count, void *buffers,
                          UINT *first_constants, UINT *constant_counts)
{
    const size_t slot_count = BUILTIN_MAX_CONSTANT_BUFFERS;
    builtin_return_range(stage->constant_buffers, slot_count, first, count, buffers);
    builtin_return_numbers(stage->first_constants, slot_count, first, count, first_constants);
    builtin_return_numbers(stage->constant_counts, slot_count, first, count, constant_counts);
}

void builtin_clear_stages(ID3D11DeviceContext4 *iface)
{
    for (int i = 0; i < DC_STAGE_COUNT; i++) {
        struct builtin_stage_bindings *stage = stage_of(iface, (enum dc_stage)i);
        builtin_bind(&stage->shader, NULL);
        set_resources(stage, 0, COUNT_OF(stage->resources), NULL);
        set_samplers(stage, 0, COUNT_OF(stage->samplers), NULL);
        set_constants(stage, 0, BUILTIN_MAX_CONSTANT_BUFFERS, NULL, NULL, NULL);
    }
}

/* clang-format off */
#define RANGE_PARAMETERS ID3D11DeviceContext4 *iface, UINT first, UINT count
#define DEFINE_STAGE(XS, STAGE, Stage) \
    void builtin_##XS##SetShader(ID3D11DeviceContext4 *iface, ID3D11##Stage##Shader *shader, \
                                 ID3D11ClassInstance *const *instances, UINT count) \
        { (void)instances, (void)count; builtin_bind(&stage_of(iface, DC_STAGE_##STAGE)->shader, shader); } \
    void builtin_##XS##GetShader(ID3D11DeviceContext4 *iface, ID3D11##Stage##Shader **shader, \
                                 ID3D11ClassInstance **instances, UINT *count) \
        { (void)instances; get_shader(stage_of(iface, DC_STAGE_##STAGE), shader, count); } \
    void builtin_##XS##SetShaderResources(RANGE_PARAMETERS, ID3D11ShaderResourceView *const *views) \
        { set_resources(stage_of(iface, DC_STAGE_##STAGE), first, count, views); } \
    void builtin_##XS##GetShaderResources(RANGE_PARAMETERS, ID3D11ShaderResourceView **views) \
        { get_resources(stage_of(iface, DC_STAGE_##STAGE), first, count, views); } \
    void builtin_##XS##SetSamplers(RANGE_PARAMETERS, ID3D11SamplerState *const *samplers) \
        { set_samplers(stage_of(iface, DC_STAGE_##STAGE), first, count, samplers); } \
    void builtin_##XS##GetSamplers(RANGE_PARAMETERS, ID3D11SamplerState **samplers) \
        { get_samplers(stage_of(iface, DC_STAGE_##STAGE), first, count, samplers); } \
    void builtin_##XS##SetConstantBuffers(RANGE_PARAMETERS, ID3D11Buffer *const *buffers) \
        { set_constants(stage_of(iface, DC_STAGE_##STAGE), first, count, buffers, NULL, NULL); } \
    void builtin_##XS##GetConstantBuffers(RANGE_PARAMETERS, ID3D11Buffer **buffers) \
        { get_constants(stage_of(iface, DC_STAGE_##STAGE), first, count, buffers, NULL, NULL); } \
    void builtin_##XS##SetConstantBuffers1(RANGE_PARAMETERS, ID3D11Buffer *const *buffers, const UINT *starts, \
                                           const UINT *lengths) \
        { set_constants(stage_of(iface, DC_STAGE_##STAGE), first, count, buffers, starts, lengths); } \
    void builtin_##XS##GetConstantBuffers1(RANGE_PARAMETERS, ID3D11Buffer **buffers, UINT *starts, UINT *lengths) \
        { get_constants(stage_of(iface, DC_STAGE_##STAGE), first, count, buffers, starts, lengths); }
BUILTIN_STAGES(DEFINE_STAGE)
/* clang-format on */
