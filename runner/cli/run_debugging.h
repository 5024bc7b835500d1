/* The options of `run` that are for debugging a driver. */
#ifndef RUNNER_CLI_RUN_DEBUGGING_H
#define RUNNER_CLI_RUN_DEBUGGING_H

#include "runner/cli/options.h"
#include "runner/schedule/suite_run.h"

/* As typed. NULL if not given. */
struct debugging_options {
    struct arguments fail_on_output;
    const char *repeat, *dump, *wrapper;
    bool in_process;
    /* Hidden. The Linux runner gives it to the Windows one, with the rerun command for the reports. */
    const char *inside_wine;
};

/* `settings` comes with its target. The caller frees settings->output_filter. */
bool choose_debugging(const struct debugging_options *typed, struct run_settings *settings,
                      struct error *error);

/*
 * For --in-process with --target wine: gives the same arguments to the Windows runner, in a Wine session on
 * this terminal, and returns its exit status or that of the wrapper.
 */
enum exit_status run_inside_wine(const struct debugging_options *typed, int argc, char **argv,
                                 const char *rerun_command);

#endif
