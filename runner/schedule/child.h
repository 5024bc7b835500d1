/* A child process with pipes on its three standard streams, on libuv's default loop. */
#ifndef RUNNER_SCHEDULE_CHILD_H
#define RUNNER_SCHEDULE_CHILD_H

#include "runner/base/error.h"
#include "runner/base/text.h"

#include <uv.h>

struct child_stream {
    uv_pipe_t pipe;
    struct text text; /* Grows until the owner takes from it. */
    bool ended;
};

struct child {
    uv_process_t process;
    uv_pipe_t input;
    struct child_stream output, errors;
    bool exited;
    int64_t exit_status;
    int signal_number; /* 0 unless a signal ended it. */
    unsigned open_handles;
};

/* `command` ends with NULL. The terminal's Ctrl-C does not reach the child on Linux. NULL on failure. */
struct child *child_start(char **command, struct error *error);

/* Takes the text over, and leaves it empty. */
void child_write(struct child *child, struct text *text);
void child_close_input(struct child *child);

/* Kills it first, unless it has exited. */
void child_free(struct child *child);

/* Whether a signal from outside ended it, such as SIGKILL, and not a fault. */
bool child_was_killed(const struct child *child);

/* "signal 11 (SIGSEGV)" or "exit status 3". The caller frees it. */
char *child_ending(const struct child *child);

#endif
