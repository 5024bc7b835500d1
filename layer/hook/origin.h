/* Finds out where a call with a finding came from, and what its objects are. This is the slow part of a
 * report. */
#ifndef LAYER_HOOK_ORIGIN_H
#define LAYER_HOOK_ORIGIN_H

#include "layer/hook/call.h"
#include "layer/hook/debug_name.h"
#include "layer/hook/events.h"
#include "layer/output/report.h"

/* NULL unless the call is a context's. */
static inline struct dc_events *dc_call_events(const struct dc_call *call)
{
    return call->context && call->device ? call->device->type->events_of(call->context) : NULL;
}

static inline enum dc_base_interface dc_call_object_base(const struct dc_call *call)
{
    return call->device ? call->device->type->child_base : DC_ID3D12OBJECT;
}

/* What a struct dc_report points to. */
struct dc_report_storage {
    char *events[DC_MAX_EVENTS];
    struct dc_reported_object objects[DC_MAX_REPORTED_OBJECTS];
    struct dc_debug_names names[DC_MAX_REPORTED_OBJECTS];
    char descriptions[DC_MAX_REPORTED_OBJECTS][DC_DESCRIPTION_SIZE];
};

/* Fills the origin and the objects of `report`. Call it on the application's thread, with no lock held. */
void dc_gather_origin(const struct dc_call *call, const struct dc_location *location,
                      struct dc_report *report, struct dc_report_storage *storage);
void dc_free_origin(const struct dc_report *report);

#endif
