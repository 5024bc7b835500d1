/* The draws that are not indirect. Most of them take a shortcut, and never get here. */
#include "layer/d3d11/draws.h"
#include "layer/d3d11/generated/calls.h"

static void check_draw(struct dc_call *call, struct dc_draw_arguments draw)
{
    if (draw.is_instanced || draw.is_auto)
        dc_check_draw_method(call->d3d11->facts, &draw, &call->findings);
    /* Programs make empty draws without setting anything up for them. */
    const bool is_empty = !draw.is_auto && !(draw.count && draw.instance_count);
    if (!is_empty && !call->findings.blocks_call)
        dc_check_pipeline(call, dc_parts_of_draw(&draw), &draw);
}

void dc_check_Draw(struct dc_call *call, UINT VertexCount, UINT StartVertexLocation)
{
    check_draw(call, dc_plain_draw(VertexCount, StartVertexLocation));
}

void dc_check_DrawIndexed(struct dc_call *call, UINT IndexCount, UINT StartIndexLocation,
                          INT BaseVertexLocation)
{
    check_draw(call, dc_indexed_draw(dc_plain_draw(IndexCount, StartIndexLocation), BaseVertexLocation));
}

void dc_check_DrawInstanced(struct dc_call *call, UINT VertexCountPerInstance, UINT InstanceCount,
                            UINT StartVertexLocation, UINT StartInstanceLocation)
{
    check_draw(call, dc_instanced_draw(VertexCountPerInstance, StartVertexLocation, InstanceCount,
                                       StartInstanceLocation));
}

void dc_check_DrawIndexedInstanced(struct dc_call *call, UINT IndexCountPerInstance, UINT InstanceCount,
                                   UINT StartIndexLocation, INT BaseVertexLocation,
                                   UINT StartInstanceLocation)
{
    check_draw(call, dc_indexed_draw(dc_instanced_draw(IndexCountPerInstance, StartIndexLocation,
                                                       InstanceCount, StartInstanceLocation),
                                     BaseVertexLocation));
}

void dc_check_DrawAuto(struct dc_call *call)
{
    check_draw(call, (struct dc_draw_arguments){.is_auto = true});
}
