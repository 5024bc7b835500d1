/* A device can have only so many views, and so many different states of each type. */
#ifndef LAYER_D3D11_OBJECT_LIMITS_H
#define LAYER_D3D11_OBJECT_LIMITS_H

#include "layer/hook/call.h"
#include "layer/state/records.h"

RARELY_CALLED void dc_count_limited_objects(struct dc_call *call, struct dc_record *record);

/* For an object that `call` has just given to the program. */
static inline void dc_check_object_limit(struct dc_call *call, struct dc_record *record)
{
    const enum dc_limited_class limited = dc_limited_class_of(record->kind);
    if (limited != DC_UNLIMITED &&
        atomic_load_explicit(&record->life.held_count, memory_order_relaxed) > dc_object_limits[limited])
        dc_count_limited_objects(call, record);
}

#endif
