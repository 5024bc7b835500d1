/* The subcommands. Each gets the arguments from its own name on, and reads them with getopt_long(). */
#ifndef RUNNER_CLI_COMMANDS_H
#define RUNNER_CLI_COMMANDS_H

#include "runner/base/error.h"

struct command {
    const char *name;
    const char *arguments;    /* "--out DIR RUN..." */
    const char *summary;      /* One line. NULL hides the command. */
    const char *options;      /* For `d3dconform NAME --help`. May be NULL. */
    bool passes_arguments_on; /* To a program, so a --help among them may be the program's. */
    enum exit_status (*run)(int argc, char **argv);
};

void print_command_usage(const struct command *command);

/* argv[0], for commands that the user is to paste. */
extern const char *program_name;

extern const struct command run_command;
extern const struct command explore_command;
extern const struct command list_command;
extern const struct command rules_command;
extern const struct command explain_command;
extern const struct command export_command;
extern const struct command merge_command;
extern const struct command compare_command;
extern const struct command diff_command;
extern const struct command baseline_command;
extern const struct command check_log_command;
extern const struct command launch_command;
extern const struct command launch_in_wine_command; /* On Windows only. */
extern const struct command reference_command;
extern const struct command worker_command;
extern const struct command with_wine_command;

#endif
