/* Remarks on the lines of a layer log, in a bounded amount of memory. */
#ifndef RUNNER_REPORT_LAYER_LOG_LOG_NOTES_H
#define RUNNER_REPORT_LAYER_LOG_LOG_NOTES_H

#include "layer/platform/language.h"

#include <stddef.h>

enum {
    MAX_LOG_NOTES = 50
};

struct log_place {
    const char *path; /* Not owned. */
    size_t line;      /* 0 for the whole file. */
};

/* Starts as {0}. */
struct log_notes {
    size_t total;    /* With repeats, and those that found no room. */
    size_t left_out; /* Those that found no room. */
    size_t count;
    struct log_note {
        char *text;
        struct log_place first;
        size_t times;
    } items[MAX_LOG_NOTES];
};

/* A text that is there already is only counted. */
PRINTF_LIKE(3) void add_log_note(struct log_notes *notes, struct log_place place, const char *format, ...);
void log_notes_free(struct log_notes *notes);

#endif
