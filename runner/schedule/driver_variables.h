/* The environment variables that choose which driver a run tests. */
#ifndef RUNNER_SCHEDULE_DRIVER_VARIABLES_H
#define RUNNER_SCHEDULE_DRIVER_VARIABLES_H

#include "runner/schedule/target.h"

/*
 * What a shell needs before a command to set those that are set now, or "". Call it before target_open(),
 * which adds the run's own. The caller frees it.
 */
char *driver_variables_for_shell(enum target_kind target);

#endif
