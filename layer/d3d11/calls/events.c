/* The context's own annotation methods. layer/d3d11/annotations.c has those of ID3DUserDefinedAnnotation. */
#include "layer/d3d11/generated/calls.h"

void dc_record_BeginEventInt(struct dc_call *call, const WCHAR *label)
{
    dc_events_begin(&call->context->events, label);
}

void dc_record_EndEvent(struct dc_call *call)
{
    dc_events_end(&call->context->events);
}
