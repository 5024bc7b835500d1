/* Reads the JSON Lines that the layer writes to D3DCONFORM_JSON. docs/layer.md describes them. */
#ifndef RUNNER_REPORT_LAYER_LOG_H
#define RUNNER_REPORT_LAYER_LOG_H

#include "d3dconform.h"
#include "runner/base/error.h"

#include <stddef.h>
#include <stdint.h>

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
    char *place; /* Of the first, as path:line. */
    uint64_t count;
};

/* Starts as {0}, and adds up several files. */
struct layer_log {
    struct logged_rule *rules; /* One for each rule and severity, in order of appearance. */
    size_t rule_count;
    size_t devices_started, devices_ended;
    bool cut_short; /* A file ends in the middle of a line. */
};

/* Fails too if the file shows no sign that the layer ran. */
bool layer_log_read(struct layer_log *log, const char *path, struct error *error);
void layer_log_free(struct layer_log *log);

/* Indexed by severity, and ends with NULL. */
extern const char *const severity_names[];

#endif
