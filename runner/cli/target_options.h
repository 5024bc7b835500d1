/* The options that say what to run cases on, which `run` and `explore` share. */
#ifndef RUNNER_CLI_TARGET_OPTIONS_H
#define RUNNER_CLI_TARGET_OPTIONS_H

#include "runner/cli/options.h"
#include "runner/schedule/target.h"

/* As typed. NULL if not given. */
struct target_options {
    const char *target, *driver, *layer, *adapter, *timeout;
};

/* clang-format off */
#define TARGET_OPTIONS(typed) \
    {"target", .value = &(typed).target}, {"driver", .value = &(typed).driver}, {"layer", .value = &(typed).layer}, \
    {"adapter", .value = &(typed).adapter}, {"timeout", .value = &(typed).timeout}

#define TARGET_HELP \
    "  --target NAME      llvmpipe (the default) or wine on Linux; system (the default) or warp on Windows\n" \
    "  --driver DIR       test the d3d11.dll or d3d12.dll in this folder instead of the target's own\n" \
    "  --adapter N|NAME   the adapter, by its number from 0 or part of its name\n" \
    "  --layer MODE       report (the default) or enforce (the only mode on llvmpipe)\n" \
    "  --timeout SECONDS  the time limit for each case (default: 60)\n"
/* clang-format on */

bool choose_target(const struct target_options *typed, bool is_inside_wine, struct target_choice *choice,
                   struct error *error);
bool choose_timeout(const struct target_options *typed, double *seconds, struct error *error);

/* Adds an option and its value to a command, unless the value is NULL. */
void add_option(struct arguments *command, const char *name, const char *value);

/* Adds `d3dconform run` and the options as they were typed. */
void add_run_on_target(struct arguments *command, const struct target_options *typed);

#endif
