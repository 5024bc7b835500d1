/* What the runner does in addition to a case's steps, to help someone who debugs a driver. */
#ifndef RUNNER_EXECUTE_DEBUGGING_OPTIONS_H
#define RUNNER_EXECUTE_DEBUGGING_OPTIONS_H

#include <stdbool.h>

/* All are off in an ordinary run, which therefore makes no call that a case does not need. */
struct debug_options {
    bool adds_labels;        /* See labels.h. */
    bool waits_for_driver;   /* After each case. See wait.h. */
    const char *dump_folder; /* See dump.h. May be NULL. */
};

#endif
