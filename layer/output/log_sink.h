/* Writes to stderr and the debugger, a text log and a JSON Lines log. The caller does the locking. */
#ifndef LAYER_OUTPUT_LOG_SINK_H
#define LAYER_OUTPUT_LOG_SINK_H

#include "layer/output/report.h"
#include "layer/platform/system.h"

enum {
    DC_MAX_NOTE_LENGTH = 1024
};

enum dc_entry_type {
    DC_ENTRY_FINDING,
    DC_ENTRY_REPEATS, /* How many findings of a tally were held back. */
    DC_ENTRY_ACTIVE,
    DC_ENTRY_LIMIT,
    DC_ENTRY_PROBLEM,
    DC_ENTRY_SUPPRESSION, /* A line of the suppression file. */
    DC_ENTRY_SUPPRESSED,  /* How many findings a line or the info queue suppressed. */
    DC_ENTRY_SUMMARY,
};

struct dc_log {
    char *path;
    struct dc_log_file *file; /* NULL if there is none, or once it has failed. */
};

/* Starts as {0}, which writes only to stderr and the debugger. */
struct dc_log_sink {
    unsigned device; /* Tells the devices of one process apart. */
    bool quiet;
    bool lost_a_log; /* It overrides quiet, so that the findings are still somewhere. */
    struct dc_log text;
    struct dc_log json;
};

/* Opens the files that the environment or `options` name. One that fails is reported and left out. */
void dc_log_sink_open(struct dc_log_sink *sink, const struct d3dconform_options *options);
void dc_log_sink_close(struct dc_log_sink *sink);

void dc_log_sink_report(struct dc_log_sink *sink, const struct dc_report *report);

/*
 * Writes to the JSON log alone. Of `entry`, only the message is used if `count` is 0. `members` has more for
 * the line, each ending in a comma.
 */
void dc_log_sink_json(struct dc_log_sink *sink, enum dc_entry_type type,
                      const struct d3dconform_finding *entry, uint64_t count, const char *members);

/* Writes everywhere but to the JSON log. */
void dc_log_sink_text(struct dc_log_sink *sink, const char *message);

/* Does both, for an entry without a count. */
void dc_log_sink_note(struct dc_log_sink *sink, enum dc_entry_type type, const char *message,
                      const char *members);

/* A process writes a problem once to each log and once to stderr, even from a quiet sink. */
void dc_log_sink_problem(struct dc_log_sink *sink, const char *message);

#endif
