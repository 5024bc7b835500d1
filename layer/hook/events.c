#include "layer/hook/events.h"

#include "layer/platform/hash.h"

void dc_events_begin(struct dc_events *events, const WCHAR *label)
{
    const unsigned depth = events->depth++;
    events->hash = 0;
    if (depth >= DC_MAX_EVENTS)
        return;
    WCHAR *copy = events->labels[depth];
    size_t length = 0;
    for (; label && label[length] && length < DC_EVENT_LABEL_SIZE - 1; length++)
        copy[length] = label[length];
    copy[length] = 0;
}

void dc_events_end(struct dc_events *events)
{
    events->depth -= events->depth > 0;
    events->hash = 0;
}

unsigned dc_events_count(const struct dc_events *events)
{
    const unsigned depth = events->depth;
    return depth < DC_MAX_EVENTS ? depth : DC_MAX_EVENTS;
}

uint64_t dc_events_hash(struct dc_events *events)
{
    if (events->hash)
        return events->hash;
    uint64_t hash = 0;
    for (unsigned i = 0, count = dc_events_count(events); i < count; i++) {
        uint64_t label = 1;
        for (const WCHAR *unit = events->labels[i]; *unit; unit++)
            label = label * 131 + (uint64_t)*unit;
        hash = dc_hash_number(hash, label);
    }
    return events->hash = hash;
}
