#include "layer/d3d11/object_limits.h"

#include "layer/state/record_table.h"

struct census {
    enum dc_limited_class limited;
    unsigned count;
};

static void count_held(struct dc_record *record, void *user)
{
    struct census *census = user;
    census->count += record->life.is_counted && dc_limited_class_of(record->kind) == census->limited;
}

/* `held_count` covers all devices, so this one's objects are counted at each multiple of the limit. */
void dc_count_limited_objects(struct dc_call *call, struct dc_record *record)
{
    struct census census = {.limited = dc_limited_class_of(record->kind)};
    const unsigned limit = dc_object_limits[census.limited];
    if (atomic_exchange(&record->life.held_count, 0) % limit != 1)
        return;
    dc_visit_records(record->device, false, count_held, &census);
    if (census.count > limit)
        dc_findings_add(&call->findings, DC_RULE_DEVICE_OBJECT_LIMIT,
                        "The program now holds %u %s; the limit is %u", census.count,
                        census.limited == DC_LIMITED_VIEWS ? "views" : "different states of this type",
                        limit);
}
