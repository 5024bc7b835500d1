/* What a worker's driver prints during one case, or while a device is created or released. */
#ifndef RUNNER_SCHEDULE_DRIVER_OUTPUT_H
#define RUNNER_SCHEDULE_DRIVER_OUTPUT_H

#include "runner/schedule/output_filter.h"

enum {
    /* Of more than this, the start and the end are kept. */
    MAX_OUTPUT_BYTES = 16 * 1024,
    /* A longer line is treated as several. */
    MAX_LINE_BYTES = 64 * 1024
};

enum output_stream {
    OUTPUT_STDOUT,
    OUTPUT_STDERR,
    OUTPUT_STREAM_COUNT
};

/* Set the first two members, and zero the rest. */
struct driver_output {
    bool echoes;                        /* Everything is also printed on stderr, for --verbose. */
    const struct output_filter *filter; /* Sees every line, kept or not. May be NULL. */
    struct output_match match;          /* The first. */
    struct text unfinished_lines[OUTPUT_STREAM_COUNT];
    struct text start, end;
    size_t dropped_bytes; /* Between those two. */
};

void output_add(struct driver_output *output, enum output_stream stream, const char *bytes, size_t count);

/*
 * Gives the lines as valid UTF-8 without blank ones, or NULL if there are none, and leaves `output` empty.
 * The caller frees them and `*match`.
 */
char *output_take(struct driver_output *output, struct output_match *match);

void output_free(struct driver_output *output);

#endif
