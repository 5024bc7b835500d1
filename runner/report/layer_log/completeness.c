#include "runner/report/layer_log/completeness.h"

#include "runner/base/order.h"

#include <inttypes.h>
#include <stdlib.h>

static bool same_device(const struct log_entry *a, const struct log_entry *b)
{
    return a->process == b->process && a->device == b->device;
}

static int compare_entries(const void *left, const void *right)
{
    const struct log_entry *a = left, *b = right;
    if (a->process != b->process)
        return compare_sizes(a->process, b->process);
    if (a->device != b->device)
        return compare_sizes(a->device, b->device);
    return compare_sizes(a->order, b->order);
}

/*
 * Wine gives the same process id to one run after another, and to runs in two prefixes at once. So several
 * devices can share their numbers, and only their sums can be compared. Lines may exceed the summary, since a
 * program can still make calls after the exit handler has written it.
 */
static void check_device(const struct log_entry *first, const struct log_entry *end, struct layer_log *log)
{
    size_t open = 0;
    bool has_begun = false;
    struct log_place opened_at = first->place;
    uint64_t unsummarised[SEVERITY_COUNT] = {0};
    for (const struct log_entry *entry = first; entry < end; entry++) {
        if (entry->kind == ENTRY_ACTIVE) {
            if (open++ == 0)
                opened_at = entry->place;
        } else if (!has_begun || (entry->kind == ENTRY_SUMMARY && open == 0)) {
            add_log_note(&log->gaps, entry->place, "the active line of device %u in process %u is missing",
                         entry->device, entry->process);
            open = 1;
        }
        has_begun = true;
        if (entry->kind == ENTRY_SUMMARY)
            open--;

        for (size_t severity = 0; severity < SEVERITY_COUNT; severity++) {
            const uint64_t count = entry->counts[severity];
            if (entry->kind != ENTRY_SUMMARY) {
                unsummarised[severity] += count;
                continue;
            }
            if (count > unsummarised[severity])
                add_log_note(
                    &log->gaps, entry->place,
                    "the summary counts %" PRIu64 " of severity %s, but the lines before it have %" PRIu64,
                    count, dc_severity_name((enum d3dconform_severity)severity), unsummarised[severity]);
            unsummarised[severity] =
                open > 0 && count < unsummarised[severity] ? unsummarised[severity] - count : 0;
        }
    }
    if (open > 0)
        add_log_note(&log->unfinished, opened_at,
                     "device %u in process %u has no summary: the program crashed, was killed or is still "
                     "running, or the log was cut",
                     first->device, first->process);
}

void check_completeness(struct log_entry *entries, size_t count, struct layer_log *log)
{
    if (count == 0)
        return;
    qsort(entries, count, sizeof(*entries), compare_entries);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && same_device(&entries[first], &entries[end]))
            end++;
        check_device(&entries[first], &entries[end], log);
    }
}
