#include "layer/rules/binding/buffers.h"

#include "layer/api/generated/constant_sets.h"

#define AT(parameter, bound) (&(const struct dc_location){parameter, (bound)->index, {(bound)->buffer}})

enum {
    STREAM_ALIGNMENT = 4,
};
#define APPEND_OFFSET UINT32_MAX

static void report_bind_flag(const struct dc_bound_buffer *bound, const char *parameter, UINT flag,
                             struct dc_findings *findings)
{
    dc_findings_add_at(findings, DC_RULE_BINDING_BIND_FLAG, AT(parameter, bound),
                       "The buffer's BindFlags are %s; they must include %s",
                       dc_flag_names(&dc_d3d11_bind_flag_constants, bound->facts->bind_flags).text,
                       dc_constant_name(&dc_d3d11_bind_flag_constants, flag));
}

static void report_offset(const struct dc_bound_buffer *bound, const char *parameter, UINT offset,
                          struct dc_findings *findings)
{
    dc_findings_add_at(findings, DC_RULE_BINDING_OFFSET_RANGE, AT(parameter, bound),
                       "The offset is %u, but the buffer has only %u bytes", offset, bound->facts->width);
}

static void report_alignment(const struct dc_bound_buffer *bound, const char *parameter, UINT offset,
                             UINT alignment, struct dc_findings *findings)
{
    dc_findings_add_at(findings, DC_RULE_BINDING_OFFSET_ALIGNMENT, AT(parameter, bound),
                       "The offset is %u; it must be a multiple of %u", offset, alignment);
}

void dc_check_vertex_buffer(const struct dc_bound_buffer *bound, UINT stride, UINT offset,
                            struct dc_findings *findings)
{
    if (!(bound->facts->bind_flags & D3D11_BIND_VERTEX_BUFFER))
        report_bind_flag(bound, "ppVertexBuffers[]", D3D11_BIND_VERTEX_BUFFER, findings);
    if (stride > D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES)
        dc_findings_add_at(findings, DC_RULE_BINDING_STRIDE, AT("pStrides[]", bound),
                           "The stride is %u; it must be at most %d", stride,
                           D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES);
    if (offset > bound->facts->width)
        report_offset(bound, "pOffsets[]", offset, findings);
}

void dc_check_index_buffer(const struct dc_device_facts *device, const struct dc_bound_buffer *bound,
                           DXGI_FORMAT format, UINT offset, struct dc_findings *findings)
{
    if (!(bound->facts->bind_flags & D3D11_BIND_INDEX_BUFFER))
        report_bind_flag(bound, "pIndexBuffer", D3D11_BIND_INDEX_BUFFER, findings);
    if (offset > bound->facts->width)
        report_offset(bound, "Offset", offset, findings);
    if (format != DXGI_FORMAT_R16_UINT && format != DXGI_FORMAT_R32_UINT) {
        dc_findings_add_at(findings, DC_RULE_BINDING_INDEX_FORMAT, AT("Format", bound),
                           "Format is %s; it must be R16_UINT or R32_UINT", dc_format_name(format));
        return;
    }
    const UINT index_size = format == DXGI_FORMAT_R16_UINT ? 2 : 4;
    if (offset & (index_size - 1))
        report_alignment(bound, "Offset", offset, index_size, findings);
    if (format == DXGI_FORMAT_R32_UINT && dc_lowest_feature_level(device) < D3D_FEATURE_LEVEL_9_2)
        dc_report_feature_level(device, D3D_FEATURE_LEVEL_9_2, DC_RULE_BINDING_FEATURE_LEVEL,
                                AT("Format", bound), "The index format R32_UINT", findings);
}

void dc_check_constant_buffer(const struct dc_bound_buffer *bound, struct dc_findings *findings)
{
    if (!(bound->facts->bind_flags & D3D11_BIND_CONSTANT_BUFFER))
        report_bind_flag(bound, "ppConstantBuffers[]", D3D11_BIND_CONSTANT_BUFFER, findings);
}

static void check_constant_range(const struct dc_device_facts *device, const struct dc_bound_buffer *bound,
                                 UINT first, UINT count, struct dc_findings *findings)
{
    if (first % DC_CONSTANT_ALIGNMENT)
        dc_findings_add_at(
            findings, DC_RULE_BINDING_CONSTANT_RANGE, AT("pFirstConstant[]", bound),
            "The first constant is %u; it must be a multiple of %d constants, which is 256 bytes", first,
            DC_CONSTANT_ALIGNMENT);
    if (count % DC_CONSTANT_ALIGNMENT || count > D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT)
        dc_findings_add_at(findings, DC_RULE_BINDING_CONSTANT_RANGE, AT("pNumConstants[]", bound),
                           "The number of constants is %u; it must be a multiple of %d, and at most %d",
                           count, DC_CONSTANT_ALIGNMENT, D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT);
    /* Windows emulates offsets at 9_x. */
    if (first && !device->options.ConstantBufferOffsetting && device->feature_level >= D3D_FEATURE_LEVEL_10_0)
        dc_findings_add_at(
            findings, DC_RULE_BINDING_CONSTANT_OFFSETTING, AT("pFirstConstant[]", bound),
            "The first constant is %u, but the device does not report ConstantBufferOffsetting", first);
}

void dc_check_constant_ranges(const struct dc_device_facts *device, UINT count, void *const *buffers,
                              const UINT *first_constants, const UINT *constant_counts,
                              struct dc_findings *findings)
{
    if (!first_constants || !constant_counts) {
        const char *missing = first_constants ? "pNumConstants" : "pFirstConstant";
        dc_findings_add_at(findings, DC_RULE_BINDING_CONSTANT_RANGE, DC_PARAMETER(missing),
                           "%s is NULL; give both pFirstConstant and pNumConstants, or neither", missing);
        return;
    }
    for (UINT i = 0; i < count; i++)
        if (buffers[i])
            check_constant_range(device, &(struct dc_bound_buffer){.buffer = buffers[i], .index = i},
                                 first_constants[i], constant_counts[i], findings);
}

void dc_check_stream_target(const struct dc_bound_buffer *bound, void *const *buffers, UINT offset,
                            struct dc_findings *findings)
{
    if (!(bound->facts->bind_flags & D3D11_BIND_STREAM_OUTPUT))
        report_bind_flag(bound, "ppSOTargets[]", D3D11_BIND_STREAM_OUTPUT, findings);
    if (offset != APPEND_OFFSET && offset % STREAM_ALIGNMENT)
        report_alignment(bound, "pOffsets[]", offset, STREAM_ALIGNMENT, findings);
    for (UINT i = 0; i < bound->index; i++)
        if (buffers[i] == bound->buffer)
            dc_findings_add_at(findings, DC_RULE_BINDING_WRITTEN_TWICE, AT("ppSOTargets[]", bound),
                               "The buffer is also in slot %u; each slot needs a buffer of its own", i);
}
