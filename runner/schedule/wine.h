/* A private Wine prefix, server and display, which the wine-session script makes and removes. */
#ifndef RUNNER_SCHEDULE_WINE_H
#define RUNNER_SCHEDULE_WINE_H

#include "runner/schedule/child.h"

/* Changes this process's environment, so that `wine` runs in the session from now on. NULL on failure. */
struct child *wine_open(struct error *error);

/* Returns once everything in the session has ended. */
void wine_close(struct child *session);

/* Runs a command in a session of its own, on this process's standard streams. It can be used only once. */
bool wine_run_command(char **command, int *exit_status, struct error *error);

#endif
