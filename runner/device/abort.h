/* Ends the process when the built-in device itself breaks down. The runner reports that as Crash. */
#ifndef RUNNER_DEVICE_ABORT_H
#define RUNNER_DEVICE_ABORT_H

#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void builtin_abort(const char *subject, const char *problem)
{
    fprintf(stderr, "d3dconform llvmpipe device: %s %s\n", subject, problem);
    abort();
}

#endif
