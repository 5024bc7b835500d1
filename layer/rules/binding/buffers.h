/* Checks of one buffer that is about to be bound. `buffer` serves only to name it in a finding. */
#ifndef LAYER_RULES_BINDING_BUFFERS_H
#define LAYER_RULES_BINDING_BUFFERS_H

#include "layer/rules/feature_level.h"

/* A buffer in one element of a call's array. */
struct dc_bound_buffer {
    void *buffer;
    UINT index;
    const struct dc_resource_facts *facts;
};

enum {
    DC_VERTEX_SLOTS_AT_10_0 = 16,
    DC_CONSTANT_ALIGNMENT = 16, /* Of a range of a constant buffer, in constants. */
};

/* These three recognise arguments about which the checks below would say nothing. */
static inline bool dc_is_plain_buffer_binding(UINT buffer_bind_flags, UINT buffer_size, UINT bind_flag,
                                              UINT offset)
{
    return (buffer_bind_flags & bind_flag) && offset <= buffer_size;
}

static inline bool dc_is_plain_index_format(const struct dc_device_facts *device, DXGI_FORMAT format,
                                            UINT offset)
{
    if (format == DXGI_FORMAT_R16_UINT)
        return offset % 2 == 0;
    return format == DXGI_FORMAT_R32_UINT && offset % 4 == 0 &&
           dc_lowest_feature_level(device) >= D3D_FEATURE_LEVEL_9_2;
}

static inline bool dc_is_plain_constant_range(const struct dc_device_facts *device, UINT first, UINT count)
{
    return (first | count) % DC_CONSTANT_ALIGNMENT == 0 && count <= D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT &&
           device->options.ConstantBufferOffsetting;
}

void dc_check_vertex_buffer(const struct dc_bound_buffer *bound, UINT stride, UINT offset,
                            struct dc_findings *findings);

void dc_check_index_buffer(const struct dc_device_facts *device, const struct dc_bound_buffer *bound,
                           DXGI_FORMAT format, UINT offset, struct dc_findings *findings);

void dc_check_constant_buffer(const struct dc_bound_buffer *bound, struct dc_findings *findings);

/* For the pFirstConstant and pNumConstants of a call that gives at least one of them. */
void dc_check_constant_ranges(const struct dc_device_facts *device, UINT count, void *const *buffers,
                              const UINT *first_constants, const UINT *constant_counts,
                              struct dc_findings *findings);

/* `buffers` is the call's whole array, in which the buffer must appear only once. */
void dc_check_stream_target(const struct dc_bound_buffer *bound, void *const *buffers, UINT offset,
                            struct dc_findings *findings);

#endif
