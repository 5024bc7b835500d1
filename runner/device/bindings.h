/* The context's pipeline state, and the methods that set and get it. */
#ifndef RUNNER_DEVICE_BINDINGS_H
#define RUNNER_DEVICE_BINDINGS_H

#include "runner/device/device.h"
#include "runner/device/stage_bindings.h"

enum {
    BUILTIN_MAX_VERTEX_BUFFERS = D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT,
    BUILTIN_MAX_VIEWPORTS = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE
};

/* Every pointer is NULL or a held object. */
struct builtin_bindings {
    void *targets[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT], *depth_target;
    void *graphics_uavs[D3D11_1_UAV_SLOT_COUNT], *compute_uavs[D3D11_1_UAV_SLOT_COUNT];
    struct builtin_stage_bindings stages[DC_STAGE_COUNT];
    void *vertex_buffers[BUILTIN_MAX_VERTEX_BUFFERS], *index_buffer, *input_layout;
    UINT vertex_strides[BUILTIN_MAX_VERTEX_BUFFERS], vertex_offsets[BUILTIN_MAX_VERTEX_BUFFERS];
    DXGI_FORMAT index_format;
    UINT index_offset;
    void *stream_targets[D3D11_SO_BUFFER_SLOT_COUNT];
    void *blend_state, *depth_state, *rasterizer_state, *predicate;
    FLOAT blend_factor[4];
    UINT sample_mask, stencil_reference;
    BOOL predicate_value;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    UINT viewport_count, scissor_count;
    D3D11_VIEWPORT viewports[BUILTIN_MAX_VIEWPORTS];
    D3D11_RECT scissors[BUILTIN_MAX_VIEWPORTS];
};

void builtin_clear_state(ID3D11DeviceContext4 *iface);
void builtin_set_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11RenderTargetView *const *targets,
                         ID3D11DepthStencilView *depth);
void builtin_get_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11RenderTargetView **targets,
                         ID3D11DepthStencilView **depth);
void builtin_set_targets_and_uavs(ID3D11DeviceContext4 *iface, UINT target_count,
                                  ID3D11RenderTargetView *const *targets, ID3D11DepthStencilView *depth,
                                  UINT first_uav, UINT uav_count, ID3D11UnorderedAccessView *const *uavs,
                                  const UINT *initial_counts);
void builtin_get_targets_and_uavs(ID3D11DeviceContext4 *iface, UINT target_count,
                                  ID3D11RenderTargetView **targets, ID3D11DepthStencilView **depth,
                                  UINT first_uav, UINT uav_count, ID3D11UnorderedAccessView **uavs);
void builtin_set_compute_uavs(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                              ID3D11UnorderedAccessView *const *uavs, const UINT *initial_counts);
void builtin_get_compute_uavs(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                              ID3D11UnorderedAccessView **uavs);
void builtin_set_vertex_buffers(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                                ID3D11Buffer *const *buffers, const UINT *strides, const UINT *offsets);
void builtin_get_vertex_buffers(ID3D11DeviceContext4 *iface, UINT first, UINT count, ID3D11Buffer **buffers,
                                UINT *strides, UINT *offsets);
void builtin_set_index_buffer(ID3D11DeviceContext4 *iface, ID3D11Buffer *buffer, DXGI_FORMAT format,
                              UINT offset);
void builtin_get_index_buffer(ID3D11DeviceContext4 *iface, ID3D11Buffer **buffer, DXGI_FORMAT *format,
                              UINT *offset);
void builtin_set_stream_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11Buffer *const *buffers,
                                const UINT *offsets);
void builtin_get_stream_targets(ID3D11DeviceContext4 *iface, UINT count, ID3D11Buffer **buffers);
void builtin_set_blend_state(ID3D11DeviceContext4 *iface, ID3D11BlendState *state, const FLOAT factor[4],
                             UINT sample_mask);
void builtin_get_blend_state(ID3D11DeviceContext4 *iface, ID3D11BlendState **state, FLOAT factor[4],
                             UINT *sample_mask);
void builtin_set_depth_state(ID3D11DeviceContext4 *iface, ID3D11DepthStencilState *state,
                             UINT stencil_reference);
void builtin_get_depth_state(ID3D11DeviceContext4 *iface, ID3D11DepthStencilState **state,
                             UINT *stencil_reference);
void builtin_set_rasterizer_state(ID3D11DeviceContext4 *iface, ID3D11RasterizerState *state);
void builtin_get_rasterizer_state(ID3D11DeviceContext4 *iface, ID3D11RasterizerState **state);
void builtin_set_predication(ID3D11DeviceContext4 *iface, ID3D11Predicate *predicate, BOOL value);
void builtin_get_predication(ID3D11DeviceContext4 *iface, ID3D11Predicate **predicate, BOOL *value);
void builtin_set_input_layout(ID3D11DeviceContext4 *iface, ID3D11InputLayout *layout);
void builtin_get_input_layout(ID3D11DeviceContext4 *iface, ID3D11InputLayout **layout);
void builtin_set_topology(ID3D11DeviceContext4 *iface, D3D11_PRIMITIVE_TOPOLOGY topology);
void builtin_get_topology(ID3D11DeviceContext4 *iface, D3D11_PRIMITIVE_TOPOLOGY *topology);
void builtin_set_viewports(ID3D11DeviceContext4 *iface, UINT count, const D3D11_VIEWPORT *viewports);
void builtin_get_viewports(ID3D11DeviceContext4 *iface, UINT *count, D3D11_VIEWPORT *viewports);
void builtin_set_scissors(ID3D11DeviceContext4 *iface, UINT count, const D3D11_RECT *scissors);
void builtin_get_scissors(ID3D11DeviceContext4 *iface, UINT *count, D3D11_RECT *scissors);

#endif
