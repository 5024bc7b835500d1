/* Reads the JSON Lines that the layer writes to D3DCONFORM_JSON. docs/layer-logs.md describes them. */
#ifndef RUNNER_REPORT_LAYER_LOG_LAYER_LOG_H
#define RUNNER_REPORT_LAYER_LOG_LAYER_LOG_H

#include "d3dconform.h"
#include "layer/rules/catalogue.h"
#include "runner/base/error.h"
#include "runner/report/layer_log/log_notes.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SEVERITY_COUNT = D3DCONFORM_SEVERITY_ERROR + 1
};

struct log_line {
    char *rule;
    enum d3dconform_severity severity;
    char *call;
    char *object; /* This and `fix` may be NULL. */
    char *message;
    char *fix;
};

struct logged_rule {
    struct log_line first;
    struct log_place place; /* Of the first. */
    uint64_t count;
};

struct layer_log {
    struct logged_rule *rules; /* One for each rule and severity, in order of appearance. */
    size_t rule_count;
    struct log_notes devices;              /* What each ran on, and what was muted. */
    struct log_notes problems;             /* The layer's own, such as a bad setting. */
    struct log_notes gaps;                 /* Where findings may have been lost. */
    struct log_notes unfinished;           /* Devices without a summary. */
    enum d3dconform_severity min_severity; /* The highest D3DCONFORM_SEVERITY of any device. */
    struct log_place min_severity_place;
};

/*
 * Adds up the files, reading on past damaged lines. Fails only if a file cannot be read or is past a limit.
 * `log` starts as {0} and points to the paths. Free it after failure too.
 */
bool layer_log_read(struct layer_log *log, const char *const *paths, size_t count, struct error *error);
void layer_log_free(struct layer_log *log);

#endif
