/* The bindings of the input assembler. */
#include "layer/d3d11/describe.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/binding/fixed_function.h"
#include "layer/rules/binding/slots.h"

static const struct dc_slots vertex_slots = DC_SLOTS(D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT,
                                                     "vertex buffer", "NumBuffers", "ppVertexBuffers", false);

void dc_check_IASetVertexBuffers(struct dc_call *call, UINT StartSlot, UINT NumBuffers,
                                 ID3D11Buffer *const *ppVertexBuffers, const UINT *pStrides,
                                 const UINT *pOffsets)
{
    struct dc_findings *findings = &call->findings;
    if (!dc_check_set_range(&vertex_slots, StartSlot, NumBuffers, ppVertexBuffers, findings))
        return;
    if (!pStrides || !pOffsets) {
        dc_check_array("pStrides", pStrides, NumBuffers, findings);
        dc_check_array("pOffsets", pOffsets, NumBuffers, findings);
        return;
    }
    struct dc_bound_buffer bound;
    for (UINT i = 0; i < NumBuffers; i++)
        if (dc_describe_bound_buffer(call->d3d11, ppVertexBuffers[i], i, &bound))
            dc_check_vertex_buffer(&bound, pStrides[i], pOffsets[i], findings);
    if (StartSlot + NumBuffers > DC_VERTEX_SLOTS_AT_10_0) {
        const struct dc_slot_range range = {&vertex_slots, StartSlot, NumBuffers,
                                            (void *const *)ppVertexBuffers};
        dc_check_new_slots(call->d3d11->facts, &range, DC_VERTEX_SLOTS_AT_10_0, D3D_FEATURE_LEVEL_10_1,
                           "A vertex buffer in slot 16 or above", findings);
    }
}

void dc_check_IAGetVertexBuffers(struct dc_call *call, UINT StartSlot, UINT NumBuffers)
{
    dc_check_get_range(&vertex_slots, StartSlot, NumBuffers, &call->findings);
}

/* Without a buffer, the format and the offset mean nothing. */
void dc_check_IASetIndexBuffer(struct dc_call *call, ID3D11Buffer *pIndexBuffer, DXGI_FORMAT Format,
                               UINT Offset)
{
    struct dc_bound_buffer bound;
    if (dc_describe_bound_buffer(call->d3d11, pIndexBuffer, 0, &bound))
        dc_check_index_buffer(call->d3d11->facts, &bound, Format, Offset, &call->findings);
}

void dc_check_IASetPrimitiveTopology(struct dc_call *call, D3D11_PRIMITIVE_TOPOLOGY Topology)
{
    dc_check_topology(call->d3d11->facts, Topology, &call->findings);
}
