/* The end of what a worker's driver has printed since the latest case began. */
#ifndef RUNNER_SCHEDULE_DRIVER_OUTPUT_H
#define RUNNER_SCHEDULE_DRIVER_OUTPUT_H

#include "runner/base/text.h"

#include <stdbool.h>

/* The owner frees `text.chars`. */
struct driver_output {
    struct text text;
    bool echoes; /* Everything is also printed on stderr, for --verbose. */
};

/* A CASE_SEPARATOR among the bytes drops all that came before it. */
void output_add(struct driver_output *output, const char *bytes, size_t count);

/* Never NULL. */
const char *output_text(const struct driver_output *output);

/* The last lines, without blank ones. NULL if there are none. The caller frees them. */
char *output_last_lines(const struct driver_output *output);

#endif
