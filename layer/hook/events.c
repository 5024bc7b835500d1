#include "layer/hook/events.h"

#include "layer/platform/hash.h"

void dc_events_begin(struct dc_events *events, const WCHAR *label)
{
    const unsigned depth = events->depth++;
    if (events->hashed_count > depth)
        events->hashed_count = depth;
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
}

unsigned dc_events_count(const struct dc_events *events)
{
    const unsigned depth = events->depth;
    return depth < DC_MAX_EVENTS ? depth : DC_MAX_EVENTS;
}

uint64_t dc_events_hash(struct dc_events *events)
{
    const unsigned count = dc_events_count(events);
    for (unsigned i = events->hashed_count; i < count; i++) {
        uint64_t label = 1;
        for (const WCHAR *unit = events->labels[i]; *unit; unit++)
            label = label * 131 + (uint64_t)*unit;
        events->hashes[i] = dc_hash_number(i ? events->hashes[i - 1] : 0, label);
        events->hashed_count = i + 1;
    }
    return count ? events->hashes[count - 1] : 0;
}
