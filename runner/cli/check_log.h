/* The summary of the layer's logs, with which both `check-log` and `launch` end. */
#ifndef RUNNER_CLI_CHECK_LOG_H
#define RUNNER_CLI_CHECK_LOG_H

#include "runner/cli/options.h"
#include "runner/report/layer_log/layer_log.h"

/* Starts as {0}. */
struct log_check {
    const char *fail_on;
    bool allows_unfinished;
    const char *suppress; /* A suppression file, or NULL. */
    const char *write_suppressions;
    const char *junit;
    struct arguments module_folders;
    const char *program_failure; /* Such as "game.exe crashed", or NULL. It keeps a clean log from passing. */
    bool to_stderr;              /* Where the summary goes. */

    /* Set by log_check_prepare(). */
    enum d3dconform_severity threshold;
    struct layer_log log;
};

/* The rows for a table of struct command_option, and their help. */
/* clang-format off */
#define LOG_CHECK_OPTIONS(check)                                                                             \
    {"fail-on", .value = &(check).fail_on},                                                                  \
    {"allow-unfinished", .flag = &(check).allows_unfinished},                                                \
    {"suppress", .value = &(check).suppress},                                                                \
    {"write-suppressions", .value = &(check).write_suppressions},                                            \
    {"junit", .value = &(check).junit},                                                                      \
    {"modules", .values = &(check).module_folders}

#define LOG_CHECK_HELP                                                                                       \
    "  --fail-on error|warning|info   the lowest severity that fails (default: error)\n"                     \
    "  --allow-unfinished             accept devices without a summary, for a program that the job kills\n"     \
    "  --suppress FILE                ignore the findings that the file's lines match\n"                     \
    "  --write-suppressions FILE      add a line to the file for each finding, so that only new ones fail\n" \
    "  --junit FILE                   also write the summary as JUnit XML\n"                                 \
    "  --modules DIR                  look there for the program and its DLLs, to read their source lines\n"
/* clang-format on */

/* Checks the options, so that a mistake in them shows before a program runs. */
bool log_check_prepare(struct log_check *check, struct error *error);

/* Call it once. It reads the files as one log, and prints the summary or the reason why there is none. */
enum exit_status log_check_run(struct log_check *check, const char *const *paths, size_t count);

/* Prints why there is no summary, and puts that in the JUnit file in place of an earlier result. */
enum exit_status log_check_could_not_run(const struct log_check *check, const struct error *error);

/* Call it after a failure too. */
void log_check_free(struct log_check *check);

#endif
