/* Checks of one buffer that is about to be bound. `buffer` serves only to name it in a finding. */
#ifndef LAYER_RULES_BINDING_BUFFERS_H
#define LAYER_RULES_BINDING_BUFFERS_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* A buffer in one element of a call's array. */
struct dc_bound_buffer {
    void *buffer;
    UINT index;
    D3D11_BUFFER_DESC desc;
};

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
