/* Checks that each device in a layer log has its active line, its summary, and all that the summary counts.
 */
#ifndef RUNNER_REPORT_LOG_LEDGER_H
#define RUNNER_REPORT_LOG_LEDGER_H

#include "runner/report/layer_log.h"

enum ledger_kind {
    LEDGER_ACTIVE,
    LEDGER_FINDINGS,
    LEDGER_SUMMARY,
};

struct ledger_entry {
    enum ledger_kind kind;
    unsigned process, device;
    size_t order; /* Among all entries. */
    struct log_place place;
    uint64_t counts[SEVERITY_COUNT];
};

/* Sorts `entries`, and adds to the log's `gaps` and `unfinished`. */
void check_ledger(struct ledger_entry *entries, size_t count, struct layer_log *log);

#endif
