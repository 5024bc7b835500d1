/* Checks that each device in a layer log has its active line, its summary, and all that the summary counts.
 */
#ifndef RUNNER_REPORT_LAYER_LOG_COMPLETENESS_H
#define RUNNER_REPORT_LAYER_LOG_COMPLETENESS_H

#include "runner/report/layer_log/layer_log.h"

enum log_entry_kind {
    ENTRY_ACTIVE,
    ENTRY_FINDINGS,
    ENTRY_SUMMARY,
};

struct log_entry {
    enum log_entry_kind kind;
    unsigned process, device;
    size_t order; /* Among all entries. */
    struct log_place place;
    uint64_t counts[SEVERITY_COUNT];
};

/* Sorts `entries`, and adds to the log's `gaps` and `unfinished`. */
void check_completeness(struct log_entry *entries, size_t count, struct layer_log *log);

#endif
