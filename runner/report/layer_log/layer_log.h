/* Reads the JSON Lines that the layer writes to D3DCONFORM_JSON. docs/layer-logs.md describes them. */
#ifndef RUNNER_REPORT_LAYER_LOG_LAYER_LOG_H
#define RUNNER_REPORT_LAYER_LOG_LAYER_LOG_H

#include "d3dconform.h"
#include "layer/rules/catalogue.h"
#include "runner/base/error.h"
#include "runner/base/memory.h"
#include "runner/report/layer_log/log_suppressions.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SEVERITY_COUNT = D3DCONFORM_SEVERITY_ERROR + 1
};

struct layer_log {
    struct logged_finding *findings; /* In order of appearance. */
    size_t finding_count;
    struct allocations source_names; /* What the findings' frames point to. */
    struct log_suppressions suppressions;
    struct log_notes symbol_notes;         /* Why a call site has no line. */
    struct log_notes devices;              /* What each ran on, and what was muted. */
    struct log_notes problems;             /* The layer's own, such as a bad setting. */
    struct log_notes gaps;                 /* Where findings may have been lost. */
    struct log_notes unfinished;           /* Devices without a summary. */
    enum d3dconform_severity min_severity; /* The highest D3DCONFORM_SEVERITY of any device. */
    struct log_place min_severity_place;
};

/*
 * Adds up the files, reading on past damaged lines. Fails only if a file cannot be read or is past a limit.
 * `log` starts as {0}, but may have suppressions. It points to the paths. Free it after failure too.
 */
bool layer_log_read(struct layer_log *log, const char *const *paths, size_t count, struct error *error);
void layer_log_free(struct layer_log *log);

#endif
