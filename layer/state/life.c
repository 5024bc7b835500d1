#include "layer/state/life.h"

#include "layer/state/records.h"

/* These belong to no device, since some drivers destroy a device before its last children. */
static atomic_uint held_counts[DC_UNLIMITED];

enum dc_limited_class dc_limited_class_of(const struct dc_record *record)
{
    switch (record->kind) {
    case DC_RECORD_SAMPLER:
        return DC_LIMITED_SAMPLERS;
    case DC_RECORD_BLEND_STATE:
        return DC_LIMITED_BLEND_STATES;
    case DC_RECORD_DEPTH_STENCIL_STATE:
        return DC_LIMITED_DEPTH_STENCIL_STATES;
    case DC_RECORD_RASTERIZER_STATE:
        return DC_LIMITED_RASTERIZER_STATES;
    default:
        return dc_is_view_kind(record->kind) ? DC_LIMITED_VIEWS : DC_UNLIMITED;
    }
}

/* The four types of state have the same limit. */
unsigned dc_object_limit(enum dc_limited_class limited)
{
    return limited == DC_LIMITED_VIEWS ? 1U << D3D11_REQ_RESOURCE_VIEW_COUNT_PER_DEVICE_2_TO_EXP
                                       : D3D11_REQ_SAMPLER_OBJECT_COUNT_PER_DEVICE;
}

unsigned dc_mark_held(struct dc_record *record)
{
    const enum dc_limited_class limited = dc_limited_class_of(record);
    if (limited == DC_UNLIMITED) {
        atomic_store_explicit(&record->life.is_held, true, memory_order_release);
        return 0;
    }
    return atomic_exchange(&record->life.is_held, true) ? 0 : ++held_counts[limited];
}

void dc_mark_released(struct dc_record *record)
{
    const enum dc_limited_class limited = dc_limited_class_of(record);
    if (limited == DC_UNLIMITED)
        atomic_store_explicit(&record->life.is_held, false, memory_order_release);
    else if (atomic_exchange(&record->life.is_held, false))
        held_counts[limited]--;
}
