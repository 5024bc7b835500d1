/* Runs a Windows program under the drop-in DLL: in a private Wine prefix on Linux, and directly on Windows.
 */
#ifndef RUNNER_LAUNCH_LAUNCH_H
#define RUNNER_LAUNCH_LAUNCH_H

#include "runner/base/error.h"
#include "runner/base/text.h"

#include <stddef.h>

/* The paths are this system's, and may be relative. */
struct launch {
    const char *program;
    const char *const *arguments;
    size_t argument_count;
    const char *driver;   /* A folder that has d3d11.dll, or NULL. */
    const char *log;      /* It must exist. */
    const char *suppress; /* May be NULL. */

    /* A line for each reason why a clean log would not show that all is well, such as a crash. */
    struct text failures;
    struct child *wine_session;
};

/* Returns when the program and all that it started have ended. False if it could not be started. */
bool launch_run(struct launch *launch, struct error *error);

/* Removes the prefix, through which the log may name modules. Call it after a failure too. */
void launch_close(struct launch *launch);

#endif
