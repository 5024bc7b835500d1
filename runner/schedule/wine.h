/* A private Wine prefix, server and display, which the wine-session script makes and removes. */
#ifndef RUNNER_SCHEDULE_WINE_H
#define RUNNER_SCHEDULE_WINE_H

#include "runner/schedule/child.h"

enum wine_purpose {
    WINE_FOR_SUITE,
    WINE_FOR_PROGRAM, /* Files can be added to C:\windows and replaced there, and the screen is large. */
};

/* Changes this process's environment, so that `wine` runs in the session from now on. NULL on failure. */
struct child *wine_open(enum wine_purpose purpose, struct error *error);

/* Returns once everything in the session has ended. */
void wine_close(struct child *session);

struct attached_process {
    uv_process_t handle;
    bool exited;
    int exit_status; /* As a shell gives it. */
};

/* Starts a command on this process's standard streams. It can be used only once. NULL on failure. */
const struct attached_process *start_attached(char **command, struct error *error);

/* Runs a command in a session of its own, on this process's standard streams. It can be used only once. */
bool wine_run_command(char **command, int *exit_status, struct error *error);

#endif
