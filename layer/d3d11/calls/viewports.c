/* The rasteriser's viewports and scissor rectangles. */
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/binding/fixed_function.h"
#include "layer/rules/binding/slots.h"

static const struct dc_slots viewport_slots = DC_SLOTS(
    D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE, "viewport", "NumViewports", "pViewports", true);
static const struct dc_slots scissor_slots =
    DC_SLOTS(D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE, "scissor", "NumRects", "pRects", true);

void dc_check_RSSetViewports(struct dc_call *call, UINT NumViewports, const D3D11_VIEWPORT *pViewports)
{
    if (dc_check_set_range(&viewport_slots, 0, NumViewports, pViewports, &call->findings))
        dc_check_viewports(call->d3d11->facts, NumViewports, pViewports, &call->findings);
}

void dc_check_RSSetScissorRects(struct dc_call *call, UINT NumRects, const D3D11_RECT *pRects)
{
    if (dc_check_set_range(&scissor_slots, 0, NumRects, pRects, &call->findings))
        dc_check_scissors(call->d3d11->facts, NumRects, pRects, &call->findings);
}

/* The count is the room in the array, which may be more than there are slots. */
static void check_room(struct dc_call *call, const char *parameter, const UINT *room, const void *array)
{
    if (array && room && *room == 0)
        dc_findings_add_at(&call->findings, DC_RULE_BINDING_EMPTY, DC_PARAMETER(parameter),
                           "*%s is 0, so nothing is written to the array", parameter);
}

void dc_check_RSGetViewports(struct dc_call *call, const UINT *pNumViewports,
                             const D3D11_VIEWPORT *pViewports)
{
    check_room(call, "pNumViewports", pNumViewports, pViewports);
}

void dc_check_RSGetScissorRects(struct dc_call *call, const UINT *pNumRects, const D3D11_RECT *pRects)
{
    check_room(call, "pNumRects", pNumRects, pRects);
}
