/* The summary of the layer's logs, with which both `check-log` and `launch` end. */
#ifndef RUNNER_CLI_CHECK_LOG_H
#define RUNNER_CLI_CHECK_LOG_H

#include "runner/base/error.h"

#include <stddef.h>

/* Starts as {0}. */
struct log_check {
    const char *fail_on;
    bool allows_unfinished;
    const char *suppress; /* A suppression file, or NULL. */
    bool to_stderr;       /* Where the summary goes. */

    /* Set by log_check_prepare(). */
    size_t threshold;
};

/* The rows for a table of struct command_option, and their help. */
/* clang-format off */
#define LOG_CHECK_OPTIONS(check)                                                                             \
    {"fail-on", .value = &(check).fail_on},                                                                  \
    {"allow-unfinished", .flag = &(check).allows_unfinished}

#define LOG_CHECK_HELP                                                                                       \
    "  --fail-on error|warning|info   the lowest severity that fails (default: error)\n"                     \
    "  --allow-unfinished             accept devices without a summary, for a program that the job kills\n"
/* clang-format on */

/* Checks the options, so that a mistake in them shows before a program runs. */
bool log_check_prepare(struct log_check *check, struct error *error);

/* Reads the files as one log, and prints the summary or the reason why there is none. */
enum exit_status log_check_run(struct log_check *check, const char *const *paths, size_t count);

/* Call it after a failure too. */
void log_check_free(struct log_check *check);

#endif
