/* Why the runner could not do its job, in words for the user. */
#ifndef RUNNER_BASE_ERROR_H
#define RUNNER_BASE_ERROR_H

#include "layer/platform/language.h"

#include <stdbool.h>

enum exit_status {
    EXIT_AS_EXPECTED = 0,
    EXIT_DIVERGED = 1,
    EXIT_COULD_NOT_RUN = 2,
};

enum {
    ERROR_SIZE = 2048
};

struct error {
    char message[ERROR_SIZE];
};

/* Both return false, for `return set_error(...)`. The second puts its text before the present message. */
PRINTF_LIKE(2) bool set_error(struct error *error, const char *format, ...);
PRINTF_LIKE(2) bool prefix_error(struct error *error, const char *format, ...);

/* Prints the message, and returns EXIT_COULD_NOT_RUN. */
enum exit_status could_not_run(const struct error *error);

#endif
